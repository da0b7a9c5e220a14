"""Inputs that share a pass."""

import random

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


def test_dropout_applies_in_training_alone_and_cudnns_attention_never(tmp_path):
    backbone, allowed = build_encoder(save_roberta_classifier(tmp_path)), []
    backbone.initialize()
    # The switch is the process's, and threads of an earlier test may have left it off.
    torch.backends.cuda.enable_cudnn_sdp(True)
    backbone._model.register_forward_hook(
        lambda *_: allowed.append(torch.backends.cuda.cudnn_sdp_enabled())
    )
    inputs = of_pairs(backbone.wordpieces, PAIRS[:2], 64)
    before, trained, after = (backbone.means(inputs, mode) for mode in (False, True, False))
    assert before.equal(after)
    assert not before.allclose(trained)
    assert allowed == [False] * 3
    assert torch.backends.cuda.cudnn_sdp_enabled()
