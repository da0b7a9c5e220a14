"""Torch modules inside Thinc models: the arrays that pass between the two, and the update."""

import math
from typing import Any, cast

import torch
from thinc.api import Optimizer, PyTorchShim, torch2xp
from torch import Tensor
from torch.optim import AdamW


def to_torch(array: Any, device: torch.device | None = None) -> Tensor:
    """Return a view of a NumPy or CuPy array. Thinc's `xp2torch` draws a warning from CuPy."""
    return torch.from_dlpack(array).to(device)


class TorchShim(PyTorchShim):
    """Takes Adam's step in torch's fused optimizer, where Thinc's goes tensor by tensor.

    Weights change in place, which keeps those of an LSTM in the one block that cuDNN wants.
    """

    lr_scale = 1.0

    def fused(self, optimizer: Optimizer) -> AdamW:
        """Return the torch optimizer that stands in for `optimizer`, and lives as long."""
        table, key = cast(dict[Any, Any], optimizer.mom1), (self.id, "")
        first = next(self._model.parameters())  # Loading or resizing replaces the module.
        if key not in table or table[key][0] is not first:
            weights = [weight for weight in self._model.parameters() if weight.requires_grad]
            table[key] = first, AdamW(weights, fused=True)
        return table[key][1]

    def finish_update(self, optimizer: Optimizer) -> None:
        if _is_adamw(optimizer):
            return self._step(optimizer)
        for name, weight in self._model.named_parameters():
            if weight.grad is not None:
                arrays: Any = torch2xp(weight), torch2xp(weight.grad)
                updated, _ = optimizer((self.id, name), *arrays, lr_scale=self.lr_scale)
                weight.data.copy_(to_torch(updated))
                weight.grad = None

    def _step(self, optimizer: Optimizer) -> None:
        fused = self.fused(optimizer)
        (group,) = fused.param_groups
        if not (gradients := [w.grad for w in group["params"] if w.grad is not None]):
            return
        if limit := optimizer.grad_clip:  # As in Thinc, each tensor has the limit to itself.
            norms = torch.stack(torch._foreach_norm(gradients)).tolist()
            for gradient, norm in zip(gradients, norms, strict=True):
                if norm > limit:
                    gradient *= limit / norm
        steps = group.get("steps", 0) + 1
        group.update(
            steps=steps,
            lr=optimizer.learn_rate * self.lr_scale,
            betas=(optimizer.b1, optimizer.b2),
            weight_decay=optimizer.L2,
            # Thinc adds it before the correction for bias, and torch after.
            eps=optimizer.eps / math.sqrt(1 - optimizer.b2**steps),
        )
        fused.step()
        fused.zero_grad()


def _is_adamw(optimizer: Optimizer) -> bool:
    return (
        type(optimizer) is Optimizer
        and min(optimizer.b1, optimizer.b2) > 0
        and not optimizer.use_radam
        and (optimizer.L2_is_weight_decay or not optimizer.L2)
    )
