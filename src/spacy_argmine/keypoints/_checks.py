"""From a person's verdicts on a sample to a corrected count, with its interval.

Whether an answer makes a point is a probit regression on its score and on its vector, fitted to
that point's drawn verdicts alone. The count is the sum of the chances. A draw depends on nothing
but scores, vectors and earlier draws, so it cannot bias the fit. A correction that a person
picked would: she looks where the errors are. It settles its own answer and teaches nothing.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy
from scipy.special import betaincinv, expit, log_ndtr, ndtr

from spacy_argmine.keypoints._summary import Check, Verdict

# With fewer verdicts than this, an estimate would be more the prior's than the sample's.
FEWEST_VERDICTS = 10
# The score at which points differ least.
_PIVOT = -2
# A draw's odds are its worth to this power. At 1, too many go to answers that are plainly a no.
_GREED = 10
_USUAL_SHARE, _RAREST = 0.07, 0.003
# An answer with a lower chance adds to the estimate, but is not listed.
_LISTED = 0.2


class Judged(NamedTuple):
    """Which answers are listed under a point, each one's chance to make it, and the check."""

    matched: numpy.ndarray
    chance: numpy.ndarray
    check: Check | None


class Prior(NamedTuple):
    """The weights that are expected before any verdict, and how far points differ in them.

    scripts/bench/checks.py tunes them. Do that again when the model's scores change.
    """

    intercept: float = -1.18
    slope: float = 0.79
    rarity: float = 0.3
    intercept_spread: float = 0.66
    slope_spread: float = 0.14
    vector_spread: float = 1.55
    far_spread: float = 0.45


PRIOR = Prior()


def judge(
    texts: Sequence[str],
    scores: numpy.ndarray,
    vectors: numpy.ndarray,
    verdicts: Mapping[int, Verdict],
    prior: Prior = PRIOR,
) -> Judged:
    """Return a point's matches and its check.

    Each answer has a score, which is a match above 0, and the unit vector of its closest passage.
    `verdicts` are keyed by the answer's row, and hold for every copy of its text.
    """
    said = {texts[row]: verdict.makes for row, verdict in verdicts.items()}
    yes, no = (numpy.array([said.get(text) is v for text in texts], bool) for v in (True, False))
    matched, drawn = scores > 0, _drawn(texts, verdicts)
    chance, check = matched.astype(float), None
    if drawn and len(drawn) >= min(FEWEST_VERDICTS, len(set(texts))):
        fit = _Fit(texts, scores, vectors, drawn, prior)
        counts, chance = fit.counts(), fit.chance[fit.text_of]
        check = Check(len(drawn), *counts.clip(yes.sum(), (~no).sum()).tolist())
        likeliest = numpy.argsort(-chance, kind="stable")[: counts[0]]
        matched = numpy.isin(fit.text_of, fit.text_of[likeliest]) & (chance > _LISTED)
    return Judged((matched | yes) & ~no, chance, check)


def judge_theme(points: Sequence[Judged]) -> Check | None:
    """Return the check of the answers that make any of these points, if all are checked."""
    checks = [point.check for point in points if point.check]
    if len(checks) < len(points):
        return None
    chances = numpy.array([point.chance for point in points])
    overlap = chances.sum() - (1 - (1 - chances).prod(0)).sum()
    estimate, low, high = numpy.array([[c.estimate, c.low, c.high] for c in checks]).T
    middle = estimate.sum() - overlap
    counts = middle + numpy.array([0, -numpy.hypot.reduce(estimate - low), 0])
    counts[2] += numpy.hypot.reduce(high - estimate)
    counts = numpy.maximum(counts, [estimate.max(), low.max(), high.max()])
    counts = counts.clip(0, chances.shape[1]).round().astype(int)
    return Check(sum(check.checked for check in checks), *counts.tolist())


def draw(
    texts: Sequence[str],
    scores: numpy.ndarray,
    vectors: numpy.ndarray,
    verdicts: Mapping[int, Verdict],
    seed: int,
    prior: Prior = PRIOR,
) -> int | None:
    """Return the row to ask about next, or None when every text was asked.

    The more an answer's verdict would narrow the interval, the likelier it is drawn. The same
    seed and verdicts give the same row, so that no reload passes over an awkward comment.
    """
    drawn = _drawn(texts, verdicts)
    if len(drawn) == len(set(texts)):
        return None
    fit = _Fit(texts, scores, vectors, drawn, prior)
    worth = (fit.worth() + 1e-9) * fit.open
    weights = (worth / worth.max()) ** _GREED
    generator = numpy.random.default_rng([seed, len(drawn)])
    return int(generator.choice(fit.rows, p=weights / weights.sum()))


def _drawn(texts: Sequence[str], verdicts: Mapping[int, Verdict]) -> dict[str, bool]:
    return {texts[row]: v.makes for row, v in sorted(verdicts.items()) if v.drawn}


class _Fit:
    """The posterior of the regression, for each distinct text. `sizes` has their copies."""

    def __init__(
        self,
        texts: Sequence[str],
        scores: numpy.ndarray,
        vectors: numpy.ndarray,
        drawn: Mapping[str, bool],
        prior: Prior,
    ) -> None:
        numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
        self.text_of = numpy.array([numbers[text] for text in texts])
        _, self.rows, self.sizes = numpy.unique(self.text_of, return_index=True, return_counts=True)
        scores, vectors = scores[self.rows], vectors[self.rows]
        rows, signs = [numbers[text] for text in drawn], 2.0 * numpy.array([*drawn.values()]) - 1
        self.open = numpy.ones(len(scores), bool)
        self.open[rows] = False
        far = (-scores / 3).clip(0, 1)
        # Scaled so that every weight has a standard normal prior.
        columns = (
            numpy.full(len(scores), prior.intercept_spread),
            prior.slope_spread * (scores - _PIVOT),
            # The model may miss a whole kind of comment, however right it is about the near ones.
            prior.far_spread * far,
            prior.vector_spread * (vectors - vectors.mean(0)),
        )
        features = numpy.column_stack(columns)
        # A point that the model seldom finds is also seldom among the answers that it passes over.
        rarity = numpy.log((expit(2 * scores).mean() + _RAREST) / _USUAL_SHARE)
        mean = prior.intercept + prior.slope * scores + prior.rarity * rarity * far
        shared = features @ features[rows].T
        pull, gain = _propagate(mean[rows], shared[rows], signs)
        doubt = numpy.einsum("ij,ij->i", features, features) - (shared @ gain * shared).sum(1)
        probits = (mean + shared @ pull) / numpy.sqrt(1 + doubt)
        self.chance = ndtr(probits)
        self.slopes = numpy.exp(-(probits**2) / 2) / numpy.sqrt(2 * numpy.pi * (1 + doubt))
        self.chance[rows], self.slopes[rows] = signs > 0, 0
        self.noise = self.chance * (1 - self.chance)
        # How each text's probit varies with the count.
        total = self.sizes * self.slopes @ features
        self.ties = features @ total - shared @ (gain @ (features[rows] @ total))

    def counts(self) -> numpy.ndarray:
        """Return the estimate and the ends of its interval."""
        variance = self.sizes * self.slopes @ self.ties + self.sizes**2 @ self.noise
        found, expected = numpy.bincount(self.open, self.sizes * self.chance, minlength=2)
        size = self.sizes[self.open].sum()
        return round(found) + _quantiles(expected, variance, size)

    def worth(self) -> numpy.ndarray:
        """Return how much of the count's variance each text's verdict would take away."""
        return (self.slopes * self.ties + self.sizes * self.noise) ** 2 / (self.noise + 1e-9)


def _propagate(
    mean: numpy.ndarray, kernel: numpy.ndarray, signs: numpy.ndarray
) -> tuple[numpy.ndarray, numpy.ndarray]:
    """Return what turns a covariance with the verdicts into a shift, and into variance explained.

    Each verdict stands in as a Gaussian observation, with a `precision` and a weighted `value`.
    """
    (precision, value), identity = numpy.zeros((2, len(mean))), numpy.eye(len(mean))
    for _ in range(12):
        inverse = numpy.linalg.inv(identity + precision[:, None] * kernel)
        pull, gain = inverse @ (value - precision * mean), inverse * precision
        own = (kernel * inverse.T).sum(1)
        variance = 1 / (1 / own - precision)
        centre = variance * ((mean + kernel @ pull) / own - value)
        z = signs * centre / numpy.sqrt(1 + variance)
        hazard = numpy.exp(-(z**2) / 2 - log_ndtr(z)) / numpy.sqrt(2 * numpy.pi)
        curvature = hazard * (z + hazard) / (1 + variance)
        shrunk = 1 - variance * curvature
        shift = signs * hazard / numpy.sqrt(1 + variance)
        precision += 0.7 * (curvature / shrunk - precision)
        value += 0.7 * ((shift + centre * curvature) / shrunk - value)
    return pull, gain


def _quantiles(mean: float, variance: float, size: int) -> numpy.ndarray:
    """Return the median and the 95% interval of a count of `size` answers, as a beta."""
    share = numpy.clip(mean / max(size, 1), 1e-9, 1 - 1e-9)
    weight = max(share * (1 - share) * size**2 / (variance + 1e-9) - 1, 0.1)
    middle, low, high = size * betaincinv(share * weight, (1 - share) * weight, [0.5, 0.025, 0.975])
    return numpy.array([round(middle), numpy.floor(low), numpy.ceil(high)], int)
