"""From a torch encoder to an ONNX model whose matrix products are in int8."""

import copy
import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor, nn

RECIPE = 1  # Raise it with any change to the output, so that caches are made again.

Mix = Callable[[tuple[Tensor, ...]], Tensor]


class _Encoder(nn.Module):
    """One unpadded row of wordpieces to its vectors."""

    def __init__(self, transformer: nn.Module, mix: Mix) -> None:
        super().__init__()
        self.transformer, self.mix = transformer, mix

    def forward(self, ids: Tensor) -> Tensor:
        return self.mix(self.transformer(input_ids=ids, output_hidden_states=True).hidden_states)


def export_int8(transformer: nn.Module, mix: Mix, sample: list[int]) -> bytes:
    """`mix` makes vectors of the hidden states. `sample` holds the wordpieces of some prose."""
    from onnxruntime.quantization import quantize_dynamic

    encoder = _Encoder(copy.deepcopy(transformer), mix).cpu().eval()
    ids = torch.tensor([sample])
    with TemporaryDirectory(prefix="argmine-") as scratch, _silence(), torch.no_grad():
        floats, integers = Path(scratch, "float.onnx"), Path(scratch, "int8.onnx")
        _smooth(encoder, ids)
        # Tracing takes half the time of torch.export, and needs no further package.
        torch.onnx.export(
            encoder,
            (ids,),
            str(floats),
            input_names=["ids"],
            dynamic_axes={"ids": {1: "pieces"}},
            opset_version=20,
            dynamo=False,
        )
        del encoder
        # Weights of seven bits, because sums of full ones overflow on processors without VNNI.
        quantize_dynamic(floats, integers, ["MatMul"], per_channel=True, reduce_range=True)
        return integers.read_bytes()


def _smooth(encoder: _Encoder, ids: Tensor) -> None:
    """Move half of each outsized input dimension into the weights, as SmoothQuant does.

    A product's inputs share one scale, so a few large ones would leave few levels for the rest.
    """
    peaks: dict[nn.Linear, Tensor] = {}

    def note(linear: nn.Linear, inputs: tuple[Tensor]) -> None:
        peaks[linear] = inputs[0].abs().reshape(-1, linear.in_features).amax(0)

    linears = [module for module in encoder.modules() if isinstance(module, nn.Linear)]
    hooks = [linear.register_forward_pre_hook(note) for linear in linears]
    encoder(ids)
    for hook in hooks:
        hook.remove()
    for linear, peak in peaks.items():
        if (usual := peak.median()) > 0:
            excess = (peak / usual).clamp(min=1).sqrt()
            # A new parameter, since layers may share the old one.
            linear.weight = nn.Parameter(linear.weight * excess)
            linear.register_forward_pre_hook(partial(_scale_input, 1 / excess))


def _scale_input(factors: Tensor, linear: nn.Module, inputs: tuple[Tensor]) -> Tensor:
    return inputs[0] * factors


@contextmanager
def _silence() -> Iterator[None]:
    """The tracer's and the quantiser's doubts are settled by comparing the result with torch."""
    # The quantiser logs to the root logger, which sets itself up for good if it has no handler.
    root, handler = logging.getLogger(), logging.NullHandler()
    root.addHandler(handler)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        root.removeHandler(handler)
