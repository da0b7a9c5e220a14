"""A torch module learns as under Thinc's own step."""

import pytest
import torch
from numpy.random import default_rng
from numpy.testing import assert_allclose
from thinc.api import SGD, Adam, RAdam

from spacy_argmine.models._shim import TorchShim, to_torch


@pytest.mark.parametrize(
    "make",
    [
        lambda: Adam(0.01, use_averages=False),
        lambda: Adam(0.01, use_averages=False, L2=0.05, grad_clip=0.0, beta2=0.9),
        lambda: Adam(0.01, use_averages=False, eps=0.1),
        lambda: Adam(0.01, use_averages=False, L2=0.5, L2_is_weight_decay=False),
        lambda: Adam(0.01, use_averages=True),
        lambda: RAdam(0.01, use_averages=False),
        lambda: SGD(0.01, use_averages=False),
    ],
)
def test_weights_are_those_of_thinc_and_stay_in_their_place(make):
    rng, ours, theirs = default_rng(0), make(), make()
    shim = TorchShim(torch.nn.GRU(5, 3))
    shim.lr_scale, weights = 0.5, list(shim._model.parameters())
    expected = [weight.detach().numpy().copy() for weight in weights]
    storages = [weight.untyped_storage() for weight in weights]
    for size in (0.01, 3.0, 0.0, 0.1, 1.0):
        for i, weight in enumerate(weights):
            gradient = rng.normal(scale=size, size=weight.shape).astype("float32")
            weight.grad = torch.tensor(gradient)
            expected[i], _ = theirs((0, str(i)), expected[i], gradient, lr_scale=0.5)
        shim.finish_update(ours)
    for weight, values, storage in zip(weights, expected, storages, strict=True):
        assert_allclose(weight.detach(), values, atol=2e-5)
        assert weight.untyped_storage() is storage
        assert weight.grad is None


def test_a_schedule_moves_the_rate_and_a_new_optimizer_starts_afresh():
    shim = TorchShim(torch.nn.Linear(1, 1, bias=False))
    weight, scheduled = shim._model.weight, Adam([0.1, 0.01], L2=0.0)
    for optimizer, slope, moved in [
        (scheduled, 1, -0.1),
        (scheduled, 1, -0.01),
        (Adam(0.5, L2=0.0), -1, 0.5),
    ]:
        before, weight.grad = weight.item(), torch.full((1, 1), float(slope))
        shim.finish_update(optimizer)
        optimizer.step_schedules()
        assert weight.item() - before == pytest.approx(moved, rel=1e-4)


def test_an_array_is_shared_without_the_method_that_cupy_has_deprecated():
    values = default_rng(0).normal(size=3)

    class LikeCupy:
        __dlpack__, __dlpack_device__ = values.__dlpack__, values.__dlpack_device__

        def toDlpack(self):
            pytest.fail("CuPy warns of this")

    to_torch(LikeCupy()).zero_()
    assert not values.any()
