"""The plain records that readers parse a file into, and the one step that makes them a graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._labels import (
    gold_layers,
    proposition_label,
    relation_label,
    source_label,
)
from spacy_argmine.graph import Graph, Link, Proposition, Range


@dataclass
class Span:
    """A proposition as a file has it. `quote` is the words that the file says it covers."""

    id: str
    label: str
    offsets: Sequence[Range]
    line: int | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    quote: str = ""


@dataclass
class Relation:
    """A link as a file has it. `means` is its label in the graph, where the format fixes that."""

    id: str
    label: str
    sources: list[str]
    target: str
    line: int | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    unpaired: list[str] = field(default_factory=list)
    means: str | None = None

    def link(self) -> Link:
        label = self.means or relation_label(self.label)
        return Link(
            self.id,
            tuple(self.sources),
            self.target,
            label,
            unpaired=tuple(self.unpaired),
            source_label=source_label(self.label, label),
            meta=self.meta,
        )


def make_graph(
    text: str,
    spans: Sequence[Span],
    relations: Sequence[Relation] | None,
    types: Iterable[str] = (),
    **fields: Any,
) -> Graph:
    """A gold graph, with its labels made uniform, and its layers and claims following from them.

    `spans` count code points. `relations` is None where they were not annotated. `types` are
    those of the whole input: one text without a claim says "none", but a whole corpus without
    says "not annotated". `fields` are further fields of the graph.
    """
    propositions = []
    for span in spans:
        label = proposition_label(span.label)
        spelling = source_label(span.label, label)
        propositions.append(
            Proposition(span.id, tuple(span.offsets), label, source_label=spelling, meta=span.meta)
        )
    links = tuple(relation.link() for relation in relations or ())
    layers = gold_layers([*types, *(s.label for s in spans)], relations=relations is not None)
    graph = Graph(text, tuple(propositions), links, layers=layers, **fields)
    return graph.with_claims() if "claims" in layers else graph


def grounded(
    relations: Sequence[Relation],
    ids: Iterable[str],
    source: Source,
    kind: str = "relation that lacks a proposition at one end",
) -> list[Relation]:
    """The relations that rest on the propositions with these `ids`, directly or through others.

    The rest, which lack an end or form a ring, are reported as dropped.
    """
    known, waiting = set(ids), defaultdict[str, list[Relation]](list)
    queue = [relation for relation in relations if relation.sources]
    for relation in queue:
        if missing := {*relation.sources, relation.target} - known:
            waiting[missing.pop()].append(relation)
        else:
            known.add(relation.id)
            queue += waiting.pop(relation.id, [])
    for relation in relations:
        if relation.id not in known:
            source.dropped(kind, relation.line, relation.id)
    return [relation for relation in relations if relation.id in known]
