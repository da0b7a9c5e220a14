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
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy
from scipy.optimize import brentq, minimize
from scipy.special import expit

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
    estimate: float
    low: float = numpy.nan
    high: float = numpy.nan
    listed: numpy.ndarray | None = None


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


def sample(point: Point, size: int, seed: int, prior: Prior, adaptive: bool) -> dict[int, Verdict]:
    verdicts: dict[int, Verdict] = {}
    if not adaptive:
        return {row: point.verdict(row) for row in by_score(point, size, seed)}
    while len(verdicts) < size and (row := draw(*point[:3], verdicts, seed, prior)) is not None:
        verdicts[row] = point.verdict(row)
    return verdicts


def by_score(point: Point, size: int, seed: int) -> list[int]:
    weights, generator = expit(point.scores - 1), numpy.random.default_rng(seed)
    size = min(size, len(weights))
    return generator.choice(len(weights), size, replace=False, p=weights / weights.sum()).tolist()


def ours(
    point: Point, size: int, seed: int, prior: Prior = PRIOR, adaptive: bool = True
) -> Outcome:
    listed, _, check = judge(*point[:3], sample(point, size, seed, prior, adaptive), prior)
    return Outcome(check.estimate, check.low, check.high, listed)


def unchecked(point: Point, size: int, seed: int) -> Outcome:
    return Outcome((point.scores > 0).sum(), listed=point.scores > 0)


def two_strata(point: Point, size: int, seed: int) -> Outcome:
    """Half of the sample from the matched and the rest from the unmatched, each scaled up."""
    generator, estimate = numpy.random.default_rng(seed), 0.0
    matched, unmatched = (
        generator.permutation(point.truth[(point.scores > 0) == m]) for m in (1, 0)
    )
    first = min(size // 2, len(matched))
    for stratum, asked in ((matched, first), (unmatched, size - first)):
        estimate += len(stratum) * stratum[:asked].mean() if len(stratum) else 0
    return Outcome(estimate)


def difference(point: Point, size: int, seed: int) -> Outcome:
    """The model's chances, plus their errors on a sample, each weighted by its odds of a draw."""
    chance, generator = expit(point.scores - 1), numpy.random.default_rng(seed)
    odds = numpy.sqrt(chance * (1 - chance))
    rows = generator.choice(len(odds), size, p=odds / odds.sum())
    return Outcome(max(chance.sum() + ((point.truth - chance) / odds)[rows].mean() * odds.sum(), 0))


def intercept(point: Point, size: int, seed: int) -> Outcome:
    """A logistic fit of one intercept, with a standard normal prior."""
    rows, margins = by_score(point, size, seed), point.scores - 1
    shift = brentq(lambda b: (point.truth - expit(margins + b))[rows].sum() - b, -50, 50)
    chance = expit(margins + shift)
    chance[rows] = point.truth[rows]
    return Outcome(chance.sum())


METHODS: dict[str, Method] = {
    "unchecked": unchecked,
    "two strata": two_strata,
    "difference": difference,
    "one intercept": intercept,
    "ours, drawn in one go": partial(ours, adaptive=False),
    "ours": ours,
}


def score(points: Sequence[Point], method: Method, size: int, repeats: int) -> numpy.ndarray:
    """Return the count error, how often the interval held, its relative width, and F1."""
    cases = enumerate([*points] * repeats)
    rows = []
    for seed, point in cases:
        (estimate, low, high, listed), true = method(point, size, seed), point.truth.sum()
        held = numpy.nan if numpy.isnan(low) else low <= true <= high
        lists = [numpy.nan] * 2 if listed is None else [(listed & point.truth).sum(), listed.sum()]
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
            check = judge_theme([judge(*p[:3], sample(p, size, seed, PRIOR, True)) for p in own])
            true = numpy.any([point.truth for point in own], axis=0).sum()
            rows.append([true, abs(check.estimate - true), check.low <= true <= check.high])
    true, error, held = numpy.mean(rows, axis=0)
    return 100 * numpy.array([error / true, held])


def tune(tables: Sequence[Sequence[Point]], size: int, repeats: int, start: Prior) -> Prior:
    """Return the prior whose chances best predict the comments that were not drawn."""
    cases = [
        (point, sample(point, size, seed, start, True), sum(p.truth.sum() for p in points))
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
        print("{:22} {:8}{:7.1f}{:7.1f}".format("ours, themes", size, *numpy.mean(themes, axis=0)))


if __name__ == "__main__":
    main()
