"""The HTTP service and the review page's back end."""

from spacy_argmine.server._file import LockedFile
from spacy_argmine.server._guards import LOOPBACK, guarded_app
from spacy_argmine.server._live import LiveServer
from spacy_argmine.server._serving import listen, run, url_of

__all__: list[str] = []
