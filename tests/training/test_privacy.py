"""However a pipeline is trained and saved, none of its files holds its texts' words."""

from dataclasses import replace
from pathlib import Path

import numpy
import pytest
import spacy
from spacy.cli.train import train as spacy_train

import spacy_argmine
from spacy_argmine import formats
from spacy_argmine.corpora import Corpus
from spacy_argmine.corpora._starter import read_starter
from spacy_argmine.graph import get_graph
from spacy_argmine.training import _train, shipped_configs
from toy import GRAPHS, annotated, build, overfit

SECRETS = "ulvenhaugh", "01632960417", "case-8841", "brindlewick"
PRIVATE = replace(
    annotated("[Move the stop.] {Tam Ulvenhaugh is ill, on 01632960417.}", (1, "support", 0)),
    id="case-8841",
    meta={"street": "Brindlewick"},
)
SHORT = {"training.max_steps": 2, "training.eval_frequency": 1}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def leaks(folder):
    files = {path: path.read_bytes().lower() for path in Path(folder).rglob("*") if path.is_file()}
    assert any(path.name == "strings.json" for path in files)
    return [(path.name, word) for path in files for word in SECRETS if word.encode() in files[path]]


def test_through_train(tiny_encoder):
    corpus = Corpus("notes", {"train": [PRIVATE, *GRAPHS[1:]], "dev": GRAPHS[:1]})
    spacy_argmine.train(corpus, "mine", backbone=tiny_encoder, settings=SHORT, gpu_id=-1)
    assert leaks("mine") == []


def test_what_a_run_writes_is_as_private_as_its_corpus(tiny_encoder, monkeypatch):
    formats.write([PRIVATE, *GRAPHS, *read_starter()[:8]], notes := Path("notes.jsonl"))
    notes.chmod(0o600)
    modes, export = {}, _train.export

    def noted(*args):
        export(*args)
        modes.update({path: path.stat().st_mode for path in Path().glob("mine*/**/*")})

    monkeypatch.setattr(_train, "export", noted)
    spacy_argmine.train(notes, "mine", backbone=tiny_encoder, settings=SHORT, test=False, gpu_id=-1)
    assert {".f16", ".checkpoint", ".json"} <= {path.suffix for path in modes}
    assert not any(mode & 0o077 for mode in modes.values())


def test_through_spacy_train(tiny_encoder):
    formats.write([PRIVATE, *GRAPHS], "notes.spacy")
    paths = {"paths.train": "notes.spacy", "paths.dev": "notes.spacy"}
    overrides = {**paths, **SHORT, "vars.backbone": tiny_encoder}
    spacy_train(shipped_configs()["argmine"], "runs", overrides=overrides)
    assert leaks("runs") == []


def test_through_a_loop_of_ones_own_beside_what_needs_its_strings(tiny_encoder):
    nlp = overfit(build(tiny_encoder), [PRIVATE, *GRAPHS], steps=2)
    nlp.vocab.set_vector("harbour", numpy.ones(3, dtype="float32"))
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PLACE", "pattern": "the stop"}])
    nlp.to_disk("mine")
    assert leaks("mine") == []
    loaded = spacy.load("mine")
    assert [loaded.vocab.strings[key] for key in loaded.vocab.vectors] == ["harbour"]
    assert [span.label_ for span in loaded(PRIVATE.text).ents] == ["PLACE"]
    assert get_graph(loaded(PRIVATE.text)) == get_graph(nlp(PRIVATE.text))


def test_as_bytes(tiny_encoder):
    nlp = overfit(build(tiny_encoder), [PRIVATE, *GRAPHS], steps=2)
    data = nlp.to_bytes()
    assert [word for word in SECRETS if word.encode() in data.lower()] == []
    loaded = build(tiny_encoder).from_bytes(data)
    assert "support" in loaded.vocab.strings
    assert get_graph(loaded(PRIVATE.text)) == get_graph(nlp(PRIVATE.text))
