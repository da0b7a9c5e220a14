import json
import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner
from weasel.util import get_checksum

from corpus_files import BUSES, brat_files, buses_source, save, tarred, under
from spacy_argmine import corpora, formats
from spacy_argmine.cli import app
from spacy_argmine.corpora import UnavailableError, _prepared, _registry, catalogue, load
from spacy_argmine.corpora._source import content_hash
from spacy_argmine.corpora.catalogue import CATALOGUE
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph

ARCHIVE = {"assets/mtc.tar.gz": tarred(under("mtc/data", BUSES))}


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """An offline machine, whose `mtc` and starter corpus are a few texts on buses."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARGMINE_OFFLINE", "1")
    monkeypatch.delenv("ARGMINE_ASSETS", raising=False)
    monkeypatch.setattr(_registry, "_registered", {})
    save(Path("own"), BUSES)
    monkeypatch.setattr(catalogue, "read_starter", lambda _: list(formats.read("own")))
    stand_in = replace(
        CATALOGUE["mtc"],
        source=buses_source("the address", "mtc"),
        read=lambda folder, report: {"train": list(formats.read(folder))},
    )
    monkeypatch.setitem(CATALOGUE, "mtc", stand_in)


def prepare(*arguments):
    result = CliRunner().invoke(app, ["prepare", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def manifest(name):
    return json.loads(Path("corpus", name, "corpus.json").read_bytes())


def test_a_private_inputs_corpus_is_private_even_if_it_was_not_before(request):
    request.addfinalizer(partial(os.umask, os.umask(0o022)))
    for path in (Path("own"), *Path("own").iterdir()):
        path.chmod(0o755)
    prepare("./own")
    assert Path("corpus/own/train.spacy").stat().st_mode & 0o077 == 0o044
    Path("own").chmod(0o700)
    prepare("./own")
    made = [Path("corpus/own"), *Path("corpus/own").iterdir()]
    assert not any(path.stat().st_mode & 0o077 for path in made)


def test_auto_goes_on_with_what_it_has():
    save(Path(), {**ARCHIVE, "assets/cdcp.tar.gz": b"rubbish"})
    output = prepare("auto")
    prepared = sorted(path.parent.name for path in Path().glob("corpus/*/*.json"))
    assert prepared == ["mtc", "starter", "starter2"]
    assert "Left out: mtc2, cdcp, abstrct, stsb." in output
    assert re.search(r"cdcp.tar.gz is damaged.*not used", output)
    source = CATALOGUE["mtc2"].source
    assert source.url in output
    assert str(Path("assets", source.saved_as[0]).absolute()) in output
    assert "Licence: CC BY-NC-SA 4.0\n  Cite: Peldszus & Stede 2015" in output
    assert manifest("mtc") == {
        "name": "mtc",
        "title": "Argumentative microtexts",
        "lang": "en",
        "licence": "CC BY-NC-SA 4.0",
        "citation": CATALOGUE["mtc"].citation,
        "splits": {"train": 7, "dev": 1, "test": 2},
        "propositions": {"claim": 10, "premise": 10},
        "relations": {"support": 10},
    }


@pytest.mark.parametrize("arguments", [["cdcp"], ["auto", "cdcp"], ["starter, cdcp"]])
def test_a_named_corpus_that_cannot_be_had_is_an_error(arguments):
    with pytest.raises(UnavailableError, match="cdcp cannot be had"):
        prepare(*arguments)
    assert not Path("corpus/cdcp").exists()


def test_aaec_shows_its_licence_and_sends_users_to_the_official_download():
    result = CliRunner().invoke(app, ["prepare", "aaec"])
    assert "Academic and research use only" in result.output
    assert "tudatalib" in str(result.exception)


def test_preparing_again_needs_no_source_and_changes_nothing():
    save(Path(), ARCHIVE)
    prepare("mtc")
    before, corpus = contents("corpus/mtc"), load("corpus/mtc")
    Path("assets/mtc.tar.gz").unlink()
    assert "Up to date" in prepare("mtc")
    assert load("mtc") == corpus
    assert "prepared earlier, stays" in prepare("auto", "--seed", "1")
    assert contents("corpus/mtc") == before


def test_an_upgrade_that_changes_no_corpus_reruns_no_project_step(monkeypatch):
    prepare("starter")
    before = get_checksum("corpus")
    monkeypatch.setattr(_prepared, "_code", lambda: "a later version")
    assert "Wrote" in prepare("starter")
    assert get_checksum("corpus") == before
    assert len(list(Path("corpus").glob(".*.stamp"))) == 1


def test_a_damaged_split_or_another_seed_is_prepared_anew():
    save(Path(), ARCHIVE)
    prepare("mtc")
    before = contents("corpus/mtc")
    Path("corpus/mtc/dev.spacy").write_bytes(b"")
    prepare("mtc")
    assert contents("corpus/mtc") == before
    prepare("mtc", "--seed", "1")
    assert contents("corpus/mtc") != before


def test_a_relabelled_corpus_is_not_taken_for_the_published_one():
    prepare("starter")
    prepare("starter", "--label", "premise=reason")
    assert "reason" in manifest("starter")["propositions"]
    prepare("starter")
    assert "premise" in manifest("starter")["propositions"]


def test_prepare_says_what_became_of_each_corpus():
    results = {result.folder.name: result for result in corpora.prepare(["auto", "own"], "out")}
    assert results["own"].written
    assert results["own"].manifest["splits"] == {"train": 7, "dev": 1, "test": 2}
    assert (results["cdcp"].manifest, type(results["cdcp"].error)) == (None, UnavailableError)
    assert [result.written for result in corpora.prepare(["starter"], "out")] == [False]


def test_stsb_becomes_jsonl(monkeypatch):
    files = {
        f"stsb-en-{name}.csv": b"It rains.,It pours.,4\r\n" for name in ("train", "dev", "test")
    }
    save(Path("assets/stsb"), files)
    source = replace(CATALOGUE["stsb"].source, sha256=content_hash(files))
    monkeypatch.setitem(CATALOGUE, "stsb", replace(CATALOGUE["stsb"], source=source))
    prepare("stsb")
    row = json.loads(Path("corpus/stsb/test.jsonl").read_bytes())
    assert row == {"sentence1": "It rains.", "sentence2": "It pours.", "score": 4.0}
    with pytest.raises(ArgmineError, match="sentence pairs"):
        load("corpus/stsb")


def test_own_files_become_ordinary_docbins():
    prepare(
        "own", "--name", "bus", "--lang", "de", "--label", "Premise=why", "--claim-label", "why"
    )
    [doc] = DocBin().from_disk("corpus/bus/dev.spacy").get_docs(spacy.blank("de").vocab)
    assert [span.label_ for span in doc.spans["propositions"]] == ["claim", "why"]
    assert [doc.text[c.start : c.end] for c in get_graph(doc).claims] == ["nurses finish late"]
    corpus = load("corpus/bus")
    assert (corpus.name, corpus.lang, corpus.splits["dev"]) == ("bus", "de", [get_graph(doc)])


def test_stale_splits_go_and_a_users_files_stay():
    save(Path("two/own"), under("train", BUSES) | brat_files([20], "test-rural/"))
    prepare("two/own")
    assert "test-rural.spacy" in contents("corpus/own")
    save(Path("corpus/own"), {"notes.md": b"Mine."})
    prepare("own")
    files = contents("corpus/own")
    assert "test-rural.spacy" not in files
    assert files["notes.md"] == b"Mine."


def test_a_failure_leaves_the_old_corpus_whole():
    prepare("own")
    before = contents("corpus/own")
    with pytest.raises(ArgmineError):
        prepare("own", "--seed", "1", "--lang", "klingon")
    assert contents("corpus/own") == before
    assert [path.name for path in Path("corpus").iterdir()] == ["own"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["starter", "mtcc"], "no such corpus"),
        (["starter", "own", "-o", "."], "would overwrite it"),
        (["starter", "mtc", "-o", "taken"], "not a prepared corpus"),
        (["starter", "taken/mtc"], "is the catalogue's"),
        (["own", "taken/own"], "Two corpora"),
        (["starter", "--name", "mine"], "exactly one path"),
        (["own", "--name", "../up"], "cannot name a corpus"),
        (["own", "-o", "own/1.txt"], "this is a file"),
        (["own", "--label", "Claim"], "OLD=NEW"),
        (["own", "--label", "Claim=a", "--label", "Claim=b"], "twice"),
        (["own", "-O", "seed=1"], "option"),
        (["starter", "--lang", "de"], "--lang"),
        ([","], "No corpus is named"),
    ],
)
def test_mistakes_are_refused_before_anything_is_written(arguments, message):
    save(Path("taken"), {"mtc/corpus.json": b'{"mine": 1}', **under("own", BUSES)})
    before = set(Path().rglob("*"))
    with pytest.raises(ArgmineError, match=message):
        prepare(*arguments)
    assert set(Path().rglob("*")) == before
