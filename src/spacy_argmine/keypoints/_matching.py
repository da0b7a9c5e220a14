"""Matching statements to key points: an encoder proposes, and a pair model checks."""

import functools
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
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

# What one step of `detail` changes.
_THRESHOLD_STEP, _AGREEMENT_STEP = 0.05, 0.08
# The checker is also asked about points that are this far below the threshold.
_DOUBT = 0.1
_LABELS = ("support", "attack", "none")
_POINTS_TRIED = 2
_RUNNER_UP, _AGREEMENT_WEIGHT = 0.5, 0.2
_ROWS_AT_ONCE = 2048

# A key point's wordings. The first is the one that is shown.
Point = Sequence[str]
Pairs = Sequence[tuple[str, str]]
# For each pair, the probabilities of support, attack and none.
PairModel = Callable[[Pairs], Sequence[Sequence[float]]]


class Match(NamedTuple):
    point: int
    score: float


@dataclass(frozen=True)
class Matcher:
    """Three models behind a cache. `name` changes whenever one of them does.

    `encode` gives unit vectors, and `relate` stances. To `check`, support is making the same point.
    `knows` says whether a word is of the models' language.
    """

    name: str
    encode: Callable[[Sequence[str]], numpy.ndarray]
    check: PairModel
    relate: PairModel
    knows: Callable[[str], bool]
    threshold: float
    cache: Cache = field(default_factory=Cache)
    min_agreement: float = 0.7

    def vectors(self, texts: Sequence[str]) -> numpy.ndarray:
        """Return a unit vector for each of one or more texts."""

        def compute(chunk: list[str]) -> list[bytes]:
            return [row.tobytes() for row in self.encode(chunk).astype("<f2")]

        rows = self.cache.through(f"{self.name} vectors", texts, compute, "Reading statements")
        return numpy.frombuffer(b"".join(rows), "<f2").reshape(len(rows), -1).astype("float32")

    def stances(self, pairs: Pairs) -> numpy.ndarray:
        """Return how likely each first text is to support the second, to attack it, or neither."""
        return self._judged(self.relate, pairs, "Finding sides")

    def agreement(self, pairs: Pairs) -> list[float]:
        """Return how likely each first text is to make the point of the second."""
        asked = [(a, b) for a, b in pairs if a != b]
        found = self._judged(self.check, asked, "Checking matches")[:, 0].tolist()
        verdicts = dict(zip(asked, found, strict=True))
        return [verdicts.get(pair, 1.0) for pair in pairs]

    def match(self, texts: Sequence[str], points: Sequence[Point]) -> dict[str, Match]:
        """Return each text's nearest point, of those that the checker finds it to make."""
        wordings = [(number, wording) for number, point in enumerate(points) for wording in point]
        options = self.nearest(texts, [wording for _, wording in wordings], self.threshold - _DOUBT)
        matches = {}
        while options := {text: rest for text, rest in options.items() if rest}:
            best = {text: rest.pop(0) for text, rest in options.items()}
            verdicts = self.agreement([(text, wordings[row][1]) for text, (row, _) in best.items()])
            for (text, (row, nearness)), agreement in zip(best.items(), verdicts, strict=True):
                if agreement >= self.min_agreement:
                    matches[text] = Match(wordings[row][0], match_score(nearness, agreement))
                    del options[text]
        return matches

    def at(self, detail: float) -> "Matcher":
        """Return a matcher that gives coarser or finer points."""
        return replace(
            self,
            threshold=self.threshold + _THRESHOLD_STEP * detail,
            min_agreement=self.min_agreement + _AGREEMENT_STEP * detail,
        )

    def nearest(
        self, texts: Sequence[str], wordings: Sequence[str], threshold: float
    ) -> dict[str, list[tuple[int, float]]]:
        """Return each text's few nearest wordings above the threshold, with their scores."""
        if not texts or not wordings:
            return {}
        vectors, targets, nearest = self.vectors(texts), self.vectors(wordings), {}
        for start in range(0, len(texts), _ROWS_AT_ONCE):
            cosines = vectors[start : start + _ROWS_AT_ONCE] @ targets.T
            for text, row in zip(texts[start : start + _ROWS_AT_ONCE], cosines, strict=True):
                nearest[text] = [(at, score) for at, score in rank(row) if row[at] >= threshold]
        return nearest

    def _judged(self, model: PairModel, pairs: Pairs, label: str) -> numpy.ndarray:
        def compute(chunk: list[str]) -> list[bytes]:
            scores = model([tuple(json.loads(pair)) for pair in chunk])
            return [row.tobytes() for row in numpy.array(scores, "<f2")]

        keys = [json.dumps(pair, ensure_ascii=False) for pair in pairs]
        rows = self.cache.through(f"{self.name} {label}", keys, compute, label)
        return numpy.frombuffer(b"".join(rows), "<f2").reshape(len(rows), len(_LABELS))


def rank(cosines: numpy.ndarray) -> list[tuple[int, float]]:
    """Return the nearest points and their scores, which a close runner-up lowers."""
    order = numpy.argsort(-cosines, kind="stable")[: _POINTS_TRIED + 1].tolist()
    own = [*cosines[order].tolist(), 0.0]
    scores = (round(a - _RUNNER_UP * b, 3) for a, b in pairwise(own))
    return list(zip(order, scores, strict=True))[:_POINTS_TRIED]


def match_score(nearness: float, agreement: float) -> float:
    """Return how sure a match is, from the score that `rank` gave and the checker's."""
    return round(nearness + _AGREEMENT_WEIGHT * agreement, 3)


def check_detail(detail: float) -> None:
    if not -MAX_DETAIL <= detail <= MAX_DETAIL:
        raise ArgmineError(f"--detail is {detail:g}. Give from -{MAX_DETAIL} to {MAX_DETAIL}.")


def load_matcher(name: str = READY_MATCHER, cache: Cache | None = None) -> Matcher:
    """Return the ready matcher, or the one in a folder, with the ready pair models."""
    source = str(folder_of(name)) if name == READY_MATCHER else name
    nlp = ready.load(source)
    pipes = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory == "argmine_matcher"]
    if not pipes:
        raise InputError(name, "this pipeline has no argmine_matcher", "Leave --matcher out.")
    pipe: Any = nlp.get_pipe(pipes[0])
    folders = source, *(str(folder_of(part)) for part in ("checker", "relate"))
    return Matcher(
        " ".join(Pipeline(folder).fingerprint() for folder in folders),
        pipe.encode,
        _pair_model("checker"),
        _pair_model("relate"),
        pipe.knows,
        pipe.threshold,
        cache or Cache(),
    )


def _pair_model(name: str) -> PairModel:
    """Return a ready pair model, which loads only if the cache lacks one of its answers."""
    load = functools.cache(lambda: ready.load(folder_of(name)))
    return lambda pairs: [
        [found.scores[label] for label in _LABELS] for found in stance.relate(pairs, load())
    ]
