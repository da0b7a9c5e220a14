"""The back end of `argmine serve`.

A request takes a place in the queue (`_admission`), is checked by its route (`_app`), and runs
through the model together with the others that are waiting (`_batching`).
"""

from spacy_argmine.server.service._app import Limits, serve, service_app

__all__: list[str] = []
