import errno
import json
import os
import sys
from dataclasses import replace

import pytest
import spacy
from spacy.language import Language
from typer.testing import CliRunner

import spacy_argmine
from spacy_argmine import formats
from spacy_argmine.cli import app, main
from spacy_argmine.corpora._starter import read_starter
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph
from spacy_argmine.training import _corrections, _trainer

NAMES = {"claim": "Thesis", "premise": "Reason", "support": "backs", "attack": "undermines"}
SHORT = ("--set", "training.max_steps=4", "--set", "training.eval_frequency=4", "--gpu-id", "-1")


def renamed(graph):
    def own(items):
        return tuple(replace(x, label=NAMES[x.label], source_label=None) for x in items)

    graph = graph.without("claims")
    return replace(graph, propositions=own(graph.propositions), links=own(graph.links))


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    """Twenty texts in brat files, with labels of their own, and one that nobody annotated."""
    folder = tmp_path_factory.mktemp("own") / "notes"
    formats.write([renamed(g) for g in read_starter() if g.links][::6][:20], folder, format="brat")
    (folder / "unread.txt").write_text("Nobody has read this yet.")
    (folder / "unread.ann").write_text("")
    return folder


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_corrections, "_REPLAYED", 4)


def run(*args):
    result = CliRunner().invoke(app, ["train", *SHORT, *map(str, args)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture
def train(tiny_encoder):
    return lambda *args: run(*args, "--backbone", tiny_encoder)


def test_own_labels_become_a_pipeline(train, notes, tmp_path):
    result = train(notes, "-o", "mine")
    nlp = spacy.load("mine")
    assert nlp.get_pipe("proposition_finder").labels == ("Reason", "Thesis")
    assert set(nlp.get_pipe("relation_classifier").cfg["bias"]) == {"backs", "undermines"}
    assert "claim_classifier" not in nlp.pipe_names
    assert "--claim-label" in result.stderr
    assert "notes (train 14, dev 2, test 4)" in result.stderr
    assert "without annotation" in result.stderr
    assert "All pairs, macro-F1" in result.stdout
    assert "| notes/test |" in (tmp_path / "mine/README.md").read_text()
    assert str(notes) not in nlp.config.to_str() + json.dumps(nlp.meta)


def test_a_frozen_encoder_trains_and_scores_in_int8(train, notes, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    train(notes, "-o", "mine", "--set", "components.transformer.model.encoder.runtime=onnx-int8")
    saved = json.loads((tmp_path / "mine/scores.json").read_text())["notes/test"]
    (again,) = spacy_argmine.evaluate("mine", notes, gpu_id=-1)["tests"].values()
    assert (saved["documents"], again["mine"]["documents"]) == (4, 20)
    assert list(tmp_path.glob("spacy-argmine/*.onnx"))


def test_labels_can_be_mapped_and_called_claims(train, notes):
    train(notes, "-o", "mine", "--label", "backs=support", "--claim-label", "Thesis", "--no-test")
    nlp = spacy.load("mine")
    assert nlp.get_pipe("relation_classifier").labels == ("support", "undermines")
    assert get_graph(nlp("We should go.")).layers["claims"] == "predicted"


def test_folds_test_every_document_once_and_never_on_a_seen_one(train, notes, monkeypatch):
    seen, tested = [], []
    fit, predict = _trainer.fit, _trainer.predict

    def spy_fit(config, splits, **settings):
        seen.append({graph.text for graphs in splits.values() for graph in graphs})
        return fit(config, splits, **settings)

    def spy_predict(nlp, graphs, **kwargs):
        assert seen[-1].isdisjoint(graph.text for graph in graphs)
        tested.extend(graph.text for graph in graphs)
        return predict(nlp, graphs, **kwargs)

    monkeypatch.setattr(_trainer, "fit", spy_fit)
    monkeypatch.setattr(_trainer, "predict", spy_predict)
    scores = json.loads(train(notes, "-o", "mine", "--folds", "2", "--json").stdout)
    assert scores["notes/2 folds"]["documents"] == len(set(tested)) == len(tested) == 20
    assert seen[-1] == set(tested)


def test_scoring_on_training_texts_is_pointed_out(train, notes):
    train(notes, "-o", "mine", "--no-test")
    result = CliRunner().invoke(app, ["evaluate", "mine", str(notes)])
    assert "mine was trained on 14 of these documents" in result.stdout
    result = run(notes, "-o", "more", "--start-from", "mine", "--folds", "2")
    assert "test documents: scores are too high" in result.stderr


def test_starting_from_a_pipeline_keeps_its_weights_and_its_credits(train, notes):
    def projection(nlp):
        return nlp.get_pipe("relation_classifier").model.shims[0]._model.reader.project.weight

    train("starter", "-o", "base", "--no-test")
    run(notes, "-o", "mine", "--start-from", "base", "--seed", "5", "--no-test")
    base, mine = spacy.load("base"), spacy.load("mine")
    assert 0 < (projection(mine) - projection(base)).abs().max() < 0.004
    assert mine.get_pipe("relation_classifier").labels == ("backs", "undermines")
    assert [corpus["name"] for corpus in mine.meta["argmine"]["corpora"]] == ["starter", "notes"]
    assert mine.get_pipe("claim_classifier").cfg == base.get_pipe("claim_classifier").cfg


def test_a_seed_decides_the_weights(train, notes, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(notes, "-o", name, "--seed", seed, "--no-test")
    a, b, c = ((tmp_path / name / "relation_classifier/model").read_bytes() for name in "abc")
    assert a == b != c


def test_another_language_takes_the_multilingual_config(train, notes):
    assert "Config: multilingual" in train(notes, "-o", "mine", "--lang", "de", "--no-test").stderr
    assert spacy.load("mine").lang == "de"


def test_a_sampler_takes_the_place_of_the_configs(train, notes):
    train(notes, "-o", "mine", "--config", "relation-sss", "--sampler", "scs", "--no-test")
    sampler = spacy.load("mine").config["training"]["batcher"]["sampler"]
    assert sampler == {"@samplers": "argmine.ShortContextSampler.v1", "ordered": True}
    with pytest.raises(ArgmineError, match="cfg has no sampler"):
        train(notes, "-o", "other", "--sampler", "scs")


def test_the_config_for_a_gpu_trains_its_encoder(train, notes):
    train(notes, "-o", "mine", "--config", "argmine-gpu", "--no-test")
    assert spacy.load("mine").get_pipe("transformer").is_trainable


def test_a_folder_of_other_files_is_never_replaced(train, notes):
    with pytest.raises(ArgmineError, match="would replace this folder"):
        train(notes, "-o", notes)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--set", "vars.epoch=3"], "has no setting vars.epoch"),
        (["--set", "vars.epochs"], "KEY=VALUE"),
        (["--set", "training.dropout=much"], "dropout"),
        (["--config", "absent"], "no such config"),
        (["--lang", "klingon"], "cannot load the language 'klingon'"),
        (["--gpu-id", "99"], "there is no GPU 99"),
        (["--start-from", "absent"], "Leave out --config and --backbone"),
        (["-o", "x" * 300], "cannot be written"),
    ],
)
def test_bad_arguments_say_what_to_do(train, notes, args, message, tmp_path):
    with pytest.raises(ArgmineError, match=message):
        train(notes, "-o", "mine", *args)
    assert not list(tmp_path.iterdir())


def test_an_unwritable_output_is_found_before_anything_is_read(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(ArgmineError, match="file/mine: it cannot be written"):
        run("absent", "-o", "file/mine")


def test_a_read_only_folder_is_found_before_anything_is_read(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    with pytest.raises(ArgmineError, match="read-only"):
        run("absent", "-o", "mine")


def test_a_full_disk_costs_no_training(tiny_encoder, notes, tmp_path, monkeypatch, capsys):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    args = [*SHORT, str(notes), "-o", "mine", "--backbone", tiny_encoder, "--no-test"]
    monkeypatch.setattr(sys, "argv", ["argmine", "train", *args])
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="1"):
        patch.setattr(Language, "to_disk", full)
        main()
    assert "mine: the disk is full" in capsys.readouterr().err
    monkeypatch.setattr(Language, "update", None)
    assert "Going on from step 4" in run(*args).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]
