"""sss, semantic-similarity sampling: pairs that are very much alike, or not at all."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy
from numpy.random import Generator
from spacy.util import logger

from spacy_argmine.errors import ArgmineError
from spacy_argmine.sampling._embedding import Vectors, embed
from spacy_argmine.sampling._pool import BlockPool, Pool, Sampler
from spacy_argmine.sampling._propositions import Indices, Mask, Propositions
from spacy_argmine.sampling._thresholds import (
    CALIBRATED,
    DEFAULT_ENCODER,
    DEFAULT_STSB,
    Thresholds,
    calibrate,
)
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.sampling.mixed import MixedPool

_ROWS_AT_ONCE = 256


def make_similarity_sampler(
    encoder: str = DEFAULT_ENCODER,
    alpha: float | None = None,
    beta: float | None = None,
    similar_share: float | None = 0.5,
    stsb: str = DEFAULT_STSB,
    fill_share: bool = False,
) -> Sampler:
    """Pairs of the whole split whose cosine is above `alpha` or below `beta`.

    A threshold that is None is calibrated on `stsb`. Similar pairs are rare, so up to
    `similar_share` of each draw is kept for them; with None, every pair is equally likely.
    With `fill_share`, alpha is lowered until the most similar pairs fill that share of an epoch.
    """
    if similar_share is not None and not 0 <= similar_share <= 1:
        raise ArgmineError(f"similar_share is {similar_share}. Give a number from 0 to 1, or null.")
    if fill_share and not similar_share:
        raise ArgmineError("fill_share has no share to fill. Set similar_share above 0.")
    _check(1.0 if alpha is None else alpha, -1.0 if beta is None else beta)
    return SimilaritySampler(encoder, alpha, beta, similar_share, stsb, fill_share)


@dataclass(frozen=True)
class SimilaritySampler:
    encoder: str
    alpha: float | None
    beta: float | None
    similar_share: float | None
    stsb: str
    fill_share: bool = False

    @cached_property
    def thresholds(self) -> Thresholds:
        alpha, beta = self.alpha, self.beta
        if alpha is None or beta is None:
            found = CALIBRATED.get(self.encoder) or calibrate(self.encoder, self.stsb)
            logger.info("Thresholds of %s: alpha %.2f, beta %.2f", self.encoder, *found)
            alpha = found.alpha if alpha is None else alpha
            beta = found.beta if beta is None else beta
            _check(alpha, beta)
        return Thresholds(alpha, beta)

    def __call__(self, propositions: Propositions, rng: Generator) -> Pool:
        thresholds = self.thresholds  # First, so that a missing STSb is reported at once.
        vectors = embed(self.encoder, propositions.texts)
        if self.fill_share and self.similar_share:
            wanted = math.ceil(self.similar_share * negatives_for(len(propositions.related)))
            alpha = min(thresholds.alpha, _cosine_below(propositions, vectors, wanted))
            thresholds = Thresholds(alpha, min(alpha, thresholds.beta))
        return similarity_pool(propositions, vectors, thresholds, self.similar_share, rng)


def similarity_pool(
    propositions: Propositions,
    vectors: Vectors,
    thresholds: Thresholds,
    similar_share: float | None,
    rng: Generator,
) -> MixedPool:
    def similar(sources: Indices, targets: Indices) -> Mask:
        return vectors[sources] @ vectors[targets].T > thresholds.alpha

    def dissimilar(sources: Indices, targets: Indices) -> Mask:
        return vectors[sources] @ vectors[targets].T < thresholds.beta

    everything = numpy.arange(len(propositions))
    parts = {
        name: BlockPool(propositions, [(everything, everything)], rng, where=where, ordered=False)
        for name, where in {"similar": similar, "dissimilar": dissimilar}.items()
    }
    if similar_share is None:
        return MixedPool(parts, {name: part.size for name, part in parts.items()})
    return MixedPool(parts, {"similar": similar_share, "dissimilar": 1 - similar_share})


def _cosine_below(propositions: Propositions, vectors: Vectors, count: int) -> float:
    """A cosine just below those of the `count` most similar unrelated pairs."""
    everything, highest = numpy.arange(len(propositions)), numpy.empty(0, dtype=vectors.dtype)
    for top in range(0, len(everything), _ROWS_AT_ONCE):
        rows, columns = everything[top : top + _ROWS_AT_ONCE], everything[top:]
        usable = propositions.unrelated(rows, columns, ordered=False) & (rows[:, None] < columns)
        highest = numpy.concatenate([highest, (vectors[rows] @ vectors[columns].T)[usable]])
        if len(highest) > count:
            highest = numpy.partition(highest, -count - 1)[-count - 1 :]
    return float(highest.min()) if len(highest) > count else -1.0


def _check(alpha: float, beta: float) -> None:
    if not -1 <= beta <= alpha <= 1:
        raise ArgmineError(
            f"the similarity thresholds are alpha = {alpha} and beta = {beta}. "
            "Set the sampler's `alpha` and `beta` so that -1 <= beta <= alpha <= 1."
        )
