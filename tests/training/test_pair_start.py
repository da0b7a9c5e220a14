"""What `relation-sss` takes from the ready pair model, and its further maps."""

import logging
import math
import os
import pickle
import re
import sys

import numpy
import pytest
import spacy
from spacy.training.initialize import init_nlp

from scripts.ready import catalogue
from spacy_argmine import corpora, formats
from spacy_argmine.graph import normalize_text
from spacy_argmine.models import Query
from spacy_argmine.training import fit, hooks, read_config
from toy import GRAPHS, annotated

TEXT = "[We need a bus.] {It is far.} {Buses are needed.} {It costs too much.}"
QUERY = Query.of_texts(["It is far.", "We need a bus."], numpy.array([[0, 1], [1, 0]]))


@pytest.fixture
def started(tiny_encoder, float32, tmp_path):
    """Return a function that initializes `relation-sss` on graphs, and gives its pair model."""

    def start(graphs, pipeline=None):
        formats.write(graphs, data := tmp_path / "data.spacy")
        paths = {"paths.train": str(data), "paths.dev": str(data), "paths.cache": None}
        config = read_config("relation-sss", {"vars.backbone": tiny_encoder, **paths})
        config["initialize"]["before_init"]["pipeline"] = str(pipeline or "pair")
        return init_nlp(config)

    return start


@pytest.mark.parametrize("label", ["attack", "support", "restates"])
def test_the_output_layer_is_carried_over(started, tmp_path, label):
    first = started([annotated(TEXT, (1, "supports", 0), (2, "makes", 0), (3, "attacks", 0))])
    first.select_pipes(enable="relation_classifier")
    first.to_disk(tmp_path / "pair")
    none, attacks, makes, supports = first.get_pipe("relation_classifier").model.predict([QUERY]).T
    expected = {
        "attack": attacks,
        "support": (makes + supports) / 2 + math.log(2),
        "restates": [-4, -4],
    }
    nlp = started([GRAPHS[0], annotated(TEXT, (3, label, 0))], tmp_path / "pair")
    pipe = nlp.get_pipe("relation_classifier")
    assert pipe.labels == tuple(sorted({"support", label}))
    columns = [none, *(expected[each] for each in pipe.labels)]
    numpy.testing.assert_allclose(pipe.model.predict([QUERY]).T, columns, atol=1e-4)


def test_the_callback_can_be_sent_to_a_worker():
    sent = pickle.loads(pickle.dumps(hooks.make_start_from("pair", if_backbone="another")))
    assert sent(nlp := spacy.blank("en")) is nlp


def test_a_run_prints_its_table_and_nothing_else(tiny_encoder, capfd, recwarn, caplog):
    settings = {
        "vars.backbone": tiny_encoder,
        "vars.min_steps": 4,
        "initialize.after_init.evaluations": 2,
        "training.batcher.sampler.encoder": tiny_encoder,
    }
    capfd.readouterr()
    graphs = [*GRAPHS, annotated(TEXT, (1, "support", 0))]
    fit(read_config("relation-sss", settings), {"train": graphs, "dev": GRAPHS}, log=sys.stdout)
    out, err = capfd.readouterr()
    assert [line.split()[0] for line in out.splitlines()[:2]] == ["E", "---"]
    assert len(out.splitlines()) == 4
    assert "Loading" not in err
    assert not [w for w in recwarn if not issubclass(w.category, DeprecationWarning)]
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


@pytest.mark.skipif(not os.environ.get("ARGMINE_ASSETS"), reason="needs the corpora")
def test_the_ready_maps_hold_no_text_of_a_dev_or_test(tmp_path):
    from scripts import ready_maps  # Not at collection, since the project runs it as a program.

    ready_maps.prepare(folder := tmp_path / "ready-maps")
    train = corpora.load(folder).splits["train"]
    kinds = {re.match(r"[a-z]+", graph.id)[0] for graph in train}
    assert kinds == {*ready_maps.SOURCES, *ready_maps.GENRES}
    splits = [catalogue.load(source).splits for source in ready_maps.SOURCES]
    held_out = {normalize_text(g.text) for each in splits for g in each["dev"] + each["test"]}
    assert held_out.isdisjoint(normalize_text(graph.text) for graph in train)
