"""The encoder's seam: a pretrained transformer, frozen below a cut and trained above it."""

import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Self, cast

import srsly
import torch
from spacy.util import registry
from thinc.api import Optimizer, PyTorchShim, get_torch_default_device
from torch import Tensor

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._adam import fused
from spacy_argmine.models.encoder._cache import VectorCache
from spacy_argmine.models.encoder._network import Network, States
from spacy_argmine.models.encoder._onnx import Session, int8_session
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._wordpieces import Pieces, Wordpieces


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
    """Return the `encoder` that the transformer, the pair model and the sentence model take.

    Args:
        name: A folder, a hub name, or `NAME@REVISION`.
        depth: The share of the checkpoint's layers that is kept.
        top_layers: How many of the highest kept layers are averaged.
        cut: The share of the kept layers that is frozen: 0 trains them all, and 1 none.
        adapter_rank: The rank of the adapters above the cut. 0 trains those layers whole.
        lr_scale: Its learning rate, as a multiple of the optimizer's.
        mixed_precision: Compute in bfloat16, on a GPU or CPU that has instructions for it.
        runtime: "torch", or "onnx-int8" for faster predictions on a CPU.
        save: "trained" leaves the checkpoint out of a saved pipeline, and "all" puts it in.
        cache: A folder for the output below the cut, which only a training run uses.
    """
    devices = ("cpu", "cuda") if mixed_precision else ()
    settings = Settings(
        name, depth, top_layers, cut, adapter_rank, lr_scale, devices, runtime, save
    )
    return Backbone(settings, cache)


class Backbone(PyTorchShim):
    """A transformer inside a Thinc model.

    It starts empty. `from_bytes` opens it for prediction, and `initialize` for training. Merged
    adapters and the int8 runtime can neither train nor be saved, so it then keeps what it loaded.
    """

    def __init__(self, settings: Settings, cache: str | None = None) -> None:
        super().__init__(None)
        self.settings, self.cache_root, self.frozen = settings, cache, False
        self._network: Network | None = None
        self._saved: dict[str, Any] | None = None
        self._session: Session | None = None
        self._cache: VectorCache | None = None
        self._in_training = False
        _survive_fork()

    def __getstate__(self) -> tuple[dict[str, Any], bytes]:
        # A model that has run holds local hooks, which a spawned worker could not be sent.
        closed = dict.fromkeys(["_model", "_network", "_cache", "_saved"])
        return {**vars(self), **closed, "_in_training": False}, self.to_bytes()

    def __setstate__(self, state: tuple[dict[str, Any], bytes]) -> None:
        vars(self).update(state[0])
        self.from_bytes(state[1])

    @property
    def learns(self) -> bool:
        return not self.frozen and self.settings.cut < 1

    @property
    def wordpieces(self) -> Wordpieces:
        return self._runtime.wordpieces

    @property
    def width(self) -> int:
        return self._runtime.width

    @property
    def device(self) -> torch.device:
        return self._network.device if self._network else torch.device("cpu")

    @property
    def output_folder(self) -> Path | None:
        """Where a training run keeps the output of an encoder that is frozen whole."""
        return self._cache.folder if self._cache and not self.learns else None

    def initialize(self) -> None:
        """Get ready to train: load the checkpoint if there are no weights, and open the cache."""
        if self._saved or not self._network:
            self._open(self._saved or {}, to_train=True)
        self._in_training, network = True, cast(Network, self._network)
        if self.learns:
            self._session = None
        elif self._wants_int8 and not self._session:
            weights = network.fingerprint(trained=True).encode()
            self._session = int8_session(self.settings, weights, lambda: network)
        self._cache = self._open_cache(network)

    def resume_training(self) -> None:
        """Open a loaded encoder for training, if it learns."""
        if self.learns and not self._in_training:
            self.close_cache()  # The folder in its config was another run's.
            self.initialize()

    def freeze(self, frozen: bool) -> None:
        """Set whether it stays as it is. The cache and the runtime of a training run follow."""
        changed, self.frozen = frozen != self.frozen, frozen
        if changed and self._in_training:
            self.initialize()

    def close_cache(self) -> None:
        """Stop reading and writing vectors on disk."""
        self.cache_root = self._cache = None

    def encode(self, inputs: Sequence[Pieces], is_train: bool) -> States:
        """Yield the number of each input and the vectors of its pieces, in any order.

        In training they carry torch's gradient.
        """
        if is_train:
            self.resume_training()
        runtime = self._runtime
        if not self.learns:
            run = partial(runtime.run, is_train=False)
            return enumerate(self._cached(run, inputs)) if self._cache else run(inputs)
        if isinstance(runtime, Network) and runtime.halves and (is_train or self._cache):
            return runtime.run(inputs, is_train, self._cached(runtime.run_below, inputs))
        return runtime.run(inputs, is_train)

    def means(self, inputs: Sequence[Pieces], is_train: bool) -> Tensor:
        """Return one row for each input: the mean of its pieces' vectors."""
        means = {row: states.mean(0) for row, states in self.encode(inputs, is_train)}
        rows = [means[row] for row in range(len(inputs))]
        return torch.stack(rows) if rows else torch.zeros(0, self.width)

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._in_training and self.learns:
            super().finish_update(fused(optimizer, self.settings.lr_scale))

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(self._saved or (self._network.dump() if self._network else {}))

    def from_bytes(self, bytes_data: bytes) -> Self:
        saved = srsly.msgpack_loads(bytes_data)
        if not saved.get("state") and "trained" not in saved:
            return self
        if self._in_training:
            if saved.get("state"):
                self._open(saved, to_train=True)
            else:
                cast(Network, self._network).restore(saved)
            self._session = None
            self.initialize()
        elif self._wants_int8:
            load = partial(Network, self.settings, saved, to_train=False)
            self._session = int8_session(self.settings, bytes_data, load, self._session)
            self._network, self._model, self._saved = None, None, saved
        else:
            self._open(saved, to_train=False)
        return self

    @property
    def _runtime(self) -> Network | Session:
        if runtime := self._session or self._network:
            return runtime
        raise ArgmineError("the transformer has no weights yet: call nlp.initialize() first")

    @property
    def _wants_int8(self) -> bool:
        return self.settings.runtime == "onnx-int8" and get_torch_default_device().type == "cpu"

    def _open(self, saved: dict[str, Any], *, to_train: bool) -> None:
        self._network = network = Network(self.settings, saved, to_train=to_train)
        self._model, self._saved = network.model, saved if network.is_merged else None

    def _open_cache(self, network: Network) -> VectorCache | None:
        """Return the cache of what is frozen: the whole encoder, or its layers below the cut."""
        if self.cache_root is None or (self.learns and not network.halves):
            return None
        key = [network.fingerprint(trained=not self.learns), network.in_bfloat16]
        if self.learns:
            key += [self.settings.cut]  # With adapters, every cut freezes the same weights.
        else:
            key += [self.settings.depth, self.settings.top_layers, bool(self._session)]
        return VectorCache(Path(self.cache_root), key, network.width)

    def _cached(
        self, run: Callable[[list[Pieces]], States], inputs: Sequence[Pieces]
    ) -> list[Tensor]:
        store = self._cache
        found = [store.get(pieces) if store else None for pieces in inputs]
        missing = [row for row, states in enumerate(found) if states is None]
        for i, states in run([inputs[row] for row in missing]):
            found[missing[i]] = store.put(inputs[missing[i]], states) if store else states
        return [cast(Tensor, states).to(self.device) for states in found]


@cache
def _survive_fork() -> None:
    """Give a forked worker one thread. OpenMP's do not survive, and it would wait for them."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))
