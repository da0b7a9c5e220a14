"""The HTTP service and the review page's back end."""

from spacy_argmine.server._guards import LOOPBACK, guarded_app, listen, run, url_of

__all__: list[str] = []
