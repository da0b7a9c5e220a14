import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from spacy_argmine.errors import ArgmineError

TABLE = [
    ["ref", "town", "What is your view?"],
    ["a1", "Zürich", "Keep the café open. It feeds, warms; and “cheers” us."],
    ["a2", "Leeds", 'Close the "ring" road.\nBut traders, who pay €5, object.'],
    ["a3", "Cork", ""],
    ["a4", "", "Plant trees, hedges, and flowers. They cool the street."],
]
NAMED = ("--id-column", "ref", "--keep-column", "town")


def as_csv(rows=TABLE, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def save(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


TITLED = [["Survey of residents"], ["Exported", "2026-03-01"], [], *TABLE]
GAPPY = [[], TABLE[0], [], TABLE[1], ["", "", ""], *TABLE[2:], [], ["", "", ""]]
SAVED_AS = {
    "semicolons.csv": as_csv(delimiter=";"),
    "tabs.csv": as_csv(delimiter="\t"),
    "tabs.TSV": as_csv(delimiter="\t"),
    "pipes.csv": as_csv(delimiter="|"),
    "hint.csv": "sep=;\n" + as_csv(delimiter=";"),
    "quoted.csv": as_csv(quoting=csv.QUOTE_ALL),
    "bom.csv": as_csv().encode("utf-8-sig"),
    "cp1252.csv": as_csv().encode("cp1252"),
    "utf16.csv": as_csv(delimiter="\t").encode("utf-16"),
    "utf16be.csv": as_csv().encode("utf-16-be"),
    "crlf.csv": as_csv().replace("\n", "\r\n"),
    "cr.csv": as_csv().replace("\n", "\r"),
    "title.csv": as_csv(TITLED),
    "padded-title.csv": as_csv([["Survey, spring", "", ""], ["", "", ""], *TABLE], ";"),
    "prose-title.csv": "Views of residents, collected in spring.\n" + as_csv(delimiter=";"),
    "gaps.csv": as_csv(GAPPY),
    "trailing-delimiter.csv": as_csv([[*row, ""] for row in TABLE]),
    "joined.csv": as_csv([*TABLE[:3], TABLE[0], *TABLE[3:]]),
    "everything.csv": as_csv(TITLED[:3] + GAPPY, ";").replace("\n", "\r\n").encode("cp1252"),
    "plain.xlsx": as_xlsx(data=TABLE),
    "title.xlsx": as_xlsx(empty=[], data=TITLED[:3] + GAPPY),
    "offset.xlsx": as_xlsx(data=[[None, *row] for row in TITLED]),
    "rows.jsonl": "\n\n".join(json.dumps(dict(zip(TABLE[0], r, strict=True))) for r in TABLE[1:]),
}


def test_a_table_gives_its_rows(rows_of):
    rows = rows_of(save("t.csv", as_csv()), *NAMED)
    assert [(r["document_id"], r["town"], r["text"], r["note"]) for r in rows] == [
        ("a1", "Zürich", "Keep the café open.", ""),
        ("a1", "Zürich", "It feeds, warms; and “cheers” us.", ""),
        ("a2", "Leeds", 'Close the "ring" road.', ""),
        ("a2", "Leeds", "But traders, who pay €5, object.", ""),
        ("a3", "Cork", "", "the text is empty"),
        ("a4", "", "Plant trees, hedges, and flowers.", ""),
        ("a4", "", "They cool the street.", ""),
    ]


@pytest.mark.parametrize("options", [(), NAMED], ids=["guessed", "named"])
def test_a_table_gives_the_same_result_however_it_is_saved(rows_of, options):
    expected = rows_of(save("clean.csv", as_csv()), *options)
    for name, content in SAVED_AS.items():
        assert rows_of(save(name, content), *options) == expected, name


@pytest.mark.parametrize(
    "head",
    [
        "comment\n",
        "Survey\n\nComments\n",
        "Your view?\n",
        "Survey\n\nopinion\n",
        "# Survey\n# Source: the council\nYour view\n",
        "",
    ],
)
def test_one_column_is_not_split_at_its_punctuation(rows_of, head):
    texts = ["Yes, build it now.", "No, it costs too much.", "Well, who can tell us."]
    rows = rows_of(save("t.csv", head + "\n".join(texts)))
    assert [row["text"] for row in rows] == texts


def test_a_table_without_a_header_loses_no_row(rows_of):
    save("t.csv", "7,Buses should be free for all.\n8,Trams should run all night long.\n")
    assert [row["document_id"] for row in rows_of("t.csv", "--id-column", "1")] == ["7", "8"]


def test_several_candidates_are_listed_and_can_all_be_chosen(analyze, rows_of):
    late = [[n, "Buses should be free for all.", ""] for n in range(300)]
    save("t.csv", as_csv([["id", "pro", "con"], *late, [300, "", "They cost far too much."]]))
    with pytest.raises(ArgmineError, match=r"'pro', 'con'.*--text-column.*'id', 'pro', 'con'"):
        analyze("t.csv")
    rows = rows_of("t.csv", "--text-column", "PRO", "--text-column", "con")
    assert [row["document_id"] for row in rows[-2:]] == ["300:pro", "300:con"]
    assert len(rows) == 602


def test_a_wrong_column_lists_the_right_ones(analyze):
    with pytest.raises(ArgmineError, match=r"no column 'view'.*'ref', 'town'"):
        analyze(save("t.csv", as_csv()), "--text-column", "view")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the table is empty"),
        ("ref,town,view\n", "a header and no rows"),
        ("ref,town\na,Cork\n", "no column has prose.*'ref', 'town'"),
    ],
)
def test_a_table_without_texts_says_so(analyze, content, message):
    with pytest.raises(ArgmineError, match=message):
        analyze(save("t.csv", content))


def test_a_workbook_with_several_sheets_needs_a_choice(analyze, rows_of):
    save("t.xlsx", as_xlsx(notes=[["About"]], answers=[["id", "text"], [7.0, "Build it."]]))
    with pytest.raises(ArgmineError, match="'notes', 'answers' with --sheet"):
        analyze("t.xlsx")
    assert [row["document_id"] for row in rows_of("t.xlsx", "--sheet", "Answers")] == ["7"]


def test_a_stray_quote_or_delimiter_costs_at_most_its_row(rows_of):
    lines = ["id,text", '1,"Open it.', '2,"Free" is wrong.', "3,Yes,do it.", '4,"Fine, go."']
    rows = rows_of(save("t.csv", "\n".join(lines)))
    assert [row["text"] for row in rows] == ['"Open it.', '"Free" is wrong.', "", "Fine, go."]
    assert "3 cells, and the table 2 columns" in rows[2]["note"]


def test_repeated_and_missing_ids_become_distinct(rows_of):
    save("t.csv", "id,text\nx,Go.\nx,Stay.\n,Wait.\nx#2,Run.\n")
    assert [row["document_id"] for row in rows_of("t.csv")] == ["x", "x#2", "3", "x#2#2"]


def test_jsonl_has_nested_columns_and_survives_a_broken_line(analyze, rows_of):
    save("t.jsonl", '{"body": "Go.", "by": {"age": 40}}\n{"body": \n[1]\n{"body": "Stay."}\n')
    rows = rows_of("t.jsonl", "--keep-column", "by.age")
    assert [(row["text"], row["by.age"]) for row in rows] == [
        ("Go.", "40"),
        ("", ""),
        ("", ""),
        ("Stay.", ""),
    ]
    assert "t.jsonl, line 2: this is not valid JSON" in analyze("t.jsonl").stderr


def test_a_table_on_standard_input(rows_of):
    piped = rows_of("--from", "csv", *NAMED, stdin=as_csv().encode("utf-16"))
    assert piped == rows_of(save("t.csv", as_csv()), *NAMED)
