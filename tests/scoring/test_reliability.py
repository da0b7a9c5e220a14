from dataclasses import replace

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve

from scoring.stand_in import argument, arguments, pipeline
from spacy_argmine.scoring._reliability import link_outcomes, proposition_outcomes, reliability
from spacy_argmine.scoring.report import evaluate

SCORES = st.floats(0, 1) | st.integers(0, 10).map(lambda n: n / 10)


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(SCORES, st.booleans()), min_size=1))
def test_the_bins_are_scikit_learns(outcomes):
    scores, right = zip(*outcomes, strict=True)
    shares, means = calibration_curve(right, scores, n_bins=10, pos_label=True)
    report = reliability(outcomes)
    bins = report["bins"]
    assert [b["share_right"] for b in bins] == pytest.approx(shares)
    assert [b["mean_score"] for b in bins] == pytest.approx(means)
    counts = [sum((b["low"] or -1) < score <= b["high"] for score in scores) for b in bins]
    assert [b["count"] for b in bins] == counts
    assert report["ece"] == pytest.approx(numpy.average(abs(shares - means), weights=counts))


def test_the_report_judges_every_sentence_and_only_the_links_that_were_given():
    """The stand-in scores everything 0.9."""
    calibration = evaluate(pipeline(), arguments(2))["calibration"]
    assert {kind: (x["count"], x["ece"]) for kind, x in calibration.items()} == {
        "claims": (6, pytest.approx(0.9 - 1 / 3)),
        "propositions": (6, pytest.approx(0.1)),
        "links": (4, pytest.approx(0.4)),
        "links_raw_text": (4, pytest.approx(0.4)),
    }


def test_what_gold_cannot_judge_is_left_out():
    nlp, gold = pipeline(label="attack"), argument("Buses should be free.", "Air would clear.")
    supports_only = replace(gold.without("claims"), relation_labels=("support",))
    assert set(evaluate(nlp, [supports_only])["calibration"]) == {"propositions"}
    assert set(evaluate(nlp, [replace(gold, assembled=True)])["calibration"]) == {"claims", "links"}
    assert set(evaluate(nlp, [gold.without("propositions")])["calibration"]) == {"claims"}


def test_bounds_and_types_are_the_propositions_concern_and_not_the_links():
    gold = argument("Buses should be free.", "Air would clear.")
    first, second = gold.propositions
    predicted = replace(
        gold,
        propositions=(
            replace(first, label="premise", score=0.6),
            replace(second, fragments=((22, 37),), score=0.7),
        ),
        links=(replace(gold.links[0], score=0.8),),
    )
    assert proposition_outcomes(gold, predicted) == [(0.6, False), (0.7, False)]
    assert proposition_outcomes(gold.without("types"), predicted) == [(0.6, True), (0.7, False)]
    assert link_outcomes(gold, predicted, raw_text=True) == [(0.8, True)]
