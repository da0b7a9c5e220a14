"""The parts of a graph that a format may be unable to hold."""

from collections.abc import Callable, Iterable

from spacy_argmine.graph import UNTYPED, Graph, Link, Proposition

# In the JSON of a tool that holds only a part of a graph, the whole stands under this key.
OWN_KEY = "argmine"
_PRIVATE = " (only argmine reads them back)"


def private(feature: str) -> str:
    """The name of a loss that only other tools suffer."""
    return feature + _PRIVATE


def features_of(graph: Graph, among: Iterable[str]) -> list[str]:
    """Those of the named `FEATURES` that the graph has."""
    return [feature for feature in among if FEATURES[feature.removesuffix(_PRIVATE)](graph)]


def parts(graph: Graph) -> tuple[Proposition | Link, ...]:
    return (*graph.propositions, *graph.links)


def _has_undercuts(graph: Graph) -> bool:
    links = {link.id for link in graph.links}
    return any(not links.isdisjoint((*link.sources, link.target)) for link in graph.links)


FEATURES: dict[str, Callable[[Graph], bool]] = {
    "offsets": lambda graph: bool(graph.text) and not graph.assembled,
    "fragments": lambda graph: any(len(p.fragments) > 1 for p in graph.propositions),
    "implicit propositions": lambda graph: any(not p.fragments for p in graph.propositions),
    "types": lambda graph: any(p.label != UNTYPED for p in graph.propositions),
    # Claims that follow from the types come back with them.
    "claim verdicts": lambda graph: graph.claims not in ((), graph.with_claims().claims),
    "linked premises": lambda graph: any(len(link.sources) > 1 for link in graph.links),
    "undercuts": _has_undercuts,
    "scores": lambda graph: any(part.score is not None for part in parts(graph)),
    "speakers": lambda graph: any(p.speaker for p in graph.propositions),
    "source labels": lambda graph: any(part.source_label for part in parts(graph)),
    "annotation metadata": lambda graph: any(part.meta for part in parts(graph)),
    "document metadata": lambda g: bool(g.meta or g.group or g.assembled or g.relation_labels),
    "layer origins": lambda graph: "predicted" in graph.layers.values(),
}
