"""Ranges of characters: a start, and an end that is not included."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate

Range = tuple[int, int]


def trim(text: str, start: int, end: int) -> Range:
    """The range without the white space at its edges; empty if that is all it holds."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def merge(
    ranges: Iterable[Range], bridges: Callable[[Range], bool] = lambda gap: False
) -> tuple[Range, ...]:
    """The ranges in order, joined where they overlap or `bridges` accepts the gap."""
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and (start < merged[-1][1] or bridges((merged[-1][1], start))):
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


def overlaps(ranges: Iterable[Range]) -> Callable[[Range], bool]:
    """A test of whether a range shares a character with any of these."""
    ordered = sorted(ranges)
    starts = [start for start, _ in ordered]
    reach = [0, *accumulate((end for _, end in ordered), max)]
    return lambda extent: reach[bisect_left(starts, extent[1])] > extent[0]
