"""Matching statements to key points: near in meaning, and not on the other side."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy

from spacy_argmine import ready, stance
from spacy_argmine.analysis import Pipeline
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.keypoints._cache import Cache
from spacy_argmine.ready import folder_of

READY_MATCHER = "matcher"
MAX_DETAIL = 3

_THRESHOLD_STEP = 0.05
_LABELS = ("support", "attack", "none")
_POINTS_TRIED = 3
_RUNNER_UP = 0.5
_UNRELATED = 0.25
_FEW, _SAMPLE = 50, 1000
_ROWS_AT_ONCE = 2048

# A key point's wordings. The first is the one that is shown.
Point = Sequence[str]
Pairs = Sequence[tuple[str, str]]


class Match(NamedTuple):
    point: int
    score: float


@dataclass(frozen=True)
class Matcher:
    """Two models behind a cache. `name` changes whenever one of them does.

    `encode` gives unit vectors, and `relate` the probabilities of support, attack and none.
    `knows` says whether a word is of the models' language. `max_rise` limits `bars`.
    """

    name: str
    encode: Callable[[Sequence[str]], numpy.ndarray]
    relate: Callable[[Pairs], Sequence[Sequence[float]]]
    knows: Callable[[str], bool]
    threshold: float
    cache: Cache = field(default_factory=Cache)
    max_rise: float = 0.15

    def vectors(self, texts: Sequence[str]) -> numpy.ndarray:
        """Return a unit vector for each of one or more texts."""

        def compute(chunk: list[str]) -> list[bytes]:
            return [row.tobytes() for row in self.encode(chunk).astype("<f2")]

        rows = self.cache.through(f"{self.name} vectors", texts, compute, "Reading statements")
        return numpy.frombuffer(b"".join(rows), "<f2").reshape(len(rows), -1).astype("float32")

    def stances(self, pairs: Pairs) -> numpy.ndarray:
        """Return how likely each first text is to support the second, to attack it, or neither."""

        def compute(chunk: list[str]) -> list[bytes]:
            scores = self.relate([tuple(json.loads(pair)) for pair in chunk])
            return [row.tobytes() for row in numpy.array(scores, "<f2")]

        keys = [json.dumps(pair, ensure_ascii=False) for pair in pairs]
        rows = self.cache.through(f"{self.name} stances", keys, compute, "Checking sides")
        return numpy.frombuffer(b"".join(rows), "<f2").reshape(len(rows), len(_LABELS))

    def agree(self, pairs: Pairs) -> list[bool]:
        """Return whether the first text of each pair more likely than not supports the second."""
        asked = [(a, b) for a, b in pairs if a != b]
        verdicts = dict(zip(asked, (self.stances(asked)[:, 0] >= 0.5).tolist(), strict=True))
        return [verdicts.get(pair, True) for pair in pairs]

    def match(self, texts: Sequence[str], points: Sequence[Point]) -> dict[str, Match]:
        """Return each text's nearest point on its own side, if one is near enough."""
        wordings = [(number, wording) for number, point in enumerate(points) for wording in point]
        options = self.nearest(texts, [wording for _, wording in wordings])
        matches = {}
        while options := {text: rest for text, rest in options.items() if rest}:
            best = {text: rest.pop(0) for text, rest in options.items()}
            verdicts = self.agree([(text, wordings[row][1]) for text, (row, _) in best.items()])
            for (text, (row, score)), agrees in zip(best.items(), verdicts, strict=True):
                if agrees:
                    matches[text] = Match(wordings[row][0], score)
                    del options[text]
        return matches

    def bars(self, points: numpy.ndarray, statements: numpy.ndarray) -> numpy.ndarray:
        """Return the cosine that each point asks of a match.

        A point that is near to most statements shares only their subject, so it asks for more.
        """
        if len(statements) < _FEW:
            return numpy.full(len(points), self.threshold)
        sample = statements[:: 1 + len(statements) // _SAMPLE]
        usual = numpy.median(points @ sample.T, axis=1)
        return self.threshold + (usual - _UNRELATED).clip(0, self.max_rise)

    def nearest(
        self, texts: Sequence[str], wordings: Sequence[str]
    ) -> dict[str, list[tuple[int, float]]]:
        """Return each text's few nearest wordings above the threshold, with their scores."""
        if not texts or not wordings:
            return {}
        vectors, targets, nearest = self.vectors(texts), self.vectors(wordings), {}
        bars = self.bars(targets, vectors)
        for start in range(0, len(texts), _ROWS_AT_ONCE):
            cosines = vectors[start : start + _ROWS_AT_ONCE] @ targets.T
            for text, row in zip(texts[start : start + _ROWS_AT_ONCE], cosines, strict=True):
                nearest[text] = [
                    (column, score) for column, score in rank(row) if row[column] >= bars[column]
                ]
        return nearest


def rank(cosines: numpy.ndarray) -> list[tuple[int, float]]:
    """Return the few nearest points and their scores, which a close runner-up lowers."""
    order = numpy.argsort(-cosines, kind="stable")[: _POINTS_TRIED + 1].tolist()
    own = [*cosines[order].tolist(), 0.0]
    scores = (round(a - _RUNNER_UP * b, 3) for a, b in pairwise(own))
    return list(zip(order, scores, strict=True))[:_POINTS_TRIED]


def threshold_at(threshold: float, detail: float) -> float:
    """Return the threshold that gives coarser or finer points."""
    if not -MAX_DETAIL <= detail <= MAX_DETAIL:
        raise ArgmineError(f"--detail is {detail:g}. Give from -{MAX_DETAIL} to {MAX_DETAIL}.")
    return threshold + _THRESHOLD_STEP * detail


def load_matcher(name: str = READY_MATCHER, cache: Cache | None = None) -> Matcher:
    """Return the ready matcher, or the one in a folder, with the ready pair model for sides."""
    source = str(folder_of(name)) if name == READY_MATCHER else name
    nlp = ready.load(source)
    pipes = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory == "argmine_matcher"]
    if not pipes:
        raise InputError(name, "this pipeline has no argmine_matcher", "Leave --matcher out.")
    pipe: Any = nlp.get_pipe(pipes[0])
    models = (Pipeline(model).fingerprint() for model in (source, str(folder_of("relate"))))
    return Matcher(
        " ".join(models), pipe.encode, _relate, pipe.knows, pipe.threshold, cache or Cache()
    )


def _relate(pairs: Pairs) -> list[list[float]]:
    return [[found.scores[label] for label in _LABELS] for found in stance.relate(pairs)]
