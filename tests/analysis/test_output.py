import csv
import json
import re
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook

import spacy_argmine
from spacy_argmine import corpora, formats
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats._registry import writers
from spacy_argmine.formats.texts.tables import _results, _sheet
from spacy_argmine.graph import Graph, Link, Proposition

TEXT = "Build the bridge. It saves an hour. But it floods the meadow."
GOLD = Graph(
    TEXT,
    (Proposition("T1", ((0, 16),), "claim"), Proposition("T2", ((40, 60),), "premise")),
    (Link("R1", ("T2",), "T1", "attack"),),
    layers={"propositions": "gold", "types": "gold", "relations": "gold"},
    id="bridge",
)
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1+1", "{=1+1}", "<r><t>x</t></r>", "<r>&</r>"]


def save_table(rows):
    with Path("in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return "in.csv"


def test_a_row_gives_a_propositions_place_and_links(rows_of):
    claim, reason, objection = rows = rows_of(TEXT)
    assert all(TEXT[int(r["start"]) : int(r["end"])] == r["text"] for r in rows)
    assert [r["type"] for r in rows] == ["claim", "premise", "premise"]
    score = f"({float(claim['score']):.2f})"
    assert claim["reasons"] == f"p2 {score}: It saves an hour."
    assert claim["objections"] == f"p3 {score}: But it floods the meadow."
    assert reason["supports"] == objection["attacks"] == f"p1 {score}: Build the bridge."
    assert claim["supports"] == reason["attacks"] == objection["supports"] == ""


def test_users_own_link_labels_have_a_column():
    graph = Graph(TEXT, GOLD.propositions, (Link("R", ("T2",), "T1", "hedges"),), (), GOLD.layers)
    with _results.result_sheets([graph]) as sheets:
        header, *rows = sheets["propositions"]
    assert [row[header.index("other_links")] for row in rows] == [
        "hedges from T2: it floods the meadow",
        "hedges to T1: Build the bridge",
    ]


def test_unsupported_claims_stay_and_empty_results_say_why(analyze, rows_of):
    texts = ["Build it.", "Surely not.", "Hello there.", " ", "POISON is here."]
    assert [(row["type"], row["note"]) for row in rows_of(*texts)] == [
        ("claim", ""),
        ("claim_sentence", ""),
        ("", "no claim or proposition was found"),
        ("", "the text is empty"),
        ("", "not analysed: the pipeline failed (RuntimeError: cannot digest this)."),
    ]
    trees = analyze(*texts).stdout
    assert "Build it." in trees and "Surely not." in trees
    assert "the text is empty" in trees.lower() and "cannot digest this" in trees


def test_quotes_and_placeholders_are_no_arguments(rows_of):
    rows = rows_of("> Close the pool.\n\nKeep it open.", "See attached file(s).")
    assert [(row["text"], row["note"]) for row in rows] == [
        ("Keep it open.", ""),
        ("See attached file(s).", "the text holds no answer"),
    ]


def test_no_cell_is_a_formula(analyze, rows_of):
    save_table([["id", "text", "=x"], *([cell] * 3 for cell in FORMULAS), ["n", "Go.", "-5"]])
    options = ("in.csv", "--text-column", "text", "--keep-column", "=x")
    rows = rows_of(*options)
    assert [row["'=x"] for row in rows] == [*(f"'{f}" for f in FORMULAS[:5]), *FORMULAS[5:], "-5"]
    cells = [cell for row in rows[:-1] for cell in (*row, *row.values())]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)

    analyze(*options, "-o", "out.xlsx")
    sheet = load_workbook("out.xlsx").active
    assert [row[-1] for row in sheet.values] == ["=x", *FORMULAS, "-5"]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    with zipfile.ZipFile("out.xlsx") as archive:
        assert not re.search(rb"<f\b", archive.read("xl/worksheets/sheet1.xml"))


def test_a_workbook_outgrows_its_cells_and_sheets_in_the_open(analyze, monkeypatch):
    monkeypatch.setattr(_sheet, "MAX_SHEET_ROWS", 3)
    result = analyze("A \x07 rings.", "Two is next.", "long " * 7000 + "end.", "-o", "out.xlsx")
    first, second = ([row[2] for row in s.values] for s in load_workbook("out.xlsx").worksheets[:2])
    assert first == ["text", "A _x0007_ rings.", "Two is next."]
    assert len(second[1]) == 32_767 and second[1].endswith("…")
    assert "more than 32,767 characters" in result.stderr


def test_carried_columns_keep_apart_from_ours(rows_of):
    save_table([["text", "type", "note"], ["", "resident", "late"]])
    (row,) = rows_of("in.csv", "--keep-column", "type", "--keep-column", "note")
    assert (row["type (input)"], row["note (input)"]) == ("resident", "late")
    assert row["note"] == "the text is empty"


@pytest.mark.parametrize("name", writers())
def test_every_annotation_format_is_written(analyze, name):
    writer = writers()[name]
    path = Path("out" + (writer.suffixes[0] if writer.write else ""))
    analyze(TEXT, "Hello there.", " ", "POISON is here.", "-o", path, "--to", name)
    if writer.read and name != "prodigy":
        graphs = list(formats.read(path))
        assert len(graphs) == 4
        assert sorted(pair.label for pair in graphs[0].pairs) == ["attack", "support"]
    else:
        files = path.iterdir() if path.is_dir() else [path]
        assert any("It saves an hour" in file.read_text("utf-8") for file in files)


def test_maps_are_written(analyze):
    analyze(TEXT, "-o", "map.svg")
    assert "bridge" in "".join(ElementTree.parse("map.svg").getroot().itertext())
    formats.write([GOLD], "gold.jsonl")
    analyze("gold.jsonl", "-o", "plain.html")
    analyze("gold.jsonl", "-o", "both.html", "--compare")
    from spacy_argmine import display

    analyze("gold.jsonl", "-o", "predicted.jsonl")
    for name, gold in [("plain.html", None), ("both.html", [GOLD])]:
        display.write_html(formats.read("predicted.jsonl"), Path("expected", name), gold=gold)
        assert Path(name).read_bytes() == Path("expected", name).read_bytes()


def test_propositions_are_kept_on_request(analyze, rows_of):
    formats.write([GOLD], "gold")
    assert len(rows_of("gold")) == 3
    for source in ("gold", "gold/bridge.ann", "gold/bridge.txt"):
        kept = rows_of(source, "--keep-propositions")
        assert [row["text"] for row in kept] == ["Build the bridge", "it floods the meadow"]
        assert kept[1]["supports"] and not kept[1]["attacks"]
    with pytest.raises(ArgmineError, match="the input has none"):
        analyze(TEXT, "--keep-propositions")


def test_the_least_certain_come_first_and_return_as_training_data(analyze):
    save_table([["id", "text"], ["a", TEXT], ["b", ""], ["c", "Perhaps go. It may help."]])
    analyze("in.csv", "--least-certain-first", "-o", "brat")
    analyze("in.csv", "--least-certain-first", "-o", "tasks.jsonl", "--to", "prodigy")
    tasks = [json.loads(line) for line in Path("tasks.jsonl").read_text("utf-8").splitlines()]
    assert [task["text"][:5] for task in tasks] == ["Perha", "Build", ""]
    answers = (json.dumps({**task, "answer": "accept"}) for task in tasks)
    Path("answers.jsonl").write_text("\n".join(answers))
    assert [graph.id for graph in formats.read("brat")] == ["1-c", "2-a", "3-b"]
    for corrected in ("brat", "answers.jsonl"):
        unsure, sure, *_ = formats.read(corrected)
        assert (len(unsure.pairs), len(sure.pairs)) == (1, 2)
        assert sure.layers["relations"] == sure.layers["propositions"] == "gold"


@pytest.mark.parametrize("name", ["brat", "prodigy"])
def test_a_correction_reaches_the_corpus_that_train_loads(analyze, name):
    texts = [f"Build bridge {n}. It saves {n} hours. But {n} fields flood." for n in range(10)]
    path = Path("brat" if name == "brat" else "tasks.jsonl")
    analyze(*texts, "--least-certain-first", "-o", path, "--to", name)
    if name == "brat":
        for file in path.glob("*.ann"):
            file.write_text(re.sub("(?i)attacks?", "support", file.read_text()))
    else:
        tasks = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        for task in tasks:
            task["relations"][1]["label"] = task["relations"][0]["label"]
        path.write_text("\n".join(json.dumps({**task, "answer": "accept"}) for task in tasks))
    graphs = [graph for split in corpora.load(path).splits.values() for graph in split]
    assert sorted(graph.text for graph in graphs) == texts
    assert [pair.label for graph in graphs for pair in graph.pairs] == ["support"] * 20
    assert {origin for graph in graphs for origin in graph.layers.values()} == {"gold"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("-o", "out.svg"), "holds one document, and there are 2"),
        (("-o", "out.json", "--to", "aif"), "Give a folder"),
        (("-o", "out.pdf"), r"\(xlsx\).*\(html\).*\(svg\)"),
        (("-o", "in.csv"), "also an input"),
        (("-o", "."), "holds one"),
        (("-o", "out.csv", "--compare"), "NAME.html"),
        (("--to", "csv"), "Add -o"),
    ],
)
def test_what_cannot_be_written_is_refused_before_the_work(analyze, seen, arguments, message):
    before = Path(save_table([["text"], ["Go."], ["Stay."]])).read_bytes()
    with pytest.raises(ArgmineError, match=message):
        analyze("in.csv", *arguments)
    assert seen() == []
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("in.csv", before)]


@pytest.mark.parametrize(
    "arguments",
    [
        ("brat/bridge.txt", "-o", "brat"),
        ("brat/bridge.ann", "-o", "brat/bridge.txt", "--to", "csv"),
        ("brat/bridge.txt", "-o", "brat/bridge.ann", "--to", "csv"),
        ("brat", "-o", "brat/bridge.ann", "--to", "csv"),
        ("texts.zip", "-o", "texts.zip", "--to", "csv"),
        ("texts.zip", "-o", "link.csv"),
        (TEXT, "--code", "mine.py", "-o", "mine.py", "--to", "jsonl"),
    ],
)
def test_no_input_is_overwritten(analyze, arguments):
    formats.write([GOLD], "brat")
    Path("mine.py").write_text("SETTING = 1")
    with zipfile.ZipFile("texts.zip", "w") as archive:
        archive.writestr("a.txt", TEXT)
    Path("link.csv").hardlink_to("texts.zip")
    with pytest.raises(ArgmineError, match=r"also an input|lies in the input"):
        analyze(*arguments)


def test_the_text_beside_json_is_an_input_only_if_that_annotates_it(analyze):
    formats.write([GOLD], "map.json", format="aif")
    Path("rule.ann.json").write_text('{"prop_offsets": [], "prop_labels": [], "reasons": []}')
    Path("table.json").write_text(json.dumps([{"text": TEXT}]))
    for name in ("map", "rule", "table"):
        Path(f"{name}.txt").write_text(TEXT)
    for source, text in [("map.json", "map.txt"), ("rule.ann.json", "rule.txt")]:
        with pytest.raises(ArgmineError, match="also an input"):
            analyze(source, "-o", text, "--to", "csv")
    analyze("table.json", "-o", "table.txt", "--to", "csv")
    assert "document_id" in Path("table.txt").read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
@pytest.mark.parametrize("output", ["out.html", "brat"])
def test_the_output_of_a_private_input_is_private(analyze, output):
    Path(save_table([["text"], [TEXT]])).chmod(0o600)
    analyze("in.csv", "-o", output)
    assert Path(output).stat().st_mode & 0o077 == 0


def test_redirected_input_is_not_overwritten(stand_in, tmp_path, monkeypatch):
    (path := tmp_path / "in.csv").write_text("text\nGo on.")
    with path.open() as file, pytest.raises(ArgmineError, match="also an input"):
        monkeypatch.setattr("sys.stdin", file)
        spacy_argmine.analyze("-", stand_in, format="csv", output=path)


def test_a_result_inside_the_input_folder_is_not_read_again(analyze):
    Path("a.txt").write_text(TEXT)
    analyze(".", "-o", "out.csv")
    first = Path("out.csv").read_bytes()
    assert "an earlier result" in analyze(".", "-o", "out.csv").stderr
    assert Path("out.csv").read_bytes() == first
    with pytest.raises(ArgmineError, match="the next run would read it"):
        analyze(".", "-o", "out.jsonl")
