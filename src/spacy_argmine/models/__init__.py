"""Thinc architectures, and the torch modules that they wrap. Configs reach them by name."""

from spacy_argmine.models._query import Query

__all__ = ["Query"]
