import os

import pytest
from typer.testing import CliRunner

from brat_files import MEANING, meaning, save
from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.cli._options import reader_options
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import _registry
from spacy_argmine.graph import Graph


def convert(*arguments):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)])


def test_no_document_is_dropped_on_the_way(tmp_path):
    source = save(save(tmp_path / "in"), "untouched", ann="")
    for step in ("a.spacy", "b.jsonl", "c"):
        result = convert(source, source := tmp_path / step)
        assert "Wrote 2 documents" in result.stdout
    assert list(formats.read(source)) == list(formats.read(tmp_path / "in"))


@pytest.mark.parametrize("name", ["maps.html", "maps.csv", "brat"])
def test_a_private_input_stays_private(tmp_path, name):
    formats.write([Graph("Shut the pool.")], source := tmp_path / "in.jsonl")
    source.chmod(0o600)
    before = os.umask(0o022)
    assert convert(source, tmp_path / name).exit_code == 0
    os.umask(before)
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_says_what_the_target_cannot_hold(tmp_path):
    formats.write([Graph("Hello.", meta={"author": "x"})] * 2, tmp_path / "a.jsonl")
    result = convert(tmp_path / "a.jsonl", tmp_path / "out", "--to", "brat")
    assert result.stderr == "Lost in writing: document metadata (2 documents)\n"


def test_stops_at_a_broken_file_or_skips_it(tmp_path):
    folder, output = save(save(tmp_path / "in"), "bad", ann="?"), tmp_path / "a.jsonl"
    assert "bad.ann, line 1" in str(convert(folder, output).exception)
    assert not output.exists()
    result = convert(folder, output, "--skip-broken")
    assert "Skipped: broken file (1)" in result.stderr
    assert [meaning(graph) for graph in formats.read(output)] == [MEANING]

    result = convert(folder / "bad.ann", output, "--skip-broken")
    assert "no document could be read" in str(result.exception)
    assert len(list(formats.read(output))) == 1


def test_never_reads_its_own_output(tmp_path):
    assert convert(save(tmp_path), tmp_path / "a.jsonl").exit_code == 0
    assert "part of the input" in str(convert(tmp_path, tmp_path / "a.jsonl").exception)


def test_never_replaces_the_folder_of_its_input(tmp_path):
    formats.write([Graph("One.", id="a"), Graph("Two.", id="b")], tmp_path)
    assert "holds the input" in str(convert(tmp_path / "a.ann", tmp_path).exception)
    assert (tmp_path / "b.txt").exists()


@pytest.mark.parametrize("option", ["seed=1", "format=brat", "spans_key"])
def test_an_option_that_no_reader_takes_is_refused(option):
    with pytest.raises(ArgmineError, match="option"):
        reader_options(extra=[option])


READER = """
from spacy_argmine import formats
from spacy_argmine.graph import Graph, Link, Proposition

def read(source, *, separator="|"):
    for number, line in source.lines():
        with source.record(number):
            claim, _, reason = (part.strip() for part in line.partition(separator))
            if not reason:
                raise source.error("there is no reason", f"Add one after {separator}.", number)
            text = f"{claim} {reason}"
            first = Proposition("p1", ((0, len(claim)),), "claim")
            second = Proposition("p2", ((len(claim) + 1, len(text)),), "premise")
            layers = {"propositions": "gold", "types": "gold", "relations": "gold"}
            link = Link("r", ("p2",), "p1", "support")
            yield Graph(text, (first, second), (link,), layers=layers)

formats.register(formats.Format("reasons", (".reasons",), read=read))
"""


def test_a_reader_from_a_code_file_takes_options_and_skips_records(tmp_path, monkeypatch):
    monkeypatch.setattr(_registry, "_registered", {})
    (tmp_path / "reasons.py").write_text(READER)
    (tmp_path / "a.reasons").write_text("Shut the pool. ; It leaks.\nno reason\n")
    options = ("--code", tmp_path / "reasons.py", "-O", "separator=;", "--skip-broken")
    result = convert(tmp_path / "a.reasons", tmp_path / "a.jsonl", *options)
    assert "a.reasons, line 2" in result.stderr
    [graph] = formats.read(tmp_path / "a.jsonl")
    assert meaning(graph)[1] == [("It leaks.", "support", "Shut the pool.")]
