"""The HTTP service and the review page's back end."""

from spacy_argmine.server._file import LockedFile
from spacy_argmine.server._guards import LOOPBACK, guarded_app, listen, run, url_of
from spacy_argmine.server._live import LiveServer

__all__: list[str] = []
