"""sss, semantic-similarity sampling: pairs that are very much alike, or not at all."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy
from numpy.random import Generator

from spacy_argmine.errors import ArgmineError
from spacy_argmine.sampling._embedding import Vectors, embed
from spacy_argmine.sampling._pool import BlockPool, Pool, Sampler
from spacy_argmine.sampling._propositions import Indices, Mask, Propositions
from spacy_argmine.sampling._thresholds import CALIBRATED, DEFAULT_ENCODER, DEFAULT_STSB, calibrate
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.sampling.mixed import MixedPool

_ROWS_AT_ONCE = 256
_ROUNDING = 1e-6


def make_similarity_sampler(
    encoder: str = DEFAULT_ENCODER,
    alpha: float | None = None,
    beta: float | None = None,
    similar_share: float | None = 0.9,
    stsb: str = DEFAULT_STSB,
    fill_share: bool = False,
    tail: float | None = 0.0015,
    ordered: bool = True,
) -> Sampler:
    """Return a sampler of the pairs whose cosine is above `alpha` or below `beta`.

    A threshold that is None is set for each proposition, so that the nearest `tail` of the corpus
    is similar to it, and the farthest dissimilar. Without a `tail`, it is calibrated on `stsb`, as
    in the paper. Similar pairs are rare, so up to `similar_share` of each draw is kept for them;
    with None, every pair is equally likely. With `fill_share`, alpha is lowered until the most
    similar pairs fill that share of an epoch. If `ordered`, the reverse of a relation is unrelated.
    """
    if tail is not None and not 0 < tail < 0.5:
        raise ArgmineError(f"tail is {tail}. Give a share between 0 and 0.5, or null.")
    if similar_share is not None and not 0 <= similar_share <= 1:
        raise ArgmineError(f"similar_share is {similar_share}. Give a number from 0 to 1, or null.")
    if fill_share and not similar_share:
        raise ArgmineError("fill_share has no share to fill. Set similar_share above 0.")

    def given_or(high: Any, low: Any) -> tuple[Any, Any]:
        return high if alpha is None else alpha, low if beta is None else beta

    @cache
    def fixed() -> tuple[float, float]:
        if alpha is not None and beta is not None:
            return alpha, beta
        return _checked(*given_or(*(CALIBRATED.get(encoder) or calibrate(encoder, stsb))))

    def sampler(propositions: Propositions, rng: Generator) -> Pool:
        if not tail:
            fixed()  # To report a missing STSb at once.
        vectors = embed(encoder, propositions.texts)
        high, low = given_or(*_tails(propositions, vectors, tail, ordered)) if tail else fixed()
        if fill_share and similar_share:
            wanted = math.ceil(similar_share * negatives_for(len(propositions.related)))
            high = numpy.minimum(high, _cosine_below(propositions, vectors, wanted))
        low = numpy.minimum(high, low)
        pool = similarity_pool(propositions, vectors, (high, low), similar_share, rng, ordered)
        medians = {"alpha": float(numpy.median(high)), "beta": float(numpy.median(low))}
        pool.settings = {"encoder": encoder, **medians}
        return pool

    _checked(*given_or(1.0, -1.0))
    return sampler


def similarity_pool(
    propositions: Propositions,
    vectors: Vectors,
    thresholds: tuple[Any, Any],
    similar_share: float | None,
    rng: Generator,
    ordered: bool = False,
) -> MixedPool:
    """Return the similar and the dissimilar pairs. A threshold may differ by proposition."""
    alpha, beta = (numpy.full(len(propositions), x, dtype=vectors.dtype) for x in thresholds)

    def similar(rows: Indices, columns: Indices) -> Mask:
        cosines = vectors[rows] @ vectors[columns].T
        return (cosines > alpha[rows, None]) | (cosines > alpha[columns])

    def dissimilar(rows: Indices, columns: Indices) -> Mask:
        cosines = vectors[rows] @ vectors[columns].T
        return (cosines < beta[rows, None]) | (cosines < beta[columns])

    block = (numpy.arange(len(propositions)),) * 2
    parts = {
        name: BlockPool(propositions, [block], rng, where=where, ordered=ordered)
        for name, where in {"similar": similar, "dissimilar": dissimilar}.items()
    }
    if similar_share is None:
        return MixedPool(parts, {name: part.size for name, part in parts.items()})
    return MixedPool(parts, {"similar": similar_share, "dissimilar": 1 - similar_share})


def _cosines(
    propositions: Propositions, vectors: Vectors, ordered: bool
) -> Iterator[tuple[Indices, Vectors, Mask]]:
    """Yield a few propositions at a time, their cosines with all, and which pairs are unrelated."""
    everything = numpy.arange(len(propositions))
    for top in range(0, len(everything), _ROWS_AT_ONCE):
        rows = everything[top : top + _ROWS_AT_ONCE]
        usable = propositions.unrelated(rows, everything, ordered=ordered)
        yield rows, vectors[rows] @ vectors.T, usable


def _tails(
    propositions: Propositions, vectors: Vectors, tail: float, ordered: bool
) -> tuple[Vectors, Vectors]:
    """Return for each proposition the cosines that cut off its nearest and its farthest."""
    last = math.ceil(tail * len(propositions)) - 1
    alpha, beta = numpy.zeros((2, len(propositions)), dtype=numpy.float32)
    for rows, cosines, usable in _cosines(propositions, vectors, ordered):
        alpha[rows] = -numpy.partition(numpy.where(usable, -cosines, 1), last)[:, last]
        beta[rows] = numpy.partition(numpy.where(usable, cosines, 1), last)[:, last]
    return alpha - _ROUNDING, beta + _ROUNDING


def _cosine_below(propositions: Propositions, vectors: Vectors, count: int) -> float:
    """Return a cosine just below those of the `count` most similar unrelated pairs."""
    highest = numpy.empty(0, dtype=vectors.dtype)
    for rows, cosines, usable in _cosines(propositions, vectors, ordered=False):
        once = usable & (rows[:, None] < numpy.arange(len(propositions)))
        highest = numpy.concatenate([highest, cosines[once]])
        if len(highest) > count:
            highest = numpy.partition(highest, -count - 1)[-count - 1 :]
    return float(highest.min()) if len(highest) > count else -1.0


def _checked(alpha: float, beta: float) -> tuple[float, float]:
    if not -1 <= beta <= alpha <= 1:
        raise ArgmineError(
            f"the similarity thresholds are alpha = {alpha} and beta = {beta}. "
            "Set the sampler's `alpha` and `beta` so that -1 <= beta <= alpha <= 1."
        )
    return alpha, beta
