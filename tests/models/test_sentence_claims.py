import pickle
import shutil

import numpy
import pytest
import spacy
from numpy.testing import assert_allclose, assert_array_equal
from thinc.api import Adam, fix_random_seed

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph._segments import sentence_ranges
from spacy_argmine.models import Query
from spacy_argmine.models.encoder import build_encoder
from spacy_argmine.models.heads import sentence_claims
from spacy_argmine.models.heads.sentence_claims import build_sentence_claim_model
from tiny_models import save_gpt2, save_roberta_classifier
from toy import GRAPHS, encoder_config, overfit

NLP = spacy.blank("en")
DOC = NLP("The road is old. We must\nclose it, and soon, before the winter comes. Why?")
QUERY = Query(DOC, sentence_ranges(DOC))


@pytest.fixture(scope="module")
def encoders(tiny_encoder, tmp_path_factory):
    return {
        "bert": tiny_encoder,
        "roberta": save_roberta_classifier(tmp_path_factory.mktemp("roberta")),
        "gpt2": save_gpt2(tmp_path_factory.mktemp("gpt2")),
    }


def make(encoder, seed=0, max_length=128, pooled=False, **settings):
    fix_random_seed(seed)
    encoder = build_encoder(encoder, save="all", **settings)
    model = build_sentence_claim_model(encoder, 8, max_length, pooled)
    model.set_dim("nO", 2)
    return model.initialize(X=[QUERY])


def count_passes(model):
    passes = []
    model.layers[0].shims[0]._model.register_forward_hook(lambda *_: passes.append(1))
    return passes


@pytest.mark.parametrize("family", ["bert", "roberta", "gpt2"])
def test_a_unit_is_scored_alone(encoders, family):
    model = make(encoders[family])
    others = [NLP("the old road " * 300), NLP(" \n"), NLP("We must close it, and soon")]
    mixed = model.predict([*(Query(doc, [(0, len(doc))]) for doc in others), QUERY])
    assert mixed.shape == (6, 2)
    assert len(numpy.unique(mixed[:, 0])) == 6
    for row, unit in zip(mixed[3:], QUERY.units, strict=True):
        alone = NLP(" ".join(DOC[slice(*unit)].text.split()))
        assert_allclose(model.predict([Query(alone, [(0, len(alone))])])[0], row, atol=1e-5)


def test_any_number_of_units_keeps_its_order(tiny_encoder):
    model = make(tiny_encoder)
    many = model.predict([QUERY, Query(DOC, [])] * 90)
    assert_allclose(many, numpy.tile(model.predict([QUERY]), (90, 1)), atol=1e-5)
    assert model.predict([Query(DOC, [])]).shape == model.begin_update([])[0].shape == (0, 2)


def test_pooling_gives_the_mean_of_a_units_pieces(tiny_encoder):
    pieces, means = (make(tiny_encoder, pooled=x).layers[0].predict([QUERY]) for x in (False, True))
    assert_allclose(means, [unit.mean(0, keepdims=True) for unit in pieces], atol=1e-6)


@pytest.mark.parametrize("pooled", [False, True])
def test_the_gradient_reaches_the_encoder(tiny_encoder, pooled):
    model = make(tiny_encoder, pooled=pooled)
    scores, backprop = model.begin_update([QUERY])
    direction = numpy.random.default_rng(0).normal(size=scores.shape).astype("float32")
    backprop(direction.copy())
    bias = model.layers[0].shims[0]._model.encoder.layer[0].output.dense.bias
    bias.data += 1e-3 * bias.grad / bias.grad.norm()
    slope = ((model.predict([QUERY]) - scores) * direction).sum() / 1e-3
    assert slope == pytest.approx(bias.grad.norm().item(), rel=0.02)


def test_a_frozen_encoder_has_no_dropout_and_learns_nothing(encoders):
    model = make(encoders["roberta"], cut=1.0)
    scores, backprop = model.begin_update([QUERY])
    assert_allclose(scores, model.predict([QUERY]), atol=1e-6)
    backprop(numpy.ones_like(scores))
    assert all(p.grad is None for p in model.layers[0].shims[0]._model.parameters())
    model.finish_update(Adam(0.01))
    assert (model.predict([QUERY]) < scores).all()


def test_later_runs_read_what_the_first_one_stored(encoders, tmp_path):
    settings = {"cut": 1.0, "cache": str(tmp_path)}
    doc = NLP("Good morning. Good morning.")
    queries = [QUERY, Query(doc, sentence_ranges(doc))]
    first = make(encoders["roberta"], **settings).predict(queries)
    assert_array_equal(make(encoders["roberta"], **settings).predict(queries), first)
    assert_allclose(make(encoders["roberta"], cut=1.0).predict(queries), first, atol=0.01)

    # Another seed draws another pooler, which the checkpoint lacks.
    model = make(encoders["roberta"], seed=1, **settings)
    model.from_bytes(model.to_bytes())
    passes = count_passes(model)
    scores = model.predict(queries)
    files = list(tmp_path.glob("*/*"))
    assert (len(passes), len(files)) == (0, 4)

    for file, size in zip(files, [0, 50, 128, -2], strict=True):
        file.write_bytes(file.read_bytes()[:size])
    assert_allclose(model.predict(queries), scores, atol=1e-3)
    assert passes


def test_remembered_means_are_those_of_this_encoder_and_length(tiny_encoder, tmp_path):
    for settings in ({}, {}, {"max_length": 4}, {"depth": 0.5}):
        cached = make(tiny_encoder, cut=1.0, pooled=True, cache=str(tmp_path), **settings)
        fresh = make(tiny_encoder, cut=1.0, pooled=True, **settings)
        assert_allclose(*(m.layers[0].predict([QUERY]) for m in (cached, fresh)), atol=0.01)
    shutil.rmtree(tmp_path)
    passes = count_passes(cached)
    cached.predict([QUERY])
    assert not passes


def test_remembered_means_have_a_limit(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(sentence_claims, "_KNOWN_VALUES", 2 * 32)
    layer = make(tiny_encoder, cut=1.0, pooled=True, cache=str(tmp_path)).layers[0]
    fresh = make(tiny_encoder, cut=1.0, pooled=True).layers[0]
    assert_allclose(layer.predict([QUERY]), fresh.predict([QUERY]), atol=0.01)
    assert len(sentence_claims._known_means(layer.shims[0].output_folder, 128)) == 2


def test_other_settings_or_weights_do_not_share_a_cache(tiny_encoder, tmp_path):
    for settings in ({"depth": 0.5}, {"top_layers": 2}, {}):
        model = make(tiny_encoder, cut=1.0, cache=str(tmp_path), **settings)
    assert len(list(tmp_path.iterdir())) == 3
    other = make(tiny_encoder)
    other.layers[0].shims[0]._model.encoder.layer[1].output.LayerNorm.bias.data += 1
    model.from_bytes(other.to_bytes())
    assert_allclose(model.predict([QUERY]), other.predict([QUERY]), atol=1e-3)
    assert len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize("frozen", [False, True])
def test_a_pipeline_overfits_and_is_saved_without_its_cache(tiny_encoder, tmp_path, frozen):
    fix_random_seed(0)
    source, cache = shutil.copytree(tiny_encoder, tmp_path / "encoder"), tmp_path / "cache"
    encoder = encoder_config(
        str(source), cut=float(frozen), cache=str(cache), save="all", lr_scale=0.02
    )
    model = {"@architectures": "argmine.SentenceClaimModel.v2", "encoder": encoder, "width": 16}
    nlp = spacy.blank("en")
    nlp.add_pipe("argmine_sentencizer")
    nlp.add_pipe("argmine_claim_classifier", config={"model": model})
    overfit(nlp, steps=20).to_disk(tmp_path / "saved")
    sentences = [s for graph in GRAPHS for s in nlp(graph.text).sents]
    assert [i for i, s in enumerate(sentences) if s._.is_claim] == [0, 3, 4]

    assert cache.exists() == frozen
    shutil.rmtree(cache, ignore_errors=True)
    shutil.rmtree(source)
    for copy in (spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp))):
        scores = [s._.claim_score for graph in GRAPHS for s in copy(graph.text).sents]
        assert_allclose(scores, [s._.claim_score for s in sentences], atol=2e-3)
    assert not cache.exists()


@pytest.mark.parametrize("settings", [{"width": 0}, {"max_length": 2}])
def test_sizes_that_leave_nothing_to_read_are_refused(settings):
    with pytest.raises(ArgmineError, match="set width to 1 or more"):
        build_sentence_claim_model(build_encoder("unused"), **settings)
