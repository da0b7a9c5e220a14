"""Ranges of characters or tokens: a start, and an end that is not included."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate

from spacy.tokens import Doc

Range = tuple[int, int]


def trim(text: str, start: int, end: int) -> Range:
    """Take the white space off a range's edges. It is empty if that is all it held."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def merge(
    ranges: Iterable[Range], bridges: Callable[[Range], bool] = lambda gap: False
) -> tuple[Range, ...]:
    """Sort the ranges, and join them where they overlap or `bridges` accepts the gap."""
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and (start < merged[-1][1] or bridges((merged[-1][1], start))):
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


def overlaps(ranges: Iterable[Range]) -> Callable[[Range], bool]:
    """Return a test of whether a range shares a character with any of these."""
    ordered = sorted(ranges)
    starts = [start for start, _ in ordered]
    reach = [0, *accumulate((end for _, end in ordered), max)]
    return lambda extent: reach[bisect_left(starts, extent[1])] > extent[0]


def token_range(doc: Doc, extent: Range) -> Range:
    """Return the tokens that a character range touches: at least one."""
    span, last = doc.char_span(*extent, alignment_mode="expand"), len(doc) - 1
    if span is None or span.start > last:
        return last, last + 1
    return span.start, max(span.end, span.start + 1)


def word_range(doc: Doc, extent: Range) -> Range:
    """Return `token_range`, less any white space at its edges."""
    return _stripped(doc, *token_range(doc, extent))


def char_range(doc: Doc, tokens: Range) -> Range | None:
    """Return the characters of a token range less white space at its edges, if any are left."""
    start, end = _stripped(doc, *tokens)
    return None if doc[start].is_space else (doc[start].idx, doc[end - 1].idx + len(doc[end - 1]))


def _stripped(doc: Doc, start: int, end: int) -> Range:
    while end - start > 1 and doc[start].is_space:
        start += 1
    while end - start > 1 and doc[end - 1].is_space:
        end -= 1
    return start, end
