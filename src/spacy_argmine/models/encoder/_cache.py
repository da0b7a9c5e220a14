"""The output of an encoder's frozen layers on disk, one half-precision file for each input."""

import hashlib
from pathlib import Path

import numpy
import torch
from torch import Tensor

from spacy_argmine.models.encoder._wordpieces import Pieces


class VectorCache:
    """Vectors by wordpieces. The repr of `encoder` must hold all else that they depend on."""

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


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
