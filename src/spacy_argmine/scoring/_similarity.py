"""Lexical similarity between the propositions of a document. It needs no model."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy

from spacy_argmine.graph import Graph

DIRECTIONS = ("earlier", "later", "other")
_ROWS_AT_ONCE = 256


class Neighbour(NamedTuple):
    source: str
    target: str
    cosine: float


class Similarity:
    """TF-IDF cosines, with smoothed frequencies from the training propositions."""

    def __init__(self, train: Iterable[Graph]) -> None:
        # Slow to import, and every component imports this package.
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

        # Hashed, so that a word which training never met counts as a rare one.
        self._count: Any = HashingVectorizer(
            token_pattern=r"\w+", preprocessor=str.casefold, alternate_sign=False, norm=None
        ).transform
        self._weigh = TfidfTransformer().fit(self._count(x for g in train for x in _texts(g)))

    def neighbours(self, graph: Graph) -> dict[str, list[Neighbour]]:
        """In each direction, the most similar proposition to each that shares a word with one."""
        found: dict[str, list[Neighbour]] = {direction: [] for direction in DIRECTIONS}
        if not (ids := list(graph.extents)):
            return found
        vectors = self._weigh.transform(self._count(_texts(graph)))
        vectors = vectors[:, numpy.unique(vectors.indices)]
        for first in range(0, len(ids), _ROWS_AT_ONCE):
            cosines = (vectors[first : first + _ROWS_AT_ONCE] @ vectors.T).toarray()
            earlier, later = numpy.tril(cosines, first - 1), numpy.triu(cosines, first + 1)
            for direction, rows in zip(DIRECTIONS, (earlier, later, earlier + later), strict=True):
                nearest = enumerate(zip(rows.argmax(1), rows.max(1).tolist(), strict=True), first)
                found[direction] += [Neighbour(ids[i], ids[j], x) for i, (j, x) in nearest if x > 0]
        return found


def _texts(graph: Graph) -> list[str]:
    texts = {p.id: graph.text_of(p) for p in graph.propositions}
    return [texts[id_] for id_ in graph.extents]
