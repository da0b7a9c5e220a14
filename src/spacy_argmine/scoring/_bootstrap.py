"""Confidence intervals from a percentile bootstrap over documents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from spacy_argmine.scoring._tally import Tally

RESAMPLES = 2000
LEVEL = 0.95
_WEIGHTS_AT_ONCE = 2_000_000

Floats = NDArray[numpy.float64]


class Resampled(NamedTuple):
    """Each F1 in each resample: NaN where the resample has nothing to score."""

    micro: Floats
    macro: Floats
    by_label: dict[str, Floats]


def resample(tallies: Sequence[Tally], seed: int) -> Resampled:
    """Score resamples of one tally a document. A seed draws the same documents for any system."""
    labels = sorted({label for tally in tallies for label in tally.labels})
    # F1 is hits / (hits + errors), so two sums for each label are enough.
    counts = numpy.array(
        [[2 * t.tp[x] for x in labels] + [t.fp[x] + t.fn[x] for x in labels] for t in tallies],
        dtype="float64",
    )
    hits, errors = numpy.hsplit(_resampled_sums(counts, seed), 2)
    if sum(map(bool, tallies)) < 2:  # One document would give an interval of no width.
        hits = hits * numpy.nan
    with numpy.errstate(invalid="ignore"):
        by_label = hits / (hits + errors)
        micro = hits.sum(axis=1) / (hits + errors).sum(axis=1)
        macro = numpy.nansum(by_label, axis=1) / (~numpy.isnan(by_label)).sum(axis=1)
    return Resampled(micro, macro, dict(zip(labels, by_label.T, strict=True)))


def interval(values: Floats) -> list[float] | None:
    """The central `LEVEL` of the resamples that have a score."""
    values = values[~numpy.isnan(values)]
    tail = (1 - LEVEL) / 2
    return numpy.quantile(values, [tail, 1 - tail]).tolist() if len(values) else None


def _resampled_sums(counts: Floats, seed: int) -> Floats:
    random, n = numpy.random.default_rng(seed), len(counts)
    step = max(1, _WEIGHTS_AT_ONCE // n)
    sums = []
    for done in range(0, RESAMPLES, step):
        size = min(step, RESAMPLES - done)
        drawn = random.integers(n, size=(size, n)) + n * numpy.arange(size)[:, None]
        weights = numpy.bincount(drawn.ravel(), minlength=size * n).reshape(size, n)
        sums.append(weights @ counts)
    return numpy.concatenate(sums)
