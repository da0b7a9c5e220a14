"""Renaming labels, and saying which of them are claims."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeVar

from spacy_argmine.corpora._corpus import Corpus
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import Report
from spacy_argmine.graph import CLAIM_TYPES, UNTYPED, Claim, Graph, Link, Proposition, merge

_Part = TypeVar("_Part", Proposition, Link)


def relabel(
    corpus: Corpus,
    report: Report,
    labels: Mapping[str, str] | None,
    claim_labels: Collection[str] | None,
) -> Corpus:
    """Rename `labels`, and make claims of `claim_labels`. A source's label counts too."""
    if not labels and not claim_labels:
        return corpus
    labels = labels or {}
    graphs = [graph for part in corpus.splits.values() for graph in part]
    propositions = [p for graph in graphs for p in graph.propositions]
    types = {name for p in propositions for name in _names(p)}
    relations = {name for graph in graphs for link in graph.links for name in _names(link)}
    _check_in_use(labels, types | relations, corpus.name, report)
    new_types = {new for old, new in labels.items() if old in types}
    _check_in_use(claim_labels or (), types | new_types, corpus.name, report)
    has_claims = any(_renamed(p, labels).label in CLAIM_TYPES for p in propositions)

    def changed(old: Graph) -> Graph:
        new = renamed(old, labels)
        if claim_labels and "propositions" in new.layers:
            pairs = zip(old.propositions, new.propositions, strict=True)
            chosen = (b for a, b in pairs if not {*_names(a), b.label}.isdisjoint(claim_labels))
            claims = tuple(Claim(*r) for r in merge(f for p in chosen for f in p.fragments))
            return replace(new, claims=claims, layers={**new.layers, "claims": "gold"})
        if new_types and new.layers.keys() >= {"propositions", "types"}:
            return new.with_claims() if has_claims else new.without("claims")
        return new

    splits = {name: list(map(changed, part)) for name, part in corpus.splits.items()}
    return replace(corpus, splits=splits)


def renamed(graph: Graph, labels: Mapping[str, str]) -> Graph:
    """Rename a graph's labels. Each old one is kept as the source label, and the claims stay."""
    propositions = tuple(_renamed(p, labels) for p in graph.propositions)
    layers = dict(graph.layers)
    if any(p.label != UNTYPED for p in propositions):
        layers.setdefault("types", layers["propositions"])
    annotated = graph.relation_labels
    if annotated is not None:
        now = [_renamed(link, labels).label for link in graph.links]
        annotated = tuple(dict.fromkeys([*(labels.get(old, old) for old in annotated), *now]))
    return replace(
        graph,
        propositions=propositions,
        links=tuple(_renamed(link, labels) for link in graph.links),
        layers=layers,
        relation_labels=annotated,
    )


def _names(part: Proposition | Link) -> list[str]:
    return [part.source_label, part.label] if part.source_label else [part.label]


def _renamed(part: _Part, labels: Mapping[str, str]) -> _Part:
    label = next((labels[name] for name in _names(part) if name in labels), part.label)
    if label == part.label:
        return part
    return replace(part, label=label, source_label=part.source_label or part.label)


def _check_in_use(wanted: Collection[str], in_use: set[str], name: str, report: Report) -> None:
    unused = [label for label in wanted if label not in in_use]
    if unused and len(unused) == len(wanted):
        raise ArgmineError(
            f"{name} has no label {' or '.join(map(repr, unused))}. "
            f"Its labels are {', '.join(map(repr, sorted(in_use)))}."
        )
    for label in unused:
        report.add("ignored", f"the label {label!r}, which does not occur", name)
