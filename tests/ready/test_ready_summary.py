"""`summarize` on the ready models, from raw text."""

import re
from pathlib import Path
from unittest.mock import Mock

import pytest

from spacy_argmine import summarize
from spacy_argmine.keypoints import Counter, Editor

COMMENTS = Path(__file__).parents[2] / "docs/examples/comments.csv"

pytestmark = pytest.mark.usefixtures("ready_models")


def assert_the_readme_shows(tree):
    """Each line of its example is printed. Rounding differs by processor, and moves a count."""
    readme = (COMMENTS.parents[2] / "README.md").read_text("utf-8")
    shown = re.search(r"\$ argmine summarize[^\n]*\n(.*?)\$ ", readme, re.S)[1].splitlines()
    for line in filter(None, (line.strip("│├└─ .") for line in shown)):
        numbers = [int(number) for number in re.findall(r"\d+", line)]
        printed = re.search(r"(\d+)".join(map(re.escape, re.split(r"\d+", line))), tree)
        assert printed, line
        assert list(map(int, printed.groups())) == pytest.approx(numbers, abs=4)


def test_the_example_keeps_its_sides_apart_and_is_mined_once(tmp_path, monkeypatch):
    summary = summarize(COMMENTS, by="district", output=tmp_path / "summary.json")
    texts = {document.id: document.text for document in summary.documents}

    def points_of(start):
        made = (p for p in summary.key_points for i in p.documents if texts[i].startswith(start))
        return {point.text for point in made}

    closing, keeping = points_of("Close the bridge to cars"), points_of("Keep the bridge open")
    assert closing and keeping and not closing & keeping
    assert summary.matched > 0.7 * summary.answers
    assert (len(summary.filler), summary.campaigns[0].count) == (9, 13)
    assert summary.key_points[0].reasons[0].count > 2
    assert_the_readme_shows(str(summary))

    monkeypatch.setattr("spacy_argmine.keypoints._models.mine", None)
    again = summarize(COMMENTS, by="district", key_points=summary, output=tmp_path / "again.html")
    assert again == summary


def test_a_change_in_the_users_code_mines_the_texts_again(tmp_path, monkeypatch):
    code, texts = (
        tmp_path / "parts.py",
        ["We need more buses, because they are full.", "Run more buses."],
    )
    code.write_text("")
    summarize(texts, code=[code], output=tmp_path / "summary.json")
    monkeypatch.setattr("spacy_argmine.keypoints._models.mine", Mock(side_effect=EOFError))
    summarize(texts, code=[code], output=tmp_path / "summary.json")
    code.write_text("CHANGED = True")
    with pytest.raises(EOFError):
        summarize(texts, code=[code], output=tmp_path / "summary.json")


def test_a_heading_is_cut_between_clauses_and_never_inside_a_phrase():
    whole = [
        "Hold classes in and around the market",
        "Make builders fix the damage they and their lorries cause",
        "Improve the mental and physical health of staff",
        "We need a safe, cheap bus service",
    ]
    texts = [*whole, "Heat the pool and plant more trees"]
    found = {point.text for point in summarize([f"{text}." for text in 2 * texts]).key_points}
    assert found - {"Heat the pool", "Plant more trees"} == set(whole) != found


def test_twins_are_one_point_that_keeps_their_answers_and_opposites_are_two():
    praise = ["The service was excellent.", "Everything was excellent.", "Excellent service."]
    praise += ["It was all excellent.", "A very good service.", "Everything was very good."]
    praise += ["Great service all round.", "The whole visit was excellent."]
    parking = ["Parking is too expensive.", "Parking costs too much.", "Parking should be cheaper."]
    food = ["The food was good.", "The food was tasty.", "The food was bad.", "The food was awful."]
    twins, *others = summarize([*praise, *parking, *food]).key_points
    assert len(twins.counted) == 2
    assert set(twins.documents) >= set("12345678")
    assert {" ".join(point.documents) for point in others} == {"9 10 11", "12 13", "14 15"}


def test_a_broad_point_is_offered_the_narrower_ones_that_its_comments_make():
    narrow = ["We need more frequent buses", "Make the buses cheaper"]
    others = ["Public transport needs improving", "Fix the library roof"]
    texts = [f"{text}." for text in 3 * [*narrow, *others]]
    summary = summarize(texts, key_points=["Public transport should be improved"], detail=-3)
    with Counter(summary) as counter:
        assert set(Editor(summary, counter).narrower(summary.key_points[0].id)) == set(narrow)


def test_a_list_of_comments_is_never_taken_for_paths():
    summary = summarize(["More buses", "n/a", ".", "-", None, "We need more buses", "Fix the roof"])
    assert [point.documents for point in summary.key_points] == [["1", "6"]]
    assert (summary.filler, summary.unmatched) == (["2", "3", "4", "5"], ["7"])


def test_a_short_objection_is_an_answer_and_a_role_hides_no_claim():
    texts = ["As a swimmer I want the pool heated, because it is icy.", "Don't!", "No way, never."]
    texts += ["Nothing works", "I have nothing more to add", "No further comments", "dunno"]
    summary = summarize(texts, key_points=["Heat the pool"])
    assert (summary.key_points[0].documents, summary.filler) == (["1"], ["5", "6", "7"])
