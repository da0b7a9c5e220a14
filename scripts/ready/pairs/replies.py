"""Fitting the regression by which a shipped pair model reads a reply."""

from pathlib import Path

import numpy
import spacy
import srsly
from sklearn.linear_model import LogisticRegression

from scripts.ready.pairs import written
from spacy_argmine import relate
from spacy_argmine.analysis.relating import PROBE, WEIGHTS, reply_features

_COLUMNS = {"supports": 0, "attacks": 1, "none": 2}


def fit_replies(folder: Path, most: int | None = None) -> None:
    """Fit it on the model-labelled replies, under the runtime that ships, and save it."""
    nlp = spacy.load(folder)
    nlp.meta.pop(WEIGHTS, None)
    rows = [row for row in written.judgements() if row.kind == "reply"][:most]
    to_parents = relate([(row.text, row.statement) for row in rows], nlp, replies=True)
    to_probe = relate([(row.text, PROBE) for row in rows], nlp)
    # A text that is taken for another language has no scores.
    read = [each for each in zip(rows, to_parents, to_probe, strict=True) if each[1].label]
    features = [reply_features(*([*s.scores.values()] for s in stances)) for _, *stances in read]
    labels = [_COLUMNS[row.label] for row, *_ in read]
    model = LogisticRegression(fit_intercept=False, max_iter=500).fit(features, labels)
    meta = srsly.read_json(folder / "meta.json")
    srsly.write_json(folder / "meta.json", meta | {WEIGHTS: numpy.round(model.coef_, 3).tolist()})
