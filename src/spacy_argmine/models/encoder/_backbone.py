"""The encoder's seam: a pretrained transformer, frozen below a cut and trained above it."""

import os
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

import srsly
import torch
from spacy.util import registry
from thinc.api import Optimizer
from torch import Tensor

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._shim import TorchShim
from spacy_argmine.models.encoder._learner import Learner
from spacy_argmine.models.encoder._passes import Pass
from spacy_argmine.models.encoder._predictor import Predictor
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._wordpieces import Pieces, Wordpieces

_EMPTY = srsly.msgpack_dumps({})


@registry.misc("argmine.Encoder.v1")
def build_encoder(
    name: str,
    depth: float = 1.0,
    top_layers: int = 1,
    cut: float = 0.0,
    adapter_rank: int = 0,
    lr_scale: float = 0.02,
    mixed_precision: bool = False,
    runtime: str = "torch",
    save: str = "trained",
    cache: str | None = None,
) -> "Backbone":
    """Return the `encoder` of a model. docs/reference/components.md explains its settings."""
    devices = ("cpu", "cuda") if mixed_precision else ()
    settings = Settings(
        name, depth, top_layers, cut, adapter_rank, lr_scale, devices, runtime, save
    )
    return Backbone(settings, cache)


class Backbone(TorchShim):
    """A transformer's place in a Thinc model.

    It starts empty. `from_bytes` puts a `Predictor` there, and `initialize` a `Learner`.
    """

    def __init__(self, settings: Settings, cache: str | None = None) -> None:
        super().__init__(None)
        self.settings, self.lr_scale = settings, settings.lr_scale
        self.cache_root, self.frozen = cache, False
        self._encoder: Predictor | Learner | None = None
        _survive_fork()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_model": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._model = self._encoder and self._encoder.model

    @property
    def learns(self) -> bool:
        return not self.frozen and self.settings.cut < 1

    @property
    def wordpieces(self) -> Wordpieces:
        return self._opened.runtime.wordpieces

    @property
    def width(self) -> int:
        return self._opened.runtime.width

    @property
    def device(self) -> torch.device:
        return torch.device("cpu") if self._model is None else self._model.device

    @property
    def output_folder(self) -> Path | None:
        """Where a training run keeps the output of an encoder that is frozen whole."""
        cache = self._encoder.cache if isinstance(self._encoder, Learner) else None
        return cache.folder if cache and not self.learns else None

    def initialize(self) -> None:
        """Get ready to train: load the checkpoint if there are no weights, and open the cache."""
        if isinstance(self._encoder, Learner):
            self._use(self._encoder)
        else:
            self._use(Learner(self.settings, self._encoder.to_bytes() if self._encoder else None))

    def resume_training(self) -> None:
        """Open a loaded encoder for training, if it learns."""
        if self.learns and not isinstance(self._encoder, Learner):
            self.close_cache()  # The folder in its config was another run's.
            self.initialize()

    def freeze(self, frozen: bool) -> None:
        """Set whether it stays as it is. The cache and the runtime of a training run follow."""
        changed, self.frozen = frozen != self.frozen, frozen
        if changed and self._encoder:
            self._use(self._encoder)

    def close_cache(self) -> None:
        """Stop reading and writing vectors on disk."""
        self.cache_root = None
        if isinstance(self._encoder, Learner):
            self._encoder.cache = None

    def run(self, inputs: Sequence[Pieces], is_train: bool) -> Iterator[Pass]:
        """Yield the inputs' vectors, in any order. In training they carry torch's gradient."""
        if is_train:
            self.resume_training()
        return self._opened.run(inputs, is_train)

    def means(self, inputs: Sequence[Pieces], is_train: bool) -> Tensor:
        """Return one row for each input: the mean of its pieces' vectors."""
        numbers, means = [], [torch.zeros(0, self.width, device=self.device)]
        for done in self.run(inputs, is_train):
            numbers += done.numbers
            means.append(done.means())
        return torch.cat(means)[torch.tensor(numbers).argsort()]

    def finish_update(self, optimizer: Optimizer) -> None:
        if self.learns and isinstance(self._encoder, Learner):
            super().finish_update(optimizer)

    def to_bytes(self) -> bytes:
        return self._encoder.to_bytes() if self._encoder else _EMPTY

    def from_bytes(self, bytes_data: bytes) -> Self:
        if bytes_data != _EMPTY:
            kind = Learner if isinstance(self._encoder, Learner) else Predictor
            self._use(kind(self.settings, bytes_data))
        return self

    @property
    def _opened(self) -> Predictor | Learner:
        if self._encoder is None:
            raise ArgmineError("the transformer has no weights yet: call nlp.initialize() first")
        return self._encoder

    def _use(self, encoder: Predictor | Learner) -> None:
        self._encoder, self._model = encoder, encoder.model
        if isinstance(encoder, Learner):
            encoder.prepare(self.learns, self.cache_root)


@cache
def _survive_fork() -> None:
    """Give a forked worker one thread. OpenMP's do not survive, and it would wait for them."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))
