"""The argument graph as plain data, keyed by character offsets."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from spacy_argmine.graph._ranges import Range, merge

Layer = Literal["claims", "propositions", "types", "relations"]
Origin = Literal["gold", "predicted"]

_LAYERS, _ORIGINS = get_args(Layer), get_args(Origin)

UNTYPED = "proposition"
THESIS = "major_claim"
CLAIM_TYPES = (THESIS, "claim")


class GraphError(ValueError):
    """A graph that contradicts itself or its text, or a stored form that cannot be read."""


@dataclass(frozen=True)
class Proposition:
    """A statement. `fragments` are its ranges in text order; an implicit one has none."""

    id: str
    fragments: tuple[Range, ...]
    label: str = UNTYPED
    score: float | None = None
    speaker: str | None = None
    implicit_text: str | None = None
    source_label: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Link:
    """Several `sources` are linked premises; a `target` that is a link's id is an undercut.

    `unpaired` lists the sources that `Graph.pairs` leaves out.
    """

    id: str
    sources: tuple[str, ...]
    target: str
    label: str
    score: float | None = None
    unpaired: tuple[str, ...] = ()
    source_label: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)


class Claim(NamedTuple):
    """A verdict on a range. Gold lists only the claims; a prediction lists every sentence."""

    start: int
    end: int
    is_claim: bool = True
    score: float | None = None


class Pair(NamedTuple):
    """One edge of the projection that models see. The ends are proposition ids."""

    source: str
    label: str
    target: str
    score: float | None = None


@dataclass(frozen=True)
class Graph:
    """A text and its arguments. A layer missing from `layers` was not annotated.

    Documents with one `group` stay in one split. `assembled` marks a text that was joined from
    its propositions. `relation_labels` is set where only those labels were annotated.
    """

    text: str
    propositions: tuple[Proposition, ...] = ()
    links: tuple[Link, ...] = ()
    claims: tuple[Claim, ...] = ()
    layers: Mapping[Layer, Origin] = field(default_factory=dict)
    id: str | None = None
    group: str | None = None
    assembled: bool = False
    relation_labels: tuple[str, ...] | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._check_layers()
        self._check_ranges()
        self._check_ids()

    @property
    def parts(self) -> tuple[Proposition | Link, ...]:
        return (*self.propositions, *self.links)

    @cached_property
    def extents(self) -> dict[str, Range]:
        """The one range that stands for each explicit proposition, by id, in text order.

        It is the outer bounds, or the longest run of fragments where another proposition
        lies between them.
        """
        starts = sorted(start for p in self.propositions for start, _ in p.fragments)
        extents = {
            p.id: p.fragments[0] if len(p.fragments) == 1 else _longest_run(p, starts)
            for p in self.propositions
            if p.fragments
        }
        return dict(sorted(extents.items(), key=lambda item: item[1]))

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """The links as ordered pairs of explicit propositions; a pair's first link wins."""
        pairs: dict[tuple[str, str], Pair] = {}
        for link in self.links:
            for source in link.sources:
                explicit = source in self.extents and link.target in self.extents
                if explicit and source != link.target and source not in link.unpaired:
                    pair = Pair(source, link.label, link.target, link.score)
                    pairs.setdefault((source, link.target), pair)
        return tuple(pairs.values())

    def text_of(self, proposition: Proposition) -> str:
        """Return the proposition's words: its fragments joined by spaces, or its implicit text."""
        parts = (self.text[start:end] for start, end in proposition.fragments)
        return " ".join(parts) or proposition.implicit_text or ""

    def with_claims(self, types: Collection[str] = CLAIM_TYPES) -> "Graph":
        """Return a copy whose gold claims are the fragments of the propositions of these types."""
        fragments = (f for p in self.propositions if p.label in types for f in p.fragments)
        claims = tuple(Claim(*range_) for range_ in merge(fragments))
        return replace(self, claims=claims, layers={**self.layers, "claims": "gold"})

    def without(self, *layers: Layer) -> "Graph":
        """Return a copy that lacks these layers, and those that rest on them."""
        gone = {*layers, *(("types", "relations") if "propositions" in layers else ())}
        propositions = () if "propositions" in gone else self.propositions
        if "types" in gone:
            propositions = tuple(replace(p, label=UNTYPED) for p in propositions)
        return replace(
            self,
            propositions=propositions,
            links=() if "relations" in gone else self.links,
            relation_labels=None if "relations" in gone else self.relation_labels,
            claims=() if "claims" in gone else self.claims,
            layers={name: origin for name, origin in self.layers.items() if name not in gone},
        )

    def _check_layers(self) -> None:
        for name, origin in self.layers.items():
            if name not in _LAYERS or origin not in _ORIGINS:
                raise GraphError(
                    f"layer {name!r} is {origin!r}, but the layers are "
                    f"{', '.join(_LAYERS)}, each 'gold' or 'predicted'"
                )
        content = zip(_LAYERS, (self.claims, self.propositions, (), self.links), strict=True)
        for layer, items in content:
            if items and layer not in self.layers:
                raise GraphError(f"the graph has {layer}, but its layers do not list {layer!r}")

    def _check_ranges(self) -> None:
        series = [(f"proposition {p.id!r}", p.fragments) for p in self.propositions]
        series.append(("the claims", tuple((c.start, c.end) for c in self.claims)))
        for owner, ranges in series:
            position = 0
            for start, end in ranges:
                if not position <= start < end <= len(self.text):
                    raise GraphError(
                        f"the range {start}-{end} of {owner} is empty, out of order or outside "
                        f"the text of {len(self.text)} characters"
                    )
                position = end

    def _check_ids(self) -> None:
        ids = Counter(part.id for part in self.parts)
        for id_, count in ids.items():
            if count > 1:
                raise GraphError(f"the id {id_!r} is used {count} times")
        for link in self.links:
            if not link.sources:
                raise GraphError(f"link {link.id!r} has no source")
            for end in (*link.sources, link.target):
                if end not in ids:
                    raise GraphError(f"link {link.id!r} names {end!r}, which does not exist")


def _longest_run(proposition: Proposition, starts: list[int]) -> Range:
    def is_empty(gap: Range) -> bool:
        return bisect_left(starts, gap[0]) == bisect_left(starts, gap[1])

    runs = merge(proposition.fragments, is_empty)
    return max(runs, key=lambda run: run[1] - run[0])
