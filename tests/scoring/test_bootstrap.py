from collections import Counter

import numpy
import pytest

from spacy_argmine.scoring import Tally, _bootstrap
from spacy_argmine.scoring._bootstrap import interval, resample

RIGHT, WRONG = Tally(tp=Counter(a=1)), Tally(fp=Counter(a=1), fn=Counter(a=1))


def test_each_resample_scores_as_its_documents_pooled(monkeypatch):
    monkeypatch.setattr(_bootstrap, "RESAMPLES", 50)
    tallies = [RIGHT, WRONG, Tally(), Tally(Counter(a=4, b=1), Counter(b=2), Counter(a=2))]
    resampled = resample(tallies, seed=3)
    for i, drawn in enumerate(numpy.random.default_rng(3).integers(4, size=(50, 4))):
        pooled = sum((tallies[j] for j in drawn), Tally())
        assert resampled.micro[i] == pytest.approx(pooled.prf()["f"])
        assert resampled.macro[i] == pytest.approx(pooled.macro_f1)
        assert numpy.isnan(resampled.by_label["b"][i]) == ("b" not in pooled.labels)


def test_the_interval_of_a_proportion_is_the_binomial_one():
    resampled = resample([RIGHT] * 1200 + [WRONG] * 400, seed=0)
    margin = 1.96 * (0.75 * 0.25 / 1600) ** 0.5
    assert len(resampled.micro) == _bootstrap.RESAMPLES
    assert interval(resampled.micro) == pytest.approx([0.75 - margin, 0.75 + margin], abs=0.003)


def test_the_seed_decides_the_draw():
    first, again, other = (resample([RIGHT, WRONG] * 5, seed).micro for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_one_scored_document_has_no_interval():
    resampled = resample([RIGHT, Tally()], seed=0)
    assert interval(resampled.micro) is interval(resampled.macro) is None
