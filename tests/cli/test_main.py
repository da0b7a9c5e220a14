import errno
import inspect
import io
import sys
import zipfile
from importlib import import_module

import pytest

import spacy_argmine
from spacy_argmine import formats
from spacy_argmine.cli import main
from spacy_argmine.graph import Graph


@pytest.fixture
def argmine(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["argmine", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_the_version(argmine):
    assert spacy_argmine.__version__[0].isdigit()
    assert argmine("--version") == (0, f"argmine {spacy_argmine.__version__}\n", "")


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("analyze", set()),
        ("summarize", {"top"}),
        ("train", {"as_json", "code"}),
        ("evaluate", {"pipeline", "key_points", "as_json", "code", "reliability"}),
    ],
)
def test_a_function_takes_the_options_of_its_command_as_keywords(name, own):
    homes = import_module(f"spacy_argmine.cli.{name}"), spacy_argmine
    options, keywords = (set(inspect.signature(getattr(home, name)).parameters) for home in homes)
    assert options - keywords == {"context", "layer", "annotator", *own}


def test_an_error_passes_no_escape_code_to_the_terminal(argmine):
    status, _, message = argmine("convert", "a\x1b]0;title\x07\r\u202e.jsonl", "out.jsonl")
    assert status == 1 and message.startswith(r"Error: a\x1b]0;title\x07\r\u202e.jsonl: ")


def test_redirected_output_is_utf8_whatever_the_code_page(argmine, monkeypatch):
    formats.write([Graph("Go.")], "in.jsonl")
    monkeypatch.setattr(sys, "stdout", stdout := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert argmine("convert", "in.jsonl", "мост.jsonl")[0] == 0
    assert stdout.buffer.getvalue().decode().startswith("Wrote 1 document to мост.jsonl")


@pytest.mark.parametrize(
    "fault",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        ImportError("libtorch_cpu.so: failed to map segment from shared object"),
        RuntimeError("CUDA out of memory. Tried to allocate 2.00 GiB"),
    ],
)
@pytest.mark.parametrize("place", ["spacy.load", "spacy_argmine.analysis.split_arguments"])
def test_a_lack_of_memory_is_named(argmine, monkeypatch, fault, place):
    def fail(*_, **__):
        raise KeyError("a library's own error") from fault

    monkeypatch.setattr(place, fail)
    status, _, message = argmine("analyze", "Keep the pool open.")
    assert status == 1 and message.startswith("Error: there is not enough memory.")


def test_a_full_disk_is_named_and_the_old_file_stays(argmine, tmp_path, monkeypatch):
    def fill(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    formats.write([Graph("Go.")], "in.jsonl")
    (tmp_path / "out.xlsx").write_text("old")
    monkeypatch.setattr(zipfile.ZipFile, "write", fill)
    status, _, message = argmine("convert", "in.jsonl", "out.xlsx")
    assert status == 1 and message.startswith("Error: out.xlsx: the disk is full. Free some")
    assert {path.name for path in tmp_path.iterdir()} == {"in.jsonl", "out.xlsx"}
    assert (tmp_path / "out.xlsx").read_text() == "old"
