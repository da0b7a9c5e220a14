"""The reports' plots. None of them needs a screen, or touches pyplot's state."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy

from spacy_argmine.experiments.report._render import Plot
from spacy_argmine.experiments.report._score import NOT_RUN, Score

_STYLE: Any = {"text.parse_math": False, "text.usetex": False, "font.size": 9}
_LEGEND = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}


def heat_maps(
    title: str, names: Sequence[str], panels: Mapping[str, Sequence[Sequence[Score]]]
) -> Plot:
    """Draw a matrix for each panel, with training corpora as rows and tests as columns."""
    means = {name: numpy.array([list(map(_percent, r)) for r in p]) for name, p in panels.items()}
    known = [value for matrix in means.values() for value in matrix.flat if not math.isnan(value)]
    low, high, side = min(known, default=0), max(known, default=100), 1.6 + 0.55 * len(names)

    def draw(axis: Any, matrix: numpy.ndarray) -> None:
        axis.imshow(matrix, cmap="Blues", vmin=low, vmax=high)
        axis.set(xlabel="tested on", ylabel="trained on")
        axis.set_xticks(range(len(names)), names)
        axis.set_yticks(range(len(names)), names)
        for (row, column), value in numpy.ndenumerate(matrix):
            text = NOT_RUN if math.isnan(value) else f"{value:.0f}"
            colour = "white" if value > low + 0.6 * (high - low) else "black"
            axis.text(column, row, text, ha="center", va="center", color=colour)

    return plot(title, means, draw, side, side, columns=min(len(panels), 3))


def bars(axis: Any, series: Mapping[str, Mapping[str, Score]]) -> None:
    """Draw scores by series and group. Whiskers show the standard deviation."""
    width = 0.8 / len(series)
    for i, (label, scores) in enumerate(series.items()):
        places = numpy.arange(len(scores)) + (i + 0.5) * width - 0.4
        spread = [100 * (score.deviation() or 0) for score in scores.values()]
        heights = list(map(_percent, scores.values()))
        axis.bar(places, heights, width, yerr=spread, label=label)
        for place in places[numpy.isnan(heights)]:
            axis.text(place, 1, NOT_RUN, rotation=90, ha="center")
    axis.set_xticks(range(len(scores)), list(scores))
    axis.set(ylabel="macro-F1", xlim=(-0.6, len(scores) - 0.4))
    axis.set_ylim(0, max(axis.get_ylim()[1], 20))
    axis.legend(**_LEGEND)


def threshold_curves(axis: Any, details: Mapping[str, Any]) -> None:
    """Draw the details of a thresholds cell."""
    for (reading, curves), line in zip(details["curves"].items(), ("-", ":"), strict=True):
        for (side, curve), colour in zip(curves.items(), ("C0", "C1"), strict=True):
            axis.plot(details["thresholds"], curve, line, color=colour, label=f"{side}, {reading}")
    axis.set(xlabel="cosine threshold", ylabel="score")
    axis.legend(**_LEGEND)


def plot(
    title: str,
    panels: Mapping[str, Any],
    draw: Callable[[Any, Any], None],
    width: float,
    height: float = 3.2,
    columns: int = 1,
) -> Plot:
    """Return a picture with a panel of this size, in inches, for each item that `draw` takes."""
    import matplotlib
    from matplotlib.figure import Figure

    rows, png = math.ceil(len(panels) / columns), io.BytesIO()
    with matplotlib.rc_context(_STYLE):
        figure = Figure((width * columns, height * rows + 0.3), layout="constrained")
        figure.suptitle(title, wrap=True)
        for place, (name, data) in enumerate(panels.items(), start=1):
            draw(figure.add_subplot(rows, columns, place, title=name), data)
        figure.savefig(png, format="png", dpi=110, metadata={"Software": None})
    return Plot(title, png.getvalue())


def _percent(score: Score) -> float:
    return math.nan if (mean := score.mean()) is None else 100 * mean
