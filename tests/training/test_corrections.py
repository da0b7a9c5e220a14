"""Going on from a pipeline with a few corrected documents."""

from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

import spacy_argmine
from scoring.stand_in import arguments, pipeline
from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.corpora import Corpus, read_starter
from spacy_argmine.graph import get_graph
from spacy_argmine.scoring.report import predict
from spacy_argmine.training import _corrections, _train, count_seen
from spacy_argmine.training._trainer import judge
from toy import GRAPHS, HEADS, annotated, outline

SHORT = {"training.max_steps": 2}
CORRECTED = annotated(
    "{Fares are high.} [The city should run more buses.] Good night. {Nobody would ride them.}",
    (0, "support", 1),
    (2, "attack", 1),
)


@pytest.fixture(scope="module")
def base(tiny_encoder, tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("start") / "base", read_starter()[::4]
    corpus = Corpus("texts", {"train": texts[4:], "dev": texts[:4]})
    settings = {"training.max_steps": 30, "training.eval_frequency": 30}
    spacy_argmine.train(corpus, folder, backbone=tiny_encoder, settings=settings, gpu_id=-1)
    return folder


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_corrections, "_REPLAYED", 4)


@pytest.fixture
def go_on(base):
    def train(graphs, **settings):
        formats.write(graphs, "corrected.jsonl")
        settings = {"start_from": base, "gpu_id": -1, "notify": train.said.append, **settings}
        return spacy_argmine.train("corrected.jsonl", "mine", **settings)

    train.said = []
    return train


def relabelled(graph, **names):
    return replace(
        graph, links=tuple(replace(x, label=names.get(x.label, x.label)) for x in graph.links)
    )


def test_one_correction_is_learned_with_the_starts_thresholds(base, go_on):
    start = spacy.load(base)
    assert outline(get_graph(start(CORRECTED.text))) != outline(CORRECTED)
    # The random encoder gives its heads less to go on than a real one, so they need longer.
    result = go_on(
        [CORRECTED],
        settings={"training.max_steps": 150, "training.optimizer.learn_rate.initial_rate": 0.004},
    )
    mine = spacy.load("mine")
    assert outline(get_graph(mine(CORRECTED.text))) == outline(CORRECTED)
    for name in HEADS:
        for key in ("labels", "bias", "platt"):
            assert mine.get_pipe(name).cfg.get(key) == start.get_pipe(name).cfg.get(key)
    assert result.scores == {}
    assert any("not checked" in line for line in go_on.said)


@pytest.mark.parametrize(("rank", "learns"), [(2, True), (0, False)])
def test_adapters_learn_and_a_whole_encoder_does_not(tiny_encoder, go_on, rank, learns):
    encoder = {"frozen": False, "model.encoder.adapter_rank": rank}
    settings = SHORT | {f"components.transformer.{key}": value for key, value in encoder.items()}
    corpus = Corpus("texts", {"train": GRAPHS[1:], "dev": GRAPHS[:1]})
    spacy_argmine.train(corpus, "start", backbone=tiny_encoder, settings=settings, gpu_id=-1)
    go_on([CORRECTED], settings=SHORT, start_from="start")
    start, mine = spacy.load("start"), spacy.load("mine")
    before, after = (nlp.get_pipe("transformer").predict([nlp("Go.")])[0] for nlp in (start, mine))
    assert (abs(before - after).max() > 1e-5) == learns
    assert mine.get_pipe_config("transformer") == start.get_pipe_config("transformer")


def test_every_document_is_learned_and_scored_before_and_after(base):
    formats.write(GRAPHS[:3], "corrected.jsonl")
    command = f"train corrected.jsonl -o mine --start-from {base} --set training.max_steps=2"
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    printed = " ".join(result.stdout.split())
    assert "corrected/3 folds: 3 documents F1 (95% interval) before after" in printed
    assert "The new pipeline is no better than" in printed
    assert count_seen(spacy.load("mine").meta, GRAPHS[:3]) == 3


def test_a_test_split_that_came_with_the_documents_is_not_learned(base):
    corpus = Corpus("own", {"train": GRAPHS[:1], "dev": GRAPHS[1:2], "test": GRAPHS[2:]})
    nlp, scores = spacy_argmine.train(corpus, "mine", start_from=base, settings=SHORT)
    assert [count_seen(nlp.meta, [graph]) for graph in GRAPHS] == [1, 1, 0, 0]
    assert scores["own/test"]["before"]["documents"] == 2


def test_the_returned_pipeline_writes_no_vectors(go_on):
    nlp, _ = go_on([CORRECTED], settings=SHORT)
    nlp("A private text.")
    assert sorted(path.name for path in Path().iterdir()) == ["corrected.jsonl", "mine"]


def test_many_documents_are_split_and_calibrated_on(go_on, monkeypatch):
    monkeypatch.setattr(_train, "FEW_DOCUMENTS", 9)
    _, scores = go_on(arguments(10), settings=SHORT)
    assert "7 training and 1 dev document" in go_on.said
    assert "verdict" in scores["corrected/test"]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ({"attack": "support"}, ("attack", "support")),
        ({"attack": "qualifies"}, ("attack", "support", "qualifies")),
        ({"attack": "elaborates", "support": "elaborates"}, ("attack", "support", "elaborates")),
        ({"attack": "undermines", "support": "backs"}, ("backs", "undermines")),
    ],
)
def test_labels_are_kept_added_or_replaced(go_on, names, labels):
    nlp, _ = go_on([relabelled(CORRECTED, **names)], settings=SHORT)
    assert nlp.get_pipe("relation_classifier").labels == labels


def test_the_floor_on_links_gives_way_to_a_correction(base, go_on):
    start = spacy.load(base)
    start.get_pipe("relation_classifier").cfg["min_links"] = 0.6
    start.to_disk("floored")
    for links, floor in ((CORRECTED.links, 0.6), (CORRECTED.links[:1], 0.5)):
        nlp, _ = go_on([replace(CORRECTED, links=links)], settings=SHORT, start_from="floored")
        assert nlp.get_pipe("relation_classifier").cfg["min_links"] == pytest.approx(floor)


@pytest.mark.parametrize(
    ("after", "before", "verdict"),
    [
        ("support", "other", "better"),
        ("other", "support", "worse"),
        ("other", "other", "no better"),
    ],
)
def test_the_verdict(after, before, verdict):
    predictions = (predict(pipeline(label=label), arguments(3)) for label in (after, before))
    assert judge(*predictions)["verdict"] == verdict
