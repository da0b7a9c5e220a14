"""A checkpoint in torch: which of its weights train and are saved, and its forward passes."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any

import safetensors.torch
import srsly
import torch
from thinc.api import get_torch_default_device
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._shim import dump_weights
from spacy_argmine.models.encoder._adapters import add_adapters, merge_adapters, without_adapters
from spacy_argmine.models.encoder._attention import WITHOUT_CUDNN
from spacy_argmine.models.encoder._checkpoint import load_checkpoint, pack, unpack
from spacy_argmine.models.encoder._cut import CUTTABLE, narrowed, split
from spacy_argmine.models.encoder._passes import Pass, groups, padded
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._wordpieces import Pieces, Wordpieces

# Small passes waste little on padding, and stay in the processor's cache.
_CPU_PIECES, _BFLOAT16_PIECES, _GPU_PIECES = 768, 2048, 16384
_FREE_PADDING = 256  # About what one more pass would cost.


class TorchRuntime:
    """The settings' checkpoint, with the weights of an earlier `to_bytes` if `data` is one.

    With `merge` its adapters become part of its weights, and it can neither train nor be saved.
    """

    def __init__(self, settings: Settings, data: bytes | None, *, merge: bool) -> None:
        saved: Any = srsly.msgpack_loads(data) if data else {}
        if saved.get("state"):
            self.checkpoint = unpack(saved)
        else:
            self.checkpoint = load_checkpoint(settings.name, settings.depth, saved.get("revision"))
        self.model, self.settings = self.checkpoint.model, settings
        self.wordpieces = Wordpieces.of(self.checkpoint.tokenizer, self.model.config)
        self.width: int = self.model.config.hidden_size
        self.halves = self._freeze_below_cut()
        self._origin = self.fingerprint(trained=bool(settings.adapter_rank))

        adapted = bool(settings.adapter_rank) and settings.cut < 1
        if adapted and not merge:
            add_adapters(self.model, settings.adapter_rank)
        if "trained" in saved:
            self._restore(saved, merge=adapted and merge)
        self.model.to(get_torch_default_device()).eval()
        self._drops_out = False
        if self.in_bfloat16 and self.device.type == "cpu" and not merge:
            self._speed_up_bfloat16()

    @property
    def device(self) -> torch.device:
        """Not kept, since Thinc's `to_cpu` and `to_gpu` move the model."""
        return self.model.device

    @property
    def in_bfloat16(self) -> bool:
        return self.device.type in self.settings.bfloat16_on and _has_bfloat16(self.device)

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: p for name, p in self.model.named_parameters() if p.requires_grad}

    def to_bytes(self) -> bytes:
        """Return the weights that `settings.save` asks for."""
        saved = {}
        if self.settings.save == "all":
            saved = pack(self.checkpoint, without_adapters(self.model.state_dict()))
        if self.settings.save == "trained" or self.settings.adapter_rank:
            saved["trained"] = dump_weights(self.trained_weights())
            saved["revision"] = self.checkpoint.revision
            saved["fingerprint"] = self._origin
        return srsly.msgpack_dumps(saved)

    def fingerprint(self, *, trained: bool) -> str:
        """Return a hash of the weights that never train, and with `trained` of the others too."""
        digest = hashlib.sha256()
        for name, weight in self.model.named_parameters():
            # Many checkpoints lack the pooler, which is then random. Our vectors never pass it.
            if not name.startswith("pooler.") and (trained or not weight.requires_grad):
                sample = weight.detach().flatten()[:: 1 + weight.numel() // 4096]
                digest.update(sample.float().cpu().numpy().tobytes())
        return digest.hexdigest()

    def run(
        self, inputs: Sequence[Pieces], is_train: bool = False, below: Sequence[Tensor] = ()
    ) -> Iterator[Pass]:
        """Yield the inputs' vectors. `below` holds what `run_below` gave for each, if known."""
        top = self.halves[1] if self.halves else self.model
        if is_train != self._drops_out:
            top.train(is_train)
            self._drops_out = is_train  # Last, so that no other thread predicts before it is true.
        for numbers, lengths, batch in self._batches(inputs):
            if below:
                embeds = pad_sequence([below[n] for n in numbers], batch_first=True)
                mask = batch["attention_mask"]
                batch = {"inputs_embeds": embeds.to(self.model.dtype), "attention_mask": mask}
            states = self._forward(top if below else self.model, batch, is_train)
            yield Pass(numbers, lengths, self.mix(states))

    def run_below(self, inputs: Sequence[Pieces]) -> Iterator[Pass]:
        """Yield the inputs' vectors at the cut."""
        assert self.halves is not None
        for numbers, lengths, batch in self._batches(inputs):
            yield Pass(numbers, lengths, self._forward(self.halves[0], batch, False)[-1].float())

    def mix(self, hidden_states: tuple[Tensor, ...]) -> Tensor:
        """Return the mean of the top layers."""
        layers = hidden_states[1:]
        if self.model.config.model_type not in CUTTABLE:
            layers = layers[: math.ceil(len(layers) * self.settings.depth)]
        first, *others = (layer.float() for layer in layers[-self.settings.top_layers :])
        return sum(others, first) / (1 + len(others)) if others else first

    def _restore(self, saved: Mapping[str, Any], *, merge: bool) -> None:
        """Load trained weights, which must be of the same checkpoint."""
        if saved["fingerprint"] != self._origin:
            raise ArgmineError(
                f"the encoder {self.settings.name!r} is not the one that this pipeline was trained "
                "on: set its name, depth and cut back to what they were"
            )
        weights = safetensors.torch.load(saved["trained"])
        if merge:
            return merge_adapters(self.model, weights)
        shapes = {name: weight.shape for name, weight in self.trained_weights().items()}
        if shapes != {name: weight.shape for name, weight in weights.items()}:
            raise ArgmineError(
                "the encoder's saved weights do not fit its config: set depth, cut and "
                "adapter_rank back to what it was trained with"
            )
        self.model.load_state_dict(weights, strict=False)

    def _freeze_below_cut(self) -> tuple[nn.Module, nn.Module] | None:
        """Mark the weights that train. Return the model's two halves, if the cut lies within it."""
        model, settings, halves = self.model, self.settings, None
        model.requires_grad_(settings.cut == 0)
        if 0 < settings.cut < 1:
            layers = model.config.num_hidden_layers
            at = min(round(settings.cut * layers), layers - 1)
            if settings.top_layers > layers - at:
                raise ArgmineError(
                    f"top_layers is {settings.top_layers}, but only {layers - at} layers lie above "
                    "the cut: lower one of the two"
                )
            below, above = split(model, at)
            halves = (below, above) if at else None  # Transformers cannot run with no layer.
            model.encoder.layer[at:].requires_grad_(True)
        # Few of its rows would ever move, and updating the rest is much of a step's cost.
        model.get_input_embeddings().requires_grad_(False)
        if getattr(model, "pooler", None) is not None:
            model.pooler.requires_grad_(False)
        return halves

    def _speed_up_bfloat16(self) -> None:
        """On a CPU, avoid a cast of each frozen weight at each pass."""
        # The fused kernel's backward pass is several times as slow.
        self.model.set_attn_implementation("eager")
        # Rounded weights must not be saved, and layers that train whole need float32 inputs.
        settings = self.settings
        if settings.save == "trained" and (settings.adapter_rank or settings.cut == 1):
            for weight in (w for w in self.model.parameters() if not w.requires_grad):
                weight.data = weight.data.bfloat16()

    def _forward(
        self, module: nn.Module, batch: dict[str, Tensor], is_train: bool
    ) -> tuple[Tensor, ...]:
        # Bfloat16 has float32's range, so gradients need no scaling and can be accumulated.
        precision = torch.autocast(self.device.type, torch.bfloat16, enabled=self.in_bfloat16)
        attention = WITHOUT_CUDNN if self.device.type == "cuda" else nullcontext()
        with torch.set_grad_enabled(is_train), precision, attention:
            module = narrowed(module, batch["attention_mask"].shape[-1])
            return module(**batch, output_hidden_states=True).hidden_states

    def _batches(
        self, inputs: Sequence[Pieces]
    ) -> Iterator[tuple[list[int], list[int], dict[str, Tensor]]]:
        """Yield the numbers and lengths of the inputs in each pass, and the model's arguments."""
        device, lengths = self.device, [len(pieces.ids) for pieces in inputs]
        on_cpu = _BFLOAT16_PIECES if self.in_bfloat16 else _CPU_PIECES, _FREE_PADDING
        for numbers in groups(
            lengths, *on_cpu if device.type == "cpu" else (_GPU_PIECES, math.inf)
        ):
            own = [lengths[n] for n in numbers]
            batch = {
                "input_ids": padded([inputs[n].ids for n in numbers], self.wordpieces.padding),
                "attention_mask": (torch.arange(own[0]) < torch.tensor(own)[:, None]).long(),
            }
            if inputs[numbers[0]].types:
                batch["token_type_ids"] = padded([inputs[n].types or () for n in numbers], 0)
            yield numbers, own, {name: values.to(device) for name, values in batch.items()}


@cache
def _has_bfloat16(device: torch.device) -> bool:
    """Return whether the device has instructions for it. Without them, float32 is faster."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    capabilities: Mapping[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("amx_bf16") or capabilities.get("avx512_bf16"))
