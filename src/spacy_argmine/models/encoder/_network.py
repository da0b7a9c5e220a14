"""A checkpoint in torch: which of its weights train and are saved, and its forward passes."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any

import safetensors.torch
import torch
from thinc.api import get_torch_default_device
from torch import Tensor, nn

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._weights import dump_weights
from spacy_argmine.models.encoder._adapters import add_adapters, merge_adapters, without_adapters
from spacy_argmine.models.encoder._checkpoint import load_checkpoint, pack, unpack
from spacy_argmine.models.encoder._cut import CUTTABLE, narrowed, split
from spacy_argmine.models.encoder._dropout import QuickDropout
from spacy_argmine.models.encoder._passes import Pass, is_packable, packed, padded
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._wordpieces import Pieces, Wordpieces

# Small passes waste little on padding, and stay in the processor's cache.
_CPU_PIECES, _BFLOAT16_PIECES, _GPU_PIECES = 768, 2048, 16384
_FREE_PADDING = 256  # About what one more pass would cost.

States = Iterator[tuple[int, Tensor]]


class Network:
    """The settings' checkpoint, with the weights of an earlier `dump` if `saved` holds one.

    Unless it is opened `to_train`, its adapters are merged. The model stays in evaluation mode
    between passes, so that threads can predict at once.
    """

    def __init__(self, settings: Settings, saved: Mapping[str, Any], *, to_train: bool) -> None:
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
        self.is_merged = adapted and not to_train
        if adapted and to_train:
            add_adapters(self.model, settings.adapter_rank)
        if "trained" in saved:
            self.restore(saved)
        self.model.to(get_torch_default_device()).eval()
        if to_train and self._is_bfloat16_on_cpu:
            self._speed_up_bfloat16()

    @property
    def device(self) -> torch.device:
        return self.model.device

    @property
    def in_bfloat16(self) -> bool:
        return self.device.type in self.settings.bfloat16_on and _has_bfloat16(self.device)

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: p for name, p in self.model.named_parameters() if p.requires_grad}

    def dump(self) -> dict[str, Any]:
        """Return the weights that `settings.save` asks for, as plain data."""
        saved = {}
        if self.settings.save == "all":
            saved = pack(self.checkpoint, without_adapters(self.model.state_dict()))
        if self.settings.save == "trained" or self.settings.adapter_rank:
            saved["trained"] = dump_weights(self.trained_weights())
            saved["revision"] = self.checkpoint.revision
            saved["fingerprint"] = self._origin
        return saved

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Load the trained weights of a `dump`, which must be of the same checkpoint."""
        if saved["fingerprint"] != self._origin:
            raise ArgmineError(
                f"the encoder {self.settings.name!r} is not the one that this pipeline was trained "
                "on: set its name, depth and cut back to what they were"
            )
        weights = safetensors.torch.load(saved["trained"])
        if self.is_merged:
            return merge_adapters(self.model, weights)
        shapes = {name: weight.shape for name, weight in self.trained_weights().items()}
        if shapes != {name: weight.shape for name, weight in weights.items()}:
            raise ArgmineError(
                "the encoder's saved weights do not fit its config: set depth, cut and "
                "adapter_rank back to what it was trained with"
            )
        self.model.load_state_dict(weights, strict=False)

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
        self, inputs: Sequence[Pieces], is_train: bool, below: Sequence[Tensor] | None = None
    ) -> States:
        """Yield each input's number and vectors. `below` holds what `run_below` gave, if known."""
        for each in self._passes(inputs):
            module, batch = self.model, self._batch(each, inputs)
            if self.halves and below is not None:
                embeds = each.lay_out(below).to(self.device, self.model.dtype)
                module = self.halves[1]
                batch = {"inputs_embeds": embeds, "attention_mask": batch["attention_mask"]}
            yield from each.take_apart(self.mix(self._forward(module, batch, is_train)))

    def run_below(self, inputs: Sequence[Pieces]) -> States:
        """Yield each input's number, and its vectors at the cut."""
        assert self.halves is not None
        for each in self._passes(inputs):
            states = self._forward(self.halves[0], self._batch(each, inputs), is_train=False)
            yield from each.take_apart(states[-1].float())

    def mix(self, hidden_states: tuple[Tensor, ...]) -> Tensor:
        """Return the mean of the top layers."""
        layers = hidden_states[1:]
        if self.model.config.model_type not in CUTTABLE:
            layers = layers[: math.ceil(len(layers) * self.settings.depth)]
        return torch.stack(layers[-self.settings.top_layers :]).float().mean(0)

    @property
    def _is_bfloat16_on_cpu(self) -> bool:
        return self.in_bfloat16 and self.device.type == "cpu"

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
        with torch.set_grad_enabled(is_train), precision:
            module = narrowed(module, batch["attention_mask"].shape[-1])
            if not is_train:
                return module(**batch, output_hidden_states=True).hidden_states
            try:
                with QuickDropout() if self._is_bfloat16_on_cpu else nullcontext():
                    return module.train()(**batch, output_hidden_states=True).hidden_states
            finally:
                module.eval()

    def _passes(self, inputs: Sequence[Pieces]) -> Iterator[Pass]:
        lengths = [len(pieces.ids) for pieces in inputs]
        if self.device.type != "cpu":
            return padded(lengths, _GPU_PIECES, free_padding=math.inf)
        # Each pass casts the weights and their gradients, so few full ones are much the fastest.
        if self.in_bfloat16 and is_packable(self.model.config):
            return packed(lengths, _BFLOAT16_PIECES, self.width)
        return padded(lengths, _BFLOAT16_PIECES if self.in_bfloat16 else _CPU_PIECES, _FREE_PADDING)

    def _batch(self, each: Pass, inputs: Sequence[Pieces]) -> dict[str, Tensor]:
        ids = each.lay_out({n: inputs[n].ids for n in each.places}, self.wordpieces.padding)
        dtype = torch.bfloat16 if self.in_bfloat16 else self.model.dtype
        batch = {"input_ids": ids, **each.attention(self.model, dtype)}
        if any(inputs[n].types for n in each.places):
            batch["token_type_ids"] = each.lay_out({n: inputs[n].types for n in each.places})
        return {name: values.to(self.device) for name, values in batch.items()}


@cache
def _has_bfloat16(device: torch.device) -> bool:
    """Return whether the device has instructions for it. Without them, float32 is faster."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    capabilities: Mapping[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("amx_bf16") or capabilities.get("avx512_bf16"))
