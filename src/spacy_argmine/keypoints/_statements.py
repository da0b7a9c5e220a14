"""What a document's writer asserts, with the reasons and objections that the graph ties to it."""

from collections import defaultdict
from typing import NamedTuple

from spacy_argmine.graph import CLAIM_TYPES, Graph, Range
from spacy_argmine.keypoints._english import leans_on_context, only_introduces, trim

_MAX_CONTEXT = 200


class Passage(NamedTuple):
    """A range of a document, and its text on one line."""

    start: int
    end: int
    text: str


class Assertion(NamedTuple):
    """Any assertion can match a key point, but only a claim can become one."""

    passage: Passage
    is_claim: bool = True
    reasons: tuple[Passage, ...] = ()
    objections: tuple[Passage, ...] = ()


def has_claim(graph: Graph) -> bool:
    return bool(graph.extents) or any(claim.is_claim for claim in graph.claims)


def assertions_of(graph: Graph) -> list[Assertion]:
    """Return the claims and the premises on their side that stand alone, or else the text."""
    passages = {id_: _passage(graph, extent) for id_, extent in graph.extents.items()}
    passages = {
        id_: passage
        for id_, passage in passages.items()
        if not only_introduces(passage.text, graph.text[passage.end : passage.end + 1])
    }
    sources: dict[tuple[str, str], list[Passage]] = defaultdict(list)
    targets: dict[str, tuple[str, str]] = {}
    for source, label, target, _ in graph.pairs:
        if label in ("support", "attack") and source in passages:
            sources[label, target].append(passages[source])
            targets.setdefault(source, (label, target))
    claims = {p.id for p in graph.propositions if p.label in CLAIM_TYPES or p.id not in targets}

    assertions, previous = [], None
    for id_, passage in passages.items():
        is_claim = id_ in claims
        if is_claim or not (_is_conceded(id_, targets, claims) or leans_on_context(passage.text)):
            shown = _with_context(graph, passage, previous) if is_claim else passage
            reasons, objections = sources["support", id_], sources["attack", id_]
            assertions.append(Assertion(shown, is_claim, tuple(reasons), tuple(objections)))
        previous = passage
    for start, end, is_claim, _ in graph.claims:
        if is_claim and not any(p.start < end and start < p.end for p in passages.values()):
            assertions.append(Assertion(_passage(graph, (start, end))))
    return assertions or [Assertion(_passage(graph, (0, len(graph.text))))]


def _passage(graph: Graph, extent: Range) -> Passage:
    start, end = trim(graph.text, *extent)
    return Passage(start, end, " ".join(graph.text[start:end].split()))


def _is_conceded(id_: str, targets: dict[str, tuple[str, str]], claims: set[str]) -> bool:
    """Return whether an odd number of attacks lies between a premise and its claim."""
    attacks, seen = 0, set()
    while id_ not in claims and id_ not in seen:
        seen.add(id_)
        label, id_ = targets[id_]
        attacks += label == "attack"
    return attacks % 2 == 1


def _with_context(graph: Graph, claim: Passage, previous: Passage | None) -> Passage:
    """Widen a claim such as "Do not close it" to what comes before it."""
    start = previous.start if previous else 0
    if 0 < claim.start - start <= _MAX_CONTEXT and leans_on_context(claim.text):
        return _passage(graph, (start, claim.end))
    return claim
