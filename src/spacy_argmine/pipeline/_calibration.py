"""Choosing, on dev, how readily a classifier gives each label."""

from collections.abc import Callable

import numpy

_GRID = numpy.arange(-16, 13) / 2
_SMOOTHING = numpy.array([1, 2, 3, 2, 1]) / 9  # A small dev set gives a jagged curve.
_ROUNDS = 2
_FLOORS = (0.6, 0.5, 0.4, 0.3, 0.2)
_FLOOR_COST = 0.005


def fit_bias(
    decide: Callable[[numpy.ndarray], numpy.ndarray],
    truth: numpy.ndarray,
    n_classes: int,
    weights: numpy.ndarray | None = None,
) -> list[float]:
    """Return what to add to the score of each class after the first, for the best macro-F1.

    `decide` maps a bias for every class to the class of every row. A class that `truth` lacks
    takes the mean bias of the others, since never giving it would always look best. In a
    sample, `weights` says how many rows each stands for.
    """
    bias = numpy.zeros(n_classes)
    seen = [c for c in range(1, n_classes) if (truth == c).any()]
    unseen = [c for c in range(1, n_classes) if c not in seen]
    if not seen:
        return bias[1:].tolist()
    # All labels move together first: one at a time, they would only trade their false positives.
    singly = [[c] for c in seen] * _ROUNDS if len(seen) > 1 else []
    for classes in [seen, *singly]:
        curve = []
        for value in _GRID:
            bias[classes] = value
            bias[unseen] = bias[seen].mean()
            curve.append(_macro_f1(truth, decide(bias), [0, *seen], weights))
        smooth = numpy.convolve(numpy.pad(curve, 2, mode="edge"), _SMOOTHING, mode="valid")
        bias[classes] = _GRID[numpy.argmax(smooth - 1e-4 * numpy.abs(_GRID))]
        bias[unseen] = bias[seen].mean()
    return bias[1:].tolist()


def fit_floor(decide: Callable[[float], numpy.ndarray], truth: numpy.ndarray, most: float) -> float:
    """Return the highest floor on the links, up to `most`, that costs half a point or less.

    A floor pays in genres that dev lacks, so dev can only say how much of one is harmless.
    """
    classes = numpy.unique(truth).tolist()
    enough = _macro_f1(truth, decide(0.0), classes, None) - _FLOOR_COST
    floors = (floor for floor in _FLOORS if floor <= most)
    return next((x for x in floors if _macro_f1(truth, decide(x), classes, None) >= enough), 0.0)


def _macro_f1(
    truth: numpy.ndarray, guess: numpy.ndarray, classes: list[int], weights: numpy.ndarray | None
) -> float:
    each = 1 if weights is None else weights
    hits = numpy.array([(each * ((truth == c) & (guess == c))).sum() for c in classes])
    totals = numpy.array([(each * (truth == c) + each * (guess == c)).sum() for c in classes])
    return float(numpy.mean(2 * hits / numpy.maximum(totals, 1)))
