"""What every view shows of a graph: numbered statements and the arrows between them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from spacy_argmine.display._text import one_line
from spacy_argmine.graph import (
    CLAIM_TYPES,
    THESIS,
    UNTYPED,
    Graph,
    Proposition,
    Range,
    fresh_ids,
    is_likely,
    overlaps,
)

# How a prediction stands against gold. `unscored`: gold does not annotate its kind.
Verdict = Literal["correct", "differs", "missed", "extra", "unscored"]

RANKS = {"premise": 0, "claim": 1, THESIS: 2}


@dataclass(frozen=True)
class Statement:
    """A proposition, or a claim sentence that holds none. `key` is its number in the text.

    `role` is the part that the links give it, where they contradict its predicted type.
    """

    key: str
    text: str
    fragments: tuple[Range, ...]
    label: str
    is_claim: bool = False
    score: float | None = None
    speaker: str | None = None
    verdict: Verdict | None = None
    notes: tuple[str, ...] = ()
    role: Literal["conclusion", "reason", "objection"] | None = None

    @property
    def is_implicit(self) -> bool:
        return not self.fragments

    @property
    def is_thesis(self) -> bool:
        return self.label == THESIS and not self.role

    @property
    def acts_as_claim(self) -> bool:
        return self.role == "conclusion" if self.role else self.is_claim

    @property
    def bounds(self) -> str | None:
        """Where it starts and ends in the text, as in `12 40`."""
        return f"{self.fragments[0][0]} {self.fragments[-1][1]}" if self.fragments else None

    @property
    def type_name(self) -> str:
        in_claim = self.is_claim and self.label == UNTYPED
        return self.role or ("in a claim" if in_claim else name_of(self.label))

    @property
    def caption(self) -> str:
        return f"{self.key} · {self.type_name}"

    @property
    def corner(self) -> str:
        """The words in the box's corner: a verdict other than correct, or else the score."""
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
    pair_verdicts: tuple[Verdict, ...] = ()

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
    """A graph, ready to be shown. `keys` stand in for its ids, and `remark` explains a lack."""

    text: str
    statements: Mapping[str, Statement]
    arrows: Mapping[str, Arrow]
    keys: Mapping[str, str]
    underlines: tuple[Underline, ...] = ()
    has_gold_links: bool = False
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
    def unsupported(self) -> set[str]:
        """The claims to which nothing but attacks lead. A restated thesis shares its support.

        A model misses too many links for their lack to mean anything.
        """
        claims = [s for s in self.statements.values() if s.acts_as_claim and self.has_gold_links]
        backed = {a.target for a in self.arrows.values() if a.kind != "attack"}
        theses = {s.key for s in claims if s.is_thesis}
        return {s.key for s in claims} - backed - (theses if theses & backed else set())

    def confidence(self, part: Statement | Arrow) -> float | None:
        """The score below which the slider fades a part. A link keeps its ends in sight."""
        arrows = (*self.incoming[part.key], *self.outgoing[part.key])
        scores = [part.score, *(arrow.score for arrow in arrows)]
        return None if None in scores else max(filter(None, scores), default=0.0)

    def remarks_on(self, statement: Statement) -> list[str]:
        remarks = {
            "implicit": statement.is_implicit,
            "no support": statement.key in self.unsupported,
            f"typed as {name_of(statement.label)}": statement.role,
        }
        return [*(remark for remark, holds in remarks.items() if holds), *statement.notes]

    def footnote(self, statement: Statement) -> str:
        return " · ".join(filter(None, [statement.speaker, *self.remarks_on(statement)]))

    def conclusion_of(self, key: str) -> str:
        """Follow the arrows to where they end, or to where they come round."""
        path: dict[str, int] = {}
        while key not in path:
            path[key] = len(path)
            if key in self.arrows:
                key = self.arrows[key].target
            elif self.outgoing[key]:
                key = self.outgoing[key][0].key
        cycle = list(path)[path[key] :]
        # A cycle that holds an undercut is best entered at a statement that is argued about.
        return next((k for k in cycle if k in self.statements and self.incoming[k]), key)

    def route(self, arrow: Arrow) -> str:
        """Name the ends of an arrow, as in `2 & 3 → 1`."""
        ends = [key if key in self.statements else "link" for key in (*arrow.sources, arrow.target)]
        return f"{' & '.join(ends[:-1])} → {ends[-1]}"

    def role(self, arrow: Arrow) -> str:
        """Say what an arrow does, naming the link that it aims at, if any."""
        if arrow.target not in self.arrows:
            return name_of(arrow.label)
        name = "undercut" if arrow.kind == "attack" else name_of(arrow.label)
        return f"{name} of {self.route(self.arrows[arrow.target])}"

    def describe(self, arrow: Arrow) -> str:
        score = None if arrow.score is None else f"score {arrow.score:.2f}"
        parts = (f"{self.route(arrow)}: {self.role(arrow)}", score, arrow.note)
        return ", ".join(filter(None, parts))


def scene_of(graph: Graph) -> Scene:
    """Number a graph's propositions and links, and give each claim sentence a statement."""
    claims = [claim for claim in graph.claims if claim.is_claim]
    in_claim = overlaps((claim.start, claim.end) for claim in claims)
    propositions = [*graph.propositions, *bare_claims(graph)]
    ordered = sorted(propositions, key=lambda p: (not p.fragments, p.fragments))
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
    is_gold, remark = graph.layers.get("relations") == "gold", _remark(graph, bool(statements))
    scene = Scene(graph.text, statements, arrows, keys, underlines, is_gold, remark)
    return _with_roles(scene) if graph.layers.get("types") == "predicted" else scene


def bare_claims(graph: Graph) -> list[Proposition]:
    """Make a proposition of each claim sentence that holds none."""
    in_proposition = overlaps(f for p in graph.propositions for f in p.fragments)
    new_ids = fresh_ids("c", {p.id for p in graph.propositions} | {k.id for k in graph.links})
    return [
        Proposition(next(new_ids), ((start, end),), "claim", score)
        for start, end, is_claim, score in graph.claims
        if is_claim and not in_proposition((start, end))
    ]


def why_unread(graph: Graph) -> str | None:
    """Return the note on a text that no model has read, as a sentence."""
    note = one_line(str(graph.meta.get("note") or "")).rstrip(".")
    if note.startswith("not analysed"):
        return f"N{note[1:]}."
    return f"No arguments: {note}." if note and not graph.layers else None


def name_of(label: str) -> str:
    return "thesis" if label == THESIS else one_line(label.replace("_", " "))


def _with_roles(scene: Scene) -> Scene:
    """Let the links overrule a type that they contradict: the two are predicted apart.

    A thesis that is not likely is a claim like any other.
    """
    statements = {
        key: replace(s, label="claim") if s.label == THESIS and not is_likely(s.score) else s
        for key, s in scene.statements.items()
    }
    ranks = {key: RANKS[s.label] for key, s in statements.items() if s.label in RANKS}
    for key, rank in ranks.items():
        if rank == 0 and scene.incoming[key] and not scene.outgoing[key]:
            statements[key], ranks[key] = replace(statements[key], role="conclusion"), 1
    for key, rank in ranks.items():
        arrows = scene.outgoing[key]
        if arrows and all(ranks.get(arrow.target, rank) < rank for arrow in arrows):
            objects = arrows[0].kind == "attack"
            statements[key] = replace(statements[key], role="objection" if objects else "reason")
    return replace(scene, statements=statements)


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
    if reason := why_unread(graph):
        return reason
    if not graph.text.strip():
        return "No arguments: the text is empty."
    sought = [layer for layer in ("claims", "propositions") if layer in graph.layers]
    if not sought:
        return "No arguments: the text was neither annotated nor analysed."
    remark = f"No arguments: no {' or '.join(sought)} were {verb(graph.layers.values())}."
    if scores := [claim.score for claim in graph.claims if claim.score is not None]:
        remark += f" The likeliest claim scored {max(scores):.2f}."
    return remark
