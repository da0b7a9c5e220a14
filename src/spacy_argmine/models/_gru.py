"""A GRU over many short sequences that lie end to end.

On a CPU, torch's own spends most of its time on padding or on recording small operations. This
one pads nothing, and has its gradient written out.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable
from torch.nn import functional


def last_states(cell: nn.GRUCell, rows: Tensor, lengths: Tensor) -> Tensor:
    """The state of `cell` after each sequence. None may be empty."""
    ranked, order = lengths.sort(descending=True)
    steps = torch.arange(int(ranked[0]), device=rows.device)[:, None]
    running = steps < ranked
    sizes = running.sum(1)
    by_step = ((lengths.cumsum(0) - lengths)[order] + steps)[running]
    inputs = functional.linear(rows, cell.weight_ih, cell.bias_ih).index_select(0, by_step)
    states = _Recurrence.apply(inputs, cell.weight_hh, cell.bias_hh, sizes.tolist())
    return states.index_select(0, (sizes.cumsum(0) - sizes)[lengths - 1] + order.argsort())


class _Recurrence(torch.autograd.Function):
    """Rows are ordered as in a `PackedSequence`: step `t` has the `sizes[t]` longest sequences."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor, sizes: list[int]) -> Tensor:
        width, transposed = weight.shape[1], weight.T.contiguous()
        gates, proposal = inputs + bias, inputs[:, 2 * width :].clone()
        gates[:, 2 * width :] = bias[2 * width :]
        reset, keep, memory = gates.chunk(3, 1)
        states = torch.empty_like(proposal)
        state, previous = states.new_zeros(sizes[0], width), []
        parts = gates, gates[:, : 2 * width], reset, keep, memory, proposal, states
        for size, (all_gates, switches, r, z, m, n, out) in zip(
            sizes, _steps(sizes, *parts), strict=True
        ):
            previous.append(state := state[:size])
            all_gates.addmm_(state, transposed)
            switches.sigmoid_()
            state = torch.lerp(n.addcmul_(r, m).tanh_(), state, z, out=out)
        ctx.sizes = sizes
        ctx.save_for_backward(weight, gates, proposal, torch.cat(previous))
        return states

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_output: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        weight, gates, proposal, previous = ctx.saved_tensors
        reset, keep, memory = gates.chunk(3, 1)
        # Each gate's gradient is its state's times a slope, and the slopes need no loop.
        proposal_slope = (1 - keep) * (1 - proposal.square())
        memory_slope = proposal_slope * reset
        reset_slope = memory_slope * memory * (1 - reset)
        keep_slope = (previous - proposal) * keep * (1 - keep)
        slopes = torch.stack([reset_slope, keep_slope, memory_slope], 1)
        d_gates, d_states = slopes.flatten(1), d_output.clone()
        steps = _steps(ctx.sizes, slopes, d_gates, d_states[:, None], d_states, keep)
        earlier = d_states.split(ctx.sizes)
        for t, (slope, d_gate, d_column, d_state, z) in reversed(list(enumerate(steps))):
            slope.mul_(d_column)
            if t > 0:
                earlier[t - 1][: ctx.sizes[t]].addcmul_(d_state, z).addmm_(d_gate, weight)
        d_inputs = torch.cat([slopes[:, :2].flatten(1), d_states * proposal_slope], 1)
        return d_inputs, d_gates.T @ previous, d_gates.sum(0), None


def _steps(sizes: list[int], *tensors: Tensor) -> list[tuple[Tensor, ...]]:
    return list(zip(*(tensor.split(sizes) for tensor in tensors), strict=True))
