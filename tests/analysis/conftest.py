import ast
import csv
from functools import cache
from pathlib import Path

import pytest
import spacy
from spacy.util import import_file
from typer.testing import CliRunner

from spacy_argmine.cli import app

_load = cache(spacy.load)


@pytest.fixture(scope="session")
def stand_in_code():
    path = Path(__file__).with_name("stand_in.py")
    import_file(path.stem, path)
    return path


@pytest.fixture(scope="session")
def stand_in(stand_in_code, tmp_path_factory):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("stand_in")
    folder = tmp_path_factory.mktemp("pipeline")
    nlp.to_disk(folder)
    return folder


@pytest.fixture
def analyze(stand_in, tmp_path, monkeypatch):
    """Runs the command in an empty folder. Errors are raised."""
    monkeypatch.chdir(tmp_path)
    # Loading takes longer than all else in these tests.
    monkeypatch.setattr(spacy, "load", lambda name, **_: _load(name))

    def run(*arguments, stdin=None, pipeline=stand_in):
        command = ["analyze", *map(str, (pipeline, *arguments))]
        return CliRunner().invoke(app, command, input=stdin, catch_exceptions=False)

    return run


@pytest.fixture
def rows_of(analyze, tmp_path_factory):
    """Runs the command, and gives the rows of its CSV."""

    def run(*arguments, **options):
        path = tmp_path_factory.mktemp("result") / "result.csv"
        analyze(*arguments, "-o", path, **options)
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run


@pytest.fixture
def seen(tmp_path_factory, monkeypatch):
    """Gives the process id and text of each analysis since the last call."""
    log = tmp_path_factory.mktemp("log") / "seen"
    log.touch()
    monkeypatch.setenv("STAND_IN_LOG", str(log))

    def take():
        lines = [line.split(" ", 1) for line in log.read_text("utf-8").splitlines()]
        log.write_text("")
        calls = [(int(pid), ast.literal_eval(text)) for pid, text in lines]
        return [call for call in calls if call[1] != "Walk to work. It is healthy."]

    return take
