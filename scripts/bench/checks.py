"""Simulate checking counts, with the codes that people assigned as the verdicts.

    python -m scripts.bench.checks CODED.csv ... --half test --verdicts 10 25 50
    python -m scripts.bench.checks CODED.csv ... --half dev --tune

A table is one that `argmine evaluate matcher` takes. A text's hash puts it in a half. The count
error is the sum over points of |estimate - people's count|, as a share of people's total, `held`
is how often the interval holds their count, and F1 is that of the comments that are then listed.
Each figure is the mean of the tables.
"""

import argparse
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy
from scipy.optimize import minimize

from spacy_argmine.analysis import PipelineChoice, Store
from spacy_argmine.keypoints import KeyPoint, Verdict, read_labels
from spacy_argmine.keypoints._checks import PRIOR, Prior, draw, judge, judge_theme
from spacy_argmine.keypoints._models import CACHE_NAME
from spacy_argmine.keypoints._summarize import start_counting
from spacy_argmine.keypoints._summary import Document, Settings
from spacy_argmine.keypoints.codebook import Codebook


class Point(NamedTuple):
    texts: list[str]
    scores: numpy.ndarray
    vectors: numpy.ndarray
    truth: numpy.ndarray

    def verdict(self, row: int) -> Verdict:
        return Verdict(str(row), bool(self.truth[row]), drawn=True)


class Outcome(NamedTuple):
    listed: numpy.ndarray
    estimate: float
    low: float = numpy.nan
    high: float = numpy.nan


Method = Callable[[Point, int, int], Outcome]


def read(path: Path, half: str, folder: Path) -> list[Point]:
    """Return the model's evidence on each code of a table, as a review has it."""
    halves = {"dev": [0], "test": [1], "all": [0, 1]}[half]
    coded = [t for t in read_labels(path) if sha256(t.text.encode()).digest()[0] % 2 in halves]
    codes = sorted({code for text in coded for code in text.verdicts})
    said = {text.text: text.verdicts for text in coded}
    documents = [Document(str(row), text) for row, text in enumerate(said)]
    codebook = Codebook([KeyPoint(code, id=code) for code in codes], [])
    store, miner = Store(folder / CACHE_NAME), PipelineChoice()
    with start_counting(documents, codebook, Settings(), store, miner, None, print) as counter:
        found = {point.text: counter.evidence(point) for point in codebook.points}
    return [
        Point(texts, scores, vectors, numpy.array([bool(said[t].get(code)) for t in texts]))
        for code, (_, texts, scores, vectors, _) in found.items()
    ]


def sample(point: Point, size: int, seed: int, prior: Prior) -> dict[int, Verdict]:
    verdicts: dict[int, Verdict] = {}
    while len(verdicts) < size and (row := draw(*point[:3], verdicts, seed, prior)) is not None:
        verdicts[row] = point.verdict(row)
    return verdicts


def ours(point: Point, size: int, seed: int) -> Outcome:
    listed, _, check = judge(*point[:3], sample(point, size, seed, PRIOR))
    return Outcome(listed, check.estimate, check.low, check.high)


def unchecked(point: Point, size: int, seed: int) -> Outcome:
    return Outcome(point.scores > 0, (point.scores > 0).sum())


METHODS: dict[str, Method] = {"unchecked": unchecked, "checked": ours}


def score(points: Sequence[Point], method: Method, size: int, repeats: int) -> numpy.ndarray:
    """Return the count error, how often the interval held, its relative width, and F1."""
    cases = enumerate([*points] * repeats)
    rows = []
    for seed, point in cases:
        (listed, estimate, low, high), true = method(point, size, seed), point.truth.sum()
        held = numpy.nan if numpy.isnan(low) else low <= true <= high
        lists = [(listed & point.truth).sum(), listed.sum()]
        rows.append([true, abs(estimate - true), held, high - low, *lists])
    true, error, held, width, right, shown = numpy.mean(rows, axis=0)
    return 100 * numpy.array([error / true, held, width / true, 2 * right / (shown + true)])


def score_themes(points: Sequence[Point], size: int, repeats: int) -> numpy.ndarray:
    """Return the count error and how often the interval held, for random themes of three points."""
    rows = []
    for seed in range(repeats):
        order = numpy.random.default_rng(seed).permutation(len(points))
        for numbers in numpy.array_split(order, max(len(points) // 3, 1)):
            own = [points[number] for number in numbers]
            check = judge_theme([judge(*p[:3], sample(p, size, seed, PRIOR)) for p in own])
            true = numpy.any([point.truth for point in own], axis=0).sum()
            rows.append([true, abs(check.estimate - true), check.low <= true <= check.high])
    true, error, held = numpy.mean(rows, axis=0)
    return 100 * numpy.array([error / true, held])


def tune(tables: Sequence[Sequence[Point]], size: int, repeats: int, start: Prior) -> Prior:
    """Return the prior whose chances best predict the comments that were not drawn."""
    cases = [
        (point, sample(point, size, seed, start), sum(p.truth.sum() for p in points))
        for points in tables
        for seed, point in enumerate([*points] * repeats)
    ]

    def loss(values: numpy.ndarray) -> float:
        total = 0.0
        for point, verdicts, weight in cases:
            chance = judge(*point[:3], verdicts, Prior(*values)).chance.clip(1e-6, 1 - 1e-6)
            total -= numpy.log(numpy.where(point.truth, chance, 1 - chance)).sum() / weight
        return total

    best = minimize(loss, start, method="L-BFGS-B", options={"eps": 1e-3, "maxfun": 60})
    return Prior(*best.x.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--half", choices=["dev", "test", "all"], default="all")
    parser.add_argument("--verdicts", nargs="+", type=int, default=[25])
    parser.add_argument("--repeats", type=int, default=10)
    parser.add_argument(
        "--folder", type=Path, default=Path("training/checks"), help="for the cache"
    )
    parser.add_argument("--tune", action="store_true")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    tables = [read(path, given.half, given.folder) for path in given.tables]
    if given.tune:
        print(tune(tables, given.verdicts[0], given.repeats, PRIOR))
        return
    print(f"{'':22} verdicts  error   held  width     F1  error of each table")
    for size in given.verdicts:
        for name, method in METHODS.items():
            scores = numpy.array([score(points, method, size, given.repeats) for points in tables])
            means = "".join(f"{figure:7.1f}" for figure in scores.mean(0)).replace("nan", "  -")
            print(f"{name:22} {size:8}{means}  {scores[:, 0].round(1).tolist()}", flush=True)
        themes = [score_themes(points, size, max(given.repeats // 3, 1)) for points in tables]
        print(
            "{:22} {:8}{:7.1f}{:7.1f}".format("checked themes", size, *numpy.mean(themes, axis=0))
        )


if __name__ == "__main__":
    main()
