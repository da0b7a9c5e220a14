"""Platt scaling: from a model's confidence to the chance that it is right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy
from scipy.special import expit, logit

_EDGE = 1e-7  # Single precision tells no confidence beyond this from certainty.
_LEAST_SLOPE = 0.05  # Whatever dev says, the scores keep their order.


class Platt(NamedTuple):
    """A rising line in log-odds. `crowding` moves it by the logarithm of a prediction's rivals."""

    slope: float = 1.0
    intercept: float = 0.0
    crowding: float = 0.0

    def __call__(self, confidence: float, rivals: int = 1) -> float:
        shift = self.intercept + self.crowding * math.log(rivals)
        return float(expit(self.slope * log_odds(confidence) + shift))


def fit_platt(
    outcomes: Sequence[tuple[float, bool]], rivals: Sequence[int] = (), *, keep_half: bool = False
) -> Platt:
    """Fit a map to (confidence, was right) pairs. `keep_half` leaves 0.5 where it is.

    Few outcomes give a cautious map: the targets are smoothed by the rule of succession, and a
    standard normal prior draws the parameters towards the identity.
    """
    from scipy.optimize import minimize  # Slow to import, and only training needs it.

    confidences, right = map(numpy.array, zip(*outcomes, strict=True))
    ones = numpy.ones(len(right))
    features = numpy.stack([log_odds(confidences), ones, numpy.log(rivals or ones)], axis=1)
    targets = numpy.where(right, 1 - 1 / (right.sum() + 2), 1 / ((~right).sum() + 2))
    identity = numpy.array(Platt())

    def loss(weights: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        odds, change = features @ weights, weights - identity
        value = (numpy.logaddexp(0, odds) - targets * odds).sum() + change @ change / 2
        return value, (expit(odds) - targets) @ features + change

    bounds = [(_LEAST_SLOPE, None), (0, 0) if keep_half else (None, None), (None, None)]
    return Platt(*minimize(loss, identity, jac=True, method="L-BFGS-B", bounds=bounds).x.tolist())


def log_odds(confidence: float | numpy.ndarray) -> numpy.ndarray:
    return logit(numpy.clip(confidence, _EDGE, 1 - _EDGE))
