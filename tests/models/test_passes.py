"""Inputs that share a pass, and the dropout of a CPU."""

import random
from itertools import pairwise

import pytest
import torch
from numpy.testing import assert_allclose
from torch.nn import functional

from spacy_argmine.models.encoder import _network, build_encoder
from spacy_argmine.models.encoder._dropout import QuickDropout
from spacy_argmine.models.encoder._passes import packed, padded
from tiny_models import save_roberta_classifier

PAIRS = [("the " * a, "road " * b) for a in (1, 2, 5, 20) for b in (1, 3, 9)]


@pytest.mark.parametrize("seed", range(20))
def test_each_input_gets_a_place_of_its_own_within_the_budget(seed):
    rng = random.Random(seed)
    lengths = [rng.randint(1, rng.choice([8, 60, 300])) for _ in range(rng.randint(1, 80))]
    for passes in (list(packed(lengths, 256, 384)), list(padded(lengths, 256, 32))):
        assert sorted(n for each in passes for n in each.places) == list(range(len(lengths)))
        for each in passes:
            assert len(each.places) == 1 or sum(lengths[n] for n in each.places) <= 256
            taken = sorted((row, own.start, own.stop) for row, own in each.places.values())
            assert all(a[0] < b[0] or a[2] <= b[1] for a, b in pairwise(taken))
            table = each.lay_out([[n + 1] * length for n, length in enumerate(lengths)])
            assert all(own.tolist() == [n + 1] * lengths[n] for n, own in each.take_apart(table))


def test_packing_leaves_little_padding():
    lengths = [20 + i for i in range(31)] + [90]
    (each,) = packed(lengths, 2048, 384)
    assert each.height * each.width < 1.15 * sum(lengths)


@pytest.mark.parametrize("cut", [0.0, 0.5])
@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_packed_input_has_the_vectors_and_gradient_that_it_has_alone(
    tiny_encoder, tmp_path, monkeypatch, family, cut
):
    name = tiny_encoder if family == "bert" else save_roberta_classifier(tmp_path / "roberta")
    backbone = build_encoder(name, cut=cut)
    backbone.initialize()
    for module in backbone._model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
    inputs = backbone.wordpieces.of_pairs(PAIRS, 64)
    assert next(packed([len(x.ids) for x in inputs], 2048, backbone.width)).height < len(inputs)
    weight = backbone._model.encoder.layer[-1].attention.self.value.weight

    def learn(batches):
        weight.grad = None
        means = torch.cat([backbone.means(batch, is_train=True) for batch in batches])
        means[:, 0].sum().backward()
        return means.detach(), weight.grad

    alone = learn([[pieces] for pieces in inputs])
    # In float32, so that rounding cannot hide a leak between neighbours.
    monkeypatch.setattr(_network, "padded", lambda lengths, *_: packed(lengths, 2048, 32))
    for ours, theirs in zip(learn([inputs]), alone, strict=True):
        assert_allclose(ours, theirs, atol=1e-5)


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_training_pass_in_bfloat16_never_widens(tiny_encoder, tmp_path, monkeypatch, family):
    monkeypatch.setattr(_network, "_has_bfloat16", lambda _: True)
    name = tiny_encoder if family == "bert" else save_roberta_classifier(tmp_path / "roberta")
    backbone = build_encoder(name, mixed_precision=True)
    backbone.initialize()
    layer, types = backbone._model.encoder.layer[-1], []
    for module in (layer.attention.self, layer.output):
        module.register_forward_hook(lambda _, given, __: types.append(given[0].dtype))
    backbone.means(backbone.wordpieces.of_pairs(PAIRS, 64), is_train=True)[:, 0].sum().backward()
    assert set(types) == {torch.bfloat16}
    gradient = layer.output.dense.weight.grad
    assert gradient.dtype == torch.float32 and gradient.abs().sum() > 0


@pytest.mark.parametrize("p", [0.1, 0.5, 0.9])
def test_quick_dropout_drops_its_share_keeps_the_mean_and_follows_the_seed(p):
    ones, drawn = torch.ones(50_001, 4)[:, :3], []
    for seed in (0, 0, 1):
        torch.manual_seed(seed)
        with QuickDropout():
            drawn.append(torch.nn.Dropout(p)(ones))
            assert functional.dropout(ones, p, training=False).equal(ones)
    assert_allclose((drawn[0] == 0).float().mean(0), p, atol=0.01)
    assert drawn[0].mean() == pytest.approx(1, abs=0.03)
    assert drawn[0].equal(drawn[1])
    assert not drawn[0].equal(drawn[2])
