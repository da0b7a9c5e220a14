"""The recipe of the ready models, on stand-in texts and a tiny encoder."""

import io
import json
import tarfile
from collections import defaultdict
from itertools import cycle
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import numpy
import pytest
import spacy

from scripts.ready import __main__ as recipe
from scripts.ready import credits, maps, pairs, texts
from scripts.ready.pairs import labelled, learning, teacher, written
from spacy_argmine import ready
from spacy_argmine.corpora import Corpus, read_starter
from spacy_argmine.graph import Graph
from spacy_argmine.keypoints._models import Rule
from spacy_argmine.ready.pairs import LABELS, Embedder, PairModel

WORDS = dict(zip(("yes", "because", "never", "rain"), LABELS, strict=True))


@pytest.fixture
def stand_ins(monkeypatch):
    """Our labels as they are stored, on texts that need no download."""
    graphs = list(read_starter())
    own = cycle(graph.text[:300] for graph in graphs)
    by_id = defaultdict(lambda: next(own))
    points = [{"text": "Cars pollute", "match": True}, {"text": "Cars are loud", "match": False}]
    meta = {"topic": "Cars should go", "stance": "support", "key_points": points}
    arguments = [Graph("", meta={**meta, "argument": text}) for text in ("Fumes", "Smog")]

    def corpus(name):
        return SimpleNamespace(splits={"train": graphs if name == "everyday" else arguments})

    monkeypatch.setattr(credits, "open_corpus", corpus)
    monkeypatch.setattr(texts, "text_of", by_id.__getitem__)
    monkeypatch.setattr(texts, "pool", lambda: {f"polis:{i}": next(own) for i in range(30)})
    monkeypatch.setattr(texts, "labelled_maps", lambda: graphs)


def test_a_rehearsal_runs_every_stage(stand_ins, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(teacher, "read_scores", Mock(wraps=teacher.read_scores))
    recipe.main(["pair", "--rehearse", tiny_encoder])
    assert teacher.read_scores.call_count == 1
    work = tmp_path / "training/rehearsal"
    assert Rule.of(work / "shipped/pair") == Rule.of(ready.folder_of("pair"))
    scores = (work / "scores").rename(tmp_path / "saved")
    recipe.main(["matcher-multilingual", "--rehearse", tiny_encoder, "--scores", str(scores)])
    assert not (work / "scores").exists()

    asked, taught = teacher.read_scores(scores)
    assert len(set(asked)) == 200
    assert taught.sum(1) == pytest.approx(1, abs=0.01)
    for name, component in (("pair", "relation_classifier"), ("matcher-multilingual", "matcher")):
        shipped, trained = work / "shipped" / name, work / name
        sizes = [(folder / component / "model").stat().st_size for folder in (shipped, trained)]
        assert sizes[0] < 0.6 * sizes[1]
        assert "CC BY-SA" in (shipped / "README.md").read_text("utf-8")
    torch_runtime = {"components.relation_classifier.model.encoder.runtime": "torch"}
    unrefined, before = (PairModel(spacy.load(work / name)) for name in ("pair", "pair-refined"))
    assert unrefined.probabilities(asked) != pytest.approx(before.probabilities(asked), abs=1e-3)
    after = PairModel(spacy.load(work / "shipped/pair", config=torch_runtime))
    assert after.labels == LABELS
    assert after.probabilities(asked) == pytest.approx(before.probabilities(asked), abs=0.01)


def test_a_miners_rehearsal_runs_every_stage(stand_ins, tiny_encoder, tmp_path, monkeypatch):
    graphs = sorted(read_starter(), key=lambda graph: len(graph.text))
    corpus = Corpus("own", {"train": graphs[:6], "dev": graphs[6:9], "test": []})
    monkeypatch.setattr(credits, "open_corpus", lambda _: corpus)
    monkeypatch.setattr(texts, "labelled_maps", lambda: graphs[9:20])
    monkeypatch.setattr(maps.data, "corpora", lambda: [corpus])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    recipe.main(["multilingual", "--rehearse", tiny_encoder])
    work = tmp_path / "training/rehearsal"
    assert len((work / "maps.jsonl").read_text("utf-8").splitlines()) == 30
    nlp = spacy.load(work / "shipped/multilingual")
    assert nlp.get_pipe("relation_classifier").cfg["joint"]
    assert [token.text for token in nlp("修路吧，太危险。")] == ["修路吧", "，", "太危险", "。"]


def test_the_teacher_learns_labels_and_a_student_its_scores(tiny_encoder, monkeypatch):
    spacy.util.fix_random_seed(0)
    fit = learning._fit
    monkeypatch.setattr(
        learning, "_fit", lambda m, rows, *rest: fit(m, 60 * rows, *rest[:2], 0.003)
    )
    asked = [(word, "close the road") for word in WORDS]
    rows = [labelled.Labelled(*pair, {WORDS[pair[0]]}) for pair in asked]
    model = PairModel(learning.train_teacher(tiny_encoder, rows, Random(0)))
    assert model.probabilities(asked).argmax(1).tolist() == [0, 1, 2, 3]
    scores = numpy.eye(4)
    student = PairModel(learning.train_pair_model(tiny_encoder, "en", asked, scores, Random(0)))
    assert student.probabilities(asked).argmax(1).tolist() == [0, 1, 2, 3]

    matches = [("yes", "close the road"), ("rain", "plant trees")]
    misses = 4 * [("rain", "close the road"), ("yes", "plant trees")]
    scores = numpy.eye(4)[[0] * len(matches) + [3] * len(misses)]
    matcher = learning.train_matcher(tiny_encoder, "en", matches + misses, scores, Random(0))
    ends = [Embedder(matcher).vectors(own) for own in zip(*matches, strict=True)]
    assert ((ends[0] @ ends[1].T) > 0.545).tolist() == [[True, False], [False, True]]


def test_a_text_comes_by_its_id_and_is_checked(tmp_path, monkeypatch):
    table = b'comment_id,comment_text\r\n7,"Fix  the\troof.\r\nNow. "\r\n'
    with tarfile.open(tmp_path / "toxic_spans.tar.gz", "w:gz") as archive:
        member = tarfile.TarInfo("toxic_spans-beaf170/data/comments.csv")
        member.size = len(table)
        archive.addfile(member, io.BytesIO(table))
    listed = {"ids": ["7"], "digest": texts.digest(["Fix the roof.\nNow."])}
    monkeypatch.setenv("ARGMINE_ASSETS", str(tmp_path))
    monkeypatch.setattr(texts, "_index", lambda: {"civil": listed})
    monkeypatch.setattr(texts, "_texts_of", texts._texts_of.__wrapped__)
    assert texts.text_of("civil:7") == "Fix the roof.\nNow."
    listed["digest"] = texts.digest(["Another text."])
    with pytest.raises(SystemExit, match="civil are not those that were labelled"):
        texts.text_of("civil:7")


def test_stored_labels_hold_no_text_of_others():
    for row in texts.read_rows(written.DATA / "judged.jsonl.xz"):
        assert row.keys() - {"id", "kind", "label"} == {
            "target_id" if row["kind"] in ("real", "reply") else "target"
        }
    for own in texts.read_rows(written.DATA / "coded.jsonl.xz"):
        assert all(("text" in row) == own["name"].startswith("written") for row in own["passages"])
    assert '"text"' not in json.dumps(texts.read_rows(texts.DATA / "maps.jsonl.xz"))


def test_only_data_that_allows_commercial_use_is_opened():
    assert set(texts._READERS) <= set(pairs.SOURCES)
    with pytest.raises(SystemExit, match="mtc does not allow commercial use"):
        credits.open_corpus("mtc")


@pytest.mark.parametrize(
    ("statement", "negated"),
    [
        ("We should ban cars", "We should not ban cars"),
        ("Cars shouldn't be banned", "Cars should be banned"),
        ("Cars are bad and should go", None),
        ("No car is safe", None),
    ],
)
def test_a_negated_statement_turns_the_label(statement, negated):
    expected = negated and written.Side("a", negated, "attack")
    assert written.Side("a", statement, "support").negated() == expected
