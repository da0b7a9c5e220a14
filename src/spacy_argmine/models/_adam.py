"""A step of Thinc's Adam in torch's fused kernel, which on a CPU is several times as fast."""

import math
from functools import partial
from typing import Any, cast

import numpy
import torch
from thinc.api import Optimizer
from thinc.types import Floats1d
from torch.optim.adam import adam


def fused(optimizer: Optimizer, lr_scale: float = 1.0) -> Optimizer:
    """Return a stand-in for `optimizer`, which still holds the settings and the moments.

    It keeps no averages, since Thinc never gives those back to a torch module.
    """
    if _is_plain_adam(optimizer):
        return cast(Optimizer, partial(_step, optimizer, lr_scale))
    return optimizer if lr_scale == 1 else cast(Optimizer, partial(optimizer, lr_scale=lr_scale))


def _is_plain_adam(optimizer: Optimizer) -> bool:
    return (
        type(optimizer) is Optimizer
        and min(optimizer.b1, optimizer.b2) > 0
        and not optimizer.use_radam
        and (optimizer.L2_is_weight_decay or not optimizer.L2)
    )


def _step(
    optimizer: Optimizer, lr_scale: float, key: tuple[int, str], weights: Any, gradient: Any
) -> tuple[Any, Any]:
    if not (isinstance(weights, numpy.ndarray) and weights.flags.c_contiguous):
        return optimizer(key, weights, gradient, lr_scale=lr_scale)
    done, tables = optimizer.nr_update[key], (optimizer.mom1, optimizer.mom2)
    optimizer.nr_update[key] += 1
    for table in (table for table in tables if key not in table):
        table[key] = cast(Floats1d, numpy.zeros(weights.size, "float32"))
    arrays = weights, gradient, *(table[key] for table in tables)
    values, slope, mean, square = (torch.from_numpy(array).flatten() for array in arrays)
    if optimizer.grad_clip and (norm := slope.dot(slope).sqrt()) > optimizer.grad_clip:
        slope *= optimizer.grad_clip / norm
    adam(
        [values],
        [slope],
        [mean],
        [square],
        max_exp_avg_sqs=[],
        state_steps=[torch.tensor(float(done))],
        fused=True,
        decoupled_weight_decay=True,
        amsgrad=False,
        beta1=optimizer.b1,
        beta2=optimizer.b2,
        lr=optimizer.learn_rate * lr_scale,
        weight_decay=optimizer.L2,
        # Thinc adds it before the correction for bias, and torch after.
        eps=optimizer.eps / math.sqrt(1 - optimizer.b2 ** (done + 1)),
        maximize=False,
    )
    return weights, gradient
