"""The encoder's cut, adapters, cache and saved forms."""

import pickle
import shutil

import pytest
import spacy
import torch
from numpy.testing import assert_allclose
from transformers import AutoModel, AutoTokenizer

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph
from spacy_argmine.models.encoder import _torch, _wordpieces, backbones_in, build_encoder
from spacy_argmine.models.encoder._wordpieces import Pieces
from tiny_models import of_pairs, save_deberta, save_gpt2, save_roberta_classifier
from toy import GRAPHS, annotated, build_on_seam, examples_of, overfit

TEXTS = [graph.text for graph in GRAPHS]


@pytest.fixture(scope="module")
def encoders(tiny_encoder, tmp_path_factory):
    deberta = save_deberta(tmp_path_factory.mktemp("deberta"), tiny_encoder)
    return {
        "bert": tiny_encoder,
        "deberta": deberta,
        "gpt2": save_gpt2(tmp_path_factory.mktemp("g")),
    }


def opened(name, **settings):
    backbone = build_encoder(name, **settings)
    backbone.initialize()
    return backbone


def means(backbone, is_train=False):
    return backbone.means(backbone.wordpieces.of_texts(TEXTS, 64), is_train)


def scores(nlp):
    graphs = [get_graph(doc) for doc in nlp.pipe(TEXTS)]
    return [x.score for g in graphs for x in (*g.claims, *g.propositions, *g.links)]


@pytest.mark.parametrize("family", ["bert", "deberta"])
def test_a_cut_changes_no_vector_and_only_what_lies_above_it_learns(encoders, family, tmp_path):
    cut = opened(encoders[family], cut=0.5, cache=str(tmp_path))
    for _ in ("computed", "cached"):
        assert_allclose(means(cut), means(opened(encoders[family])), atol=5e-3)
    passes = []
    cut._model.encoder.layer[0].register_forward_hook(lambda *_: passes.append(1))
    means(cut, is_train=True).square().sum().backward()
    assert not passes
    moved = {name for name, weight in cut._model.named_parameters() if weight.grad is not None}
    assert moved
    assert all(name.startswith("encoder.layer.1.") for name in moved)


def test_adapters_above_different_cuts_do_not_share_cached_vectors(tiny_encoder, tmp_path):
    deeper = shutil.copytree(tiny_encoder, tmp_path / "deeper")
    AutoModel.from_pretrained(deeper, num_hidden_layers=3, initializer_range=0.5).save_pretrained(
        deeper
    )
    expected = means(opened(str(deeper)))  # New adapters change nothing.
    for cut in (0.7, 0.3, 0.1):  # The last lies below the first layer.
        adapted = opened(str(deeper), cut=cut, adapter_rank=2, cache=str(tmp_path / "cache"))
        assert_allclose(means(adapted), expected, atol=5e-3)


def test_the_cache_follows_an_encoder_that_is_frozen_and_thawed(tiny_encoder, tmp_path):
    nlp = overfit(build_on_seam(tiny_encoder, cut=0.5, cache=str(tmp_path)), steps=2)
    transformer, doc = nlp.get_pipe("transformer"), nlp.make_doc(TEXTS[0])
    (expected,) = transformer.predict([doc])
    for frozen in (True, False):
        transformer.frozen = frozen
        assert_allclose(transformer.predict([doc])[0], expected, atol=5e-3)


@pytest.mark.parametrize("save", ["trained", "all"])
@pytest.mark.parametrize(("family", "cut"), [("bert", 0.5), ("deberta", 0), ("gpt2", 0)])
def test_merged_adapters_predict_as_trained_ones_and_can_train_on(encoders, family, cut, save):
    settings = {"cut": cut, "adapter_rank": 2, "save": save}
    trained = opened(encoders[family], **settings)
    before = means(trained)
    for weight in trained._encoder.runtime.trained_weights().values():
        torch.nn.init.normal_(weight, std=0.2)
    assert (means(trained) - before).abs().max() > 0.01
    loaded = build_encoder(encoders[family], **settings).from_bytes(trained.to_bytes())
    assert_allclose(means(loaded), means(trained), atol=1e-4)
    assert_allclose(means(loaded, is_train=True).detach(), means(trained), atol=1e-4)
    torch.testing.assert_close(
        *(each._encoder.runtime.trained_weights() for each in (loaded, trained))
    )


@pytest.mark.parametrize(
    ("kind", "settings"),
    [("context", {"adapter_rank": 2}), ("pair", {"cut": 0.5}), ("sentence", {"cut": 1})],
)
def test_a_pipeline_is_saved_as_only_what_was_trained(tiny_encoder, tmp_path, kind, settings):
    nlp = overfit(build_on_seam(tiny_encoder, kind, **settings), steps=2)
    nlp.to_disk(tmp_path)
    shims = [s for _, p in nlp.pipeline[1:] for n in p.model.walk() for s in n.shims]
    sizes = [len(shim.to_bytes()) for shim in shims if hasattr(shim, "settings")]
    assert 0 < max(sizes) < 40_000  # The word embeddings alone are five times that.
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert_allclose(scores(copy), scores(nlp), atol=2e-3)
    loaded = spacy.load(tmp_path)
    loaded.update(examples_of(loaded))
    assert scores(loaded) != scores(nlp)


def test_adapters_are_refused_on_another_checkpoint_or_shape(tiny_encoder, tmp_path):
    saved = opened(tiny_encoder, adapter_rank=2).to_bytes()
    moved = shutil.copytree(tiny_encoder, tmp_path / "moved")
    build_encoder(str(moved), adapter_rank=2).from_bytes(saved)
    with pytest.raises(ArgmineError, match="do not fit its config"):
        opened(tiny_encoder, adapter_rank=4).from_bytes(saved)
    model = AutoModel.from_pretrained(moved)
    model.encoder.layer[0].output.dense.bias.data += 1
    model.save_pretrained(moved)
    with pytest.raises(ArgmineError, match="not the one that this pipeline was trained on"):
        build_encoder(str(moved), adapter_rank=2).from_bytes(saved)


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_texts_and_pairs_are_cut_as_transformers_cuts_them(tiny_encoder, tmp_path, family):
    name = tiny_encoder if family == "bert" else save_roberta_classifier(tmp_path)
    tokenizer, ours = AutoTokenizer.from_pretrained(name), opened(name).wordpieces
    pairs = [("the " * a, "road " * b) for a in (1, 4, 5, 9, 30) for b in (1, 4, 5, 9, 31)]
    for limit in (12, 13):
        for pair, pieces in zip(pairs, of_pairs(ours, pairs, limit), strict=True):
            theirs = tokenizer(*pair, truncation=True, max_length=limit)
            assert pieces == (theirs["input_ids"], theirs.get("token_type_ids")), pair
            (alone,) = ours.of_texts([pair[0]], limit)
            assert alone.ids == tokenizer(pair[0], truncation=True, max_length=limit)["input_ids"]


def test_a_text_is_tokenized_once_and_remembered_only_in_training(tiny_encoder):
    wordpieces = opened(tiny_encoder).wordpieces
    first, again = wordpieces.split(["the road", "the road"])
    assert first is again is not wordpieces.split(["the road"])[0]
    assert not wordpieces.remembered
    (learned,) = wordpieces.split(["the road"], remember=True)
    assert wordpieces.split(["the road"], remember=True)[0] is learned


@pytest.mark.parametrize("kind", ["context", "pair", "sentence"])
def test_a_streamed_corpus_is_remembered_only_up_to_a_limit(tiny_encoder, monkeypatch, kind):
    def learn():
        nlp = overfit(build_on_seam(tiny_encoder, kind), steps=0)
        for i in range(12):
            graph = annotated(f"[We need {i} buses.] {{It is {i} miles.}}", (1, "support", 0))
            nlp.update(examples_of(nlp, [graph]))
        backbones = [b for _, pipe in nlp.pipeline for b in backbones_in(pipe)]
        return scores(nlp), [len(backbone.wordpieces.remembered) for backbone in backbones]

    expected, counts = learn()
    assert min(counts) >= 12
    monkeypatch.setattr(_wordpieces, "_REMEMBERED_PIECES", 40)
    found, counts = learn()
    assert 0 < min(counts) <= max(counts) < 8
    assert found == expected


def test_inputs_follow_an_encoder_that_was_moved(tiny_encoder):
    backbone = opened(tiny_encoder)
    backbone._model.to("meta")
    ((_, _, batch),) = backbone._encoder.runtime._batches([Pieces([5, 6, 7])])
    assert {values.device.type for values in batch.values()} == {"meta"}


def test_mixed_precision_follows_the_device_in_use_and_accumulates(tiny_encoder, monkeypatch):
    asked = []
    monkeypatch.setattr(_torch, "_has_bfloat16", lambda device: asked.append(device) or True)
    mixed = opened(tiny_encoder, mixed_precision=True)
    assert 0 < (means(mixed) - means(opened(tiny_encoder))).abs().max() < 0.05
    assert set(asked) == {torch.device("cpu")}
    bias, gradients = mixed._model.encoder.layer[0].output.dense.bias, []
    for _ in range(2):
        means(mixed, is_train=True)[:, 0].sum().backward()
        gradients.append(bias.grad.clone())
    assert_allclose(gradients[1], 2 * gradients[0], rtol=1e-5)


@pytest.mark.parametrize(
    ("family", "settings", "message"),
    [
        ("gpt2", {"cut": 0.5}, "cannot be cut"),
        ("bert", {"cut": 0.5, "top_layers": 2}, "only 1 layers lie above the cut"),
        ("bert", {"cut": 2}, "set cut from 0 to 1"),
        ("bert", {"save": "some"}, "'trained' or 'all'"),
    ],
)
def test_impossible_settings_name_the_remedy(encoders, family, settings, message):
    with pytest.raises(ArgmineError, match=message):
        opened(encoders[family], **settings)


@pytest.mark.parametrize("length", [1, 3, 7, 8, 30])
def test_deberta_gives_the_same_vectors_from_only_the_positions_in_reach(encoders, length):
    backbone, ids = opened(encoders["deberta"]), list(range(10, 10 + length))
    (found,) = next(backbone.run([Pieces(ids)], is_train=False)).vectors
    with torch.no_grad():
        expected = backbone._model(torch.tensor([ids])).last_hidden_state[0]
    assert_allclose(found, expected, atol=1e-5)
