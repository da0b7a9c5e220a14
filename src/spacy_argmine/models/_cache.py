"""A frozen encoder's output on disk, one half-precision file for each document."""

import hashlib
from pathlib import Path
from typing import Any

import numpy

from spacy_argmine._atomic import atomic_path


class VectorCache:
    def __init__(self, root: Path, encoder: Any) -> None:
        """The repr of `encoder` must hold all that its output depends on."""
        self._folder = root / hashlib.sha256(repr(encoder).encode()).hexdigest()[:16]

    def __contains__(self, key: str) -> bool:
        return self._path(key).exists()

    def get(self, key: str) -> numpy.ndarray | None:
        """None where the file is missing or damaged, so that it is made again."""
        try:
            return numpy.load(self._path(key))
        except (OSError, ValueError, EOFError):
            return None

    def put(self, key: str, vectors: numpy.ndarray) -> numpy.ndarray:
        """Returns the vectors as stored, so that a first run learns what later runs do."""
        stored = vectors.astype("float16")
        with atomic_path(self._path(key)) as draft:
            numpy.save(draft, stored)
        return stored

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.npy"
