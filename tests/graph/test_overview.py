from dataclasses import replace

import pytest

from spacy_argmine.graph._overview import overview
from toy import annotated

ESSAY = annotated(
    "[Ban cars.] [Air matters.] {Fumes harm.} {Trade may fall.} {It rose elsewhere.}",
    (1, "support", 0),
    (2, "support", 1),
    (3, "attack", 0),
    (4, "attack", 3),
)


def with_thesis(score):
    first, *rest = ESSAY.propositions
    return replace(ESSAY, propositions=(replace(first, label="major_claim", score=score), *rest))


@pytest.mark.parametrize("score", [None, 0.8])
def test_it_names_the_thesis_and_counts_each_claims_reasons(score):
    thesis, claims, _ = overview(with_thesis(score))
    assert thesis.id == "p0"
    assert [(claim.id, reasons) for claim, reasons in claims] == [("p1", 1)]


def test_an_unlikely_thesis_is_only_a_claim():
    thesis, claims, _ = overview(with_thesis(0.26))
    assert thesis is None
    assert [claim.id for claim, _ in claims] == ["p0", "p1"]


def test_an_objection_must_be_attacked_to_be_answered():
    assert overview(ESSAY).answers_objection
    assert not overview(replace(ESSAY, links=ESSAY.links[:-1])).answers_objection


@pytest.mark.parametrize(("score", "answers"), [(0.8, True), (0.3, None)])
def test_a_doubtful_answer_is_no_verdict(score, answers):
    links = tuple(replace(link, score=score) for link in ESSAY.links)
    assert overview(replace(ESSAY, links=links)).answers_objection is answers
