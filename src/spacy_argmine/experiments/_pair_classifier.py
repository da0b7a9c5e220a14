"""A pair model in the sampling study, with the labels of its training split."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy

from spacy_argmine.experiments._learner import Item, Learner
from spacy_argmine.experiments._outcome import macro_f1
from spacy_argmine.experiments._pair_sets import PairSet, PairSplit
from spacy_argmine.pipeline import fit_bias
from spacy_argmine.sampling import Pool
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.scoring import NONE


class PairClassifier:
    def __init__(self, config: Mapping[str, Any], train: PairSplit) -> None:
        related, self._train = train.propositions.related, train
        self._labels = [NONE, *sorted({label for _, label, _ in related})]
        self._related = [Item(train.query(s, t), self._labels.index(x)) for s, x, t in related]
        self._learner = Learner(config, len(self._labels), self._related)

    def fit(
        self, pool: Pool, negative_share: float, dev: PairSplit, dev_pairs: Callable[[], PairSet]
    ) -> dict[str, Any]:
        """Each epoch has every related pair, and fresh negatives from `pool`."""

        def draw_epoch() -> list[Item]:
            negatives = pool.draw(negatives_for(len(self._related), negative_share)).tolist()
            return [*self._related, *(Item(self._train.query(*pair), 0) for pair in negatives)]

        def score_dev() -> float:
            (rows,) = self.scores(dev, scored := dev_pairs())
            return macro_f1(dev.tallies(scored, self.labels_of(rows)))

        return self._learner.fit(draw_epoch, score_dev)

    def fit_bias(self, dev: PairSplit) -> list[float]:
        """What to add to each class's score for the best all-pairs macro-F1 on dev."""
        (rows,) = self.scores(dev, scored := dev.within_documents())
        columns = {label: column for column, label in enumerate(self._labels)}
        truth = numpy.array([columns.get(label, -1) for label in scored.gold])
        return [0.0, *fit_bias(lambda b: (rows + b).argmax(1), truth, len(columns), scored.weights)]

    def scores(self, part: PairSplit, *sets: PairSet) -> list[numpy.ndarray]:
        """The rows of each set. A pair that several of them hold is read once."""
        rows: dict[tuple[int, ...], int] = {}
        own = [[rows.setdefault(tuple(p), len(rows)) for p in s.pairs.tolist()] for s in sets]
        scores = self._learner.scores(part.query(*pair) for pair in rows)
        return [scores[indices] for indices in own]

    def labels_of(self, scores: numpy.ndarray) -> list[str]:
        return [self._labels[column] for column in scores.argmax(1)]
