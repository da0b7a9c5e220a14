"""The ways in which standoff annotations count the characters of their text."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple
from unicodedata import combining, is_normalized

from spacy_argmine.graph import Range

_UNITS: dict[str, Callable[[str], int]] = {
    "": len,
    "UTF-16 units": lambda char: 1 + (char > "\uffff"),
    "UTF-8 bytes": lambda char: len(char.encode()),
}
_CR_ADDED, _CR_REMOVED = "CRLF as one character", "LF as two characters"
_DECOMPOSED = "a letter and its accents as one character"
_MARK_REMOVED = "a byte order mark that the text has lost"


class Counting(NamedTuple):
    """`name` says what is unusual about it; `offsets[i]` is what it calls character `i`."""

    name: str
    offsets: Sequence[int]

    def locate(self, start: int, end: int) -> Range | None:
        """The characters that these offsets mean, unless they cut one or lie outside the text."""
        offsets = self.offsets
        # An offset that points at the byte order mark means the first character.
        start = start or offsets[0]
        first, last = bisect_left(offsets, start), bisect_left(offsets, end)
        fits = first <= last < len(offsets) and (offsets[first], offsets[last]) == (start, end)
        return (first, last) if fits else None


def countings(text: str, marked: bool = False) -> Iterator[Counting]:
    """Every way to count a text, the usual one first.

    `marked` says that a byte order mark stood before the text in its file.
    """
    changes = ["", _CR_ADDED if "\r\n" in text else _CR_REMOVED]
    changes += [] if is_normalized("NFC", text) else [_DECOMPOSED]
    ways = product(changes, _UNITS.items(), (marked, not marked))
    # One emoji shifts what follows just as a lost mark does, and is the likelier cause.
    for change, (unit, width), counts_mark in sorted(ways, key=lambda way: way[2] and not marked):
        start = width("\ufeff") if counts_mark else 0
        lost_mark = _MARK_REMOVED if counts_mark and not marked else ""
        name = " and ".join(filter(None, (unit, change, lost_mark)))
        if not unit and not change:
            yield Counting(name, range(start, start + len(text) + 1))
        else:
            yield Counting(name, list(accumulate(_widths(text, width, change), initial=start)))


def least_wrong(ways: Iterable[Counting], faults: Callable[[Counting], int]) -> Counting:
    """The first of the ways to count that leave the fewest faults."""
    tried = []
    for way in ways:
        if not (count := faults(way)):
            return way
        tried.append((count, way))
    return min(tried, key=lambda item: item[0])[1]


class Fit(NamedTuple):
    """A way to count, the ranges that it finds, and how many of their edges look wrong."""

    counting: Counting
    ranges: list[Range]
    flaws: int


def cuts_word(text: str, edge: int) -> bool:
    if not 0 < edge < len(text):
        return False
    return text[edge - 1 : edge + 1].isalnum() or bool(combining(text[edge]))


def best_fit(
    offsets: Sequence[Range],
    text: str,
    marked: bool = False,
    is_flaw: Callable[[str, int], bool] = cuts_word,
    slips: int = 1,
) -> Fit | None:
    """How to count offsets that quote no words: in the way that leaves the fewest odd edges.

    As many as `slips` are put down to the annotator, rather than to another way to count.
    """
    fits = []
    # Only quoted words can tell a lost mark from a text that was edited.
    for counting in (way for way in countings(text, marked) if _MARK_REMOVED not in way.name):
        ranges = [range_ for pair in offsets if (range_ := counting.locate(*pair))]
        if len(ranges) == len(offsets):
            flaws = sum(is_flaw(text, edge) for range_ in ranges for edge in range_)
            # Of so many unusual ways, one would fit halfway by chance.
            if not counting.name or flaws <= len(offsets) // 4:
                fits.append(Fit(counting, ranges, flaws))
            if not flaws:
                break
    return min(fits, key=lambda fit: fit.flaws + slips * bool(fit.counting.name), default=None)


def _widths(text: str, width: Callable[[str], int], change: str) -> Iterator[int]:
    for i, char in enumerate(text):
        before_accent = change == _DECOMPOSED and any(map(combining, text[i + 1 : i + 2]))
        if before_accent or (change == _CR_ADDED and text.startswith("\r\n", i)):
            yield 0
        else:
            yield 2 if change == _CR_REMOVED and char == "\n" else width(char)
