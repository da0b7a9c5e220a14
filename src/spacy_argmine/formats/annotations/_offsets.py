"""Finding spans in their text, however their offsets count its characters.

The words that a span quotes tell the way to count. Without them, only the edges of words can.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, product
from typing import NamedTuple
from unicodedata import combining, is_normalized, normalize

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Span
from spacy_argmine.graph import Range, merge, trim

CUTS_A_WORD = "span that cuts a word, read as it stands"
LINE_BREAK = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_UNITS: dict[str, Callable[[str], int]] = {
    "": len,
    "UTF-16 units": lambda char: 1 + (char > "\uffff"),
    "UTF-8 bytes": lambda char: len(char.encode()),
}
_CR_ADDED, _CR_REMOVED = "CRLF as one character", "LF as two characters"
_DECOMPOSED = "a letter and its accents as one character"
_MARK_REMOVED = "a byte order mark that the text has lost"
# A span that is further from its words than this was made for another text.
_SHIFTS = (0, -1, 1, -2, 2, -3, 3)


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

    def locate_all(self, offsets: Iterable[Range]) -> list[Range] | None:
        ranges = [self.locate(*pair) for pair in offsets]
        return None if None in ranges else list(filter(None, ranges))

    def reported(self, source: Source) -> "Counting":
        if self.name:
            source.repaired(f"offsets that count {self.name}")
        return self


def countings(text: str, marked: bool = False) -> Iterator[Counting]:
    """Every way to count a text, the usual one first. A `marked` one had a byte order mark."""
    changes = ["", _CR_ADDED if "\r\n" in text else _CR_REMOVED]
    changes += [] if is_normalized("NFC", text) else [_DECOMPOSED]
    # One emoji shifts what follows just as a lost mark does, and is the likelier cause.
    ways = product(changes, _UNITS.items(), (marked, not marked))
    for change, (unit, width), counts_mark in sorted(ways, key=lambda way: way[2] and not marked):
        start = width("\ufeff") if counts_mark else 0
        lost_mark = _MARK_REMOVED if counts_mark and not marked else ""
        name = " and ".join(filter(None, (unit, change, lost_mark)))
        if not unit and not change:
            yield Counting(name, range(start, start + len(text) + 1))
        else:
            yield Counting(name, list(accumulate(_widths(text, width, change), initial=start)))


def _widths(text: str, width: Callable[[str], int], change: str) -> Iterator[int]:
    for i, char in enumerate(text):
        before_accent = change == _DECOMPOSED and any(map(combining, text[i + 1 : i + 2]))
        if before_accent or (change == _CR_ADDED and text.startswith("\r\n", i)):
            yield 0
        else:
            yield 2 if change == _CR_REMOVED and char == "\n" else width(char)


def least_wrong(ways: Iterable[Counting], faults: Callable[[Counting], int]) -> Counting:
    """The first of the ways to count that leave the fewest faults."""
    tried = []
    for way in ways:
        if not (count := faults(way)):
            return way
        tried.append((count, way))
    return min(tried, key=lambda item: item[0])[1]


def cuts_word(text: str, edge: int) -> bool:
    is_inside = 0 < edge < len(text)
    return is_inside and (text[edge - 1 : edge + 1].isalnum() or bool(combining(text[edge])))


def best_fit(
    offsets: Sequence[Range],
    text: str,
    marked: bool = False,
    is_flaw: Callable[[str, int], bool] = cuts_word,
    slips: int = 1,
) -> tuple[Counting, int]:
    """The way to count that leaves the fewest odd edges, and their number; else the usual way.

    As many as `slips` are put down to the annotator, rather than to another way to count.
    """
    fits = []
    # Only quoted words can tell a lost mark from a text that was edited.
    for way in (way for way in countings(text, marked) if _MARK_REMOVED not in way.name):
        if (ranges := way.locate_all(offsets)) is not None:
            flaws = sum(is_flaw(text, edge) for range_ in ranges for edge in range_)
            # Of so many unusual ways, one would fit halfway by chance.
            if not way.name or flaws <= len(offsets) // 4:
                fits.append((way, flaws))
            if not flaws:
                break
    fits = fits or [(next(countings(text, marked)), 0)]
    return min(fits, key=lambda fit: fit[1] + slips * bool(fit[0].name))


def fit_to_words(
    offsets: Sequence[Range], text: str, source: Source, marked: bool = False
) -> Counting:
    counting, flaws = best_fit(offsets, text, marked)
    counting.reported(source)
    if flaws:
        source.repaired(CUTS_A_WORD)
    return counting


def locate(spans: Sequence[Span], text: str, source: Source, marked: bool = False) -> list[Span]:
    """The spans with offsets in code points, less those that hold no words."""
    if any(span.quote.strip() for span in spans):
        ways = countings(text, marked)
        counting = least_wrong(ways, lambda way: sum(not _at(s, way, text) for s in spans))
        counting.reported(source)
    else:
        counting = fit_to_words([o for span in spans for o in span.offsets], text, source, marked)
    found = [tidy(span, _find(span, counting, text, source), text, source) for span in spans]
    for span in found:
        if not span.offsets:
            source.dropped("span without words", span.line, span.id)
    return [span for span in found if span.offsets]


def tidy(span: Span, ranges: list[Range], text: str, source: Source) -> Span:
    """The span at these ranges, in order and without white space at their edges."""

    def is_line_break(gap: Range) -> bool:
        between = text[slice(*gap)]
        return between.isspace() and bool(LINE_BREAK.search(between))

    if ranges != sorted(ranges):
        source.repaired("fragments out of order", span.line, span.id)
    trimmed = [(start, end) for start, end in (trim(text, *r) for r in ranges) if start < end]
    if trimmed and trimmed != ranges:
        source.repaired("white space at the edge of a span", span.line, span.id)
    # brat has to break a span at each line end.
    return replace(span, offsets=merge(trimmed, is_line_break))


def bare(words: str) -> str:
    """Words as they are compared with a quote."""
    return normalize("NFC", "".join(words.replace("\ufeff", "").split()))


def _at(span: Span, counting: Counting, text: str, shift: int = 0) -> list[Range]:
    """The span's ranges, if they hold the words that it quotes."""
    ranges = counting.locate_all((a + shift, b + shift) for a, b in span.offsets) or []
    words = (bare("".join(text[slice(*r)] for r in order)) for order in (ranges, sorted(ranges)))
    return ranges if not (quote := bare(span.quote)) or quote in words else []


def _find(span: Span, counting: Counting, text: str, source: Source) -> list[Range]:
    quote = span.quote.strip()
    for shift in _SHIFTS if quote else (0,):
        if ranges := _at(span, counting, text, shift):
            if shift:
                source.repaired("span moved onto the words it quotes", span.line, span.id)
            return ranges
    offsets = ";".join(f"{start} {end}" for start, end in span.offsets)
    if there := counting.locate_all(span.offsets):
        words = " ".join(text[start:end] for start, end in there)
        problem = f"{span.id} quotes {span.quote[:60]!r}, but at {offsets} stands {words[:60]!r}"
    else:
        problem = f"the offsets {offsets} of {span.id} do not fit a text of {len(text)} characters"
    remedy = "Restore the text that was annotated, or correct the offsets"
    if quote and (start := text.find(quote)) >= 0:
        remedy += f": the quoted words stand at {start} {start + len(quote)}"
    raise source.error(problem, f"{remedy}.", span.line)
