import pytest

from keypoint_fixtures import comment
from spacy_argmine.graph import Claim, Graph
from spacy_argmine.keypoints._english import is_filler, leans_on_context, trim
from spacy_argmine.keypoints._statements import assertions_of


@pytest.mark.parametrize(
    "text", ["N/A", "Not Answered", "see Q4", "No.", "xxx", "👍", "I don’t know", "Thank you!"]
)
def test_filler_is_filler_whatever_the_pipeline_says(text):
    assert is_filler(text, has_claim=True)


@pytest.mark.parametrize("text", ["Parking", "No more cars", "More bins please", "Keep it", "不"])
def test_a_short_answer_is_no_filler(text):
    assert not is_filler(text, has_claim=False)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (" - because the air is dirty,", "the air is dirty"),
        ("But I really think that buses are too dear.", "buses are too dear"),
        ("I believe in free speech for all.", "I believe in free speech for all"),
        ("So many shops are empty.", "So many shops are empty"),
        ("As a nurse I need parking.", "As a nurse I need parking"),
        ("Butchers need parking.", "Butchers need parking"),
        ("Leave the U.N.", "Leave the U.N."),
        ("But, ", "But, "),
        ("Widen the high street & ", "Widen the high street"),
        ("Build a sports hall/", "Build a sports hall"),
        ("Mend the roof!!!", "Mend the roof!"),
    ],
)
def test_connectives_and_hedges_are_trimmed(text, wanted):
    assert text[slice(*trim(text, 0, len(text)))] == wanted


def test_a_statement_stands_alone_if_its_pronouns_have_something_to_stand_for():
    assert all(map(leans_on_context, ["Don't close it.", "This is wrong.", "They cost too much."]))
    assert not any(map(leans_on_context, ["Fix roads before they crumble.", "I oppose this plan."]))


@pytest.mark.parametrize(
    ("graph", "wanted"),
    [
        (comment(1, "The pool is old. [Do not close it.]"), ["The pool is old. Do not close it"]),
        (
            comment(1, "[Swim] [+as water heals,] [+it is fun,] [-though cold.]"),
            ["Swim", "water heals"],
        ),
        (comment(1, "[As a nurse,] [I need parking.]"), ["I need parking"]),
        (comment(1, "I swim\non Fridays."), ["I swim on Fridays"]),
        (
            Graph("Hi. Swim more.", claims=(Claim(4, 14),), layers={"claims": "gold"}),
            ["Swim more"],
        ),
    ],
)
def test_what_a_document_asserts(graph, wanted):
    assert [assertion.passage.text for assertion in assertions_of(graph)] == wanted
