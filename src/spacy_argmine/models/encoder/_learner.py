"""An encoder in a training run, which keeps the output of its frozen layers on disk."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy
import torch
from torch import Tensor

from spacy_argmine.models.encoder._onnx import Session, int8_session
from spacy_argmine.models.encoder._passes import Pass
from spacy_argmine.models.encoder._predictor import Predictor
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._torch import TorchRuntime
from spacy_argmine.models.encoder._wordpieces import Pieces


class VectorCache:
    """A half-precision file for each input. The repr of `encoder` holds all else that matters."""

    def __init__(self, root: Path, encoder: object, width: int) -> None:
        self.folder, self._width = root / _hash(encoder)[:16], width

    def get(self, pieces: Pieces) -> Tensor | None:
        """Return the stored vectors; None if their file is missing or damaged."""
        try:
            stored = numpy.fromfile(self._path(pieces), "float16")
            return torch.from_numpy(stored.reshape(len(pieces.ids), self._width)).float()
        except (OSError, ValueError):
            return None

    def put(self, pieces: Pieces, vectors: Tensor) -> Tensor:
        """Store vectors, and return them as stored so that a first run equals later ones."""
        stored = vectors.half().cpu()
        self.folder.mkdir(parents=True, exist_ok=True)
        # Written in place, which is much cheaper: `get` knows a part of a file by its size.
        self._path(pieces).write_bytes(stored.numpy().tobytes())
        return stored.float()

    def _path(self, pieces: Pieces) -> Path:
        return self.folder / f"{_hash(pieces)[:32]}.f16"


class Learner:
    """Weights in torch that can be trained, and a cache of the output of those that are frozen."""

    def __init__(self, settings: Settings, saved: bytes | None) -> None:
        self.settings, self.runtime = settings, TorchRuntime(settings, saved, merge=False)
        self.model = self.runtime.model
        self.cache: VectorCache | None = None
        self._learns = True
        self._int8: Session | None = None

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Predictor, (self.settings, self.to_bytes())

    def prepare(self, learns: bool, cache_root: str | None) -> None:
        """Set what is frozen: if it `learns`, the layers below the cut, and otherwise all."""
        runtime, settings = self.runtime, self.settings
        self._learns, self._int8, self.cache = learns, None, None
        frozen = runtime.fingerprint(trained=not learns)
        if settings.runs_in_int8 and not learns:
            self._int8 = int8_session(settings, frozen.encode(), lambda: runtime)
        if cache_root is not None and (runtime.halves or not learns):
            # With adapters, every cut freezes the same weights.
            top = (
                [settings.cut]
                if learns
                else [settings.depth, settings.top_layers, bool(self._int8)]
            )
            key = [frozen, runtime.in_bfloat16, *top]
            self.cache = VectorCache(Path(cache_root), key, runtime.width)

    def run(self, inputs: Sequence[Pieces], is_train: bool) -> Iterator[Pass]:
        runtime = self.runtime
        if not self._learns:
            run = (self._int8 or runtime).run
            if not self.cache:
                return run(inputs)
            return (Pass.of_one(*each) for each in enumerate(self._cached(run, inputs)))
        if runtime.halves and (is_train or self.cache):
            return runtime.run(inputs, is_train, self._cached(runtime.run_below, inputs))
        return runtime.run(inputs, is_train)

    def to_bytes(self) -> bytes:
        return self.runtime.to_bytes()

    def _cached(
        self, run: Callable[[list[Pieces]], Iterator[Pass]], inputs: Sequence[Pieces]
    ) -> list[Tensor]:
        cache, device = self.cache, self.model.device
        found: list[Any] = [cache.get(pieces) if cache else None for pieces in inputs]
        missing = [row for row, vectors in enumerate(found) if vectors is None]
        for done in run([inputs[row] for row in missing]):
            for i, vectors in done.each():
                found[missing[i]] = cache.put(inputs[missing[i]], vectors) if cache else vectors
        return [vectors.to(device) for vectors in found]


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
