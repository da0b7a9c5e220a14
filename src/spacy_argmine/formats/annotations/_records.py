"""The plain records that readers parse a file into, and the one step that makes them a graph.

That step gives the usual labels their usual spelling. Any other label is the user's, and stays.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_argmine.formats._source import Source
from spacy_argmine.graph import (
    CLAIM_TYPES,
    THESIS,
    UNTYPED,
    Graph,
    Layer,
    Link,
    Origin,
    Proposition,
    Range,
    normalize_text,
)

_TYPES = {"majorclaim": THESIS, "mainclaim": THESIS} | {t: t for t in ("claim", "premise", UNTYPED)}
# In this order, as "disagreement" holds "agree" and "counterexample" holds "example".
_STEMS = {
    "attack": "attack|conflict|contradict|rebut|refut|undercut|undermin|disagree|counter|oppos"
    "|against|objection|challeng|critici",
    "rephrase": "rephras|restat|paraphras|same",
    "preference": "prefer",
    "support": "support|reason|evidence|example|agree|inference|justif",
}
_NEGATED = re.compile(r"(^|[\W_])(no|non|not)([\W_]|$)|^unsupport", re.I)


def proposition_label(spelling: str) -> str:
    return _TYPES.get(_plain(spelling), spelling)


def relation_label(spelling: str) -> str:
    return label if (label := _plain(spelling)) in ("support", "attack") else spelling


def _plain(spelling: str) -> str:
    return re.sub(r"[ _-]", "", normalize_text(spelling)).removesuffix("s")


def spelt(label: str, spelling: str) -> dict[str, Any]:
    """The fields of a proposition or link whose source spells its `label` so."""
    return {"label": label, "source_label": None if spelling == label else spelling}


def kind_of(label: str) -> str | None:
    """The kind of relation that a label such as `Partial-Attack` names, where that is plain."""
    kinds = (kind for kind, stems in _STEMS.items() if re.search(stems, label, re.I))
    return None if _NEGATED.search(label) else next(kinds, None)


@dataclass
class Span:
    """A proposition as a file has it. `quote` is the words that the file says it covers."""

    id: str
    label: str
    offsets: Sequence[Range]
    line: int | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    quote: str = ""

    def proposition(self) -> Proposition:
        label = spelt(proposition_label(self.label), self.label)
        return Proposition(self.id, tuple(self.offsets), meta=self.meta, **label)


@dataclass
class Relation:
    """A link as a file has it. `means` is its label in the graph, where the format fixes that."""

    id: str
    label: str
    sources: list[str]
    target: str
    line: int | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    unpaired: tuple[str, ...] = ()
    means: str | None = None

    def link(self) -> Link:
        label = spelt(self.means or relation_label(self.label), self.label)
        sources = tuple(self.sources)
        return Link(self.id, sources, self.target, unpaired=self.unpaired, meta=self.meta, **label)


def gold_layers(types: Iterable[str], *, relations: bool) -> dict[Layer, Origin]:
    """The layers of a document that was annotated with these proposition types, however spelt."""
    types = set(map(proposition_label, set(types)))
    present: dict[Layer, bool] = {
        "claims": not types.isdisjoint(CLAIM_TYPES) or types == {"premise"},
        "propositions": True,
        "types": bool(types - {UNTYPED}),
        "relations": relations,
    }
    return {layer: "gold" for layer, is_present in present.items() if is_present}


def make_graph(
    text: str,
    spans: Sequence[Span],
    relations: Sequence[Relation] | None,
    types: Iterable[str] = (),
    **fields: Any,
) -> Graph:
    """A gold graph of these `fields`, whose layers and claims follow from the labels.

    `spans` count code points. `relations` is None where they were not annotated. `types` are
    those of the whole input: one text without a claim says "none", but a whole corpus without
    says "not annotated".
    """
    links = tuple(map(Relation.link, relations or ()))
    layers = gold_layers([*types, *(s.label for s in spans)], relations=relations is not None)
    graph = Graph(text, tuple(map(Span.proposition, spans)), links, layers=layers, **fields)
    return graph.with_claims() if "claims" in layers else graph


def grounded(
    relations: Sequence[Relation],
    propositions: Iterable[Span | Proposition],
    source: Source,
    kind: str = "relation that lacks a proposition at one end",
) -> list[Relation]:
    """The relations that rest on these propositions, directly or through others.

    The rest, which lack an end or form a ring, are reported as dropped.
    """
    known, waiting = {p.id for p in propositions}, defaultdict[str, list[Relation]](list)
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
