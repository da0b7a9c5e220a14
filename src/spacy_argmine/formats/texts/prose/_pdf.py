"""The text of a PDF: its lines without the running heads, joined into paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isfinite
from statistics import median_low
from typing import NamedTuple

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._isolated import extract
from spacy_argmine.graph import Graph

_MARGIN = 0.13
_MAX_HEAD_LINES = 5
_PAGE_NUMBER = re.compile(r"[\W_]*(page )?(\d{1,3}|[ivx]{1,5})( ?(of|/) ?\d+)?[\W_]*", re.I)
_SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’)\]\d]{0,4}\Z")
_BULLET = re.compile(r"[•◦▪■●○‣\uf020-\uf0ff]\s*")
_ITEM = re.compile(rf"{_BULLET.pattern}|(\(?(\d{{1,3}}|[a-zA-Z])[.)]|[-–*o]) ")
_NOTE = re.compile(r"[\d*†¹²³]")
_UNREADABLE = re.compile(r"[\x00-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]{2}")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_HYPHENATED = {"anti", "high", "long", "low", "non", "one", "self", "short", "two", "well"}
_OCR = "Run it through text recognition (OCR), or ask for the original."


class _Line(NamedTuple):
    """A line of a page. `foot` counts up from the bottom, and `size` is the height of the type."""

    text: str
    left: float
    right: float
    foot: float
    size: float

    @classmethod
    def of(cls, text: str, box: list[float]) -> "_Line":
        # A damaged file may place a line nowhere.
        return cls(text.translate(_LIGATURES), *(n if isfinite(n) else 0 for n in box))


def read_pdf(source: Source) -> Iterator[Graph]:
    pages, margins, scans = [], [], []
    for number, (bottom, top, has_picture, raw) in enumerate(extract(source, "PDF")(), 1):
        pages.append([_Line.of(text, box) for text, *box in raw])
        margins.append(_in_margins(pages[-1], bottom, top))
        if has_picture:
            scans.append(number)
    heads = _running_heads(margins)
    pages = [
        [line for line in page if line not in own] for page, own in zip(pages, heads, strict=True)
    ]
    lines = _footnotes_last(pages)
    # A scanner may stamp a few words on each page.
    is_sparse = sum(len(line.text) for line in lines) < 80 * len(pages)
    if not lines or (is_sparse and len(scans) == len(pages)):
        raise source.error("it has no text: it is a scan, or its pages are blank", _OCR)
    text = _joined(lines)
    if len(_UNREADABLE.findall(text)) > len(text) / 4:
        raise source.error("its fonts do not say which letters they show", _OCR)
    if blank := [number for number in scans if not pages[number - 1]]:
        source.dropped("scanned pages, which have no text", detail=", ".join(map(str, blank)))
    if examples := [line.text for own in heads for line in own]:
        source.dropped("running heads and page numbers", detail=max(examples, key=len))
    yield Graph(text, id=source.id)


def _in_margins(page: list[_Line], bottom: float, top: float) -> list[_Line]:
    """The few lines at the top and at the bottom that a gap sets apart from the rest."""
    found, reach = [], _MARGIN * (top - bottom)
    for edge in (top, bottom):
        lines = sorted(page, key=lambda line: abs(line.foot - edge))
        near = sum(abs(line.foot - edge) < reach for line in lines[:_MAX_HEAD_LINES])
        gaps = (
            count
            for count, (outer, inner) in enumerate(pairwise(lines[: near + 1]), 1)
            if abs(outer.foot - inner.foot) > 1.5 * min(outer.size, inner.size)
        )
        found += lines[: near if near == len(lines) else max(gaps, default=0)]
    return found


def _running_heads(margins: list[list[_Line]]) -> list[set[_Line]]:
    """Of each page's outer lines, those that give its number or come again on other pages."""

    def key(line: _Line) -> tuple[str, int]:
        is_sentence = line.text.endswith(".") and "page" not in line.text.lower()
        return line.text if is_sentence else re.sub(r"\d+", "0", line.text), round(line.foot / 8)

    pages = Counter(shared for lines in margins for shared in set(map(key, lines)))
    return [
        {
            line
            for line in lines
            if pages[key(line)] >= min(max(2, len(margins) / 3), 4)
            or _PAGE_NUMBER.fullmatch(line.text)
            or re.search(rf"\bPage {number}( of \d+)?\Z|\APage {number}\b", line.text)
        }
        for number, lines in enumerate(margins, 1)
    ]


def _footnotes_last(pages: list[list[_Line]]) -> list[_Line]:
    """All lines, with the footnotes last, where they cut no paragraph that runs over a page."""
    sizes = [line.size for page in pages for line in page]
    small, body, notes = 0.92 * median_low(sizes or [0]), [], []
    for page in pages:
        end = max((n for n, line in enumerate(page, 1) if line.size >= small), default=len(page))
        end = next((n for n in range(end, len(page)) if _NOTE.match(page[n].text)), len(page))
        body += page[:end]
        notes += page[end:]
    return body + notes


def _joined(lines: Sequence[_Line]) -> str:
    """The lines as paragraphs, without their bullets and the hyphens that broke words."""
    words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))
    steps = [a.foot - b.foot for a, b in pairwise(lines) if _runs_on(a, b) and a.foot > b.foot]
    step = median_low(steps) if steps else 0
    parts = [lines[0].text]
    for index, (above, line) in enumerate(pairwise(lines)):
        near = lines[max(0, index - 12) : index + 12]
        edge = max(other.right for other in near if abs(other.left - above.left) <= 80)
        if _starts_paragraph(above, line, step, edge):
            parts.append("\n\n")
        elif re.search(r"\w[-\xad\u2010]\Z", above.text[-2:]):
            parts[-1] = parts[-1] if _keeps_hyphen(above, line, words) else parts[-1][:-1]
        elif not _UNSPACED.match(above.text[-1] + line.text[0]):
            parts.append(" ")
        parts.append(line.text)
    paragraphs = "".join(parts).split("\n\n")
    return "\n\n".join(filter(None, (re.sub(rf"\A{_BULLET.pattern}", "", p) for p in paragraphs)))


def _runs_on(above: _Line, line: _Line) -> bool:
    return line.text[0].islower() and not (
        _SENTENCE_END.search(above.text) or _ITEM.match(line.text)
    )


def _starts_paragraph(above: _Line, line: _Line, step: float, edge: float) -> bool:
    """Whether `line` starts one. `step` is the usual line spacing, and `edge` the right margin."""
    if _runs_on(above, line):
        return False
    has_ended = bool(_SENTENCE_END.search(above.text))
    drop = above.foot - line.foot
    is_apart = drop > (1.2 * step if step else 1.5 * line.size)
    is_indented = drop > 0 and line.size < line.left - above.left and not _ITEM.match(above.text)
    # A line is short if the next word would have fitted on it.
    word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    room = (edge - above.right - word) / max(edge - above.left, 1)
    is_item = _BULLET.match(line.text) or (_ITEM.match(line.text) and (has_ended or room > 0))
    is_set_off = room > 0.3 or (has_ended and (room > 0.12 or is_indented))
    is_resized = abs(above.size - line.size) > 0.12 * line.size
    return bool(is_apart or is_item or (is_resized and room > 0) or is_set_off)


def _keeps_hyphen(above: _Line, line: _Line, words: set[str]) -> bool:
    """Whether a hyphen at the end of a line is the word's own, by how the text spells it."""
    head = re.split(r"[^\w-]", above.text[:-1])[-1].lower()
    tail = re.split(r"[^\w-]", line.text)[0]
    if above.text.endswith("\xad") or head + tail.lower() in words:
        return False
    is_compound = head in _HYPHENATED or "-" in head + tail or (len(head) > 3 and head in words)
    return is_compound or f"{head}-{tail}" in words or not (head.isalpha() and tail.islower())
