"""A random order of `range(size)` that is computed and never stored."""

import numpy
from numpy.random import Generator
from numpy.typing import NDArray

from spacy_argmine.sampling._propositions import Indices

_ROUNDS = 8
_Words = NDArray[numpy.uint64]


class Permutation:
    """A Feistel network over the next power of four, applied until a value falls in range."""

    def __init__(self, size: int, rng: Generator) -> None:
        self._size = size
        self._half_bits = ((max(size, 2) - 1).bit_length() + 1) // 2
        self._keys = rng.integers(2**64, size=_ROUNDS, dtype=numpy.uint64)

    def __getitem__(self, positions: Indices) -> Indices:
        values = self._encrypt(positions.astype(numpy.uint64))
        while (outside := values >= self._size).any():
            values[outside] = self._encrypt(values[outside])
        return values.astype(numpy.int64)

    def _encrypt(self, values: _Words) -> _Words:
        bits = self._half_bits
        left, right = values >> bits, values & ((1 << bits) - 1)
        for key in self._keys:
            left, right = right, left ^ (_scramble(right + key) >> (64 - bits))
        return numpy.asarray((left << bits) | right, dtype=numpy.uint64)


def _scramble(values: _Words) -> _Words:
    """SplitMix64's finaliser: every input bit reaches the high bits of the result."""
    values = (values ^ (values >> 30)) * 0xBF58476D1CE4E5B9
    return (values ^ (values >> 27)) * 0x94D049BB133111EB
