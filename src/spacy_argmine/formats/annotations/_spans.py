"""Finding spans in their text. The words that a span quotes show how its offsets count."""

import re
from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._offsets import Counting, best_fit, countings, least_wrong
from spacy_argmine.formats.annotations._records import Span
from spacy_argmine.graph import Range, merge, trim

LINE_BREAK = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# A span that is further from its words than this was made for another text.
_SHIFTS = (0, -1, 1, -2, 2, -3, 3)


def locate(
    spans: Sequence[Span], text: str, source: Source, line: int | None = None, marked: bool = False
) -> list[Span]:
    """The spans with offsets in code points, less those that hold no words."""
    if any(span.quote.strip() for span in spans):
        ways = countings(text, marked)
        counting = least_wrong(ways, lambda way: sum(not _at(s, way, text) for s in spans))
        note_counting(counting, source, line)
    else:
        counting = fit_to_words([o for s in spans for o in s.offsets], text, source, line, marked)
    found = [tidy(span, _find(span, counting, text, source), text, source) for span in spans]
    for span in found:
        if not span.offsets:
            source.dropped("span without words", span.line, span.id)
    return [span for span in found if span.offsets]


def fit_to_words(
    offsets: Sequence[Range], text: str, source: Source, line: int | None, marked: bool = False
) -> Counting:
    """How offsets count where nothing is quoted, and only the edges of words can tell."""
    if (fit := best_fit(offsets, text, marked)) is None:
        return next(countings(text, marked))
    note_counting(fit.counting, source, line)
    if fit.flaws:
        source.repaired("span that cuts a word, read as it stands", line)
    return fit.counting


def note_counting(counting: Counting, source: Source, line: int | None = None) -> None:
    if counting.name:
        source.repaired(f"offsets that count {counting.name}", line)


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


def _at(span: Span, counting: Counting, text: str, shift: int = 0) -> list[Range] | None:
    """The span's ranges, if they hold the words that it quotes."""
    found = (counting.locate(start + shift, end + shift) for start, end in span.offsets)
    ranges = [range_ for range_ in found if range_]
    words = (bare("".join(text[slice(*r)] for r in order)) for order in (ranges, sorted(ranges)))
    is_quoted = not (quote := bare(span.quote)) or quote in words
    return ranges if is_quoted and len(ranges) == len(span.offsets) else None


def _find(span: Span, counting: Counting, text: str, source: Source) -> list[Range]:
    quote = span.quote.strip()
    for shift in _SHIFTS if quote else (0,):
        if ranges := _at(span, counting, text, shift):
            if shift:
                source.repaired("span moved onto the words it quotes", span.line, span.id)
            return ranges
    offsets = ";".join(f"{start} {end}" for start, end in span.offsets)
    if ranges := _at(replace(span, quote=""), counting, text):
        there = " ".join(text[start:end] for start, end in ranges)
        problem = f"{span.id} quotes {span.quote[:60]!r}, but at {offsets} stands {there[:60]!r}"
    else:
        problem = f"the offsets {offsets} of {span.id} do not fit a text of {len(text)} characters"
    remedy = "Restore the text that was annotated, or correct the offsets"
    if quote and (start := text.find(quote)) >= 0:
        remedy += f": the quoted words stand at {start} {start + len(quote)}"
    raise source.error(problem, f"{remedy}.", span.line)
