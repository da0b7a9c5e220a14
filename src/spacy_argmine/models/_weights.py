"""Trained weights as bytes."""

from collections.abc import Mapping

import safetensors.torch
from torch import Tensor


def dump_weights(weights: Mapping[str, Tensor]) -> bytes:
    """Return the weights as safetensors, each in half precision if that loses nothing."""
    # Copies, because on a GPU an LSTM's weights share one buffer, which safetensors refuses.
    copies = {name: weight.detach().cpu().clone() for name, weight in weights.items()}
    halves = {name: weight.half() for name, weight in copies.items() if weight.is_floating_point()}
    exact = {name: half for name, half in halves.items() if half.float().equal(copies[name])}
    return safetensors.torch.save(copies | exact)
