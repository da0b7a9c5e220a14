"""Macro-F1 with the unrelated pairs drawn down to the relation paper's share."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy
from spacy.training import Example

from spacy_argmine.pipeline._calibration import fit_bias
from spacy_argmine.pipeline.relation_classifier import RelationClassifier
from spacy_argmine.scoring._tally import from_confusion

NEGATIVES = 0.65


class _Rows(NamedTuple):
    scores: numpy.ndarray
    truth: numpy.ndarray
    weights: numpy.ndarray


def drawn_down(pipe: RelationClassifier, dev: Sequence[Example], test: Sequence[Example]) -> float:
    """Each pair is decided alone, by thresholds that suit this share on dev.

    Unrelated pairs are weighted down and not drawn, which removes the luck of the draw.
    """
    known, rows = _rows(pipe, dev), _rows(pipe, test)
    classes = 1 + len(pipe.labels)
    bias = fit_bias(lambda b: (known.scores + b).argmax(1), known.truth, classes, known.weights)
    guesses = (rows.scores + numpy.r_[0.0, bias]).argmax(1)
    confusion: Counter[tuple[str, str]] = Counter()
    for truth, guess, weight in zip(rows.truth, guesses, rows.weights, strict=True):
        confusion[str(truth), str(guess)] += weight
    return float(from_confusion(confusion).macro_f1 or 0.0)


def _rows(pipe: RelationClassifier, examples: Sequence[Example]) -> _Rows:
    """The candidates, then a row for each class's pairs beyond `max_distance`, given as none."""
    golds, lessons, scores = zip(*pipe._held_out(examples), strict=True)
    truth = numpy.concatenate([lesson.allowed.argmax(1) for lesson in lessons])
    related = [sum(p.label == label for g in golds for p in g.pairs) for label in pipe.labels]
    unrelated = sum(len(g.extents) * (len(g.extents) - 1) - len(g.pairs) for g in golds)
    beyond = [unrelated, *related] - numpy.bincount(truth, minlength=1 + len(related))
    as_none = numpy.tile([0.0] + [-numpy.inf] * len(related), (len(beyond), 1))
    weights = numpy.concatenate([numpy.ones(len(truth)), beyond])
    truth = numpy.concatenate([truth, numpy.arange(len(beyond))])
    weights[truth == 0] *= sum(related) * NEGATIVES / (1 - NEGATIVES) / unrelated
    return _Rows(numpy.concatenate([*scores, as_none]), truth, weights)
