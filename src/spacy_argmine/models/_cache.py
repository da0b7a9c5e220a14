"""A frozen encoder's output on disk, one half-precision file for each text."""

import hashlib
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy
from numpy.lib import format as npy

from spacy_argmine._atomic import atomic_path

_PREAMBLE = 10  # In a .npy file, the bytes before the line that gives the shape.


class VectorCache:
    def __init__(self, root: Path, encoder: Any) -> None:
        """The repr of `encoder` must hold all that its output depends on."""
        self._folder = root / hashlib.sha256(repr(encoder).encode()).hexdigest()[:16]

    def __contains__(self, key: str) -> bool:
        return self._path(key).exists()

    def get(self, key: str) -> numpy.ndarray | None:
        """None where the file is missing or damaged, so that it is made again."""
        try:
            # Building a Path takes longer than reading a sentence's vectors.
            with open(f"{self._folder}/{key}.npy", "rb", buffering=0) as file:  # noqa: PTH123
                data = bytearray(file.read())
            start = data.index(b"\n", _PREAMBLE) + 1
            shape = _shape(bytes(data[:start]))
            return numpy.frombuffer(data, "float16", offset=start).reshape(shape)
        except (OSError, ValueError, EOFError):
            return None

    def put(self, key: str, vectors: numpy.ndarray) -> numpy.ndarray:
        """Returns the vectors as stored, so that a first run learns what later runs do."""
        stored = vectors.astype("float16", order="C")
        with atomic_path(self._path(key)) as draft:
            numpy.save(draft, stored)
        return stored

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.npy"


@lru_cache(maxsize=1024)
def _shape(header: bytes) -> tuple[int, ...]:
    """`numpy.load` takes longer to parse a header than to read a sentence's vectors."""
    stream = BytesIO(header)
    npy.read_magic(stream)
    return npy.read_array_header_1_0(stream)[0]
