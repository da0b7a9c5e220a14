"""The whole graph under a key of our own, in the JSON of tools that hold only a part of it."""

from collections.abc import Iterable

from spacy_argmine.formats._losses import Feature, features_of
from spacy_argmine.formats._source import Target
from spacy_argmine.graph import Graph

OWN_KEY = "argmine"


def note_private(graph: Graph, target: Target, features: Iterable[Feature]) -> None:
    """Report the features of this graph that the other tool will not see."""
    for feature in features_of(graph, features):
        target.lost(private(feature), graph)


def private(feature: str) -> str:
    return f"{feature} (only argmine reads them back)"
