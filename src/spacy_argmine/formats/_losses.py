"""The parts of a graph that a format may be unable to hold."""

from collections.abc import Callable, Iterable
from typing import Literal

from spacy_argmine.graph import UNTYPED, Graph, Link, Proposition

Feature = Literal[
    "offsets",
    "fragments",
    "implicit propositions",
    "types",
    "claim verdicts",
    "linked premises",
    "undercuts",
    "scores",
    "speakers",
    "source labels",
    "annotation metadata",
    "document metadata",
    "layer origins",
]


def features_of(graph: Graph, among: Iterable[Feature]) -> list[Feature]:
    return [feature for feature in among if _TESTS[feature](graph)]


def _parts(graph: Graph) -> tuple[Proposition | Link, ...]:
    return (*graph.propositions, *graph.links)


def _has_undercuts(graph: Graph) -> bool:
    links = {link.id for link in graph.links}
    return any(not links.isdisjoint((*link.sources, link.target)) for link in graph.links)


def _has_document_metadata(graph: Graph) -> bool:
    return bool(graph.meta or graph.group or graph.assembled or graph.relation_labels)


_TESTS: dict[Feature, Callable[[Graph], bool]] = {
    "offsets": lambda graph: bool(graph.text) and not graph.assembled,
    "fragments": lambda graph: any(len(p.fragments) > 1 for p in graph.propositions),
    "implicit propositions": lambda graph: any(not p.fragments for p in graph.propositions),
    "types": lambda graph: any(p.label != UNTYPED for p in graph.propositions),
    # Claims that follow from the types come back with them.
    "claim verdicts": lambda graph: graph.claims not in ((), graph.with_claims().claims),
    "linked premises": lambda graph: any(len(link.sources) > 1 for link in graph.links),
    "undercuts": _has_undercuts,
    "scores": lambda graph: any(part.score is not None for part in _parts(graph)),
    "speakers": lambda graph: any(p.speaker for p in graph.propositions),
    "source labels": lambda graph: any(part.source_label for part in _parts(graph)),
    "annotation metadata": lambda graph: any(part.meta for part in _parts(graph)),
    "document metadata": _has_document_metadata,
    "layer origins": lambda graph: "predicted" in graph.layers.values(),
}
