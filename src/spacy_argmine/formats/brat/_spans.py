"""Finding brat's spans in their text. The words that each span quotes show how it counts."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from spacy_argmine.formats._offsets import Counting, best_fit, countings, merge, trim
from spacy_argmine.formats._source import Source
from spacy_argmine.formats._text import BOM
from spacy_argmine.formats.brat._syntax import Span, stray_line
from spacy_argmine.graph import Range

LINE_BREAK = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# A span that is further from its words than this was made for another text.
_SHIFTS = (0, -1, 1, -2, 2, -3, 3)


def locate(spans: Sequence[Span], saved_text: str, source: Source) -> list[tuple[Range, ...]]:
    """The fragments of each span in the text, which has lost its byte order mark."""
    text = saved_text.removeprefix(BOM)
    counting = _best_counting(spans, saved_text, text)
    if counting.name:
        source.repaired(f"offsets that count {counting.name}")
    return [_tidy(_find(span, counting, text, source), span, text, source) for span in spans]


def _best_counting(spans: Sequence[Span], saved_text: str, text: str) -> Counting:
    if not any(span.quote.strip() for span in spans):
        fit = best_fit([pair for span in spans for pair in span.offsets], saved_text)
        return fit.counting if fit else next(countings(saved_text))
    best = (-1, next(countings(saved_text)))
    for counting in countings(saved_text):
        hits = sum(_at(span, counting, text) is not None for span in spans)
        if hits == len(spans):
            return counting
        best = max(best, (hits, counting), key=lambda item: item[0])
    return best[1]


def _at(span: Span, counting: Counting, text: str, shift: int = 0) -> list[Range] | None:
    """The span's ranges, if they hold the words that it quotes."""
    found = (counting.locate(start + shift, end + shift) for start, end in span.offsets)
    ranges = [range_ for range_ in found if range_]
    if len(ranges) < len(span.offsets):
        return None
    quote = _bare(span.quote)
    orders = (ranges, sorted(ranges))
    return ranges if not quote or any(_words(text, order) == quote for order in orders) else None


def _find(span: Span, counting: Counting, text: str, source: Source) -> list[Range]:
    for shift in _SHIFTS if span.quote.strip() else (0,):
        if ranges := _at(span, counting, text, shift):
            if shift:
                source.repaired("span moved onto the words it quotes", span.line, span.id)
            if span.runs_on_at:
                source.repaired("span whose text runs onto the next line", span.line, span.id)
            return ranges
    ranges = [range_ for offsets in span.offsets if (range_ := counting.locate(*offsets))]
    if span.runs_on_at and _words(text, ranges) == _bare(span.quote.partition("\n")[0]):
        raise stray_line(source, span.runs_on_at)
    offsets = ";".join(f"{start} {end}" for start, end in span.offsets)
    if len(ranges) < len(span.offsets):
        problem = f"the offsets {offsets} of {span.id} do not fit a text of {len(text)} characters"
    else:
        there = " ".join(text[start:end] for start, end in ranges)
        problem = f"{span.id} quotes {span.quote[:60]!r}, but at {offsets} stands {there[:60]!r}"
    remedy = "Restore the text that was annotated, or correct the offsets"
    if span.quote.strip() and (start := text.find(quote := span.quote.strip())) >= 0:
        remedy += f": the quoted words stand at {start} {start + len(quote)}"
    raise source.error(problem, f"{remedy}.", span.line)


def _tidy(ranges: list[Range], span: Span, text: str, source: Source) -> tuple[Range, ...]:
    def is_line_break(gap: Range) -> bool:
        between = text[gap[0] : gap[1]]
        return between.isspace() and bool(LINE_BREAK.search(between))

    if ranges != sorted(ranges):
        source.repaired("fragments out of order", span.line, span.id)
    trimmed = [trim(text, *range_) for range_ in ranges]
    if trimmed != ranges:
        source.repaired("white space at the edge of a span", span.line, span.id)
    # brat has to break a span at each line end.
    return merge(((start, end) for start, end in trimmed if start < end), is_line_break)


def _words(text: str, ranges: Sequence[Range]) -> str:
    return _bare("".join(text[start:end] for start, end in ranges))


def _bare(words: str) -> str:
    return normalize("NFC", "".join(words.replace(BOM, "").split()))
