import json
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from brat_files import annotations, save
from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.formats._registry import writers


@pytest.fixture
def folder(tmp_path):
    save(tmp_path, "a")
    save(
        tmp_path, "b", ann=annotations().replace("52 80", "51 80").replace("Premise", "[b]\x1b[2J")
    )
    return save(tmp_path, "c", text="Not yet.", ann="")


def inspect(*arguments):
    return CliRunner().invoke(app, ["inspect", *map(str, arguments)], color=True).stdout


def test_json(folder):
    summary = json.loads(inspect(folder, "--json"))
    assert (summary["documents"], summary["unannotated"], summary["files"]) == (3, 1, {"brat": 3})
    assert summary["layers"]["relations"] == {"gold": 2}
    assert summary["propositions"]["major_claim"] == 2
    assert summary["pairs"] == {"support": 2, "attack": 2}
    assert summary["distances"] == {"1": 2, "2": 2, "3-5": 0, "6-10": 0, "over 10": 0}
    assert summary["directions"] == {"backward": 4, "forward": 0}
    assert summary["lengths"]["words_per_proposition"]["max"] == 6
    assert summary["duplicate_texts"] == [["a", "b"]]
    assert (summary["losses"]["jsonl"], summary["losses"]["argdown"]["offsets"]) == ({}, 3)
    [note] = summary["notes"]
    assert (note["action"], note["path"], note["line"]) == ("repaired", str(folder / "b.ann"), 2)


@pytest.mark.parametrize("name", writers())
def test_foretells_what_convert_loses(tmp_path, name):
    source = tmp_path / "a.jsonl"
    formats.write(
        [*formats.read(Path(__file__).parents[1] / "formats/v1/graphs.jsonl")] * 2, source
    )
    report = formats.Report()
    formats.write(formats.read(source), tmp_path / "out", format=name, report=report, lang="xx")
    foretold = json.loads(inspect(source, "--json"))["losses"][name]
    assert foretold == Counter(note.kind for note in report)
    assert bool(foretold) == (name not in ("jsonl", "docbin"))


def test_counts_links_that_give_no_pair(tmp_path):
    more = "R2\tsupports Arg1:T2 Arg2:T1\nR3\tsupports Arg1:T2 Arg2:T2\n"
    summary = json.loads(inspect(save(tmp_path, ann=annotations() + more), "--json"))
    assert (summary["links"]["support"], summary["pairs"]["support"]) == (3, 1)
    assert summary["structures"] == {"repeated links": 1, "self-loops": 1}


def test_tables_show_labels_as_text(folder):
    output = inspect(folder)
    assert "3 documents (brat), 1 of them not annotated" in output
    assert "b.ann, line 2: T2" in output
    assert "[b]\\x1b[2J" in output
    assert "\x1b" not in output
