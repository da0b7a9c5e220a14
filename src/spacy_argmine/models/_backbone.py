"""A pretrained transformer inside a Thinc model: loading, batching and learning rate."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple, cast

import torch
import transformers
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from thinc.api import ArgsKwargs, Optimizer, torch2xp, xp2torch
from thinc.types import Floats3d
from torch.nn.utils.rnn import pad_sequence

from spacy_argmine.errors import ArgmineError

_CPU_PIECES = 768  # Small passes waste little on padding, and stay in the processor's cache.
_GPU_PIECES = 16384
# Families whose upper layers can be left unloaded. Others run them, and the output is ignored.
_CUTTABLE = {"bert", "camembert", "deberta-v2", "electra", "mpnet", "roberta", "xlm-roberta"}


class Pass(NamedTuple):
    """One forward pass: `states[i]` belongs to input `rows[i]`, padded on the right."""

    rows: list[int]
    states: Floats3d
    backprop: Callable[[Floats3d], None]


class Backbone(HFShim):
    """It loads from the hub at `load`; a saved pipeline holds the tokenizer and the weights."""

    def __init__(
        self, name: str, depth: float, top_layers: int, lr_scale: float, mixed_precision: bool
    ) -> None:
        if not 0 < depth <= 1 or top_layers < 1:
            raise ArgmineError(
                f"depth is {depth} and top_layers is {top_layers}: set depth above 0 and at "
                "most 1, and top_layers to 1 or more"
            )
        # A pipeline that was trained on a GPU must still load without one.
        on_gpu = mixed_precision and torch.cuda.is_available()
        super().__init__(HFObjects(None, None, None), mixed_precision=on_gpu, grad_scaler_config={})
        self.name, self.depth, self.top_layers, self.lr_scale = name, depth, top_layers, lr_scale
        _survive_fork()

    def __getstate__(self) -> tuple[dict[str, Any], bytes]:
        # A model that has run holds local hooks, which a spawned worker could not be sent.
        return {**vars(self), "_model": None, "_hfmodel": None}, self.to_bytes()

    def __setstate__(self, state: tuple[dict[str, Any], bytes]) -> None:
        vars(self).update(state[0])
        self.from_bytes(state[1])

    @property
    def tokenizer(self) -> Any:
        if self._model is None:
            raise ArgmineError("the transformer has no weights yet: call nlp.initialize() first")
        return self._hfmodel.tokenizer

    @property
    def width(self) -> int:
        return self._model.config.hidden_size

    @property
    def max_length(self) -> int:
        # RoBERTa reserves its first two positions.
        positions = getattr(self._model.config, "max_position_embeddings", 514) - 2
        return min(positions, self.tokenizer.model_max_length)

    def load(self) -> None:
        """Fetch the pretrained weights, unless some are loaded already."""
        if self._model is None:
            try:
                with _quiet():
                    self._hfmodel = huggingface_from_pretrained(self.name, {}, self._settings())
            except OSError as error:
                raise ArgmineError(
                    f"cannot load the encoder {self.name!r}: {str(error).splitlines()[0]} "
                    "Check the name and the network, or give the folder of a downloaded model."
                ) from error
            self._model = self._hfmodel.transformer.float()
        # Few of its rows would ever move, and updating the rest is much of a step's cost.
        self._model.get_input_embeddings().requires_grad_(False)

    def fingerprint(self) -> list[Any]:
        """Values that differ between backbones whose outputs differ."""
        # Many checkpoints lack the pooler, which is then random. Our vectors never pass it.
        weights = (p for key, p in self._model.named_parameters() if not key.startswith("pooler."))
        samples = [p.detach().flatten()[-8:].tolist() for p in weights]
        return [self.name, self.depth, self.top_layers, samples]

    def run(self, inputs: Sequence[dict[str, list[int]]], is_train: bool) -> Iterator[Pass]:
        """Encode tokenised texts, those of like length together."""
        lengths = [len(item["input_ids"]) for item in inputs]
        order = sorted(range(len(inputs)), key=lambda i: -lengths[i])
        budget = _CPU_PIECES if self.device.type == "cpu" else _GPU_PIECES
        # Thinc unscales the summed gradient at each backward pass, so a scaled step gets one.
        whole = is_train and self._mixed_precision
        while order:
            size = len(order) if whole else max(1, budget // max(1, lengths[order[0]]))
            rows, order = order[:size], order[size:]
            yield self._pass(rows, [inputs[i] for i in rows], is_train)

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(cast(Optimizer, partial(optimizer, lr_scale=self.lr_scale)))

    def _settings(self) -> dict[str, Any]:
        config = transformers.AutoConfig.from_pretrained(self.name)
        settings: dict[str, Any] = {"dtype": "float32"}
        if hasattr(config, "attention_probs_dropout_prob"):
            settings["attention_probs_dropout_prob"] = 0.0  # It rules out fused attention.
        if config.model_type in _CUTTABLE:
            settings["num_hidden_layers"] = math.ceil(config.num_hidden_layers * self.depth)
        return settings

    def _pass(self, rows: list[int], inputs: list[dict[str, list[int]]], is_train: bool) -> Pass:
        def padded(key: str) -> torch.Tensor:
            fill = (self.tokenizer.pad_token_id or 0) if key == "input_ids" else 0
            tensors = [torch.tensor(item[key]) for item in inputs]
            return pad_sequence(tensors, batch_first=True, padding_value=fill).to(self.device)

        kwargs = {**{key: padded(key) for key in inputs[0]}, "output_hidden_states": True}
        output, backward = self(ArgsKwargs((), kwargs), is_train)
        states = self._mix(output.hidden_states)

        def backprop(d_states: Floats3d) -> None:
            gradient = xp2torch(d_states, device=self.device)
            backward(ArgsKwargs((states,), {"grad_tensors": gradient}))

        return Pass(rows, cast(Floats3d, torch2xp(states)), backprop)

    def _mix(self, hidden_states: tuple[torch.Tensor, ...]) -> torch.Tensor:
        layers = hidden_states[1:]
        if self._model.config.model_type not in _CUTTABLE:
            layers = layers[: math.ceil(len(layers) * self.depth)]
        return torch.stack(layers[-self.top_layers :]).mean(0).float()


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the report on the checkpoint's unused heads and layers, which are expected."""
    level = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    try:
        yield
    finally:
        transformers.logging.set_verbosity(level)


@cache
def _survive_fork() -> None:
    """OpenMP's threads do not survive a fork, and a worker that waits for them hangs."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))
