"""Rules for where propositions lie. A finder keeps those that its training data keeps."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy

from spacy_argmine.graph import THESIS, Graph, Range, overlaps
from spacy_argmine.pipeline._agreement import USUALLY

WHOLE_CLAUSES, NO_HEADINGS, CLOSING_THESIS = "whole clauses", "no headings", "closing thesis"

_STOPS = ".!?…。！？؟।"
_PAUSE = re.compile(rf"[{_STOPS},;:()\[\]–—，、；：،\n\r]+|\s-+\s")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]{2}")  # One letter is more often the mark of a list's next item.
_DENIAL = re.compile(
    r"\b(?:rare|seldom|unlikely|untrue|doubt(?:ful)?|(?:\w+n['’]?t|not|never) "
    r"(?:think|say|believe|mean|true|sure|often|like))(?: that)?(?= \w)",
    re.IGNORECASE,
)
_LINE = re.compile(r"\S[^\n\r]*")
_CLOSERS = "\"'”’)* \t"
_HEADING_WORDS, _PARAGRAPH_WORDS, _DOCUMENT_WORDS = 20, 25, 100


def habits_of(golds: Sequence[Graph]) -> list[str]:
    """Return the rules that these maps keep."""
    kept: dict[str, list[bool]] = {WHOLE_CLAUSES: [], NO_HEADINGS: [], CLOSING_THESIS: []}
    for gold in (g for g in golds if "propositions" in g.layers and not g.assembled):
        spans = list(gold.extents.values())
        grown = whole_clauses(gold.text, spans)
        kept[WHOLE_CLAUSES] += [a == b for a, b in zip(spans, grown, strict=True)]
        kept[NO_HEADINGS] += [not overlaps(spans)(heading) for heading in headings(gold.text)]
        theses = [start for p in gold.propositions if p.label == THESIS for start, _ in p.fragments]
        if theses and (start := conclusion_start(gold.text)):
            kept[CLOSING_THESIS].append(max(theses) >= start)
    return [rule for rule, cases in kept.items() if cases and numpy.mean(cases) >= USUALLY]


def whole_clauses(text: str, spans: Sequence[Range]) -> list[Range]:
    """Give each span the loose words up to the nearest punctuation on each side.

    Such words may reverse it, as in "It is rare that | they patrol". Spans must be in order.
    """
    grown = [list(span) for span in spans]
    for before, after in pairwise([None, *grown, None]):
        start, end = before[1] if before else 0, after[0] if after else len(text)
        pauses = list(_PAUSE.finditer(text, max(start - 1, 0), end + 1))
        if after and (letter := _LETTER.search(text, pauses[-1].end() if pauses else start, end)):
            after[0] = end = letter.start()
        if before and _WORD.search(text, start, min(pauses[0].start(), end) if pauses else end):
            last = pauses[0].start() + (pauses[0][0][0] in _STOPS + ",;") if pauses else end
            before[1] = start + len(text[start : min(last, end)].rstrip())
    return [(start, end) for start, end in grown]


def denials(text: str) -> Iterator[Range]:
    """Yield the English words that deny the clause after them, and so cannot end a span."""
    return (match.span() for match in _DENIAL.finditer(text))


def headings(text: str) -> Iterator[Range]:
    """Yield the short lines with no full stop that stand over a paragraph of prose.

    A short text has none: there, such a line is usually the demand itself.
    """
    wrapped = False
    for line, below in pairwise(_lines(text)):
        last = line[0].rstrip(_CLOSERS)[-1:]
        is_title = len(line[0].split()) <= _HEADING_WORDS and (last == "?" or last not in _STOPS)
        is_prose = len(below[0].split()) >= _PARAGRAPH_WORDS and not below[0][0].islower()
        if is_title and is_prose and not wrapped:
            yield line.span()
        wrapped = not (is_title or last in _STOPS)


def conclusion_start(text: str) -> int | None:
    """Return where the last paragraph of prose starts, in a text that has three or more."""
    starts = [line.start() for line in _lines(text) if len(line[0].split()) >= _PARAGRAPH_WORDS]
    return starts[-1] if len(starts) >= 3 else None


def _lines(text: str) -> list[re.Match[str]]:
    is_long = len(text.split(maxsplit=_DOCUMENT_WORDS)) > _DOCUMENT_WORDS
    return list(_LINE.finditer(text)) if is_long else []
