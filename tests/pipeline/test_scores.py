"""Calibrated scores, and the recall bias."""

import math
from collections import Counter
from copy import copy
from dataclasses import replace
from itertools import pairwise

import numpy
import pytest
import spacy
from scipy.special import expit, logit

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, make_doc
from spacy_argmine.pipeline._platt import fit_platt
from spacy_argmine.pipeline._spans import FIRST, LAST, OUT
from spacy_argmine.pipeline.recall import set_recall_bias
from spacy_argmine.scoring import tally_claims, tally_pairs, tally_propositions
from toy import GRAPHS, HEADS, annotated, examples_of

# The toy pipeline has not seen these, and makes mistakes on them.
DEV = [
    *GRAPHS,
    annotated("{Schools should start later.} [Children need more sleep.]", (0, "support", 1)),
    annotated("[Thank you.] {The meeting is over.} {Good morning.}", (1, "attack", 0)),
    annotated(
        "They cost money. [The road needs lights.] {The town is old,} so {we must pay.}",
        (1, "support", 0),
        (2, "attack", 0),
    ),
]


@pytest.fixture(scope="module")
def saved(trained, tmp_path_factory):
    """A pipeline as earlier versions saved it: without the setting, and without fitted scores."""
    folder = tmp_path_factory.mktemp("earlier")
    trained.to_disk(folder)
    config = folder / "config.cfg"
    config.write_text(config.read_text().replace("recall_bias = 0.0\n", ""))
    return folder


@pytest.fixture
def nlp(saved):
    return spacy.load(saved)


def predictions(nlp):
    return [get_graph(doc) for doc in nlp.pipe(gold.text for gold in DEV)]


def scores(graphs, field):
    return [item.score for graph in graphs for item in getattr(graph, field)]


def unscored(graph):
    claims = [claim._replace(score=None) for claim in graph.claims]
    return claims, [replace(x, score=None) for x in (*graph.propositions, *graph.links)]


def calibrate(nlp, golds=DEV):
    for name in HEADS:
        nlp.get_pipe(name).calibrate(examples_of(nlp, golds))
    return [dict(nlp.get_pipe(name).cfg) for name in HEADS]


def test_platt_scaling_recovers_an_overconfident_models_chances():
    rng = numpy.random.default_rng(0)
    odds = rng.normal(2, 4, 5000)
    outcomes = list(zip(expit(odds), rng.random(5000) < expit(odds / 3 - 0.5), strict=True))
    assert fit_platt(outcomes) == pytest.approx((1 / 3, -0.5, 0), abs=0.05)
    assert fit_platt(outcomes, keep_half=True)(0.5) == 0.5


@pytest.mark.parametrize(
    "outcomes",
    [
        [(1.0, True)],
        [(0.0, True), (1.0, False)] * 50,
        [(0.999, True)] * 20,
        [(0.999, False)] * 20,
        [(0.4999, False), (0.5001, True)] * 5,
    ],
    ids=["one", "reversed", "no mistakes", "only mistakes", "separable"],
)
@pytest.mark.parametrize("keep_half", [False, True])
def test_a_poor_dev_set_still_gives_a_gently_rising_map(outcomes, keep_half):
    platt = fit_platt(outcomes, keep_half=keep_half)
    assert 0 < platt.slope < 1.5
    assert 0 < platt(0.0) < platt(0.9) < platt(0.999) < platt(1.0) < 1


def test_a_few_right_answers_are_no_certainty():
    assert logit(fit_platt([(0.9999, True)] * 8)(0.9999)) < logit(0.95)


@pytest.mark.parametrize("joint", [False, True])
def test_fitted_scores_change_no_decision_and_are_saved(nlp, tmp_path, joint):
    calibrate(nlp)
    nlp.get_pipe("relation_classifier").cfg["joint"] = joint
    fitted = predictions(nlp)
    nlp.to_disk(tmp_path)
    assert predictions(spacy.load(tmp_path)) == fitted
    assert all(c.is_claim == (c.score > 0.5) for graph in fitted for c in graph.claims)

    for name in HEADS:
        del nlp.get_pipe(name).cfg["platt"]
    plain = predictions(nlp)
    assert list(map(unscored, plain)) == list(map(unscored, fitted))
    for field in ("claims", "propositions", "links"):
        before, after = scores(plain, field), scores(fitted, field)
        assert max(after) < max(before)
        if not joint or field == "links":  # The next test has the scores that are overruled.
            ranked = sorted(zip(before, after, strict=True))
            assert all(a <= b for (_, a), (_, b) in pairwise(ranked))


def test_decoding_together_changes_only_the_scores_that_it_overrules(nlp):
    calibrate(nlp)
    relations = nlp.get_pipe("relation_classifier")
    relations.cfg["bias"] = dict.fromkeys(relations.labels, -200.0)  # No premise serves anything.
    relations.cfg["joint"] = False
    alone = predictions(nlp)
    relations.cfg["joint"] = True
    overruled = Counter()
    for own, joint in zip(alone, predictions(nlp), strict=True):
        for a, b in zip(own.propositions, joint.propositions, strict=True):
            assert b.score == (a.score if a.label == b.label else min(a.score, 0.5))
            overruled["types"] += a.label != b.label
        for a, b in zip(own.claims, joint.claims, strict=True):
            half = 0.5001 if b.is_claim else 0.5
            assert b.score == (a.score if a.is_claim == b.is_claim else half)
            overruled["claims"] += a.is_claim != b.is_claim
    assert min(overruled.values()) > 0


def test_calibration_depends_neither_on_an_earlier_one_nor_on_the_recall_bias(nlp):
    first = calibrate(nlp)
    set_recall_bias(nlp, -30)
    assert calibrate(nlp) == first


def test_what_gold_cannot_judge_fits_no_scores(nlp):
    silent = [
        replace(gold.without("claims"), links=(), relation_labels=("other",), assembled=True)
        for gold in DEV
    ]
    assert not any("platt" in cfg for cfg in calibrate(nlp, silent))


def test_recall_rises_with_the_bias_and_what_was_found_keeps_its_score(nlp):
    calibrate(nlp)
    nlp.get_pipe("relation_classifier").cfg["joint"] = False  # The rule is each component's own.
    nlp.get_pipe("relation_classifier").structure = "any"  # These small trees have no room left.
    found, recalls = [], []
    for bias in (-1000, -30, -10, -4, -0.5, 0, 0.5, 10, 1000):
        set_recall_bias(nlp, bias)
        raw = predictions(nlp)
        given = (make_doc(nlp, gold.without("claims", "relations")) for gold in DEV)
        paired = [get_graph(doc) for doc in nlp.pipe(given)]
        found.append(
            [
                {(i, c) for i, g in enumerate(raw) for c in g.claims if c.is_claim},
                {(i, p.fragments, p.score) for i, g in enumerate(raw) for p in g.propositions},
                {(i, pair) for i, g in enumerate(paired) for pair in g.pairs},
            ]
        )
        recalls.append(
            [
                sum(t.tp["claim"] for t in map(tally_claims, DEV, raw)),
                sum(t.tp.total() for t in map(tally_propositions, DEV, raw)),
                sum(t.tp.total() - t.tp["none"] for t in map(tally_pairs, DEV, paired)),
            ]
        )
    for sets in zip(*found, strict=True):
        assert all(fewer <= more for fewer, more in pairwise(sets))
        assert set() == sets[0] < sets[5]
    # The toy finder leaves no word out, so the next test has the runners-up.
    claims, _, pairs = zip(*found, strict=True)
    for sets in (claims, pairs):
        assert sets[5] < sets[-1]
        assert any(sets[0] < between < sets[-1] for between in sets)
    for counts in zip(*recalls, strict=True):
        assert list(counts) == sorted(counts)
        assert counts[0] < counts[-1]


@pytest.mark.parametrize("joint", [False, True])
@pytest.mark.parametrize("structure", ["forest", "acyclic", "any"])
def test_each_rise_of_the_bias_adds_the_next_likeliest_link(trained, structure, joint):
    gold = annotated("[We need a bus.] {It is far.} {It rains.} {Cars cost more.}")
    given = replace(
        gold.without("relations", "claims"), layers={"propositions": "gold", "types": "predicted"}
    )
    pipe = copy(trained.get_pipe("relation_classifier"))
    pipe.cfg, pipe.structure = {**pipe.cfg, "bias": {}, "joint": joint}, structure
    found = []
    for bias in (-2, 0, 2, 4):
        pipe.recall_bias, doc = bias, make_doc(trained, given)
        ((query, rows),) = pipe.predict([doc])
        rows[:] = [0, -30, -30]
        rows[query.pairs[:, 1] == 0, 2] = [1, -1, -3]
        pipe.set_annotations([doc], [(query, rows)])
        found.append([(link.sources, link.score) for link in get_graph(doc).links])
    links = [(("p1",), 0.7311), (("p2",), 0.2689), (("p3",), 0.0474)]
    assert found == [links[:count] for count in range(4)]


@pytest.mark.parametrize(
    ("bias", "expected"),
    [(-3, ["Close it"]), (0, ["Close it", "It leaks"]), (1, ["Close it", "It leaks", "We pay"])],
)
def test_propositions_come_and_go_by_the_confidence_in_their_bounds(trained, bias, expected):
    doc = trained.make_doc("Close it. It leaks. We pay.")
    chances = numpy.full((len(doc), 7), 1e-9)  # Five tags, and two equally likely types.
    chances[:, OUT] = 1
    for start, chance in ((0, 0.99), (3, 0.8), (6, 0.4)):
        chances[start : start + 2, OUT] = 1 - chance
        chances[[start, start + 1], [FIRST, LAST]] = chance
    finder = copy(trained.get_pipe("proposition_finder"))
    finder.recall_bias = bias
    finder.set_annotations([doc], [(None, numpy.log(chances))])
    assert [span.text for span in doc.spans["propositions"]] == expected


def test_runners_up_keep_clear_of_the_callers_spans_and_of_paragraph_breaks(nlp):
    doc = nlp("Good morning. The road is old, so we must close it. Thank\n\nyou.")
    doc.spans["propositions"] = [doc[0:2], doc.spans["propositions"][0]]
    set_recall_bias(nlp, 30)
    spans = nlp(doc).spans["propositions"]
    assert spans[0].text == "Good morning"
    assert all(a.end <= b.start for a, b in pairwise(spans))
    assert not any("\n" in span.text for span in spans)


def test_the_config_the_attribute_and_the_function_agree(nlp, saved, tmp_path):
    neutral = predictions(nlp)
    config = {f"components.{name}.recall_bias": 8 for name in HEADS}
    expected = predictions(spacy.load(saved, config=config))
    for name in HEADS:
        nlp.get_pipe(name).recall_bias = 8
    assert predictions(nlp) == expected != neutral

    set_recall_bias(nlp, -2)
    nlp.to_disk(tmp_path)
    reloaded = spacy.load(tmp_path)
    assert [reloaded.get_pipe(name).recall_bias for name in HEADS] == [-2] * 3


def test_clear_errors(nlp, saved):
    for value in (math.nan, math.inf, "2", None, True):
        with pytest.raises(ArgmineError, match="Give a finite number"):
            nlp.get_pipe("proposition_finder").recall_bias = value
    with pytest.raises(ValueError, match="recall_bias"):
        spacy.load(saved, config={"components.claim_classifier.recall_bias": "high"})
    with pytest.raises(ArgmineError, match=r"none of the components .* has a recall_bias"):
        set_recall_bias(spacy.blank("en"), 1)
