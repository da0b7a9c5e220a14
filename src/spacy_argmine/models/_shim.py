"""Torch modules inside Thinc models: the arrays between the two, the update, and saved weights."""

import math
from collections.abc import Mapping
from typing import Any

import safetensors.torch
import torch
from thinc.api import Optimizer, PyTorchShim, torch2xp
from torch import Tensor
from torch.optim.adamw import adamw


def to_torch(array: Any, device: torch.device | None = None) -> Tensor:
    """Return a view of a NumPy or CuPy array. Thinc's `xp2torch` draws a warning from CuPy."""
    return torch.from_dlpack(array).to(device)


def dump_weights(weights: Mapping[str, Tensor]) -> bytes:
    """Return the weights as safetensors, each in half precision if that loses nothing."""
    # Copies, because on a GPU an LSTM's weights share one buffer, which safetensors refuses.
    copies = {name: weight.detach().cpu().clone() for name, weight in weights.items()}
    halves = {name: weight.half() for name, weight in copies.items() if weight.is_floating_point()}
    exact = {name: half for name, half in halves.items() if half.float().equal(copies[name])}
    return safetensors.torch.save(copies | exact)


class TorchShim(PyTorchShim):
    """Takes Adam's step in torch's fused kernel, where Thinc's goes tensor by tensor.

    Weights change in place, which keeps those of an LSTM in the one block that cuDNN wants.
    """

    lr_scale = 1.0

    @torch.no_grad()
    def finish_update(self, optimizer: Optimizer) -> None:
        named = self._model.named_parameters()
        weights = {(self.id, name): weight for name, weight in named if weight.grad is not None}
        if weights and _is_adamw(optimizer):
            _fused_step(optimizer, weights, self.lr_scale)
        else:
            for key, weight in weights.items():
                arrays: Any = torch2xp(weight), torch2xp(weight.grad)
                weight.copy_(to_torch(optimizer(key, *arrays, lr_scale=self.lr_scale)[0]))
        for weight in weights.values():
            weight.grad = None


def _is_adamw(optimizer: Optimizer) -> bool:
    return (
        type(optimizer) is Optimizer
        and min(optimizer.b1, optimizer.b2) > 0
        and not optimizer.use_radam
        and (optimizer.L2_is_weight_decay or not optimizer.L2)
    )


def _fused_step(optimizer: Any, weights: Mapping[Any, Any], lr_scale: float) -> None:
    """The moments and counts stay in the optimizer's own tables, and so last as long as it does."""
    for key, weight in weights.items():
        # A head gets another shape with other labels.
        if key not in optimizer.mom1 or optimizer.mom1[key].shape != weight.shape:
            optimizer.mom1[key], optimizer.mom2[key] = (torch.zeros_like(weight) for _ in range(2))
            optimizer.nr_update[key] = 0
        optimizer.nr_update[key] += 1
    gradients = [weight.grad for weight in weights.values()]
    if limit := optimizer.grad_clip:  # As in Thinc, each tensor has the limit to itself.
        norms = torch.stack(torch._foreach_norm(gradients)).tolist()
        for gradient, norm in zip(gradients, norms, strict=True):
            if norm > limit:
                gradient *= limit / norm
    counts = [optimizer.nr_update[key] for key in weights]
    adamw(
        list(weights.values()),
        gradients,
        [optimizer.mom1[key] for key in weights],
        [optimizer.mom2[key] for key in weights],
        max_exp_avg_sqs=[],
        state_steps=list((gradients[0].new_tensor(counts) - 1).unbind()),
        fused=True,
        amsgrad=False,
        maximize=False,
        lr=optimizer.learn_rate * lr_scale,
        beta1=optimizer.b1,
        beta2=optimizer.b2,
        weight_decay=optimizer.L2,
        # Thinc adds it before the correction for bias, and torch after.
        eps=optimizer.eps / math.sqrt(1 - optimizer.b2 ** max(counts)),
    )
