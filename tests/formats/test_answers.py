"""Threads, and the cells and rows of an export that are not what they seem."""

import json

import openpyxl
import pytest

from spacy_argmine import formats
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import Report, Share, Texts, choices, is_placeholder
from spacy_argmine.graph import Graph, Link, Proposition, without_quotes
from text_files import as_csv, as_xlsx, read

A, B, C = "Open the pool earlier, as swimmers work.", "Shut it. It leaks heat.", "Patch it then."


def listing(*posts):
    return {"kind": "Listing", "data": {"after": None, "children": list(posts)}}


def reddit(id_, body, *replies):
    data = {"id": id_, "author": f"u{id_}", "body": body, "body_html": f"<p>{body}</p>"}
    return {"kind": "t1", "data": {**data, "replies": listing(*replies) if replies else ""}}


def post(id_, text, *replies, key="children"):
    return {"id": id_, "user": {"name": f"u{id_}"}, "text": text, key: list(replies)}


def video(id_, text):
    return {"id": id_, "snippet": {"textOriginal": text, "authorDisplayName": f"u{id_}"}}


OPENING = {"kind": "t3", "data": {"id": "a", "author": "ua", "title": "", "selftext": A}}
THREADS = {
    "a post": post("a", A, post("b", B, post("c", C))),
    "a wrapped list": {"total": 1, "data": [post("a", A, post("b", B, post("c", C)))]},
    "another key": [post("a", A, post("b", B, post("c", C, key="re"), key="re"), key="re")],
    "Reddit": [listing(OPENING), listing(reddit("b", B, reddit("c", C), {"kind": "more"}))],
    "flat": [
        {"id": id_, "author": f"u{id_}", "body": text, "parent_id": parent}
        for id_, text, parent in [("a", A, None), ("b", B, "t3_a"), ("c", C, "t1_b")]
    ],
}


def thread_of(found):
    return [(d.graph.id, d.graph.text, *d.graph.meta.values()) for d in found.documents]


@pytest.mark.parametrize("name", THREADS)
def test_every_reply_is_read_and_names_its_parent_when_asked(tmp_path, name):
    path, content = tmp_path / "t.json", json.dumps(THREADS[name])
    assert thread_of(read(path, content)) == [("a", A), ("b", B), ("c", C)]
    assert thread_of(read(path, content, thread=True)) == [
        *(("a", A, "", "ua"), ("b", B, "a", "ub"), ("c", C, "b", "uc"))
    ]


def test_replies_on_lines_without_ids_and_under_a_video(tmp_path):
    lines = [{"text": A, "replies": [{"text": B}]}, {"text": C}]
    found = read(tmp_path / "t.jsonl", "\n".join(map(json.dumps, lines)))
    assert list(found.texts.values()) == [A, B, C]
    top = {"snippet": {"topLevelComment": video("a", A)}, "replies": {"comments": [video("b", B)]}}
    found = read(tmp_path / "t.json", json.dumps({"items": [top]}), thread=True)
    assert thread_of(found) == [("a", A, "", "ua"), ("b", B, "a", "ub")]


def test_comments_under_a_heading_go_by_their_numbers(tmp_path):
    content = json.dumps({"title": "Pools", "comments": [{"text": A}, {"text": B}]})
    assert read(tmp_path / "t.json", content).texts == {"1": A, "2": B}


def test_dates_are_not_taken_for_the_text(tmp_path):
    with pytest.raises(ArgmineError, match="no column has prose"):
        read(tmp_path / "t.csv", "id,day\n1,2026-04-01\n2,2026-04-02")


def test_a_title_is_a_post_only_as_a_parent(tmp_path):
    content = json.dumps({"id": 1, "title": "Pools", "text": None, "children": [post(2, A)]})
    assert read(tmp_path / "t.json", content).texts == {"2": A}
    assert read(tmp_path / "t.json", content, thread=True).texts == {"1": "Pools", "2": A}


def test_a_table_names_its_parents_and_authors(tmp_path):
    content = as_csv([["id", "re", "who", "text"], [1, "", "x", A], [2, "1.0", "[deleted]", B]])
    found = read(tmp_path / "t.csv", content, reply="re", author="who")
    assert thread_of(found) == [("1", A, "", "x"), ("2", B, "1", "")]
    with pytest.raises(ArgmineError, match="--reply-column"):
        read(tmp_path / "t.csv", content, thread=True)


def test_a_quote_in_html_or_markdown_stays_marked(tmp_path):
    cell = f"<blockquote><p>{B}</p><blockquote>{C}</blockquote>No.</blockquote><p>{A}</p>"
    for name, content in [("t.csv", as_csv([["text"], [cell]])), ("t.md", f"> {B}\nNo.\n\n{A}")]:
        text = read(tmp_path / name, content).text
        assert B in text and without_quotes(text).strip() == A


@pytest.mark.parametrize(
    ("column", "fine", "rejected"),
    [
        ("moderated", 0, -1),
        ("Moderation status", "Approved", "Rejected"),
        ("Status", "Rejected", "Spam"),
    ],
)
def test_rows_that_moderators_rejected_are_left_out_and_named(tmp_path, column, fine, rejected):
    found = read(tmp_path / "t.csv", as_csv([[column, "text"], [rejected, B], [fine, A]]))
    assert (found.texts, found.notes) == ({"2": A}, ["row that moderators rejected"])


def test_placeholders_are_told_from_short_answers():
    marks = ["See attached file(s)", "Please find our response attached.", "[removed]", "#REF!"]
    marks += ["Not Answered", "NULL", " - ", "", "N/A", "This comment was removed by a moderator."]
    answers = ["No", "Removed", "We are attached to the pool.", "Not needed", "👍", "Don't.", "0"]
    answers += ["See attached. We object.", "None of them work"]
    assert [text for text in marks + answers if is_placeholder(text)] == marks


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["Swim;", "Gym;Sauna;", ""], [["Swim"], ["Gym", "Sauna"], []]),
        (["Swim|Gym", "Gym"], [["Swim", "Gym"], ["Gym"]]),
        (
            ["Swim, Gym", "Gym", "Swim, Yes, daily"],
            [["Swim", "Gym"], ["Gym"], ["Swim", "Yes, daily"]],
        ),
        (['["Swim", "Gym"]', "[]"], [["Swim", "Gym"], []]),
        (["Leeds, UK", "York, UK", "UK"], [["Leeds, UK"], ["York, UK"], ["UK"]]),
        (["Yes, often", "No, never", "Yes"], [["Yes, often"], ["No, never"], ["Yes"]]),
    ],
)
def test_a_column_of_lists_is_split_and_no_other(cells, values):
    assert choices(cells) == values


def test_plain_rows_have_no_header(tmp_path):
    rows = [["Cost", ""], [], ["", "Fees are too high."]]
    for name, content in [("t.csv", as_csv(rows).encode()), ("t.xlsx", as_xlsx(rows))]:
        (tmp_path / name).write_bytes(content)
        assert formats.read_rows(tmp_path / name) == [rows[0], rows[2]]


def test_a_workbook_loses_no_row_and_no_end_of_a_cell(tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_argmine.formats.texts.tables._sheet.MAX_SHEET_ROWS", 5)
    long = "".join(f"{n}😀" for n in range(11_000))
    rows = [["n", "text"], [Share(0.5), long], *([n, "x"] for n in range(4))]
    formats.write_workbook({"Rows": rows}, tmp_path / "t.xlsx", {}, report := Report())
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert list(book["Rows 2"].values) == [("n", "text"), (3, "x")]
    rest = [text for _, text in book["Long cells"].values][1:]
    assert book["Rows"]["B2"].value[:-1] + "".join(rest) == long
    assert (book["Rows"]["A2"].number_format, [n.detail for n in report]) == ("0.0%", ["Rows!B2"])


def test_the_results_workbook_has_a_row_for_each_document(tmp_path):
    parts = [("major_claim", 0.9), ("claim", 0.8), ("claim", 0.7), ("premise", 0.6)]
    found = tuple(Proposition(str(n), ((2 * n, 2 * n + 1),), *p) for n, p in enumerate(parts))
    ends = [("3", "1", "support"), ("2", "0", "attack"), ("3", "2", "attack")]
    links = tuple(Link(f"r{n}", (a,), b, label) for n, (a, b, label) in enumerate(ends))
    layers = dict.fromkeys(["propositions", "types", "relations"], "predicted")
    essay = Graph("T A B R", found, links, layers=layers, id="e", meta={"class": "9b"})
    formats.write([essay, Graph("", id="f")], tmp_path / "t.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "t.xlsx")["Documents"].values
    assert header[:3] == ("document_id", "class", "thesis")
    assert rows == [
        ("e", "9b", "T", 0.9, 2, "1 reason: A\nB", "yes", None),
        ("f", *[None] * 6, "not analysed"),
    ]
    texts = Texts([tmp_path])
    assert (list(texts), [n.kind for n in texts.report]) == ([], ["an earlier result of analyze"])


def test_terse_texts_are_not_taken_for_paths():
    comments = [A, "n/a", "-", "tests", None]
    assert [d.graph.text for d in Texts(comments, terse=True)] == [*comments[:-1], ""]
    assert [d.graph.text for d in Texts(["too cold"], terse=True)] == ["too cold"]
    with pytest.raises(ArgmineError, match="no such file"):
        list(Texts(["too cold"]))


def test_kialo_is_read_as_the_tree_that_it_states(tmp_path):
    lines = [
        "Discussion Title: Pool",
        "",
        "1. Keep the pool.",
        "1.1. Con: It [leaks](http://a.test)",
    ]
    lines += ["heat \\(daily\\).", "1.1.1. Con: A patch would do.", "1.2. Pro: -> See 1.1.1."]
    [(graph, _, _)] = read(tmp_path / "d.txt", "\r".join(lines)).documents
    assert graph.text == "Keep the pool.\n\nIt leaks heat (daily).\n\nA patch would do."
    assert [p.label for p in graph.propositions] == ["major_claim", "claim", "premise"]
    assert [pair[:3] for pair in graph.pairs] == [
        *(("1.1", "attack", "1"), ("1.1.1", "attack", "1.1"), ("1.1.1", "support", "1"))
    ]
    assert formats.states_its_tree(graph) and list(formats.read(tmp_path / "d.txt")) == [graph]
