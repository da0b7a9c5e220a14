"""Pools of unrelated pairs, counted and drawn from without being listed."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

import numpy
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from spacy_argmine.sampling._propositions import Indices, Mask, Propositions

# The most pairs that are looked at in one step, which bounds memory.
_TILE_CELLS = 4_000_000
_ROUNDS = 8
_Words = NDArray[numpy.uint64]


class Pool(Protocol):
    """The unrelated pairs that a sampler chooses from."""

    size: int

    def draw(self, count: int) -> Indices:
        """The next `count` pairs, as rows of (source, target); none if the pool is empty."""


# Ours are never closures, so that they and their pools can be pickled for another process.
Sampler = Callable[[Propositions, Generator], Pool]


class BlockPool:
    """The unrelated pairs in `blocks`, each a product (sources, targets) of proposition numbers.

    `where(sources, targets)` narrows a block with a matrix of booleans, and must give the same
    answer each time. If `ordered`, (a, b) and (b, a) are two pairs, and the reverse of a relation
    is unrelated. If not, a pair counts where its lower number is the source, and is drawn in a
    random direction.

    Draws follow one random order, which starts again when it is spent: so a pair returns only
    after every other one.
    """

    def __init__(
        self,
        propositions: Propositions,
        blocks: Iterable[tuple[ArrayLike, ArrayLike]],
        rng: Generator,
        *,
        where: Callable[[Indices, Indices], Mask] | None = None,
        ordered: bool = True,
    ) -> None:
        self._propositions, self._rng = propositions, rng
        self._where, self._ordered = where, ordered
        self._tiles = [tile for block in blocks for tile in self._cut(*block)]
        counts = [numpy.count_nonzero(self._members(*tile)) for tile in self._tiles]
        self._starts = numpy.cumsum([0, *counts])
        self.size = int(self._starts[-1])
        self._order = Permutation(self.size, rng)
        self._drawn = 0

    def draw(self, count: int) -> Indices:
        if not self.size:
            return numpy.empty((0, 2), dtype=numpy.int64)
        positions = numpy.arange(self._drawn, self._drawn + count) % self.size
        self._drawn += count
        pairs = self._look_up(self._order[positions])
        return pairs if self._ordered else self._rng.permuted(pairs, axis=1)

    def _cut(self, sources: ArrayLike, targets: ArrayLike) -> Iterator[tuple[Indices, Indices]]:
        rows = numpy.unique(sources).astype(numpy.int64)
        columns = numpy.unique(targets).astype(numpy.int64)
        height = max(1, _TILE_CELLS // max(1, len(columns)))
        for top in range(0, len(rows), height):
            left = 0 if self._ordered else numpy.searchsorted(columns, rows[top], side="right")
            if left < len(columns):
                yield rows[top : top + height], columns[left:]

    def _members(self, sources: Indices, targets: Indices) -> Mask:
        mask = self._propositions.unrelated(sources, targets, ordered=self._ordered)
        if not self._ordered:
            mask &= sources[:, None] < targets
        if self._where is not None:
            mask &= self._where(sources, targets)
        return mask

    def _look_up(self, ranks: Indices) -> Indices:
        """The pairs at these ranks of the pool. Each tile that holds one is computed once."""
        pairs = numpy.empty((len(ranks), 2), dtype=numpy.int64)
        by_rank = numpy.argsort(ranks)
        bounds = numpy.searchsorted(ranks[by_rank], self._starts)
        for tile in numpy.flatnonzero(numpy.diff(bounds)):
            wanted = by_rank[bounds[tile] : bounds[tile + 1]]
            sources, targets = self._tiles[tile]
            cells = numpy.flatnonzero(self._members(sources, targets))
            rows, columns = numpy.divmod(cells[ranks[wanted] - self._starts[tile]], len(targets))
            pairs[wanted, 0], pairs[wanted, 1] = sources[rows], targets[columns]
        return pairs


class Permutation:
    """A random order of `range(size)` that is computed and never stored.

    It is a Feistel network over the next power of four, applied until a value falls in range.
    """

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
