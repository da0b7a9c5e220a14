"""What every view shows of a graph: numbered statements and the arrows between them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from spacy_argmine.display._text import one_line
from spacy_argmine.graph import CLAIM_TYPES, UNTYPED, Graph, Proposition, Range, fresh_ids

# How a prediction stands against gold. `unscored`: gold does not annotate its kind.
Verdict = Literal["correct", "differs", "missed", "extra", "unscored"]


@dataclass(frozen=True)
class Statement:
    """A proposition, or a claim sentence that holds none. `key` is its number in the text."""

    key: str
    text: str
    fragments: tuple[Range, ...]
    label: str
    is_claim: bool = False
    score: float | None = None
    speaker: str | None = None
    verdict: Verdict | None = None
    notes: tuple[str, ...] = ()

    @property
    def type_name(self) -> str:
        return "in a claim" if self.is_claim and self.label == UNTYPED else name_of(self.label)

    @property
    def caption(self) -> str:
        return f"{self.key} · {self.type_name}"

    @property
    def standing(self) -> str:
        """The verdict if that is news, or else the score."""
        if self.verdict and self.verdict != "correct":
            return self.verdict
        return "" if self.score is None else f"{self.score:.2f}"


@dataclass(frozen=True)
class Arrow:
    """A link. Its ends are the keys of statements or of other arrows."""

    key: str
    sources: tuple[str, ...]
    target: str
    label: str
    score: float | None = None
    verdict: Verdict | None = None
    note: str | None = None

    @property
    def kind(self) -> str:
        return self.label if self.label in ("support", "attack") else "other"


class Underline(NamedTuple):
    """A sentence that was classified as a claim, or should have been."""

    extent: Range
    score: float | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Scene:
    """`keys` stand in for the graph's ids, which are users' text. `remark` explains a lack."""

    text: str
    statements: Mapping[str, Statement]
    arrows: Mapping[str, Arrow]
    keys: Mapping[str, str]
    underlines: tuple[Underline, ...] = ()
    has_relations: bool = False
    remark: str | None = None

    @cached_property
    def incoming(self) -> Mapping[str, list[Arrow]]:
        return _grouped((arrow.target, arrow) for arrow in self.arrows.values())

    @cached_property
    def outgoing(self) -> Mapping[str, list[Arrow]]:
        return _grouped((key, arrow) for arrow in self.arrows.values() for key in arrow.sources)

    @cached_property
    def unlinked(self) -> list[Statement]:
        statements = self.statements.values()
        return [s for s in statements if not (self.incoming[s.key] or self.outgoing[s.key])]

    @cached_property
    def confidence(self) -> dict[str, float]:
        """By key, the lowest score among a thing and all that it is attached to."""
        things: list[Statement | Arrow] = [*self.statements.values(), *self.arrows.values()]
        lowest: dict[str, float] = {}
        for score, start in sorted((t.score, t.key) for t in things if t.score is not None):
            pending = [start]
            while pending:
                if (key := pending.pop()) not in lowest:
                    lowest[key] = score
                    pending += (a.key for a in (*self.incoming[key], *self.outgoing[key]))
        return lowest

    def remarks_on(self, statement: Statement) -> list[str]:
        reasons = (arrow for arrow in self.incoming[statement.key] if arrow.kind != "attack")
        remarks = {
            "implicit": not statement.fragments,
            "no support": statement.is_claim and self.has_relations and not any(reasons),
        }
        return [*(remark for remark, holds in remarks.items() if holds), *statement.notes]

    def route(self, arrow: Arrow) -> str:
        """The ends of an arrow in short, as in `2 & 3 → 1`."""
        ends = [key if key in self.statements else "link" for key in (*arrow.sources, arrow.target)]
        return f"{' & '.join(ends[:-1])} → {ends[-1]}"

    def role(self, arrow: Arrow) -> str:
        """What an arrow does, naming the link that it aims at, if any."""
        if arrow.target not in self.arrows:
            return name_of(arrow.label)
        name = "undercut" if arrow.kind == "attack" else name_of(arrow.label)
        return f"{name} of {self.route(self.arrows[arrow.target])}"

    def describe(self, arrow: Arrow) -> str:
        score = None if arrow.score is None else f"score {arrow.score:.2f}"
        parts = (f"{self.route(arrow)}: {self.role(arrow)}", score, arrow.note)
        return ", ".join(filter(None, parts))


def scene_of(graph: Graph) -> Scene:
    claims = [claim for claim in graph.claims if claim.is_claim]
    in_claim = overlaps((claim.start, claim.end) for claim in claims)
    in_proposition = overlaps(f for p in graph.propositions for f in p.fragments)
    new_ids = fresh_ids("c", {p.id for p in graph.propositions} | {k.id for k in graph.links})
    bare_claims = [
        Proposition(next(new_ids), ((claim.start, claim.end),), "claim", claim.score)
        for claim in claims
        if not in_proposition((claim.start, claim.end))
    ]
    ordered = sorted(
        [*graph.propositions, *bare_claims], key=lambda p: (not p.fragments, p.fragments)
    )
    keys = {p.id: str(number) for number, p in enumerate(ordered, 1)}
    statements = {}
    for p, key in zip(ordered, keys.values(), strict=True):
        is_claim = p.label in CLAIM_TYPES or (
            p.label == UNTYPED and any(map(in_claim, p.fragments))
        )
        text, speaker = one_line(graph.text_of(p)), one_line(p.speaker or "") or None
        statements[key] = Statement(key, text, p.fragments, p.label, is_claim, p.score, speaker)

    links = sorted(graph.links, key=lambda link: min(int(keys.get(s, 0)) for s in link.sources))
    keys |= {link.id: f"L{number}" for number, link in enumerate(links, 1)}
    arrows = {}
    for link in links:
        key, sources = keys[link.id], tuple(dict.fromkeys(keys[s] for s in link.sources))
        arrows[key] = Arrow(key, sources, keys[link.target], link.label, link.score)

    # Gold claims repeat the types of their propositions; predicted ones are a second opinion.
    predicted = claims if graph.layers.get("claims") == "predicted" else []
    underlines = tuple(Underline((claim.start, claim.end), claim.score) for claim in predicted)
    has_relations, remark = "relations" in graph.layers, _remark(graph, bool(statements))
    return Scene(graph.text, statements, arrows, keys, underlines, has_relations, remark)


def name_of(label: str) -> str:
    return one_line(label.replace("_", " "))


def overlaps(ranges: Iterable[Range]) -> Callable[[Range], bool]:
    """A test of whether a range shares a character with any of these."""
    ordered = sorted(ranges)
    starts = [start for start, _ in ordered]
    reach = [0, *accumulate((end for _, end in ordered), max)]
    return lambda extent: reach[bisect_left(starts, extent[1])] > extent[0]


def _grouped(items: Iterable[tuple[str, Arrow]]) -> Mapping[str, list[Arrow]]:
    groups = defaultdict(list)
    for key, arrow in items:
        groups[key].append(arrow)
    return groups


def _remark(graph: Graph, has_statements: bool) -> str | None:
    def verb(layers: Iterable[str | None]) -> str:
        return "found" if "predicted" in layers else "annotated"

    if has_statements:
        if "relations" not in graph.layers:
            return "No links: relations were neither annotated nor predicted."
        return None if graph.links else f"No links were {verb([graph.layers['relations']])}."
    if not graph.layers and (note := graph.meta.get("note")):
        return f"No arguments: {one_line(str(note)).rstrip('.')}."
    if not graph.text.strip():
        return "No arguments: the text is empty."
    sought = [layer for layer in ("claims", "propositions") if layer in graph.layers]
    if not sought:
        return "No arguments: the text was neither annotated nor analysed."
    remark = f"No arguments: no {' or '.join(sought)} were {verb(graph.layers.values())}."
    if scores := [claim.score for claim in graph.claims if claim.score is not None]:
        remark += f" The likeliest claim scored {max(scores):.2f}."
    return remark
