"""Tables as survey tools, spreadsheets and people write them."""

import csv
import gzip
import io
import json
import random
import re
import time
import zipfile

import pytest

from spacy_argmine import formats
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats.texts.tables._header import find_header
from spacy_argmine.graph import Graph
from text_files import as_csv, as_xlsx, as_zip, read

A, B, C = "Open the pool earlier, as swimmers work.", "Shut it. It leaks heat.", "Why not both?"
ASKED = "What should happen to the pool?"
DAY = "2026-04-0{} 09:30:00".format
IMPORT = '{{"ImportId":"{}"}}'.format

# Each tool's rows, and the ids that they should give.
EXPORTS = {
    "Qualtrics": (
        [
            ["StartDate", "Status", "Progress", "ResponseId", "Q1", "Q2"],
            ["Start Date", "Response Type", "Progress", "Response ID", "Ward", "Say why, briefly."],
            list(map(IMPORT, ["startDate", "status", "progress", "_recordId", "QID1", "QID2"])),
            [DAY(1), "IP Address", "100", "R_3kqZ", "North", A],
            [DAY(2), "IP Address", "100", "R_1Xp9", "South", B],
        ],
        ["R_3kqZ", "R_1Xp9"],
    ),
    "Qualtrics without its JSON": (
        [
            ["StartDate", "ResponseId", "Q1"],
            ["Start Date", "Response ID", "The council plans to shut the pool. Tell us more."],
            [DAY(1), "R_3kqZ", A],
            [DAY(2), "R_1Xp9", B],
        ],
        ["R_3kqZ", "R_1Xp9"],
    ),
    "SurveyMonkey": (
        [
            ["Respondent ID", "Collector ID", "Start Date", "When do you swim?", "", ASKED],
            ["", "", "", "Morning", "Evening", "Open-Ended Response"],
            ["11801", "44", DAY(1), "Morning", "", A],
            ["11802", "44", DAY(2), "", "Evening", B],
        ],
        ["11801", "11802"],
    ),
    "Google Forms": (
        [
            ["Timestamp", "Do you swim?", "Please explain your answer."],
            ["2026/04/01 9:30:00 am GMT+1", "Yes", A],
            ["2026/04/01 11:05:10 am GMT+1", "No", B],
        ],
        ["1", "2"],
    ),
    "Microsoft Forms": (
        [
            ["ID", "Start time", "Email", "Name", "The pool is old. Share an idea for it.\n"],
            ["7", "4/1/26 9:30:00", "anonymous", "", A],
            ["8", "4/2/26 9:31:00", "anonymous", "", B],
        ],
        ["7", "8"],
    ),
    "Citizen Space": (
        [
            ["What is your organisation? - Organisation", f"{ASKED} - Views", "Response ID"],
            ["The friends of the old town baths", A, "ANON-7K2P-9QXZ-4"],
            ["Not Answered", B, "ANON-7K2P-9QMB-C"],
        ],
        ["ANON-7K2P-9QXZ-4", "ANON-7K2P-9QMB-C"],
    ),
    "regulations.gov": (
        [
            ["Document ID", "Document Type", "Title", "Comment on Document ID", "Comment"],
            ["AB-26-0002", "Public Submission", "Comment from a group of swimmers", "AB-26-01", A],
            ["AB-26-0003", "Public Submission", "Anonymous comment on the pool", "AB-26-01", B],
        ],
        ["AB-26-0002", "AB-26-0003"],
    ),
    "Polis": (
        [
            ["timestamp", "datetime", "comment-id", "author-id", "comment-body"],
            ["1775035800000", "Wed Apr 01 09:30:00 UTC 2026", "0", "5", A],
            [
                "1775122200000",
                "Thu Apr 02 2026 09:30:00 (Central European Summer Time)",
                "1",
                "5",
                B,
            ],
        ],
        ["0", "1"],
    ),
    "a cell that is a header's name": (
        [["Item", "Nature", "Wording"], ["P1", "Object", A], ["P2", "Comment", B]],
        ["1", "2"],
    ),
    "groups above the names": (
        [["About", "", "Answers"], ["id", "ward", "view"], ["4", "North", A], ["5", "South", B]],
        ["4", "5"],
    ),
    "units and a total": (
        [["id", "age", "view"], ["", "years", ""], [4, 30, A], [5, 41, B], ["Total", 71, ""]],
        ["4", "5"],
    ),
    "details above and a note below": (
        [
            ["Survey", "Pool"],
            ["Rows", 2],
            ["id", "view"],
            [4, A],
            [5, B],
            [],
            ["Exported in April"],
        ],
        ["4", "5"],
    ),
    "a title that is a column's name": (
        [["Responses"], ["Ward", ASKED], ["North", A], ["South", B]],
        ["1", "2"],
    ),
    "a statement as a question": (
        [["The pool must stay open.", "Why?"], ["Agree", A], ["Disagree", B]],
        ["1", "2"],
    ),
    "ids in capitals and as floats": ([["RESPONSEID", "TEXT"], ["4.0", A], ["5.0", B]], ["4", "5"]),
    "pandas": ([["", "text"], [0, A], [1, B]], ["1", "2"]),
    "no header": ([["a1", "North", A], ["a2", "South", B]], ["1", "2"]),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_reads_with_no_options(tmp_path, name):
    rows, ids = EXPORTS[name]
    expected = dict(zip(ids, [A, B], strict=True))
    assert read(tmp_path / "t.csv", as_csv(rows)).texts == expected
    assert read(tmp_path / "t.csv", as_csv(rows, "\t").encode("utf-16")).texts == expected
    assert read(tmp_path / "t.xlsx", as_xlsx(rows)).texts == expected


def test_it_says_what_it_took(tmp_path):
    said = read(tmp_path / "t.csv", as_csv(EXPORTS["Qualtrics"][0])).said
    assert "2 rows, header on lines 1 to 3, text from 'Q2', ids from 'ResponseId'" in said


@pytest.mark.parametrize("name", ["Q2", "say why, briefly.", "6"])
def test_a_column_goes_by_its_code_its_question_or_its_number(tmp_path, name):
    found = read(tmp_path / "t.csv", as_csv(EXPORTS["Qualtrics"][0]), text=[name])
    assert list(found.texts.values()) == [A, B]


def test_the_heading_of_the_text_is_its_question(tmp_path):
    (tmp_path / "t.csv").write_text(as_csv(EXPORTS["Qualtrics"][0]))
    list(texts := formats.Texts([tmp_path / "t.csv"]))
    assert texts.headings == ["Say why, briefly."]


def test_a_named_column_does_not_make_a_row_of_data_the_header(tmp_path):
    with pytest.raises(ArgmineError, match=r"no column 'Comment'.*'Item', 'Nature'"):
        read(
            tmp_path / "t.csv",
            as_csv(EXPORTS["a cell that is a header's name"][0]),
            text=["Comment"],
        )


def test_one_column_without_a_header_or_full_stops_loses_no_row(tmp_path):
    rows = ["open the pool earlier for workers", "too cold", "Comment", "shut it for good"]
    assert list(read(tmp_path / "t.csv", "\n".join(rows)).texts.values()) == rows


def test_filler_does_not_hide_a_second_question_nor_a_closed_one_count_as_one(tmp_path):
    closed = ["I strongly agree with the plan", "I do not know what to say"]
    rows = [
        ["closed", "why", "more"],
        *([closed[n % 2], f"{A} {n}", "Not Answered"] for n in range(40)),
    ]
    assert "text from 'why'" in read(tmp_path / "t.csv", as_csv(rows)).said
    with pytest.raises(ArgmineError, match=r"could be in 'why', 'more'\."):
        read(tmp_path / "t.csv", as_csv([*rows, [closed[0], A, B]]))


def test_a_rare_remark_beside_the_text_is_named_and_not_asked_about(tmp_path):
    rows = [["Comment", "Reason Withdrawn"], *([f"{A} {n}", ""] for n in range(99)), [A, B]]
    said = read(tmp_path / "t.csv", as_csv(rows)).said
    assert "text from 'Comment'" in said and "other prose in 'Reason Withdrawn'" in said


def test_a_list_in_one_column_is_no_header(tmp_path):
    rows = [B, "name, date, comments", A, "Yes, and soon, as we all swim.", C]
    found = read(tmp_path / "t.csv", "\n".join(["```csv", ASKED, *rows, "```"]))
    assert list(found.texts.values()) == rows


def test_only_the_columns_that_were_asked_for_are_kept(tmp_path):
    rows = [["id", "district", "Full name", "contact", "text"], [1, "North", "N", "n@a.test", A]]
    for columns, meta in [
        ({}, {}),
        ({"keep": ["full name"]}, {"full name": "N"}),
    ]:
        assert read(tmp_path / "t.csv", as_csv(rows), **columns).documents[0].graph.meta == meta
    assert (
        "Not kept: 'district', 'Full name', 'contact'."
        in read(tmp_path / "t.csv", as_csv(rows)).said
    )


@pytest.mark.parametrize("delimiter", ",;\t")
def test_long_cells_of_many_lines(tmp_path, delimiter):
    essay = "\n".join(f"Point {n}; the pool, cold as it is,\tshould stay." for n in range(700))
    rows = [["id", "essay"], *([n, essay] for n in range(4))]
    assert list(read(tmp_path / "t.csv", as_csv(rows, delimiter)).texts.values()) == [essay] * 4


@pytest.mark.parametrize(
    "content",
    [
        f'id, comment\n1, "{A}"\n2, "{B}"\n',
        f'id,comment\n1, "{A}"\n2,{B}\n',
        f'id , comment \n1 , "{A}" \n2 , "{B}" \n',
        f"id; {ASKED}\n1; {A}\n2; {B}\n",
        f'id,comment\r\r\n1,"{A}"\r\r\n2,{B}\r\r\n',
    ],
)
def test_spaces_around_delimiters(tmp_path, content):
    assert read(tmp_path / "t.csv", content).texts == {"1": A, "2": B}


@pytest.mark.parametrize("inner", [r"\"", '"'])
def test_quotes_that_were_not_doubled(tmp_path, inner):
    content = f'id,text\n1,"The {inner}new{inner} pool leaks, so shut it."\n'
    assert read(tmp_path / "t.csv", content).text == 'The "new" pool leaks, so shut it.'


def test_a_line_break_outside_quotes_is_named(tmp_path):
    found = read(
        tmp_path / "t.csv", f"id,text,day\n1,Open it.\nWe all swim.,{DAY(1)}\n2,{B},{DAY(2)}"
    )
    assert found.texts["1"].startswith("lines 2 and 3 have too few cells")
    assert list(found.texts.values())[1:] == [B]
    found = read(tmp_path / "t.csv", f"id,text\n1,Open it.\nWe all swim.\n7,{B}")
    assert "may be the rest of line 2" in found.documents[1].problem


def test_a_row_that_only_lacks_its_last_cells_is_read_and_reported(tmp_path):
    found = read(tmp_path / "t.csv", f"id,text,ward\n1,{B}\n2,{C}\n3,{B},North\n")
    assert found.texts == {"1": B, "2": C, "3": B}
    assert sum("too few cells" in note for note in found.notes) == 2


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (
            "Open it.<br/><br />It&rsquo;s warm &amp; I&#39;m cold.",
            "Open it.\n\nIt’s warm & I'm cold.",
        ),
        ('<p style="x">Open <b>it</b>.</p>\n<ul><li>Now</li></ul>', "Open it.\n\nNow"),
        ("Ask <name removed>.<BR>See ?a=1&copy=2", "Ask <name removed>.\nSee ?a=1&copy=2"),
        ("If a<b and c>d, use the <b> tag.", "If a<b and c>d, use the <b> tag."),
    ],
)
def test_html_in_a_cell(tmp_path, cell, text):
    found = read(tmp_path / "t.csv", as_csv([["id", "text"], [1, cell]]))
    assert (found.text, len(found.notes)) == (text, cell != text)


def test_a_workbooks_text_is_unescaped_once(tmp_path):
    text = "Excel writes _x000D_ for a return, and \x07 rings. 😀"
    assert read(tmp_path / "t.xlsx", as_xlsx([["text"], [text]])).text == text


ITEMS = [{"response_id": 11, "response": A}, {"response_id": 12, "response": B}]
LINES = "\n".join(map(json.dumps, ITEMS))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.json", json.dumps(ITEMS, indent=2).encode("utf-16")),
        ("t.json", json.dumps({"total": 2, "tags": ["a"], "data": ITEMS})),
        ("t.json", json.dumps({"id": [11, 12], "text": [A, B]})),
        ("t.json", json.dumps({"id": {"0": 11, "1": 12}, "text": {"0": A, "1": B}})),
        ("t.json", json.dumps({"11": {"text": A}, "12": {"text": B}})),
        ("t.json", LINES),
        ("t.jsonl", json.dumps(ITEMS, indent=2)),
        ("t.jsonl.gz", gzip.compress(LINES.encode())),
        ("T.CSV.GZ", gzip.compress(as_csv([["id", "text"], [11, A], [12, B]]).encode())),
    ],
    ids=range(9),
)
def test_json_in_its_usual_shapes_and_compressed_tables(tmp_path, name, content):
    assert read(tmp_path / name, content).texts == {"11": A, "12": B}


def test_a_damaged_or_swelling_gzip_file_says_so(tmp_path):
    assert (
        "cannot be unpacked" in read(tmp_path / "t.jsonl.gz", gzip.compress(b"{}" * 99)[:-9]).text
    )
    assert "past its limit" in read(tmp_path / "t.csv.gz", gzip.compress(b"a" * 40_000_000)).text


def with_cell(place):
    with zipfile.ZipFile(io.BytesIO(as_xlsx([["id", "text"], [1, A]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    row = f'<row r="{re.sub("[A-Z]", "", place)}"><c r="{place}"><v>1</v></c></row></sheetData>'
    name = "xl/worksheets/sheet1.xml"
    return as_zip(parts | {name: parts[name].replace(b"</sheetData>", row.encode())})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.xlsx", lambda: with_cell("XFD3"), "column 16,384, past the limit"),
        ("t.xlsx", lambda: with_cell("XFD1048576"), "limit of 900 MB.*Clear any cells"),
        ("t.xlsx", lambda: with_cell("A2000000000"), "limit of 1,048,576.*Clear any cells"),
        ("t.xlsx", lambda: b"id,text", "no workbook, or it is damaged"),
        ("t.csv", lambda: 'id,text\n1,"' + 'a "" b ' * 3_000_000, "limit of 1,000,000 characters"),
        ("t.csv", lambda: "text\n" + "word " * 7_000_000, "limit of 32,000,000 characters"),
        ("t.csv", lambda: "a," * 9_000 + "a\n" + "b," * 9_000 + "b", "limit of 5,000 columns"),
        ("t.csv", lambda: "id,text\n" + 'x","y\n' * 20_000, "a quote is never closed"),
        ("t.jsonl", lambda: '{"text": "' + "word " * 7_000_000, "limit of 32,000,000 characters"),
    ],
    ids=range(9),
)
def test_a_table_past_a_limit_is_refused_quickly(tmp_path, name, content, cause):
    start = time.process_time()
    assert re.search(cause, read(tmp_path / name, content()).text)
    assert time.process_time() - start < 10


def test_named_columns_are_read_as_rows_and_written_again(tmp_path):
    formats.write_table([["Source", "n"], [A, 1], ["=1+1", None]], tmp_path / "t.xlsx")
    table = formats.read_table(tmp_path / "t.xlsx", ["source"])
    column = table.find("source")
    assert [(row.cells[column], row.cells["n"]) for row in table.rows()] == [(A, "1"), ("=1+1", "")]


def test_results_spell_the_letters_of_a_list_in_meta(tmp_path):
    formats.write([Graph(A, meta={"towns": ["Zürich"]})], tmp_path / "t.csv")
    [row] = formats.read_table(tmp_path / "t.csv").rows()
    assert row.cells["towns"] == '["Zürich"]'


def random_table(seed):
    """A file's bytes, and the text of each id."""
    rng = random.Random(seed)
    words = ["the", "pool", "café", "should", "stay", "it’s", "€5", "we", "swim", "daily", "open"]
    marks = [" "] * 14 + [", ", "; ", ",", ";", "\t", " | ", ". ", "\n", "\n\n", ' "', '" ', "'"]

    def text():
        middle = (rng.choice(words) + rng.choice(marks) for _ in range(rng.choice([0, 3, 12, 60])))
        return "We think that they should " + "".join(middle) + rng.choice(["now.", "now", "now?"])

    makers = {
        "id": lambda n: f"{prefix}{n + 100}",
        rng.choice(["comment", ASKED, "view", "Q3"]): lambda n: text(),
        "ward": lambda n: rng.choice(["North", "South, Upper", ""]),
        "day": lambda n: DAY(n % 9 + 1),
        "score": lambda n: rng.choice(["3", "4,5", ""]),
    }
    prefix, names = rng.choice(["", "R_"]), list(makers)[: rng.randint(2, 5)]
    rows = [{name: makers[name](n) for name in names} for n in range(rng.choice([1, 2, 5, 30]))]
    expected = {row["id"]: row[names[1]] for row in rows}
    rng.shuffle(names)
    body = [[row[name] for name in names] for row in rows]
    body.insert(rng.randrange(len(body) + 1), []) if rng.random() < 0.3 else None
    preambles = [
        [],
        [],
        [["Pool survey, spring"]],
        [["# Export"], []],
        [["Saved", "2026-04-01"], []],
    ]
    grid = [*rng.choice(preambles), names, *body]
    if rng.random() < 0.3:
        grid = [[*row, *[""] * (len(names) - len(row))] for row in grid]
    content = as_csv(
        grid, rng.choice(",;\t|"), quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    )
    content = content.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    return content.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])), expected


def test_random_tables_read_back_whole(tmp_path):
    for seed in range(150):
        content, expected = random_table(seed)
        assert read(tmp_path / "t.csv", content).texts == expected, seed


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        ([["Lido"], ["Agree", "Q3"], ["No", ""], ["Yes", "No"], ["Yes", "Comment"]], (1, 2)),
        ([["What should change?", "Area"], ["fees", "East"], ["Comment", "West"], [A, ""]], (0, 1)),
        ([["Lido"], ["By", "Clerk"], [], ["What do you think?"], [""], ["cold"], [A]], (2, 3)),
        ([["Lido survey"], ["What should change?"], [A], [B]], (1, 2)),
        ([["No", "R5"], ["No", "R6"], ["cold", "R7"]], (0, 0)),
        ([["Lido"], [], ["Why not?", "R5"], ["Why not?", "R6"]], (1, 1)),
        ([["East", "No"], ["", A], ["East", "Why?"], ["West", "cold"], [B, "No"]], (0, 0)),
        ([[B], [""], [B], [A], ["cold"]], (0, 0)),
    ],
)
def test_the_header_of_a_tiny_table_is_none_of_its_answers(rows, header):
    sample = [(line, row) for line, row in enumerate(rows, 1) if any(row)]
    assert find_header(sample, []) == header
