"""How inputs of unequal length share a pass of the encoder."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
import torch
from torch import Tensor


class Pass(NamedTuple):
    """The output of one pass: a padded row of `vectors` for each input that `numbers` names."""

    numbers: list[int]
    lengths: list[int]
    vectors: Tensor

    @classmethod
    def of_one(cls, number: int, vectors: Tensor) -> "Pass":
        return cls([number], [len(vectors)], vectors[None])

    def each(self) -> Iterator[tuple[int, Tensor]]:
        """Yield each input's number, and its vectors without the padding."""
        rows = self.vectors.unbind()  # The gradient of a slice is as large as what it was cut from.
        return zip(
            self.numbers, (r[:n] for r, n in zip(rows, self.lengths, strict=True)), strict=True
        )

    def means(self) -> Tensor:
        """Return the mean of each input's vectors."""
        weights = padded([[1 / length] * length for length in self.lengths], 0, "float32")
        return (weights.to(self.vectors.device)[:, None] @ self.vectors)[:, 0]


def groups(lengths: Sequence[int], budget: int, free_padding: float) -> Iterator[list[int]]:
    """Yield the inputs' numbers, longest first, in runs of at most `budget` padded pieces."""
    numbers: list[int] = []
    pieces = 0
    for number in sorted(range(len(lengths)), key=lambda number: -lengths[number]):
        pieces += lengths[number]
        if numbers and lengths[numbers[0]] * (len(numbers) + 1) > min(
            budget, pieces + free_padding
        ):
            yield numbers
            numbers, pieces = [], lengths[number]
        numbers.append(number)
    if numbers:
        yield numbers


def padded(rows: Sequence[Sequence[float]], fill: int, dtype: str = "int64") -> Tensor:
    """Return the rows as a table. NumPy takes in a list several times as fast as torch."""
    table = numpy.full((len(rows), max(map(len, rows))), fill, dtype)
    for i, row in enumerate(rows):
        table[i, : len(row)] = row
    return torch.from_numpy(table)
