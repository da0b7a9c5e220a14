"""The back end of `argmine review`.

The page sends each change to `_app`. `_session` applies it with an `_editor`, saves the result in
the `_file`, and only then answers. So the page never shows what is not on disk.
"""

from spacy_argmine.server.review._app import review_app, serve_review
from spacy_argmine.server.review._file import ReviewFile
from spacy_argmine.server.review._session import Session

__all__: list[str] = []
