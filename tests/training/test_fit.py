"""The one training loop: its length, its logger, its evaluations, and going on after a stop."""

import gc
import io
import pickle
import random
import tempfile
from importlib import import_module

import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from spacy.tokens import DocBin
from thinc.api import Config

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import make_doc
from spacy_argmine.models.encoder import _windows
from spacy_argmine.training import fit, hooks, migrate, read_config
from toy import GRAPHS, encoder_config, examples_of

SPLITS = {"train": GRAPHS, "dev": GRAPHS[:3]}
HEADS = ("claim_classifier", "proposition_finder", "relation_classifier")


@pytest.fixture
def config(tiny_encoder):
    def make(name="argmine", **settings):
        short = {"vars.backbone": tiny_encoder, "vars.epochs": 5, "vars.min_steps": 0}
        given = {key.replace("__", "."): value for key, value in settings.items()}
        return read_config(name, {**short, "training.batcher.size": 2, **given})

    return make


@pytest.fixture
def calls(monkeypatch):
    """Counts updates and evaluations, and is interrupted at update number `stop`.

    With `noise`, evaluating draws a random number.
    """
    calls = {"update": 0, "evaluate": 0, "stop": None, "noise": False}

    def count(name, method):
        def counted(*args, **kwargs):
            calls[name] += 1
            if name == "evaluate" and calls["noise"]:
                random.random()
            if calls["update"] == calls["stop"]:
                raise KeyboardInterrupt
            return method(*args, **kwargs)

        monkeypatch.setattr(Language, name, counted)

    count("update", Language.update)
    count("evaluate", Language.evaluate)
    return calls


def weights(nlp):
    return [nlp.get_pipe(name).model.shims[0].to_bytes() for name in HEADS]


@pytest.mark.parametrize(
    ("settings", "steps", "frequency"),
    [
        ({}, 10, 2),
        ({"vars__min_steps": 18}, 20, 4),
        ({"training__eval_frequency": 4}, 12, 4),
        ({"training__max_steps": 9}, 9, 3),
        ({"vars__epochs": None, "training__max_epochs": 5}, 10, 2),
        ({"vars__epochs": None}, 0, 2),
    ],
)
def test_epochs_become_steps(config, tmp_path, settings, steps, frequency):
    blank = spacy.blank("en")
    DocBin(docs=[make_doc(blank, g) for g in GRAPHS]).to_disk(tmp_path / "train.spacy")
    chosen = config(paths__train=str(tmp_path / "train.spacy"), **settings).interpolate()
    blank.config = Config({**chosen, "components": {}})
    callback = spacy.registry.resolve({"it": chosen["initialize"]["after_init"]})["it"]
    training = callback(blank).config["training"]
    assert (training["max_steps"], training["eval_frequency"]) == (steps, frequency)


def test_stock_spacy_trains_the_same_weights(config, tmp_path, calls):
    import_module("sklearn.metrics")  # Its import draws a number, and so changes spaCy's shuffle.
    chosen = config(initialize__after_init__evaluations=1)
    ours = fit(chosen, SPLITS, log=(log := io.StringIO()))
    assert (calls["update"], calls["evaluate"]) == (11, 0)
    assert not log.getvalue()  # No head of a table that has no row.
    for split, graphs in SPLITS.items():
        chosen["paths"][split] = str(tmp_path / f"{split}.spacy")
        DocBin(docs=[make_doc(ours, g) for g in graphs]).to_disk(chosen["paths"][split])
    chosen["paths"]["cache"] = str(tmp_path / "cache")
    chosen.to_disk(tmp_path / "config.cfg", interpolate=False)
    spacy_train(tmp_path / "config.cfg", tmp_path)
    stock = spacy.load(tmp_path / "model-last")
    assert weights(stock) == weights(ours)
    assert stock.get_pipe(HEADS[2]).cfg["bias"] == ours.get_pipe(HEADS[2]).cfg["bias"] != {}


def test_an_older_config_still_follows_its_epochs(config, tmp_path):
    old = config(training__max_steps=1740, training__eval_frequency=348)
    old["initialize"]["after_init"] = None
    old.to_disk(tmp_path / "old.cfg", interpolate=False)
    migrate(tmp_path / "old.cfg", tmp_path / "new.cfg")
    nlp = fit(read_config(tmp_path / "new.cfg", {}), {"train": GRAPHS})
    assert nlp.config["training"]["max_steps"] == 10


def test_spacys_own_reader_gets_the_same_documents(config):
    stock = config(vars__epochs=1)
    for corpus in stock["corpora"].values():
        corpus["@readers"] = "spacy.Corpus.v1"
    assert weights(fit(stock, SPLITS)) == weights(fit(config(vars__epochs=1), SPLITS))


def test_the_logger_hears_of_each_evaluation(config, tmp_path, calls):
    chosen, log = config(), io.StringIO()
    file = tmp_path / "log.jsonl"
    chosen["training"]["logger"] = {"@loggers": "spacy.ConsoleLogger.v3", "output_file": str(file)}
    nlp = fit(chosen, SPLITS, log=log)
    assert [entry["step"] for entry in nlp.meta["history"]] == [2, 4, 6, 8, 10]
    assert len(file.read_text().splitlines()) == calls["evaluate"] == 5
    assert "RELATIONS_AP" in log.getvalue()


@pytest.mark.parametrize("name", ["argmine", "argmine-gpu"])
def test_an_interrupted_run_goes_on_to_the_same_weights(config, tmp_path, calls, name):
    whole = fit(config(name), SPLITS)
    calls.update(update=0, stop=7, noise=True)
    with pytest.raises(KeyboardInterrupt):
        fit(config(name), SPLITS, checkpoints=tmp_path)
    calls.update(update=0, evaluate=0, stop=None)
    resumed = fit(config(name), SPLITS, checkpoints=tmp_path, log=(log := io.StringIO()))
    assert "Going on from step 4" in log.getvalue()
    assert (calls["update"], calls["evaluate"]) == (6, 3)
    assert weights(resumed) == weights(whole)
    assert resumed.meta["history"] == whole.meta["history"]
    assert weights(fit(config(name), SPLITS, checkpoints=tmp_path)) == weights(whole)
    assert calls["update"] == 6


def test_adapters_from_a_start_go_on_to_the_same_weights(config, tiny_encoder, tmp_path, calls):
    chosen = config(
        "claim-sentence", vars__epochs=None, training__max_steps=6, training__eval_frequency=2
    )
    chosen["components"]["claim_classifier"]["model"] = {
        "@architectures": "argmine.SentenceClaimModel.v2",
        "encoder": encoder_config(tiny_encoder, adapter_rank=2),
        "width": 8,
    }
    fit(chosen, {"train": GRAPHS}).to_disk(start := tmp_path / "start")
    chosen["initialize"]["before_init"] = {
        "@callbacks": "argmine.StartFrom.v1",
        "pipeline": str(start),
    }
    whole = fit(chosen, SPLITS)
    calls.update(update=0, stop=4)
    with pytest.raises(KeyboardInterrupt):
        fit(chosen, SPLITS, checkpoints=tmp_path)
    calls.update(stop=None)
    resumed = fit(chosen, SPLITS, checkpoints=tmp_path)
    assert resumed.meta["history"] == whole.meta["history"]
    assert resumed.get_pipe(HEADS[0]).to_bytes() == whole.get_pipe(HEADS[0]).to_bytes()


def test_a_damaged_or_foreign_checkpoint_is_not_used(config, tmp_path, calls):
    fit(config(), {"train": GRAPHS}, checkpoints=tmp_path)
    (file,) = tmp_path.glob("*.checkpoint")
    file.write_bytes(file.read_bytes()[:999])
    fit(config(), {"train": GRAPHS}, checkpoints=tmp_path, log=(log := io.StringIO()))
    fit(config(system__seed=1), {"train": GRAPHS}, checkpoints=tmp_path)
    assert "is damaged" in log.getvalue()
    assert (calls["update"], calls["evaluate"]) == (33, 0)


def test_a_saved_pipeline_resumes_training_and_learns(config, tmp_path):
    fit(config(vars__epochs=1), {"train": GRAPHS}).to_disk(tmp_path)
    nlp = pickle.loads(pickle.dumps(spacy.load(tmp_path)))
    optimizer, before = nlp.resume_training(), weights(nlp)
    assert optimizer.learn_rate > 0
    nlp.update(examples_of(nlp), sgd=optimizer, drop=0.3)
    assert all(old != new for old, new in zip(before, weights(nlp), strict=True))


def test_temporary_files_last_as_long_as_the_pipeline(config, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(hooks, "calibrate", None)
    chosen = config(vars__epochs=1, training__before_to_disk=None)
    nlp = fit(chosen, SPLITS, calibrate=False)
    assert str(tmp_path) not in nlp.config.to_str()
    assert list(tmp_path.glob(".argmine-*"))
    del nlp
    gc.collect()
    assert not list(tmp_path.glob(".argmine-*"))


def test_a_loss_that_is_no_number_stops_training(config):
    with pytest.raises(ArgmineError, match="no longer a number"):
        fit(config(training__optimizer__learn_rate=1e30), {"train": GRAPHS})


def test_a_fine_tuned_encoder_reads_dev_once_for_each_scoring(config, monkeypatch):
    read, windows = [], _windows._encode

    def noted(model, docs, is_train):
        read.extend(doc.text for doc in docs if not is_train and doc.text in unseen)
        return windows(model, docs, is_train)

    monkeypatch.setattr(_windows, "_encode", noted)
    unseen = [graph.text for graph in GRAPHS[:2]]
    chosen = config("argmine-gpu", nlp__batch_size=1, initialize__after_init__evaluations=2)
    nlp = fit(chosen, {"train": GRAPHS[2:], "dev": GRAPHS[:2]})
    assert read == unseen * (len(nlp.meta["history"]) + 1)  # The last calibrates all three heads.


def test_the_best_weights_are_put_back(config, monkeypatch):
    seen, scores = [], iter([0.1, 0.9, 0.2, 0.3, 0.4])

    def evaluate(nlp, examples):
        seen.append([pipe.model.shims[0].to_bytes() for _, pipe in nlp.pipeline[1:]])
        return {"relations_ap": next(scores), "speed": 1}

    monkeypatch.setattr(Language, "evaluate", evaluate)
    nlp = fit(config("argmine-gpu"), SPLITS, calibrate=False)
    kept = [pipe.model.shims[0].to_bytes() for _, pipe in nlp.pipeline[1:]]
    assert [each == kept for each in seen] == [False, True, False, False, False]
