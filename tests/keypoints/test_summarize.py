import json
import random
from contextlib import closing
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import keypoint_fixtures
from keypoint_fixtures import comment, town, use_word_models
from spacy_argmine import formats, summarize
from spacy_argmine.analysis import Store
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Link
from spacy_argmine.keypoints import (
    Counter,
    Editor,
    KeyPoint,
    Summary,
    Verdict,
    _matching,
    _passages,
)
from spacy_argmine.keypoints._headings import wordings
from spacy_argmine.keypoints._models import load_models
from spacy_argmine.keypoints._passages import sentences
from spacy_argmine.keypoints._summary import Settings
from spacy_argmine.keypoints._themes import _phrases_in


def counts(statements):
    return [(statement.text, statement.count) for statement in statements]


def test_points_are_ranked_and_opposite_sides_stay_apart():
    summary = summarize(town(), topic="Close the bridge")
    assert [(point.text, point.count, point.side) for point in summary.key_points] == [
        ("Close the bridge", 14, "for"),
        ("Do not close the bridge", 10, "against"),
        ("Heat the pool", 4, "neither"),
        ("Plant more trees", 2, "neither"),
    ]
    assert (summary.unmatched, summary.filler) == (["30", "31"], ["32", "33"])
    assert [point.opposed for point in summary.key_points] == [10, 14, 0, 0]
    assert summary.key_points[0].share == round(14 / 31, 4)
    assert "13" in set(summary.key_points[0].documents) & set(summary.key_points[3].documents)


def test_reasons_are_those_of_its_writers_and_objections_also_of_its_opponents():
    summary = summarize(town())
    close, keep_open = summary.key_points[:2]
    assert counts(close.reasons) == [("the air is dirty", 10)]
    assert counts(close.objections) == [("The detour is long", 10), ("shops will suffer", 3)]
    assert counts(keep_open.reasons) == [("The detour is long", 10)]
    texts = {document.id: document.text for document in summary.documents}
    quoted = {texts[q.document][q.start : q.end] for q in close.reasons[0].quotes}
    assert quoted == {"the air is dirty", "The air is very dirty"}


def test_a_reason_must_bear_on_the_point_and_a_lone_one_is_a_remark():
    reasons = ["the air is foul"] + ["my aunt keeps bees"] * 3
    (point,) = summarize([f"Close the bridge because {r}." for r in reasons]).key_points
    assert (point.count, point.reasons) == (4, [])
    assert [(quote.document, quote.start) for quote in point.remarks] == [("1", 25)]


def test_a_restatement_is_no_reason():
    again = "the old stone bridge needs to close for good now"
    (point,) = summarize(
        [f"Close the bridge because {again}."] * 3, key_points=["Close the bridge"]
    ).key_points
    assert (point.count, point.reasons, point.remarks) == (3, [], [])


def test_under_a_topic_label_a_premise_needs_more_than_the_graphs_word(monkeypatch):
    def judge(pairs):
        chances = keypoint_fixtures.judge(pairs)
        chances[[text == "It is not true that the bridge" for text, _ in pairs]] = [0, 0, 0, 1]
        chances[[text == "the air is dirty" for text, _ in pairs]] = [0.5, 0.1, 0.1, 0.3]
        return chances

    use_word_models(monkeypatch, judge=judge)
    texts = ["Close the bridge because the air is dirty."] * 3
    points = summarize(texts, key_points=["The bridge", "Close the bridge"]).key_points
    found = {point.text: (point.count, len(point.reasons)) for point in points}
    assert found == {"The bridge": (3, 0), "Close the bridge": (3, 1)}


def test_a_sample_finds_the_reasons_and_only_those_who_may_give_them_are_mined(monkeypatch):
    mined = []
    use_word_models(monkeypatch, mine=lambda t: mined.extend(t) or keypoint_fixtures.mine(t))
    monkeypatch.setattr(_passages, "MINED", 0)
    texts = [f"Yours, w{i}. Close the bridge because air is dirty." for i in range(100)]
    texts += [f"Close the bridge. Written by resident w{i}." for i in range(200)]
    (point,) = summarize(texts, key_points=["Close the bridge"]).key_points
    assert (point.count, counts(point.reasons)) == (300, [("air is dirty", 100)])
    assert len(mined) < 140


def test_a_concession_is_an_objection_and_no_point_but_a_contrast_is_both():
    graphs = [
        comment(1, "[Close the bridge,] [-although shops will suffer.] Thanks."),
        comment(2, "[Close the bridge,] [-although shops will suffer.]"),
        comment(3, "[Shops will suffer.]"),
        comment(4, "[Staff were kind,] [-although tea was cold.]"),
    ]
    points = ["Close the bridge", "Shops will suffer", "Tea was cold"]
    found = {point.text: point for point in summarize(graphs, key_points=points).key_points}
    assert [found[text].documents for text in points] == [["1", "2"], ["3"], ["4"]]
    assert counts(found["Close the bridge"].objections) == [("shops will suffer", 2)]


@pytest.mark.parametrize("opening", ["Although", "Bien que"])
def test_an_opening_concession_is_left_out_with_its_comma(opening):
    graph = comment(1, f"[{opening} shops will suffer], [close the bridge.]")
    granted, claim = graph.propositions
    graph = replace(graph, links=(Link("r", (granted.id,), claim.id, "attack"),))
    made, other = summarize(graph, key_points=["Close the bridge", "Shops will suffer"]).key_points
    assert [graph.text[quote.start : quote.end] for quote in made.quotes] == ["close the bridge."]
    assert other.count == 0


def test_texts_that_the_named_miner_cannot_read_stop_no_summary():
    german = "Die Brücke muss gesperrt werden, obwohl die Geschäfte darunter leiden."
    messages = []
    with closing(Store()) as store:
        models = load_models(Settings(pipeline="fast"), store, None, notify=messages.append)
        assert models.maps([german]) == models.maps([german]) == [([], [])]
    (message,) = messages
    assert message.startswith("No reasons come from 1 text. The first was not analysed")


def test_with_only_filler_there_is_nothing_to_check_or_to_split():
    summary = summarize(["n/a", "yes"], key_points=["Close the bridge"])
    with Counter(summary) as counter:
        editor, (point,) = Editor(summary, counter), summary.key_points
        assert (editor.asked(point.id), editor.narrower(point.id)) == (None, [])


def test_greetings_and_thanks_are_no_points():
    letter = "Greetings from Mill Lane. [Heat the pool.] Reply by post soon."
    graphs = [comment(i, letter) for i in range(5)]
    graphs += [comment(i, "Thank you for your time. Swans.") for i in range(5, 9)]
    assert counts(summarize(graphs).key_points) == [("Heat the pool", 5)]


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("[Mend the gate] [+the lorries broke.]", "Mend the gate the lorries broke"),
        ("Owners of [dogs must pay.]", "Owners of dogs must pay"),
        ("[Mend the gate] [+as lorries broke it.]", "Mend the gate"),
        ("Well, I think [dogs must pay.]", "Dogs must pay"),
    ],
)
def test_a_heading_is_cut_from_its_sentence_only_where_a_phrase_ends(marked, wanted):
    assert counts(summarize([comment(i, marked) for i in range(3)]).key_points) == [(wanted, 3)]


def test_no_heading_ends_where_a_run_on_sentence_was_cut_into_passages():
    text = "so much to say " * 10 + "mend our old gate" + " so much to say" * 10
    first, _ = sentences(text)
    claim = text.index("mend"), first[1]
    assert text[slice(*claim)] == "mend our"
    assert wordings(text, claim, first) == []
    assert [found.text for found in wordings(text, (0, 14), first)] == ["so much to say"]


def test_other_points_come_last():
    lines = ["## Other points", "- Close the bridge", "- Plant more trees", "## Pool", "- Heat it"]
    assert [theme.text for theme in summarize(town(), key_points=lines).themes] == [
        "Pool",
        "Other points",
    ]


def test_a_comment_counts_for_every_point_of_one_clause():
    texts = ["Lower taxes and fares", "Lower taxes", "Swans honk"]
    summary = summarize(texts, key_points=["Lower taxes", "Lower fares"])
    assert [point.documents for point in summary.key_points] == [["1", "2"], ["1"]]


def test_a_description_takes_no_match_away():
    summary = summarize(["Heat the pool", "Fix roofs"], key_points=["Pool: Lanes and lessons"])
    assert counts(summary.key_points) == [("Pool", 1)]


def test_quoted_words_are_not_the_writers():
    texts = ["Heat the pool.", "> Heat the pool.\n\nToo dear.", "> Heat the pool."]
    summary = summarize(texts, key_points=["Heat the pool"])
    assert (summary.key_points[0].documents, summary.unmatched) == (["1"], ["2"])


def test_letters_for_and_against_are_two_campaigns():
    letter = "After years as a swimmer here I ask that you {}heat the pool in the winter months."
    texts = [letter.format("")] * 4 + [letter.format("do not ")] * 3
    assert [campaign.documents[0] for campaign in summarize(texts).campaigns] == ["1", "5"]


def test_each_choice_of_a_multiple_choice_is_a_group():
    cells = ["Gym;Pool", "Pool;Gym", "Pool", ""]
    summary = summarize([comment(i, "Fix roofs", use=c) for i, c in enumerate(cells)], by="use")
    wanted = [("Gym", 2), ("Pool", 3), ("(blank)", 1)]
    assert [(share.value, share.count) for share in summary.key_points[0].by["use"]] == wanted


def test_outputs_hold_only_the_columns_that_were_asked_for():
    graphs = [comment(1, "Fix roofs", ward="East", salary="61000", age="40")]
    (document,) = summarize(graphs, by="ward", keep_columns="age").to_dict()["documents"]
    assert document["columns"] == {"ward": "East", "age": "40"}


def test_many_points_are_gathered_into_named_themes():
    subjects = [
        "library",
        "market",
        "harbour",
        "theatre",
        "museum",
        "station",
        "garden",
        "bakery",
        "chapel",
        "stadium",
    ]
    wishes = ["{0}roof {0}house {0}yard the {0}", "{0}door {0}house {0}yard the {0}"]
    summary = summarize([wish.format(s) for s in subjects for wish in wishes] * 2)
    assert len(summary.key_points) > len(summary.themes) == 10
    assert sorted(p.id for t in summary.themes for p in t.key_points) == sorted(
        p.id for p in summary.key_points
    )
    for theme in summary.themes:
        assert all(theme.text.lower() in point.text.lower() for point in theme.key_points)
        assert {*theme.documents} == {i for p in theme.key_points for i in p.documents}


def test_a_theme_is_not_named_by_the_last_word_of_a_phrase():
    found = _phrases_in("Widen the cycle lane by the school", {"the", "by"}, {"lane", "school"})
    assert found == ["Cycle lane", "School"]


def test_past_its_budget_the_pair_model_is_spared_and_the_count_holds(monkeypatch):
    asked = []
    use_word_models(monkeypatch, judge=lambda p: asked.extend(p) or keypoint_fixtures.judge(p))
    monkeypatch.setattr(_matching, "_BUDGET", 60)
    texts = [f"{wish} w{i}" for i in range(300) for wish in ("Heat the pool", "Fix roofs")]
    (point,) = summarize(texts, key_points=["Heat the pool"]).key_points
    assert point.count == pytest.approx(300, abs=15)
    assert len(asked) < 100


def test_copies_of_a_letter_are_counted_and_shown_as_one_campaign():
    summary = summarize(town())
    assert [campaign.documents for campaign in summary.campaigns] == [["26", "27", "28", "29"]]
    assert [point.copies for point in summary.key_points] == [0, 0, 4, 0]


def test_differences_beyond_chance_are_marked():
    summary = summarize(town(), by="District")
    shares = [[(s.value, s.count, s.differs) for s in p.by["district"]] for p in summary.key_points]
    assert shares[0] == [("North", 12, "higher"), ("South", 2, "lower")]
    assert shares[3] == [("North", 1, None), ("South", 1, None)]
    assert [group.answers for group in summary.groups["district"]] == [15, 16]


def test_a_campaign_alone_makes_no_difference_between_groups():
    rest = [comment(f"r{i}", "[Plant more trees.]", area="ab"[i % 2]) for i in range(40)]
    letters = [comment(i, keypoint_fixtures.LETTER, area=" A") for i in range(60)]
    summary = summarize(rest + letters, by="area")
    assert [(s.value, s.count) for s in summary.key_points[0].by["area"]] == [("A", 60), ("b", 0)]
    assert not any(s.differs for point in summary.key_points for s in point.by["area"])


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_input_changes_nothing(seed):
    shuffled = random.Random(seed).sample(town(), len(town()))
    assert summarize(shuffled, by="district") == summarize(town(), by="district")


def test_detail_gives_looser_or_stricter_matches():
    texts = [" ".join(["Fix roofs", *(f"w{n}x{i}" for i in range(n))]) for n in range(40)]
    found = [summarize(texts, key_points=["Fix roofs"], detail=x).matched for x in (-3, 3)]
    assert found[0] > found[1] > 0


def test_no_edit_of_one_point_changes_another():
    def found(*lines):
        return {p.counted[0]: p.scores for p in summarize(town(), key_points=lines).key_points}

    alone = found("Close the bridge")
    assert alone.items() <= found("Swans := Close the bridge", "Bridge", "Close it").items()


def test_a_verdict_overrules_the_model_and_outlives_new_comments(tmp_path):
    texts = ["Heat the pool", "Heat the pool now", "The water is icy"]
    with Counter(summarize(texts, key_points=["Heat the pool"])) as counter:
        verdicts = [Verdict("2", makes=False), Verdict("3", makes=True)]
        checked = counter.recount([replace(counter.summary.key_points[0], verdicts=verdicts)])
    assert (checked.key_points[0].documents, checked.unmatched) == (["1", "3"], ["2"])
    checked.save(path := tmp_path / "checked.json")
    later = summarize(["Please heat the pool", *texts], key_points=path)
    assert later.key_points[0].documents == ["1", "2", "4"]
    with pytest.raises(ArgmineError, match="has been reviewed"):
        summarize(texts, output=path)


def test_a_recount_reads_only_the_points_that_are_new(tmp_path, monkeypatch):
    first, asked = summarize(town(), by="district", output=tmp_path / "a.json"), []
    use_word_models(monkeypatch, judge=lambda p: asked.extend(p) or keypoint_fixtures.judge(p))
    points = [first.key_points[0].worded("Car-free"), KeyPoint("Repaint the bandstand", id="new")]
    with Counter(Summary.load(tmp_path / "a.json")) as counter:
        again = counter.recount(points)
    assert again.key_points[0] == points[0]
    assert counts(again.themes) == [("Car-free", 14), ("Repaint the bandstand", 1)]
    # With no cache, the one concession is looked at again.
    assert {point for text, point in asked if text != "shops will suffer."} == {points[1].text}


def test_points_are_renamed_merged_dropped_and_added(tmp_path):
    lines = "# mine\r\n1. Car-free | Close the bridge\r\n\r\n"
    lines += "- Heat the pool | Plant more trees\r\nRepaint the bandstand"
    (tmp_path / "points.txt").write_text(lines, "utf-16", newline="")
    summary = summarize(town(), key_points=tmp_path / "points.txt")
    wanted = [("Car-free", 14), ("Heat the pool", 6), ("Repaint the bandstand", 1)]
    assert counts(summary.key_points) == wanted


def test_a_run_resumes_and_a_second_one_asks_no_model(tmp_path, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    output, wanted = tmp_path / "summary.json", summarize(town())
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("spacy_argmine.keypoints._summarize.find_themes", killed)
        summarize(town(), output=output)
    assert not output.exists()
    assert summarize(town(), output=output) == wanted
    use_word_models(monkeypatch, encode=killed, judge=killed, mine=killed)
    assert summarize(town(), output=tmp_path / "other.html") == wanted
    assert b"bridge" not in (tmp_path / ".argmine-summary-cache").read_bytes()


@pytest.mark.parametrize(
    ("texts", "wanted"),
    [
        (
            ["[Heat the pool.]", "[Plant trees.]", "Swans honk loudly."],
            "no two answers make the same",
        ),
        (["[Heat the pool.]"] * 5, "~5, ~100%: [neither] Heat the pool"),
        (
            ["n/a", "No comment.", "", "???", "See attached file(s)", "Yes"],
            "all is filler",
        ),
        (["[Heat the pool.] [Please heat the pool.]"], "0 matched to 0 key points, 1 unmatched"),
    ],
)
def test_small_and_odd_inputs_give_a_sensible_result(tmp_path, texts, wanted):
    graphs = [comment(i, text, area="a") for i, text in enumerate(texts)]
    outputs = [tmp_path / f"summary.{suffix}" for suffix in ("html", "xlsx", "json", "txt")]
    assert wanted in str(summarize(graphs, by="area", topic="Swim more", output=outputs))


def test_the_languages_choose_the_models_and_no_text_is_misread():
    german, welsh = "Die Brücke muss für Autos gesperrt werden.", "Rhaid cau'r bont i geir yn awr."
    assert not summarize(town()).settings.multilingual
    mixed = summarize([*town(), comment("de", german), comment("cy", welsh)])
    assert mixed.settings.multilingual
    assert [d.id for d in mixed.documents if d.note] == ["cy"]
    with pytest.raises(ArgmineError, match="Translate it"):
        summarize([welsh, welsh])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"by": "age"}, "no column 'age'.*'district'"),
        ({"detail": 4}, "from -3 to 3"),
        ({"detail": float("nan")}, "from -3 to 3"),
        ({"key_points": ["", " | "]}, "holds 0 key points"),
        ({"key_points": "missing.txt"}, "no such file"),
        ({"output": "summary.pdf"}, r"\.html, \.xlsx"),
    ],
)
def test_a_wrong_argument_names_its_remedy(arguments, message):
    with pytest.raises(ArgmineError, match=message):
        summarize(town(), **arguments)


def test_the_command_summarizes_what_analyze_saved(tmp_path):
    saved, output = tmp_path / "mined.jsonl", tmp_path / "summary.json"
    formats.write(town(), saved)
    arguments = ["summarize", str(saved), "--by", "district", "--top", "1"]
    result = CliRunner().invoke(app, [*arguments, "-o", str(output)], catch_exceptions=False)
    assert "33 documents: 29 matched to 4 key points, 2 unmatched, 2 filler" in result.stdout
    assert "and 3 smaller themes" in result.stdout
    data = json.loads(output.read_bytes())
    assert (data["version"], data["unmatched"]) == (2, ["30", "31"])
    assert data["key_points"][3]["documents"] == ["13", "25"]


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "comments.txt").write_text("Heat the pool")
    with pytest.raises(ArgmineError, match="among the inputs"):
        summarize(tmp_path / "comments.txt", output=tmp_path / "comments.txt")
    with pytest.raises(ArgmineError, match="among the inputs"):
        summarize(town(), key_points=tmp_path / "comments.txt", output=tmp_path / "comments.txt")
