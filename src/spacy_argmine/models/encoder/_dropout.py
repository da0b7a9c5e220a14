"""Dropout for a CPU, where drawing torch's own masks takes a quarter of a small encoder's step."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

_INT16, _INT64 = torch.iinfo(torch.int16), torch.iinfo(torch.int64)


class QuickDropout(TorchFunctionMode):
    """Within it, one random number decides four values. Attention has no module to replace."""

    def __torch_function__(
        self, func: Callable, types: Any, args: tuple = (), kwargs: dict | None = None
    ) -> Any:
        return (_dropout if func is functional.dropout else func)(*args, **(kwargs or {}))


def _dropout(values: Tensor, p: float, training: bool, inplace: bool) -> Tensor:
    if torch.is_autocast_enabled("cpu"):
        # Left in float32, the embeddings would make each residual sum so, with casts to and fro.
        values = values.bfloat16()
    if not (training and 0 < p < 1):
        return functional.dropout(values, p, training, inplace)
    bits = torch.empty(math.ceil(values.numel() / 4), dtype=torch.int64).random_(_INT64.min, None)
    draws = bits.view(torch.int16)[: values.numel()].view(values.shape)
    kept = draws.ge_(_INT16.min + int(p * 2**16)).to(values.dtype)
    return values * kept.div_(1 - p)
