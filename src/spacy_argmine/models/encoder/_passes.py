"""How inputs of unequal length share a pass of the encoder: a row each, or several to a row."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

_PACKABLE = {"bert", "camembert", "roberta", "xlm-roberta"}
_WIDTHS_TRIED = 8


class Pass(NamedTuple):
    """Rows of `width` pieces. Each input, by its number, has a row and a slice of it."""

    places: Mapping[int, tuple[int, slice]]
    height: int
    width: int

    def lay_out(self, values: Mapping[int, Any] | Sequence[Any], fill: int = 0) -> Tensor:
        """Return each input's values, a list or a tensor, in its place. The rest is `fill`."""
        tensors = {number: torch.as_tensor(values[number]) for number in self.places}
        first = next(iter(tensors.values()))
        table = first.new_full((self.height, self.width, *first.shape[1:]), fill)
        for number, place in self.places.items():
            table[place] = tensors[number]
        return table

    def take_apart(self, table: Tensor) -> Iterator[tuple[int, Tensor]]:
        """Undo `lay_out`."""
        rows = table.unbind()  # The gradient of a slice is as large as what it was cut from.
        return ((number, rows[row][own]) for number, (row, own) in self.places.items())

    def attention(self, model: Any, dtype: torch.dtype) -> dict[str, Tensor]:
        """Return the model's arguments that have it read each input as if it were alone."""
        own = {number: torch.arange(s.stop - s.start) for number, (_, s) in self.places.items()}
        positions = self.lay_out(own, -1)
        if len(self.places) == self.height:
            return {"attention_mask": (positions >= 0).long()}
        starts = torch.arange(self.width) - positions
        foreign = starts[:, None, :, None] != starts[:, None, None, :]
        # RoBERTa counts its positions from after the number of its padding piece.
        first = getattr(model.embeddings, "padding_idx", -1) + 1
        return {
            # A wider type than that of the scores would widen them, and the softmax too.
            "attention_mask": torch.where(foreign, -math.inf, 0.0).to(dtype),
            "position_ids": positions.clamp(min=0) + first,
        }


def is_packable(config: Any) -> bool:
    """Return whether a model takes each piece's position, and a mask of the pieces that it sees."""
    return config.model_type in _PACKABLE and not config.is_decoder


def padded(lengths: Sequence[int], budget: int, free_padding: float) -> Iterator[Pass]:
    """Yield passes of at most `budget` pieces, with a row for each input, the longest first."""

    def fit(own: list[int]) -> bool:
        return own[0] * len(own) <= min(budget, sum(own) + free_padding)

    for numbers in _groups(lengths, fit):
        places = {number: (row, slice(0, lengths[number])) for row, number in enumerate(numbers)}
        yield Pass(places, len(numbers), lengths[numbers[0]])


def packed(lengths: Sequence[int], budget: int, hidden_size: int) -> Iterator[Pass]:
    """Yield passes of about `budget` pieces, in which short inputs fill up the rows of others."""
    for numbers in _groups(lengths, lambda own: sum(own) <= budget):
        longest = lengths[numbers[0]]
        widths = (longest + longest * i // _WIDTHS_TRIED for i in range(_WIDTHS_TRIED + 1))
        choices = (_first_fit(numbers, lengths, width) for width in widths)
        # Wider rows leave less padding, but each piece attends to its whole row.
        yield min(choices, key=lambda each: each.height * each.width * (hidden_size + each.width))


def _groups(lengths: Sequence[int], fit: Callable[[list[int]], bool]) -> Iterator[list[int]]:
    """Yield the inputs' numbers, longest first, in runs whose lengths `fit` one pass."""
    numbers: list[int] = []
    for number in sorted(range(len(lengths)), key=lambda number: -lengths[number]):
        if numbers and not fit([lengths[i] for i in (*numbers, number)]):
            yield numbers
            numbers = []
        numbers.append(number)
    if numbers:
        yield numbers


def _first_fit(numbers: list[int], lengths: Sequence[int], width: int) -> Pass:
    ends: list[int] = []
    places = {}
    for number in numbers:
        row = next((i for i, end in enumerate(ends) if end + lengths[number] <= width), len(ends))
        if row == len(ends):
            ends.append(0)
        places[number] = row, slice(ends[row], ends[row] + lengths[number])
        ends[row] += lengths[number]
    return Pass(places, len(ends), max(ends))
