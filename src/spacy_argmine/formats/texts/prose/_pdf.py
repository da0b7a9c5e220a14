"""The text of a PDF: its lines joined into paragraphs, with the answers that were filled in."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from statistics import median_low
from typing import NamedTuple

from spacy_argmine.formats._document import with_plain_line_ends
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._struck import without_struck
from spacy_argmine.formats.texts.isolated import extract
from spacy_argmine.formats.texts.prose._forms import Part, quote_the_print
from spacy_argmine.formats.texts.prose._pdf_page import (
    Line,
    Page,
    footnotes_last,
    in_margins,
    running_heads,
    without_line_numbers,
)
from spacy_argmine.graph import Graph

_SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’)\]\d]{0,4}\Z")
_BULLET = re.compile(r"[•◦▪■●○‣\uf020-\uf0ff]\s*")
_ITEM = re.compile(rf"{_BULLET.pattern}|(\(?(\d{{1,3}}|[a-zA-Z])[.)]|[-–*o]) ")
_UNREADABLE = re.compile(r"[\x00-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]{2}")
_HYPHENATED = {"anti", "high", "long", "low", "non", "one", "self", "short", "two", "well"}
_OCR = "Run it through text recognition (OCR), or ask for the original."


class _Entry(NamedTuple):
    """What is not printed on its `page`: a `field`, a `box`, `typed` text or a `note`."""

    text: str
    kind: str
    left: float
    top: float
    page: int


def read_pdf(source: Source) -> Iterator[Graph]:
    pages, margins, scans, entries = [], [], [], []
    for number, (bottom, top, has_picture, raw, own) in enumerate(extract(source, "PDF")(), 1):
        page = [Line.of(text, box) for text, *box in raw]
        pages.append(without_line_numbers(page))
        margins.append(in_margins(pages[-1], bottom, top))
        scans += [number] * has_picture
        entries += [_Entry(*entry, page=number) for entry in own]  # type: ignore[misc]
        if pages[-1] != page:
            source.dropped("line numbers", detail=f"page {number}")
    heads = running_heads(pages, margins)
    pages = [[n for n in page if n not in own] for page, own in zip(pages, heads, strict=True)]
    for note in (entry for entry in entries if entry.kind == "note"):
        source.dropped("comment in the margin", detail=note.text[:60])
    entries = [entry for entry in entries if entry.kind != "note"]
    pages = _without_labels(pages, entries)
    parts = list(_parts(pages, entries)) if entries else []
    paragraphs = quote_the_print(parts, source)
    if paragraphs == [part.text for part in parts]:
        # It is no form, and a stamp or a signature must cut no paragraph in two.
        paragraphs = [*_joined(footnotes_last(pages)), *(entry.text for entry in entries)]
    kept = (without_struck(paragraph, source).strip() for paragraph in paragraphs)
    text = with_plain_line_ends("\n\n".join(filter(str.strip, kept)))
    # A scanner may stamp a few words on each page.
    is_sparse = len(text) < 80 * len(pages) and not entries
    if not text or (is_sparse and len(scans) == len(pages)):
        raise source.error("it has no text: it is a scan, or its pages are blank", _OCR)
    if len(_UNREADABLE.findall(text)) > len(text) / 4:
        raise source.error("its fonts do not say which letters they show", _OCR)
    if blank := [number for number in scans if not pages[number - 1]]:
        source.dropped("scanned pages, which have no text", detail=", ".join(map(str, blank)))
    if examples := [line.text for own in heads for line in own]:
        source.dropped("running heads and page numbers", detail=max(examples, key=len))
    yield Graph(source.mended(text), id=source.id)


def _without_labels(pages: list[Page], entries: list[_Entry]) -> list[Page]:
    """The pages less the lines that only label boxes, since each box's entry has its label."""
    boxes: dict[int, list[_Entry]] = defaultdict(list)
    for entry in entries:
        boxes[entry.page] += [entry] if entry.kind == "box" else []

    def is_label(line: Line, number: int) -> bool:
        beside = (box for box in boxes[number] if 0 < box.top - line.foot < 2 * line.size)
        return set(line.text.split()) <= {word for box in beside for word in box.text.split()}

    return [[line for line in page if not is_label(line, n)] for n, page in enumerate(pages, 1)]


def _parts(pages: list[Page], entries: list[_Entry]) -> Iterator[Part]:
    """Each entry after the print above it."""
    entries = sorted(entries, key=lambda entry: (entry.page, -entry.top // 6, entry.left))
    places = [(entry.page, -entry.top // 6) for entry in entries]
    above: list[Page] = [[] for _ in range(len(entries) + 1)]
    for number, page in enumerate(pages, 1):
        for line in page:
            # The label that stands beside a field comes before it.
            above[bisect_left(places, (number, -(line.foot + 1.5 * line.size) // 6))].append(line)
    for lines, entry in zip_longest(above, entries):
        yield from map(Part, _joined(lines))
        yield from [Part(entry.text, entry.kind)] if entry else []


def _joined(lines: Sequence[Line]) -> list[str]:
    """The lines as paragraphs, without their bullets and the hyphens that broke words."""
    if not lines:
        return []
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
    return list(filter(None, (re.sub(rf"\A{_BULLET.pattern}", "", p) for p in paragraphs)))


def _runs_on(above: Line, line: Line) -> bool:
    return line.text[0].islower() and not (
        _SENTENCE_END.search(above.text) or _ITEM.match(line.text)
    )


def _starts_paragraph(above: Line, line: Line, step: float, edge: float) -> bool:
    """Whether `line` starts one. `step` is the usual line spacing, and `edge` the right margin."""
    if _runs_on(above, line):
        return False
    has_ended = bool(_SENTENCE_END.search(above.text))
    drop = above.foot - line.foot
    is_apart = drop > (1.2 * step if step else 1.5 * line.size)
    # The next page or column starts little higher, so this one was left mostly empty.
    is_apart |= has_ended and -20 * line.size < drop < -line.size
    is_indented = drop > 0 and line.size < line.left - above.left and not _ITEM.match(above.text)
    # A line is short if the next word would have fitted on it.
    word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    room = (edge - above.right - word) / max(edge - above.left, 1)
    is_item = _BULLET.match(line.text) or (_ITEM.match(line.text) and (has_ended or room > 0))
    is_set_off = room > 0.3 or (has_ended and (room > 0.12 or is_indented))
    is_resized = abs(above.size - line.size) > 0.12 * line.size
    return bool(is_apart or is_item or (is_resized and room > 0) or is_set_off)


def _keeps_hyphen(above: Line, line: Line, words: set[str]) -> bool:
    """Whether a hyphen at the end of a line is the word's own, by how the text spells it."""
    head = re.split(r"[^\w-]", above.text[:-1])[-1].lower()
    tail = re.split(r"[^\w-]", line.text)[0]
    if above.text.endswith("\xad") or head + tail.lower() in words:
        return False
    is_compound = head in _HYPHENATED or "-" in head + tail or (len(head) > 3 and head in words)
    return is_compound or f"{head}-{tail}" in words or not (head.isalpha() and tail.islower())
