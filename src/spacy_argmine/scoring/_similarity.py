"""Lexical similarity between the propositions of a document. It needs no model."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy

from spacy_argmine.graph import Graph

DIRECTIONS = ("earlier", "later", "other")
_WORD = re.compile(r"\w+")


class Neighbour(NamedTuple):
    source: str
    target: str
    cosine: float


class Similarity:
    """TF-IDF cosines, with smoothed frequencies from the training propositions."""

    def __init__(self, train: Iterable[Graph]) -> None:
        bags = [bag for graph in train for bag in _bags(graph)]
        self._total = len(bags)
        self._frequency = Counter(word for bag in bags for word in bag)

    def neighbours(self, graph: Graph) -> dict[str, list[Neighbour]]:
        """In each direction, the most similar proposition to each that shares a word with one."""
        ids, vectors = list(graph.extents), [self._vector(bag) for bag in _bags(graph)]
        # An inverted index keeps memory linear in the text, where a matrix of cosines would not.
        index: dict[str, dict[int, float]] = {}
        for i, vector in enumerate(vectors):
            for word, weight in vector.items():
                index.setdefault(word, {})[i] = weight
        columns = {
            word: (numpy.array(list(column)), numpy.array(list(column.values())))
            for word, column in index.items()
            if len(column) > 1
        }
        found: dict[str, list[Neighbour]] = {direction: [] for direction in DIRECTIONS}
        for i, vector in enumerate(vectors):
            cosines = numpy.zeros(len(ids))
            for word, weight in vector.items():
                if word in columns:
                    rows, weights = columns[word]
                    cosines[rows] += weight * weights
            cosines[i] = 0
            windows = (0, i + 1), (i, len(ids)), (0, len(ids))
            for direction, (start, end) in zip(DIRECTIONS, windows, strict=True):
                j = start + int(cosines[start:end].argmax())
                if cosines[j] > 0:
                    found[direction].append(Neighbour(ids[i], ids[j], float(cosines[j])))
        return found

    def _vector(self, bag: Counter[str]) -> dict[str, float]:
        weights = {
            word: count * (1 + math.log((1 + self._total) / (1 + self._frequency[word])))
            for word, count in bag.items()
        }
        norm = math.hypot(*weights.values())
        return {word: weight / norm for word, weight in weights.items()}


def _bags(graph: Graph) -> list[Counter[str]]:
    texts = {p.id: graph.text_of(p) for p in graph.propositions}
    return [Counter(_WORD.findall(texts[id_].casefold())) for id_ in graph.extents]
