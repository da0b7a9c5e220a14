"""The fused step does what Thinc's own does."""

import pytest
from numpy.random import default_rng
from numpy.testing import assert_allclose
from thinc.api import SGD, Adam, RAdam

from spacy_argmine.models._adam import fused

KEY = (0, "W")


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
@pytest.mark.parametrize("order", ["C", "F"])
def test_weights_and_moments_are_those_of_thinc(make, order):
    rng, ours, theirs = default_rng(0), make(), make()
    expected = rng.normal(size=(5, 7)).astype("float32")
    weights = expected.copy(order)
    for size in (0.01, 3.0, 0.0, 0.1, 1.0):
        gradient = rng.normal(scale=size, size=(5, 7)).astype("float32")
        weights, _ = fused(ours, 0.5)(KEY, weights, gradient.copy(order))
        expected, _ = theirs(KEY, expected, gradient, lr_scale=0.5)
    assert_allclose(weights, expected, atol=2e-5)
    assert ours.nr_update == theirs.nr_update
    for table in ("mom1", "mom2"):
        for key, values in getattr(theirs, table).items():
            assert_allclose(getattr(ours, table)[key], values, atol=1e-5)
