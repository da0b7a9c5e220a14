"""The back end of `argmine serve`.

A request takes a place in the queue (`_admission`), is read by its route (`_app`), and runs through
its model (`_models`) together with the others that are waiting (`_batching`).
"""

from spacy_argmine.server.service._app import serve, service_app
from spacy_argmine.server.service._models import Limits, Models

__all__: list[str] = []
