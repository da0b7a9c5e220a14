"""A summary's tree, workbook and report, from the plain data of its JSON file."""

import json
from pathlib import Path

import pytest
from docx import Document
from openpyxl import load_workbook
from rich.cells import cell_len

from spacy_argmine.display import summary_tree, write_summary_report, write_summary_workbook
from spacy_argmine.formats import Report

HOSTILE = "=HYPERLINK(A1) <w:p>&amp; \x1b[2J 長い言葉 " + "ding " * 20


@pytest.fixture
def summary():
    return json.loads((Path(__file__).parents[1] / "keypoints" / "example.json").read_bytes())


def with_hostile_text(summary):
    for item in (*summary["themes"], *summary["key_points"], *summary["documents"]):
        item["text"] = HOSTILE
    summary["topic"] = summary["documents"][0]["columns"]["Status"] = HOSTILE
    return summary


def emptied(summary):
    ids = [document["id"] for document in summary["documents"]]
    return summary | {"key_points": [], "themes": [], "unmatched": [], "filler": ids}


def rows_of(sheet):
    header, *rows = sheet.rows
    return [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]


def values(row, *names):
    return [row[name].value for name in names]


def report_of(summary, folder):
    write_summary_report(summary, folder / "report.docx")
    document = Document(folder / "report.docx")
    tables = [[[cell.text for cell in row.cells] for row in t.rows] for t in document.tables]
    return document, [paragraph.text for paragraph in document.paragraphs], tables


def test_the_tree_shows_themes_checks_opponents_and_where_no_reason_recurs(summary):
    assert summary_tree(summary).split("\n\n")[:2] == [
        "11 documents: 7 matched to 4 key points in 2 themes, 3 unmatched, 1 filler",
        """\
~4, ~40%: Transport
├─ 3 (1 to 5), 30%: [for] Close the bridge to cars (checked on 2)
│  ├─ reason (~2): The air is dirty
│  ├─ opposed by ~2
│  └─ objection (~2): Shops will suffer
├─ ~2, ~20%: [neither] Better buses
│  └─ reasons: none recurs
└─ ~0, ~0%: [neither] Build a car park
~3, ~30%: [neither] Heat the pool
├─ reasons: none recurs
└─ ~3 from campaigns""",
    ]
    assert "\nand 1 smaller theme\n" in summary_tree(summary, top=1)
    assert "No key points: all is filler." in summary_tree(emptied(summary))


def test_the_catch_all_theme_comes_last_though_it_is_largest(summary, tmp_path):
    summary["themes"][0]["text"] = "Other points"
    assert summary_tree(summary).splitlines()[2].endswith("Heat the pool")
    document, _, (themes, *_) = report_of(summary, tmp_path)
    assert [row[0] for row in themes[1:]] == ["1. Heat the pool", "2. Other points"]
    assert document.tables[0].cell(2, 1).paragraphs[0].paragraph_format.right_indent == 0


def test_the_tree_fits_the_terminal_and_holds_no_control_codes(summary):
    tree = summary_tree(with_hostile_text(summary), width=50)
    assert max(map(cell_len, tree.splitlines())) <= 50
    assert "\x1b" not in tree


def test_the_workbook_shows_which_counts_were_checked(summary, tmp_path):
    summary["key_points"][0]["check"] = {"checked": 25, "estimate": 5, "low": 4, "high": 7}
    write_summary_workbook(summary, tmp_path / "summary.xlsx")
    book = load_workbook(tmp_path / "summary.xlsx")
    bridge, pool, buses, _ = rows_of(book["Key points"])
    count = ("Documents", "Share", "Checked", "95% from", "95% to")
    assert values(bridge, *count) == [5, 0.5, "checked on 25", 4, 7]
    assert values(pool, *count) == [3, 0.3, "not checked", None, None]
    hedged = [["about" in row[n].number_format for n in count[:2]] for row in (bridge, pool)]
    assert hedged == [[False, False], [True, True]]
    assert values(bridge, "Theme", "Opposed") == ["Transport", 2]
    assert values(pool, "Theme", "Main reasons") == [None, "none recurs"]
    assert values(buses, "Other wordings", "Counted as") == [None, "Run more buses"]
    themes = [values(row, "Theme", "Documents") for row in rows_of(book["Themes"])]
    assert themes == [["Transport", 6], ["Heat the pool", 3]]
    first = rows_of(book["Matches"])[0]
    assert values(first, "Document", "Confirmed", "travel") == ["1", "yes", "Bike; Bus"]
    assert rows_of(book["Opponents"])[0]["Quote"].value == "Do not close the bridge."
    second = rows_of(book["Documents"])[1]
    assert second["Key points"].value == "Close the bridge to cars\nBetter buses"


def test_the_workbook_keeps_text_as_text_and_whole(summary, tmp_path):
    summary, report = with_hostile_text(summary), Report()
    summary["documents"][6]["text"] = letter = "".join(f"Word {n}. " for n in range(6000))
    write_summary_workbook(summary, tmp_path / "draft", report, "summary.xlsx")
    book = load_workbook((tmp_path / "draft").rename(tmp_path / "summary.xlsx"))
    assert {cell.data_type for sheet in book for row in sheet.rows for cell in row} == {"s", "n"}
    documents = rows_of(book["Documents"])
    assert documents[0]["Status (input)"].value.startswith("=HYPERLINK(A1) <w:p>&amp;")
    rest = "".join(row["Continued"].value for row in rows_of(book["Long cells"]))
    assert documents[6]["Text"].value.removesuffix("…") + rest == letter
    assert [(note.action, note.path) for note in report] == [("lost", "summary.xlsx")]


def test_the_report_has_findings_a_chart_reasons_quotes_groups_and_the_method(summary, tmp_path):
    summary["question"] = "What should the town do next?"
    document, paragraphs, (themes, points, *groups) = report_of(summary, tmp_path)
    assert paragraphs[:3] == [
        "What 11 comments say",
        "Question: What should the town do next?",
        "Statement: Close the bridge to cars",
    ]
    assert themes[1] == ["1. Transport", "", "about 40%", "about 4", "not checked"]
    assert points[1] == ["Close the bridge to cars", "", "30%", "3 (1 to 5)", "checked on 2"]
    bars = [row.cells[1].paragraphs[0].paragraph_format for row in document.tables[0].rows[1:]]
    room = document.tables[0].columns[1].width.cm - 0.4
    assert [round(1 - bar.right_indent.cm / room, 2) for bar in bars] == [1, 0.75]
    assert [table[0][1:] for table in groups] == [
        ["North (n=4)", "South (n=6)"],
        ["Bike (n=3)", "Bus (n=5)", "Car (n=4)"],
    ]
    assert {
        "Reasons: The air is dirty (about 2).",
        "“Close the bridge to cars, because the air is dirty.” (comment\xa01)",
        "Opposed by about 2 answers.",
        "Close the bridge to cars: 3 answers (30%; 95% interval 1 to 5), checked on 2. "
        "Opposed by about 2.",
        "Reasons: none recurs.",
        "How this was counted",
    } <= set(paragraphs)
    assert any(text.startswith("A person checked 1 of the 4 key points") for text in paragraphs)
    assert document.core_properties.author == ""


def test_the_report_names_the_opposition_to_a_point_too_small_to_describe(summary, tmp_path):
    more = [summary["key_points"][1] | {"id": str(n), "count": 9} for n in range(5)]
    summary["key_points"] += more
    summary["themes"][0]["key_points"] += [point["id"] for point in more]
    named = "Smaller points that are opposed: Close the bridge to cars (by about 2)."
    assert named in report_of(summary, tmp_path)[1]


def test_many_groups_come_in_tables_that_fit_the_page(summary, tmp_path):
    names = [f"Ward {n}" for n in range(1, 11)]
    summary["groups"] = {"ward": [{"value": name, "answers": 1} for name in names]}
    for item in (*summary["themes"], *summary["key_points"]):
        item["by"] = {
            "ward": [{"value": n, "count": 1, "share": 1, "differs": None} for n in names]
        }
    document, _, tables = report_of(summary, tmp_path)
    assert [cell for table in tables[2:] for cell in table[0][1:]] == [f"{n} (n=1)" for n in names]
    assert max(sum(c.width.cm for c in table.columns) for table in document.tables) < 17.01


def test_the_report_takes_any_text_and_a_summary_without_points(summary, tmp_path):
    paragraphs = report_of(with_hostile_text(summary), tmp_path)[1]
    assert paragraphs[1].startswith("Statement: =HYPERLINK(A1) <w:p>&amp; \ufffd[2J")
    assert "No point was found" in " ".join(report_of(emptied(summary), tmp_path)[1])
