"""A document at a glance: its thesis, its claims with their reasons, and its objections."""

from collections import Counter
from typing import NamedTuple

from spacy_argmine.graph._model import CLAIM_TYPES, THESIS, Graph, Pair, Proposition


class Overview(NamedTuple):
    """`claims` has each claim but the thesis, with how many reasons were found for it.

    `answers_objection` is None where only doubtful links suggest that it does.
    """

    thesis: Proposition | None
    claims: list[tuple[Proposition, int]]
    answers_objection: bool | None


def is_likely(score: float | None) -> bool:
    """Return whether something is annotated, or predicted to be right more often than not."""
    return score is None or score > 0.5


def overview(graph: Graph) -> Overview:
    """Sum up a map. A thesis that is not likely counts as a claim."""
    theses = [p for p in graph.propositions if p.label == THESIS and is_likely(p.score)]
    reasons = Counter(pair.target for pair in graph.pairs if pair.label == "support")
    claims = [p for p in graph.propositions if p.label in CLAIM_TYPES and p not in theses]
    attacks = [pair for pair in graph.pairs if pair.label == "attack"]
    likely = [pair for pair in attacks if is_likely(pair.score)]
    return Overview(
        max(theses, key=lambda p: p.score or 1, default=None),
        [(claim, reasons[claim.id]) for claim in claims],
        _chained(likely) or (None if _chained(attacks) else False),
    )


def _chained(attacks: list[Pair]) -> bool:
    return bool({pair.source for pair in attacks} & {pair.target for pair in attacks})
