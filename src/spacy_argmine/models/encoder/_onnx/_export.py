"""From a torch encoder to an ONNX model whose matrix products are in int8."""

import copy
import json
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.models.encoder._onnx._deberta import replace_attention
from spacy_argmine.models.encoder._torch import TorchRuntime

RECIPE = 3  # Raise it with any change to the output, so that caches are made again.
# The tracer's state and the warnings' filters are the whole process's.
_EXPORTING = threading.Lock()

Mix = Callable[[tuple[Tensor, ...]], Tensor]


class _Encoder(nn.Module):
    """Maps one unpadded row of wordpieces to its vectors."""

    def __init__(self, transformer: nn.Module, mix: Mix) -> None:
        super().__init__()
        self.transformer, self.mix = transformer, mix

    def forward(self, ids: Tensor, types: Tensor | None = None) -> Tensor:
        inputs = {"input_ids": ids} | ({} if types is None else {"token_type_ids": types})
        return self.mix(self.transformer(**inputs, output_hidden_states=True).hidden_states)


class _Halved(nn.Module):
    """Word embeddings in half precision. They are most of a small encoder's file."""

    def __init__(self, embeddings: nn.Embedding) -> None:
        super().__init__()
        self.weight = nn.Parameter(embeddings.weight.half())

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.weight).float()


def export_int8(runtime: TorchRuntime, sample: list[int]) -> bytes:
    """Return the encoder as an ONNX model, with its tokenizer among the metadata.

    `sample` holds the wordpieces of some prose.
    """
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    # The copy shares the weights, since `_smooth` replaces those that it changes.
    shared = {id(weight): weight for weight in runtime.model.parameters()}
    transformer = copy.deepcopy(runtime.model, shared)
    encoder = _Encoder(transformer, runtime.mix).eval()
    ids = torch.tensor([sample])
    inputs = {"ids": ids} | ({"types": 0 * ids} if runtime.wordpieces.has_types else {})
    with TemporaryDirectory(prefix="argmine-") as scratch, _silence(), torch.no_grad():
        floats, integers = Path(scratch, "float.onnx"), Path(scratch, "int8.onnx")
        if type(embeddings := transformer.get_input_embeddings()) is nn.Embedding:
            transformer.set_input_embeddings(_Halved(embeddings))
        replace_attention(transformer)
        _smooth(encoder, ids)
        # Tracing takes half the time of torch.export, and needs no further package.
        torch.onnx.export(
            encoder,
            tuple(inputs.values()),
            str(floats),
            input_names=list(inputs),
            dynamic_axes={name: {1: "pieces"} for name in inputs},
            opset_version=20,
            dynamo=False,
        )
        del encoder, transformer
        # Weights of seven bits, because sums of full ones overflow on processors without VNNI.
        quantize_dynamic(floats, integers, ["MatMul"], per_channel=True, reduce_range=True)
        model = onnx.load(integers)
    about = {"width": str(runtime.width), "wordpieces": json.dumps(asdict(runtime.wordpieces))}
    onnx.helper.set_model_props(model, about)
    return model.SerializeToString()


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
        with _EXPORTING, warnings.catch_warnings(action="ignore"):
            yield
    finally:
        root.removeHandler(handler)
