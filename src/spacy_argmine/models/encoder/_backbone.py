"""The encoder's seam: a pretrained transformer, frozen below a cut and trained above it."""

import os
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Self, cast

import safetensors.torch
import srsly
import torch
from spacy.util import registry
from thinc.api import Optimizer, PyTorchShim, get_torch_default_device
from torch import Tensor

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._weights import dump_weights
from spacy_argmine.models.encoder._adapters import without_adapters
from spacy_argmine.models.encoder._cache import VectorCache
from spacy_argmine.models.encoder._checkpoint import load_checkpoint, pack, unpack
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
    """Return the `encoder` that the `.v2` transformer, pair model and sentence model take.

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

    Loading opens it for prediction alone: its adapters are merged, or it runs in int8 without
    torch's weights. It then keeps what was saved, and opens that again if training begins.
    """

    def __init__(self, settings: Settings, cache: str | None = None, frozen: bool = False) -> None:
        super().__init__(None)
        self.settings, self.cache_root, self.frozen = settings, cache, frozen
        self._network: Network | None = None
        self._session: Session | None = None
        self._cache: VectorCache | None = None
        self._saved: dict[str, Any] | None = None
        self._fingerprint = ""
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

    def initialize(self) -> None:
        """Get ready to train: load the checkpoint if there are no weights, and open the cache."""
        if not self._in_training and (self._saved or not self._network):
            self._open(self._saved or {}, to_train=True)
        self._in_training, self._saved = True, None
        network = cast(Network, self._network)
        if self.learns:
            self._session = None
        elif self._wants_int8 and not self._session:
            weights = network.fingerprint(trained=True).encode()
            self._session = int8_session(self.settings, weights, lambda: network)
        if self.cache_root is not None and (network.halves or not self.learns):
            part = [network.fingerprint(trained=not self.learns), network.in_bfloat16]
            if not self.learns:
                part += [self.settings.depth, self.settings.top_layers, bool(self._session)]
            self._cache = VectorCache(Path(self.cache_root), part, network.width)

    def encode(self, inputs: Sequence[Pieces], is_train: bool, *, alone: bool = False) -> States:
        """Yield the number of each input and the vectors of its pieces, in any order.

        In training they carry torch's gradient. With `alone`, an input is cached from a pass of
        its own, so that its last digits do not depend on which run met it first.
        """
        if is_train and self.learns and not self._in_training:
            self.cache_root = None  # It was loaded, and the folder was another run's.
            self.initialize()
        runtime = self._runtime
        if not self.learns:
            run = partial(runtime.run, is_train=False)
            return enumerate(self._cached(run, inputs, alone)) if self._cache else run(inputs)
        if isinstance(runtime, Network) and runtime.halves and (is_train or self._cache):
            return runtime.run(inputs, is_train, self._cached(runtime.run_below, inputs, alone))
        return runtime.run(inputs, is_train)

    def means(self, inputs: Sequence[Pieces], is_train: bool) -> Tensor:
        """Return one row for each input: the mean of its pieces' vectors."""
        means = {row: states.mean(0) for row, states in self.encode(inputs, is_train)}
        rows = [means[row] for row in range(len(inputs))]
        return torch.stack(rows) if rows else torch.zeros(0, self.width)

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._in_training and self.learns:
            scaled = partial(optimizer, lr_scale=self.settings.lr_scale)
            super().finish_update(cast(Optimizer, scaled))

    def to_bytes(self) -> bytes:
        data = dict(self._saved or {})
        if not data and (network := self._network):
            if self.settings.save == "all":
                data = pack(network.checkpoint, without_adapters(network.model.state_dict()))
            if self.settings.save == "trained" or self.settings.adapter_rank:
                data["trained"] = dump_weights(network.trained_weights())
                data["revision"] = network.checkpoint.revision
                data["fingerprint"] = self._fingerprint
        return srsly.msgpack_dumps(data)

    def from_bytes(self, bytes_data: bytes) -> Self:
        data = srsly.msgpack_loads(bytes_data)
        if not data.get("state") and "trained" not in data:
            return self
        if self._in_training and not data.get("state"):
            self._set_trained(cast(Network, self._network), data, merge=False)
        elif self._in_training or not self._wants_int8:
            self._open(data, to_train=self._in_training)
        else:
            opened = partial(self._open, data, to_train=False)
            self._session = int8_session(self.settings, bytes_data, opened, self._session)
            self._network, self._model, self._saved = None, None, data
        if self._in_training:
            self._session = None
            self.initialize()
        return self

    @property
    def _runtime(self) -> Network | Session:
        if runtime := self._session or self._network:
            return runtime
        raise ArgmineError("the transformer has no weights yet: call nlp.initialize() first")

    @property
    def _wants_int8(self) -> bool:
        return self.settings.runtime == "onnx-int8" and get_torch_default_device().type == "cpu"

    def _open(self, data: dict[str, Any], *, to_train: bool) -> Network:
        settings = self.settings
        if data.get("state"):
            checkpoint = unpack(data)
        else:
            checkpoint = load_checkpoint(settings.name, settings.depth, data.get("revision"))
        network = Network(checkpoint, settings)
        self._fingerprint = network.fingerprint(trained=bool(settings.adapter_rank))
        adapted = bool(settings.adapter_rank) and settings.cut < 1
        if adapted and to_train:
            network.add_adapters()
        if "trained" in data:
            self._set_trained(network, data, merge=adapted and not to_train)
        self._network, self._model = network, network.model.to(get_torch_default_device())
        if to_train:
            network.speed_up_training()
        self._saved = data if adapted and not to_train else None
        return network

    def _set_trained(self, network: Network, data: dict[str, Any], *, merge: bool) -> None:
        if data["fingerprint"] != self._fingerprint:
            raise ArgmineError(
                f"the encoder {self.settings.name!r} is not the one that this pipeline was trained "
                "on: set its name, depth and cut back to what they were"
            )
        network.set_weights(safetensors.torch.load(data["trained"]), merge=merge)

    def _cached(self, run: Any, inputs: Sequence[Pieces], alone: bool) -> list[Tensor]:
        store = self._cache
        found = [store.get(pieces) if store else None for pieces in inputs]
        missing = [row for row, states in enumerate(found) if states is None]
        for rows in [[row] for row in missing] if alone and store else [missing]:
            for i, states in run([inputs[row] for row in rows]):
                found[rows[i]] = store.put(inputs[rows[i]], states) if store else states
        return [cast(Tensor, states).to(self.device) for states in found]


@cache
def _survive_fork() -> None:
    """OpenMP's threads do not survive a fork, and a worker that waits for them hangs."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))
