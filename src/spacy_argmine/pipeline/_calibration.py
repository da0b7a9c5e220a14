"""Choosing, on dev, how readily a classifier gives each label."""

from collections.abc import Callable

import numpy

_GRID = numpy.arange(-16, 13) / 2
_SMOOTHING = numpy.array([1, 2, 3, 2, 1]) / 9  # A small dev set gives a jagged curve.
_ROUNDS = 2


def fit_bias(
    decide: Callable[[numpy.ndarray], numpy.ndarray],
    truth: numpy.ndarray,
    n_classes: int,
    weights: numpy.ndarray | None = None,
) -> list[float]:
    """What to add to the score of each class after the first, for the best macro-F1.

    `decide` maps a bias for every class to the class of every row. A class that `truth` lacks
    takes the mean bias of the others, since never giving it would always look best. In a
    sample, `weights` says how many rows each stands for.
    """
    bias = numpy.zeros(n_classes)
    seen = [c for c in range(1, n_classes) if (truth == c).any()]
    unseen = [c for c in range(1, n_classes) if c not in seen]
    # All labels move together first: one at a time, they would only trade their false positives.
    for classes in [seen, *([c] for c in seen * _ROUNDS if len(seen) > 1)] if seen else []:
        curve = []
        for value in _GRID:
            bias[classes] = value
            bias[unseen] = bias[seen].mean()
            curve.append(_macro_f1(truth, decide(bias), [0, *seen], weights))
        smooth = numpy.convolve(numpy.pad(curve, 2, mode="edge"), _SMOOTHING, mode="valid")
        bias[classes] = _GRID[numpy.argmax(smooth - 1e-4 * numpy.abs(_GRID))]
        bias[unseen] = bias[seen].mean()
    return bias[1:].tolist()


def _macro_f1(
    truth: numpy.ndarray, guess: numpy.ndarray, classes: list[int], weights: numpy.ndarray | None
) -> float:
    each = 1 if weights is None else weights
    hits = numpy.array([(each * ((truth == c) & (guess == c))).sum() for c in classes])
    totals = numpy.array([(each * (truth == c) + each * (guess == c)).sum() for c in classes])
    return float(numpy.mean(2 * hits / numpy.maximum(totals, 1)))
