"""The argument graph, and how it sits on a Doc. Importing this registers the extensions."""

from spacy_argmine.graph._extensions import Relation
from spacy_argmine.graph._model import Claim, Graph, GraphError, Link, Pair, Proposition
from spacy_argmine.graph._storage import get_graph, make_doc, set_graph

__all__ = [
    "Claim",
    "Graph",
    "GraphError",
    "Link",
    "Pair",
    "Proposition",
    "Relation",
    "get_graph",
    "make_doc",
    "set_graph",
]
