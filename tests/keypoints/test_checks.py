"""Corrected counts, on populations whose truth is known."""

import numpy
import pytest
from scipy.special import ndtr

from spacy_argmine.keypoints import Check, Verdict, _checks
from spacy_argmine.keypoints._checks import judge_theme


def draw(scores, *rest):
    return _checks.draw([f"text {row}" for row in range(len(scores))], scores, *rest)


def judge(scores, *rest):
    return _checks.judge([f"text {row}" for row in range(len(scores))], scores, *rest)


def population(seed, size=400, offset=0.0):
    """Scores, vectors and the truth. The model counts too many where `offset` is negative."""
    generator = numpy.random.default_rng(seed)
    scores = generator.normal(-2.5, 1.6, size)
    vectors = generator.normal(size=(size, 16))
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
    return scores, vectors, generator.random(size) < ndtr(offset - 0.5 + 0.6 * scores)


def sample(scores, vectors, truth, size, seed=0):
    verdicts = {}
    while len(verdicts) < size:
        row = draw(scores, vectors, verdicts, seed)
        verdicts[row] = Verdict(str(row), bool(truth[row]), drawn=True)
    return verdicts


def test_checks_mend_counts_that_are_too_high_or_too_low():
    before, after, held = 0, 0, 0
    for seed, offset in enumerate(numpy.linspace(-0.7, 0.7, 20)):
        scores, vectors, truth = population(seed, offset=offset)
        check = judge(scores, vectors, sample(scores, vectors, truth, 25)).check
        before += abs((scores > 0).sum() - truth.sum())
        after += abs(check.estimate - truth.sum())
        held += check.low <= truth.sum() <= check.high
    assert after < 0.6 * before
    assert held >= 17


def test_draws_come_from_both_sides_and_a_reload_asks_the_same():
    scores, vectors, truth = population(0)
    verdicts = sample(scores, vectors, truth, 25)
    assert 3 <= sum(scores[row] > 0 for row in verdicts) <= 22
    assert list(verdicts) == list(sample(scores, vectors, truth, 25))
    assert list(verdicts) != list(sample(scores, vectors, truth, 25, seed=1))


def test_picked_corrections_change_the_list_and_neither_the_estimate_nor_the_draw():
    scores, vectors, truth = population(1)
    drawn = sample(scores, vectors, truth, 25)
    fair = judge(scores, vectors, drawn)
    wrong = [row for row in numpy.flatnonzero(fair.matched & ~truth) if row not in drawn]
    verdicts = drawn | {row: Verdict(str(row), False) for row in wrong}
    mended = judge(scores, vectors, verdicts)
    assert mended.matched.sum() == fair.matched.sum() - len(wrong) < fair.matched.sum()
    assert mended.check == fair.check
    assert draw(scores, vectors, verdicts, 0) == draw(scores, vectors, drawn, 0)


def test_a_few_verdicts_or_picked_ones_make_no_check():
    scores, vectors, truth = population(2)
    picked = {row: Verdict(str(row), bool(truth[row])) for row in range(100)}
    for verdicts in (picked, sample(scores, vectors, truth, 9)):
        judged = judge(scores, vectors, verdicts)
        assert judged.check is None
        expected = [truth[row] if row in verdicts else s > 0 for row, s in enumerate(scores)]
        assert judged.matched.tolist() == expected


@pytest.mark.parametrize("offset", [-9, 0.5, 9])
def test_a_census_is_exact(offset):
    scores, vectors, truth = population(3, size=14, offset=offset)
    verdicts = sample(scores, vectors, truth, 14)
    judged, count = judge(scores, vectors, verdicts), truth.sum()
    assert judged.check == Check(14, count, count, count)
    assert judged.matched.tolist() == truth.tolist()
    assert draw(scores, vectors, verdicts, 0) is None


def test_verdicts_teach_which_kind_of_comment_is_matched_wrongly():
    kinds = numpy.arange(200) % 2
    scores, vectors = numpy.ones(200), numpy.eye(2)[kinds]
    judged = judge(scores, vectors, sample(scores, vectors, kinds == 1, 25))
    assert judged.matched[kinds == 1].mean() > 0.8
    assert judged.matched[kinds == 0].mean() < 0.2


def test_a_theme_counts_each_answer_once_and_needs_all_its_points_checked():
    scores, vectors, _ = population(4, size=12)
    truths = [numpy.isin(range(12), rows) for rows in ([0, 1, 2], [2, 3])]
    points = [judge(scores, vectors, sample(scores, vectors, truth, 12)) for truth in truths]
    assert judge_theme(points) == Check(24, 4, 4, 4)
    assert judge_theme([*points, judge(scores, vectors, {})]) is None


@pytest.mark.parametrize("makes", [True, False])
def test_a_campaign_is_asked_about_once_and_counts_with_every_copy(makes):
    scores, vectors, truth = population(5, size=100)
    scores[0], truth[0] = 0.5, makes
    rows = numpy.array([0] * 500 + list(range(100)))
    evidence, verdicts = (list(map(str, rows)), scores[rows], vectors[rows]), {}
    while len(verdicts) < 12:
        row = _checks.draw(*evidence, verdicts, 0)
        verdicts[row] = Verdict(str(row), bool(truth[rows[row]]), drawn=True)
    judged = _checks.judge(*evidence, verdicts)
    assert sum(rows[row] == 0 for row in verdicts) == 1
    assert set(judged.matched[:501]) == {makes}
    assert 501 * makes <= judged.check.low < judged.check.high <= 501 * makes + 99
