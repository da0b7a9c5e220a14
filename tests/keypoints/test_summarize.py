import json
import random
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import keypoint_fixtures
from keypoint_fixtures import comment, town
from spacy_argmine import formats, summarize
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError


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
    assert summary.key_points[0].share == round(14 / 31, 4)
    assert "13" in set(summary.key_points[0].documents) & set(summary.key_points[3].documents)


def test_reasons_and_objections_are_those_of_a_points_own_writers():
    summary = summarize(town())
    close, keep_open = summary.key_points[:2]
    assert counts(close.reasons) == [("the air is dirty", 10)]
    assert counts(close.objections) == [("shops will suffer", 3)]
    assert counts(keep_open.reasons) == [("The detour is long", 10)]
    texts = {document.id: document.text for document in summary.documents}
    quoted = {texts[q.document][q.start : q.end] for q in close.reasons[0].quotes}
    assert quoted == {"the air is dirty", "The air is very dirty"}


def test_a_concession_is_not_counted_as_the_writers_point():
    summary = summarize(town(), key_points=["Shops will suffer", "The air is dirty"])
    assert counts(summary.key_points) == [("The air is dirty", 10), ("Shops will suffer", 0)]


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


def test_detail_gives_coarser_or_finer_points():
    texts = ["Fix village roads", "Fix town roads"] * 2
    graphs = [comment(i, f"[{text}]") for i, text in enumerate(texts)]
    assert [len(summarize(graphs, detail=detail).key_points) for detail in (0, 2)] == [1, 2]


def test_a_near_point_that_the_checker_doubts_is_no_match(monkeypatch):
    def doubting(name, cache):
        check = lambda pairs: [(0.6, 0, 0.4)] * len(pairs)  # noqa: E731
        return replace(keypoint_fixtures.word_matcher(), check=check)

    monkeypatch.setattr("spacy_argmine.keypoints._summarize.load_matcher", doubting)
    graphs = [comment(1, "[Heat the pool.]"), comment(2, "[Please heat the pool.]")]
    found = (summarize(graphs, key_points=["Heat the pool"], detail=x) for x in (0, -2))
    assert [summary.unmatched for summary in found] == [["2"], []]


def test_points_are_renamed_merged_dropped_and_added(tmp_path):
    lines = "# mine\r\n1. Car-free | Close the bridge\r\n\r\n"
    lines += "- Heat the pool | Plant more trees\r\nRepaint the bandstand"
    (tmp_path / "points.txt").write_text(lines, "utf-16", newline="")
    summary = summarize(town(), key_points=tmp_path / "points.txt")
    wanted = [("Car-free", 14), ("Heat the pool", 6), ("Repaint the bandstand", 1)]
    assert counts(summary.key_points) == wanted


@pytest.mark.parametrize("suffix", ["json", "html", "xlsx", "txt"])
def test_each_saved_summary_serves_as_key_points(tmp_path, suffix):
    points = [r"Shut it \| now | Close the bridge", "- 1. Heat the pool", "- # trees"]
    first = summarize(town(), key_points=points, output=tmp_path / f"last.{suffix}")
    assert first.key_points[0].text == "Shut it | now"
    assert summarize(town(), key_points=tmp_path / f"last.{suffix}") == first


@pytest.mark.parametrize(
    "table",
    [
        "Heat the pool\nPlant more trees\n",
        '"Heat the pool."\n"Plant more trees."\n',
        "id;Theme\n1;Heat the pool\n2;Plant more trees\n",
    ],
)
def test_a_teams_own_table_serves_as_key_points(tmp_path, table):
    (tmp_path / "themes.csv").write_text(table)
    assert [p.count for p in summarize(town(), key_points=tmp_path / "themes.csv").key_points] == [
        4,
        2,
    ]


def test_a_run_resumes_and_a_second_one_asks_no_model(tmp_path, monkeypatch):
    def killed(texts):
        raise KeyboardInterrupt

    output, wanted = tmp_path / "summary.json", summarize(town())
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("spacy_argmine.keypoints._counting.find_campaigns", killed)
        summarize(town(), output=output)
    assert not output.exists()
    assert summarize(town(), output=output) == wanted
    silent = replace(keypoint_fixtures.word_matcher(), encode=killed, check=killed, relate=killed)
    load = lambda name, cache: replace(silent, cache=cache)  # noqa: E731
    monkeypatch.setattr("spacy_argmine.keypoints._summarize.load_matcher", load)
    assert summarize(town(), output=tmp_path / "other.html") == wanted
    assert b"bridge" not in (tmp_path / ".argmine-summary-cache").read_bytes()


@pytest.mark.parametrize(
    ("texts", "wanted"),
    [
        (
            ["[Heat the pool.]", "[Plant trees.]", "Swans honk loudly."],
            "no two answers make the same",
        ),
        (["[Heat the pool.]"] * 5, "5 100%  [neither] Heat the pool"),
        (
            ["n/a", "No comment.", "", "???", "I have nothing further to add at this time"],
            "all is filler",
        ),
        (["[Heat the pool.] [Please heat the pool.]"], "0 matched to 0 key points, 1 unmatched"),
    ],
)
def test_small_and_odd_inputs_give_a_sensible_result(tmp_path, texts, wanted):
    graphs = [comment(i, text, area="a") for i, text in enumerate(texts)]
    outputs = [tmp_path / f"summary.{suffix}" for suffix in ("html", "xlsx", "json", "txt")]
    assert wanted in str(summarize(graphs, by="area", topic="Swim more", output=outputs))


@pytest.mark.parametrize(
    "text", ["Wir wollen keinen weiteren Wagen zwischen Gärten.", "请不要关闭这座桥"]
)
def test_another_language_is_refused_or_set_aside(text):
    foreign = [comment(f"f{i}", f"[{text}]") for i in range(3)]
    with pytest.raises(ArgmineError, match="do not seem to be English"):
        summarize(foreign)
    summary = summarize(town() + foreign)
    assert summary.unmatched == ["30", "31", "f0", "f1", "f2"]
    assert "English" in summary.documents[-1].note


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
