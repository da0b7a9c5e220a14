import multiprocessing
import os
import pickle
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
import spacy
import torch
from transformers import AutoModel

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph
from spacy_argmine.models.encoder import build_encoder, build_windowed_transformer
from spacy_argmine.models.encoder._onnx import _export, _session, _store
from tiny_models import of_pairs, save_deberta
from toy import GRAPHS, build, examples_of, outline, overfit

INT8 = {"components.transformer.model.encoder.runtime": "onnx-int8"}
TEXTS = [graph.text for graph in GRAPHS]
NLP = spacy.blank("en")


def encoder_of(nlp):
    return nlp.get_pipe("transformer").model


def vectors_of(encoder, texts=TEXTS):
    return numpy.concatenate(encoder.predict([NLP(text) for text in texts]))


def in_int8(encoder):
    return build_windowed_transformer(
        build_encoder("unused", runtime="onnx-int8", save="all")
    ).from_bytes(encoder.to_bytes())


@pytest.fixture(scope="module")
def tuned(tiny_encoder):
    return overfit(build(tiny_encoder, frozen=False), steps=25)


@pytest.fixture(scope="module")
def exported(tuned, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        in_int8(encoder_of(tuned))
    (path,) = folder.rglob("*.onnx")
    return path


@pytest.fixture(autouse=True)
def cache(exported, tmp_path, monkeypatch):
    """The export of `tuned`, in a cache of this test's own."""
    shutil.copytree(exported.parents[1], tmp_path / "cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "spacy-argmine" / exported.name


@pytest.fixture
def exports(exported, monkeypatch):
    """Counts exports, and makes them cheap: each gives the model of `tuned`."""
    calls = []

    def export(*args):
        calls.append(args)
        return exported.read_bytes()

    monkeypatch.setattr(_store, "export_int8", export)
    return calls


def test_an_earlier_pipeline_predicts_in_int8_and_learns_in_torch(tuned, tmp_path, exports):
    tuned.to_disk(folder := tmp_path / "pipeline")
    before, after = (folder / "config.cfg").read_text().split('runtime = "torch"\n')
    (folder / "config.cfg").write_text(before + after)
    files = sorted(folder.rglob("*"))
    nlp = spacy.load(folder, config=INT8)
    assert sorted(folder.rglob("*")) == files
    assert not exports

    assert encoder_of(nlp).shims[0]._model is None  # Torch has no part in it.
    texts = [*TEXTS, "", "the old road " * 100]
    errors = vectors_of(encoder_of(nlp), texts) - vectors_of(encoder_of(tuned), texts)
    assert 0 < abs(errors).mean() < 0.02
    outlines = [[outline(get_graph(doc)) for doc in p.pipe(TEXTS)] for p in (tuned, nlp)]
    assert outlines[0] == outlines[1]
    assert any(links for _, links in outlines[0])

    nlp.update(examples_of(nlp), sgd=False)
    numpy.testing.assert_allclose(
        vectors_of(encoder_of(nlp)), vectors_of(encoder_of(tuned)), atol=1e-5
    )


def test_a_text_is_not_affected_by_its_batch(tuned):
    encoder = in_int8(encoder_of(tuned))
    alone = [vectors_of(encoder, [text]) for text in TEXTS]
    numpy.testing.assert_array_equal(vectors_of(encoder), numpy.concatenate(alone))


def test_a_frozen_encoder_trains_in_int8_with_vectors_of_its_own(tiny_encoder, tmp_path, cache):
    for runtime in ("torch", "onnx-int8"):
        nlp = build(tiny_encoder, runtime=runtime, heads=["claim_classifier"])
        nlp.config["initialize"]["components"]["transformer"] = {"cache": str(tmp_path / "vectors")}
        overfit(nlp, steps=1)
    assert len(list((tmp_path / "vectors").iterdir())) == 2

    assert len(list(cache.parent.glob("*.onnx"))) == 2


@pytest.mark.parametrize("damage", ["cut short", "one bit", "emptied"])
def test_a_damaged_export_is_made_again(tuned, cache, exports, damage):
    whole = cache.read_bytes()
    flipped = bytearray(whole)
    flipped[len(whole) // 3] ^= 1
    cache.write_bytes({"cut short": whole[:1000], "one bit": flipped, "emptied": b""}[damage])
    in_int8(encoder_of(tuned))
    assert cache.read_bytes() == whole


def test_a_warm_cache_does_not_hide_another_checkpoint(tiny_encoder, tmp_path):
    def load(name):
        return build_encoder(str(name), cut=1, runtime="onnx-int8").from_bytes(saved)

    folder = shutil.copytree(tiny_encoder, tmp_path / "own")
    (original := build_encoder(str(folder), cut=1)).initialize()
    saved = original.to_bytes()
    assert load(folder).width == 32
    with pytest.raises(ArgmineError, match="no such folder"):
        load(tmp_path / "gone")
    model = AutoModel.from_pretrained(folder)
    model.encoder.layer[0].output.dense.bias.data += 1
    model.save_pretrained(folder)
    with pytest.raises(ArgmineError, match="not the one that this pipeline was trained on"):
        load(folder)


@pytest.mark.parametrize("family", ["deberta", "bert"])
def test_pairs_of_any_length_have_torchs_vectors(tiny_encoder, tmp_path, family):
    name = save_deberta(tmp_path / "d", tiny_encoder) if family == "deberta" else tiny_encoder
    (exact := build_encoder(name, cut=1)).initialize()
    int8 = build_encoder(name, cut=1, runtime="onnx-int8").from_bytes(exact.to_bytes())
    inputs = of_pairs(int8.wordpieces, [("the old road " * n, "is not") for n in (0, 1, 3, 30)], 99)
    assert {*inputs[1].types} == {0, 1}
    expected, found = (
        dict(x for done in each.run(inputs, is_train=False) for x in done.each())
        for each in (exact, int8)
    )
    assert all(0 < (found[row] - expected[row]).abs().mean() < 0.08 for row in range(4))


@pytest.mark.parametrize("length", [1, 3, 8, 9, 40])
@torch.no_grad()
def test_the_exported_attention_is_debertas(tiny_encoder, tmp_path, length):
    model = AutoModel.from_pretrained(save_deberta(tmp_path, tiny_encoder))
    ids = torch.arange(10, 10 + length)[None]
    expected, stock = model(ids).last_hidden_state, model.encoder.layer[0].attention.self
    _export.replace_attention(model)
    assert model.encoder.layer[0].attention.self is not stock
    numpy.testing.assert_allclose(model(ids).last_hidden_state, expected, atol=1e-4)


def test_without_a_cache_it_warns_and_exports_once(tuned, cache, exports, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    with pytest.warns(UserWarning, match="XDG_CACHE_HOME"):
        encoder = in_int8(encoder_of(tuned))
    sent = pickle.loads(pickle.dumps(encoder))
    numpy.testing.assert_array_equal(vectors_of(sent), vectors_of(encoder))
    assert len(exports) == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_threads_follow_torch_and_survive_a_fork(tuned):
    encoder, threads = in_int8(encoder_of(tuned)), torch.get_num_threads()
    expected = vectors_of(encoder)
    torch.set_num_threads(3)
    try:
        many = numpy.split(vectors_of(encoder, TEXTS * 6), 6)
        assert all(numpy.array_equal(vectors, expected) for vectors in many)
        child = multiprocessing.get_context("fork").Process(
            target=lambda: numpy.testing.assert_array_equal(vectors_of(encoder), expected)
        )
        child.start()
        child.join(60)
        child.kill()
    finally:
        torch.set_num_threads(threads)
    assert child.exitcode == 0


def test_one_session_is_held_and_its_threads_follow_the_work(tuned, monkeypatch):
    opened, alive, start = [], weakref.WeakSet(), _session._start

    def noted(model, threads):
        assert not alive
        opened.append(threads)
        alive.add(session := start(model, threads))
        return session

    monkeypatch.setattr(_session, "_start", noted)
    monkeypatch.setattr(_session, "_PIECES_TO_REOPEN", 100)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    encoder = in_int8(encoder_of(tuned))
    few, many = ["the road"], ["the road"] * 6  # Four pieces each.
    expected = vectors_of(encoder, few)
    for texts in [many, few] * 10:
        vectors_of(encoder, texts)
    assert opened == [3]
    numpy.testing.assert_array_equal(vectors_of(encoder, many * 5), numpy.tile(expected, (30, 1)))
    assert opened == [3, 1]
    for _ in range(25):
        numpy.testing.assert_array_equal(vectors_of(encoder, few), expected)
    assert opened == [3, 1, 3]
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(vectors_of, [encoder] * 4, [few] * 4))
    assert opened == [3, 1, 3, 2]


def test_an_export_that_disagrees_with_torch_is_refused(tiny_encoder, cache, exports):
    other = build_windowed_transformer(build_encoder(tiny_encoder, save="all")).initialize()
    torch.nn.init.normal_(other.shims[0]._model.get_input_embeddings().weight)
    with pytest.raises(ArgmineError, match=r"set runtime to 'torch'.* cosine of"):
        in_int8(other)
    assert list(cache.parent.glob("*.onnx")) == [cache]


def test_an_architecture_that_cannot_be_exported_is_refused(tiny_encoder, monkeypatch):
    encoder = build_windowed_transformer(build_encoder(tiny_encoder, save="all")).initialize()
    monkeypatch.setattr(torch.nn.LayerNorm, "forward", lambda self, x: torch.special.erfcx(x))
    with pytest.raises(ArgmineError, match=r"set runtime to 'torch'.* export fails .*erfcx"):
        in_int8(encoder)


def test_smoothing_shrinks_outliers_and_keeps_the_output():
    torch.manual_seed(0)
    linear, inputs, seen = torch.nn.Linear(8, 4), torch.randn(1, 20, 8), []
    inputs[..., 3] *= 100
    expected = linear(inputs)
    _export._smooth(linear, inputs)
    linear.register_forward_pre_hook(lambda _, args: seen.append(args[0]))
    torch.testing.assert_close(linear(inputs), expected)
    assert seen[0].abs().max() < inputs.abs().max() / 5


def test_telemetry_is_off_before_the_runtime_is_imported(monkeypatch):
    real, seen = _session.import_module, []
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    monkeypatch.setattr(
        _session,
        "import_module",
        lambda name: seen.append(os.environ.get("ORT_DISABLE_TELEMETRY")) or real(name),
    )
    _session.import_runtime()
    assert set(seen) == {"1"}


def test_an_unknown_runtime_is_explained():
    with pytest.raises(ArgmineError, match="'onnx': set it to 'torch' or 'onnx-int8'"):
        build_windowed_transformer(build_encoder("unused", runtime="onnx", save="all"))
