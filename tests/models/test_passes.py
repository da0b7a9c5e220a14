"""Inputs that share a pass."""

import random
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest
import torch
from numpy.testing import assert_allclose

from spacy_argmine.models.encoder import build_encoder
from spacy_argmine.models.encoder._passes import groups
from tiny_models import of_pairs, save_roberta_classifier

PAIRS = [("the " * a, "road " * b) for a in (1, 2, 5, 20) for b in (1, 3, 9)]


@pytest.mark.parametrize("seed", range(20))
def test_each_input_is_in_one_pass_within_the_budget(seed):
    rng = random.Random(seed)
    lengths = [rng.randint(1, rng.choice([8, 60, 300])) for _ in range(rng.randint(1, 80))]
    passes = list(groups(lengths, 256, 32))
    assert sorted(n for numbers in passes for n in numbers) == list(range(len(lengths)))
    for own in ([lengths[n] for n in numbers] for numbers in passes):
        assert len(own) == 1 or max(own) * len(own) <= min(256, sum(own) + 32)


@pytest.mark.parametrize("cut", [0.0, 0.5])
@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_padded_input_has_the_vectors_and_gradient_that_it_has_alone(
    tiny_encoder, tmp_path, family, cut
):
    name = tiny_encoder if family == "bert" else save_roberta_classifier(tmp_path / "roberta")
    backbone = build_encoder(name, cut=cut)
    backbone.initialize()
    for module in backbone._model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
    inputs = of_pairs(backbone.wordpieces, PAIRS, 64)
    weight = backbone._model.encoder.layer[-1].attention.self.value.weight

    def learn(batches):
        weight.grad = None
        means = torch.cat([backbone.means(batch, is_train=True) for batch in batches])
        means[:, 0].sum().backward()
        return means.detach(), weight.grad

    for ours, alone in zip(learn([inputs]), learn([[x] for x in inputs]), strict=True):
        assert_allclose(ours, alone, atol=1e-5)


def test_dropout_applies_in_training_alone(tmp_path):
    backbone = build_encoder(save_roberta_classifier(tmp_path))
    backbone.initialize()
    inputs = of_pairs(backbone.wordpieces, PAIRS[:2], 64)
    before, trained, after = (backbone.means(inputs, mode) for mode in (False, True, False))
    assert before.equal(after)
    assert not before.allclose(trained)


@pytest.mark.filterwarnings("ignore:.*CUDA")
@pytest.mark.parametrize("was_on", [True, False])
def test_overlapping_passes_on_a_gpu_avoid_cudnns_attention_and_put_its_switch_back(
    tiny_encoder, monkeypatch, request, was_on
):
    cuda, backbone = torch.backends.cuda, build_encoder(tiny_encoder)
    backbone.initialize()
    runtime, allowed = backbone._encoder.runtime, []
    ((_, _, batch),) = runtime._batches(of_pairs(backbone.wordpieces, PAIRS[:1], 64))
    monkeypatch.setattr(type(runtime), "device", torch.device("cuda"))
    request.addfinalizer(lambda: cuda.enable_cudnn_sdp(True))
    cuda.enable_cudnn_sdp(was_on)
    inside, turns = Semaphore(0), [Event(), Event()]
    waiting = iter(turns)

    def hold(*_):
        turn = next(waiting)
        inside.release()
        assert turn.wait(60)
        allowed.append(cuda.cudnn_sdp_enabled())

    runtime.model.register_forward_hook(hold)
    with ThreadPoolExecutor(2) as pool:
        passes = []
        for _ in turns:
            passes.append(pool.submit(runtime._forward, runtime.model, batch, False))
            assert inside.acquire(timeout=60)
        for turn, done in zip(turns, passes, strict=True):  # The first to come leaves first.
            turn.set()
            done.result()
    assert allowed == [False, False]
    assert cuda.cudnn_sdp_enabled() == was_on
