"""The lines of a PDF's pages, and which of them are no part of its text."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from math import isfinite
from statistics import median_low, mode
from typing import NamedTuple

_MARGIN = 0.13
_MAX_HEAD_LINES = 5
_PAGE_NUMBER = re.compile(r"[\W_]*(page )?(\d{1,3}|[ivx]{1,5})( ?(of|/) ?\d+)?[\W_]*", re.I)
_NOTE = re.compile(r"[\d*†¹²³]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class Line(NamedTuple):
    """A line of a page. `foot` counts up from the bottom, and `size` is the height of the type.

    Its `second` word starts there, and the `penult` one ends there.
    """

    text: str
    left: float
    right: float
    foot: float
    size: float
    second: float = 0
    penult: float = 0

    @classmethod
    def of(cls, text: str, box: list[float]) -> "Line":
        # A damaged file may place a line nowhere.
        return cls(text.translate(_LIGATURES), *(n if isfinite(n) else 0 for n in box))


Page = list[Line]


def without_line_numbers(page: Page) -> Page:
    """The page less a column of numbers at its edge, if they count most of its lines."""
    for side in (0, -1):
        numbered = [line for line in page if re.fullmatch(r"[0-9]{1,5}", line.text.split()[side])]
        edges = [-line.right if side else line.left for line in numbered]
        column = {n for n, x in zip(numbered, edges, strict=True) if x < min(edges) + 1.5 * n.size}
        ordered = sorted(column, key=lambda line: -line.foot)
        steps = [
            int(b.text.split()[side]) - int(a.text.split()[side]) for a, b in pairwise(ordered)
        ]
        rest = [line for line in page if line not in column or " " in line.text]
        step = mode(steps or [0])
        if step not in (1, 2, 3, 5, 10) or steps.count(step) < 0.8 * len(steps):
            continue
        bare = [_less_a_word(line, side) if line in column else line for line in rest]
        # The rows of a table or a list have numbers too, but no sentence runs on from one.
        runs_on = any(line.text[0].islower() for line in bare) or len(rest) < len(page)
        if runs_on and (len(column) + 1) * step >= 0.7 * len(rest):
            return bare
    return page


def _less_a_word(line: Line, side: int) -> Line:
    if side:
        return line._replace(text=line.text.rpartition(" ")[0], right=line.penult)
    return line._replace(text=line.text.partition(" ")[2], left=line.second)


def in_margins(page: Page, bottom: float, top: float) -> Page:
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


def running_heads(pages: list[Page], margins: list[Page]) -> list[set[Line]]:
    """Of each page's outer lines, those that give its number or come again on other pages."""

    def key(line: Line) -> tuple[str, int]:
        is_sentence = line.text.endswith(".") and "page" not in line.text.lower()
        return line.text if is_sentence else re.sub(r"\d+", "0", line.text), round(line.foot / 8)

    uses = Counter(shared for lines in margins for shared in set(map(key, lines)))
    bodies = [[n for n in page if n not in own] for page, own in zip(pages, margins, strict=True)]
    # Letters that are bound together may share a sentence. Unlike a head, it cuts none in two.
    if not any(body[0].text[0].islower() for body in bodies[1:] if body):
        for page, body in zip(pages, bodies, strict=True):
            for line in _sentences(page, body or page):
                uses.pop(key(line), None)
    return [
        {
            line
            for line in lines
            if uses[key(line)] >= min(max(2, len(margins) / 3), 4)
            or _PAGE_NUMBER.fullmatch(line.text)
            or re.search(rf"\bPage {number}( of \d+)?\Z|\APage {number}\b", line.text)
        }
        for number, lines in enumerate(margins, 1)
    ]


def _sentences(page: Page, body: Page) -> Page:
    """The lines that are set like the body, and end a sentence or lead up to such a line."""
    found: Page = []
    size, left = median_low([n.size for n in body] or [0]), min((n.left for n in body), default=0)
    for line in reversed(page):
        is_alike = abs(line.size - size) < 0.05 * size and abs(line.left - left) < 4 * size
        leads = found and 0 < line.foot - found[-1].foot < 1.5 * size
        has_ended = line.text.endswith((".", "!", "?")) and not re.search(
            r"(?i)\bpage \d|©", line.text
        )
        found += [line] if is_alike and (leads or has_ended) else []
    return found


def footnotes_last(pages: list[Page]) -> list[Line]:
    """All lines, with the footnotes last, where they cut no paragraph that runs over a page."""
    sizes = [line.size for page in pages for line in page]
    small, body, notes = 0.92 * median_low(sizes or [0]), [], []
    for page in pages:
        end = max((n for n, line in enumerate(page, 1) if line.size >= small), default=len(page))
        end = next((n for n in range(end, len(page)) if _NOTE.match(page[n].text)), len(page))
        body += page[:end]
        notes += page[end:]
    return body + notes
