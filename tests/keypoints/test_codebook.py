import pytest

from keypoint_fixtures import town
from spacy_argmine import formats, summarize
from spacy_argmine.errors import ArgmineError
from spacy_argmine.keypoints.codebook import read_codebook

TWO_LEVELS = {"Leisure": ["Heat the pool", "Open the gym"], "Streets": ["Plant trees"]}


def read(tmp_path, name, content, notify=lambda message: None):
    if isinstance(content, str):
        (tmp_path / name).write_text(content, "utf-8")
    else:
        formats.write_table(content, tmp_path / name)
    return read_codebook(tmp_path / name, formats.Report(), notify)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# mine\n## Leisure\nHeat the pool\nOpen the gym\n## Streets\nPlant trees"),
        ("a.txt", "Leisure\n\tHeat the pool\n\tOpen the gym\n\nStreets\n    Plant trees"),
        ("a.txt", "Leisure:\nHeat the pool\nOpen the gym\nStreets:\nPlant trees"),
        ("a.txt", "Leisure\n• Heat the pool\n• Open the gym\nStreets\n• Plant trees"),
        ("a.txt", "1. Leisure\n1.1 Heat the pool\n1.2 Open the gym\n2. Streets\n2.1 Plant trees"),
        ("a.txt", "Leisure: Heat the pool\nLeisure: Open the gym\nStreets: Plant trees"),
        (
            "a.md",
            "# Codes\nA draft.\n\n## Leisure\n- Heat the pool\n- Open the gym\n\n---\n"
            "Streets\n---\n* **Plant trees**",
        ),
        ("a.md", "- Leisure\n  - Heat the pool\n  - Open the gym\n- Streets\n  - Plant trees"),
        (
            "a.md",
            "|Theme|Code|\n|---|:-:|\n|Leisure|Heat the pool|\n"
            "||Open the gym|\n|Streets|Plant trees|",
        ),
        (
            "a.csv",
            "Our codes,,\nCode,Theme,Key point\nL1,Leisure,Heat the pool\n"
            "L2,Leisure,Open the gym\nS1,Streets,Plant trees",
        ),
        (
            "a.xlsx",
            [
                ["Categories", "Sub-category"],
                ["Leisure", ""],
                ["", "Heat the pool"],
                ["", "Open the gym"],
                ["Streets", "Plant trees"],
            ],
        ),
    ],
)
def test_two_levels_are_read_however_they_are_written(tmp_path, name, content):
    codebook = read(tmp_path, name, content)
    assert {t.text: [p.text for p in t.key_points] for t in codebook.themes} == TWO_LEVELS
    assert len(codebook.points) == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Waiting times: Any delay\nFood - Meals and drinks"),
        ("a.md", "- **Waiting times**: Any delay\n- Food\n  Meals and drinks"),
        ("a.md", "# Codes\n## Waiting times\nAny delay\n## Food\nMeals and drinks"),
        ("a.csv", "No.;Code;Definition\n1;Waiting times;Any delay\n2;Food;Meals and drinks"),
        (
            "a.json",
            '[{"name": "Waiting times", "description": "Any delay"}, '
            '{"name": "Food", "description": "Meals and drinks"}]',
        ),
    ],
)
def test_labels_are_read_with_their_descriptions(tmp_path, name, content):
    codebook = read(tmp_path, name, content)
    wanted = [("Waiting times", "Any delay"), ("Food", "Meals and drinks")]
    assert ([(p.text, p.description) for p in codebook.points], codebook.themes) == (wanted, [])


@pytest.mark.parametrize(
    "content",
    [
        "Heat the pool\nOne wish: plant trees\nheat the POOL",
        "id;Theme\n1;Heat the pool\n2;One wish: plant trees\n",
        "Code,Description\nA1,Heat the pool\nA2,One wish: plant trees\n",
    ],
)
def test_a_table_of_statements_gives_each_once(tmp_path, content):
    points = read(tmp_path, "a.csv", content).points
    assert [point.text for point in points] == ["Heat the pool", "One wish: plant trees"]


def test_what_is_not_counted_or_not_clear_is_said(tmp_path):
    messages = []
    read(tmp_path, "a.md", "Agreed in May.\n\n- Heat the pool", messages.append)
    assert "Agreed in May" in messages[0]
    with pytest.raises(ArgmineError, match="several columns"):
        read(tmp_path, "a.csv", "First,Second\nPools,Trees\nGyms,Roads\n")


@pytest.mark.parametrize("suffix", ["json", "html", "xlsx", "txt"])
def test_each_saved_summary_serves_as_a_codebook(tmp_path, suffix):
    lines = [r"- Shut\: it \| now := Close the bridge", "## Town", "- 1. Heat the pool | Swans"]
    lines += ["  > Also the baths.", r"- # trees \- more"]
    first = summarize(town(), key_points=lines, output=tmp_path / f"last.{suffix}")
    assert (first.key_points[0].text, first.key_points[0].count) == ("Shut: it | now", 14)
    assert summarize(town(), key_points=tmp_path / f"last.{suffix}") == first
