"""Drawing a tree of text for the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len

from spacy_argmine.display._text import wrap

_MIN_TEXT_WIDTH = 24


class Branch(NamedTuple):
    text: str
    children: list["Branch"]


def wrapped(text: str, width: int | None, indent: int = 0) -> list[str]:
    if width is None:
        return [text]
    return list(wrap(text, max(width - indent, _MIN_TEXT_WIDTH), cell_len))


def lines_of(branch: Branch, width: int | None, twig: str = "", stem: str = "") -> Iterator[str]:
    hanging = stem + ("│ " if branch.children else "  ")
    first, *rest = wrapped(branch.text, width, len(hanging))
    yield twig + first
    yield from (hanging + line for line in rest)
    for number, child in enumerate(branch.children, 1):
        fork, trunk = ("└─ ", "   ") if number == len(branch.children) else ("├─ ", "│  ")
        yield from lines_of(child, width, stem + fork, stem + trunk)
