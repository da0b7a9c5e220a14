"""The back end of a summary's live page."""

from spacy_argmine.server.summary._app import serve_summary, summary_app
from spacy_argmine.server.summary._session import Session

__all__: list[str] = []
