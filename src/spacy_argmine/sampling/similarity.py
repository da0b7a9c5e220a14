"""sss, semantic-similarity sampling: pairs that are very much alike, or not at all."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy
from numpy.random import Generator

from spacy_argmine.errors import ArgmineError
from spacy_argmine.sampling._embedding import Vectors, embed
from spacy_argmine.sampling._pool import BlockPool, Pool
from spacy_argmine.sampling._propositions import Indices, Mask, Propositions
from spacy_argmine.sampling._thresholds import CALIBRATED, DEFAULT_ENCODER, DEFAULT_STSB, calibrate
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.sampling.mixed import MixedPool

_ROWS_AT_ONCE = 256
_ROUNDING = 1e-6


@dataclass
class SimilaritySampler:
    """A sampler of the pairs whose cosine is above `alpha` or below `beta`.

    A threshold that is None is set for each proposition, so that the nearest `tail` of the corpus
    is similar to it, and the farthest dissimilar. Without a `tail`, it is calibrated on `stsb`, as
    in the paper. Similar pairs are rare, so up to `similar_share` of each draw is kept for them;
    with None, every pair is equally likely. With `fill_share`, alpha is lowered until the most
    similar pairs fill that share of an epoch. If `ordered`, the reverse of a relation is unrelated.
    """

    encoder: str = DEFAULT_ENCODER
    alpha: float | None = None
    beta: float | None = None
    similar_share: float | None = 0.9
    stsb: str = DEFAULT_STSB
    fill_share: bool = False
    tail: float | None = 0.0015
    ordered: bool = True

    def __post_init__(self) -> None:
        if self.tail is not None and not 0 < self.tail < 0.5:
            raise ArgmineError(f"tail is {self.tail}. Give a share between 0 and 0.5, or null.")
        if (share := self.similar_share) is not None and not 0 <= share <= 1:
            raise ArgmineError(f"similar_share is {share}. Give a number from 0 to 1, or null.")
        if self.fill_share and not share:
            raise ArgmineError("fill_share has no share to fill. Set similar_share above 0.")
        _checked(*self._given_or(1.0, -1.0))

    def __call__(self, propositions: Propositions, rng: Generator) -> Pool:
        thresholds: Any = None if self.tail else self._fixed  # First, as STSb may be missing.
        vectors, share = embed(self.encoder, propositions.texts), self.similar_share
        if self.tail:
            thresholds = self._given_or(*_tails(propositions, vectors, self.tail, self.ordered))
        alpha, beta = thresholds
        if self.fill_share and share:
            wanted = math.ceil(share * negatives_for(len(propositions.related)))
            alpha = numpy.minimum(alpha, _cosine_below(propositions, vectors, wanted))
        beta = numpy.minimum(alpha, beta)

        def part(compare: numpy.ufunc, threshold: Any) -> Pool:
            limits = numpy.full(len(propositions), threshold, dtype=vectors.dtype)
            block = (range(len(propositions)),) * 2
            where = partial(_beyond, compare, limits, vectors)
            return BlockPool(propositions, [block], rng, where=where, ordered=self.ordered)

        parts = {"similar": part(numpy.greater, alpha), "dissimilar": part(numpy.less, beta)}
        weights = [each.size for each in parts.values()] if share is None else [share, 1 - share]
        pool = MixedPool(parts, dict(zip(parts, weights, strict=True)))
        medians = {"alpha": float(numpy.median(alpha)), "beta": float(numpy.median(beta))}
        pool.settings = {"encoder": self.encoder, **medians}
        return pool

    @cached_property
    def _fixed(self) -> tuple[float, float]:
        if self.alpha is not None and self.beta is not None:
            return self.alpha, self.beta
        calibrated = CALIBRATED.get(self.encoder) or calibrate(self.encoder, self.stsb)
        return _checked(*self._given_or(*calibrated))

    def _given_or(self, high: Any, low: Any) -> tuple[Any, Any]:
        return high if self.alpha is None else self.alpha, low if self.beta is None else self.beta


make_similarity_sampler = SimilaritySampler


def _beyond(
    compare: numpy.ufunc, limits: Vectors, vectors: Vectors, rows: Indices, columns: Indices
) -> Mask:
    """Return whether each pair's cosine passes the limit of either of its propositions."""
    cosines = vectors[rows] @ vectors[columns].T
    return compare(cosines, limits[rows, None]) | compare(cosines, limits[columns])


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
