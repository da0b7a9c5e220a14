import json

import pytest
from typer.testing import CliRunner

from brat_files import annotations, save
from spacy_argmine.cli import app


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


def test_tables_show_labels_as_text(folder):
    output = inspect(folder)
    assert "3 documents (brat), 1 of them not annotated" in output
    assert "b.ann, line 2: T2" in output
    assert "[b]\\x1b[2J" in output
    assert "\x1b" not in output
