"""Runs docs/guides/extend.md."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import catalogue
import pytest
import spacy
from spacy.training import Corpus
from typer.testing import CliRunner

from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.sampling import pairs_in

PAGE = (Path(__file__).parents[2] / "docs/guides/extend.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', PAGE, flags=re.MULTILINE | re.DOTALL))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The page's files, and registries that forget what it adds."""
    for name, content in FILES.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_argmine.formats._registry._registered", {})
    monkeypatch.setattr("spacy_argmine.corpora._registry._registered", {})
    yield tmp_path
    catalogue.REGISTRY.pop(("thinc", "samplers", "procon.NeighbourSampler.v1"), None)


def commands(text):
    return [shlex.split(line)[1:] for line in text.splitlines()]


def check_results():
    graphs = list(formats.read("debates.jsonl"))
    assert [len(graph.pairs) for graph in graphs] == [3, 3, 2, 2]
    assert graphs[2].text_of(graphs[2].propositions[1]) == "It is the only time that we all meet."
    assert graphs[2].pairs[0].label == "attack"
    assert json.loads(Path("corpus/debates/corpus.json").read_text())["licence"] == "CC0"
    assert f"The pool has {json.loads(Path('pool.json').read_text())['pool']} pairs" in PAGE


def test_with_a_code_file():
    for arguments in commands(FILES["commands"]):
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
    check_results()

    batcher = spacy.registry.resolve(spacy.util.load_config("sampler.cfg"))["training"]["batcher"]
    [batch] = batcher(Corpus("corpus/debates/train.spacy")(spacy.blank("en")))
    pairs = [pair for example in batch for pair in pairs_in(example)]
    assert sum(pair.label is None for pair in pairs) / len(pairs) == pytest.approx(0.65, abs=0.03)


def test_with_entry_points(folder):
    # What pip would write. A new process, because entry points are listed once in each.
    project = tomllib.loads(FILES["pyproject.toml"])["project"]
    info = folder / "procon-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: procon\nVersion: 1.0\n")
    with (info / "entry_points.txt").open("w") as file:
        for group, points in project["entry-points"].items():
            file.writelines([f"[{group}]\n", *(f"{k} = {v}\n" for k, v in points.items())])
    program = f"""
import catalogue
from spacy_argmine import corpora, formats
from spacy_argmine.cli import app

for arguments in {commands(FILES["commands"].replace(" --code procon.py", ""))}:
    # Each command must find its own entry point, and not what the last one's import left.
    formats._registry._registered.clear()
    corpora._registry._registered.clear()
    catalogue.REGISTRY.pop(("thinc", "samplers", "procon.NeighbourSampler.v1"), None)
    assert not app(arguments, standalone_mode=False)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    check_results()
