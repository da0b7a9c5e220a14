"""A codebook as lines of text or Markdown: headings, lists and indents make two levels."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from spacy_argmine.formats import Notify

_MARKER = re.compile(
    r"(?P<heading>#{1,6})\s+"
    r"|(?:[-*+•–◦]|\d{1,4}(?P<sub>(?:\.\d{1,3})+)\.?|(?:\d{1,4}|[a-z])[.)])\s+(?:\[[ xX]\]\s)?"
)
_RULE = re.compile(r"([-=*_])(?: ?\1){2,}")
_BOLD = re.compile(r"(\*\*|__)(.+?):?\1[\s:–—-]*(.*)")
_LABELLED = re.compile(r"([^|]{1,60}?)(?<!\\)(?::\s|\s[-–—]\s|\t)\s*(\S.*)")
# Headings stand above whatever is indented by any amount.
_HEADINGS = -10


@dataclass
class Entry:
    """What is `counted`, under a `theme`. A `name` is shown in place of its first wording."""

    counted: list[str]
    name: str = ""
    description: str = ""
    theme: str = ""


@dataclass
class _Line:
    text: str
    depth: float
    is_item: bool = False
    description: str = ""
    below: list["_Line"] = field(default_factory=list)


def read_outline(texts: Iterable[str], notify: Notify, is_markdown: bool = False) -> list[Entry]:
    """Return the codes. Outside Markdown, a line that starts with a single `#` is a comment."""
    lines = _read_lines(texts, is_markdown)
    if is_markdown:
        lines = _without_prose(lines, notify)
    top = _nested(lines)
    # A document's title is no theme.
    while len(top) == 1 and (
        any(line.below for line in top[0].below) or top[0].depth == _HEADINGS + 1
    ):
        top = top[0].below
    leaves = [(leaf, line.text if line.below else "") for line in top for leaf in _leaves(line)]
    labels = [_LABELLED.fullmatch(leaf.text) for leaf, _ in leaves]
    uses = Counter(label[1] for label in labels if label)
    entries = []
    for (leaf, theme), label in zip(leaves, labels, strict=True):
        # A statement may hold a colon too, so the form must be the rule in this file.
        if label and 2 * uses.total() > len(leaves) and len(label[1].split()) <= 6:
            if len(uses) < uses.total() and not theme:
                theme, leaf.text = label.groups()
            else:
                leaf.text, leaf.description = label[1], f"{label[2]}\n{leaf.description}"
        entries.append(_read_entry(leaf.text, leaf.description, _plain(theme.removesuffix(":"))))
    return entries


def _read_entry(line: str, description: str, theme: str) -> Entry:
    """Return the code that `Name := one wording | another` stands for."""
    *name, wordings = re.split(r"(?<!\\):=", line, maxsplit=1)
    counted = list(map(_plain, re.split(r"(?<!\\)\|", wordings)))
    return Entry(counted, _plain("".join(name)), description, theme)


def _read_lines(texts: Iterable[str], is_markdown: bool) -> list[_Line]:
    lines: list[_Line] = []
    is_adjacent = False
    for raw in texts:
        text = raw.strip()
        if text.startswith("> ") and lines:
            lines[-1].description += f"{text[2:]}\n"
        elif _RULE.fullmatch(text):
            if is_markdown and is_adjacent and not lines[-1].is_item:
                lines[-1].depth = _HEADINGS + 1 + (text[0] != "=")
        elif text and (is_markdown or not text.startswith("# ")):
            spaced = raw.expandtabs(4)
            # One stray space is no indent.
            lines.append(_read_line(text, (len(spaced) - len(spaced.lstrip())) // 2))
        is_adjacent = bool(text and lines)
    return lines


def _read_line(text: str, indent: int) -> _Line:
    line = _Line(text, indent)
    if marker := _MARKER.match(text):
        line.text, line.is_item = text[marker.end() :], not marker["heading"]
        sub_level = (marker["sub"] or "").count(".")
        line.depth = indent + sub_level if line.is_item else _HEADINGS + len(marker["heading"])
    if bold := _BOLD.fullmatch(line.text):
        line.text, line.description = bold[2], bold[3]
        is_heading = not (marker or bold[3])
    else:
        is_heading = not marker and text.endswith(":")
    if is_heading:
        line.depth -= 0.5
    return line


def _without_prose(lines: list[_Line], notify: Notify) -> list[_Line]:
    """Where lists or headings hold the codes, a paragraph describes the code above it."""
    is_prose = [not line.is_item and line.depth >= 0 for line in lines]
    has_list = any(line.is_item for line in lines)
    headings = sum(line.depth < 0 for line in lines)
    if not has_list and (headings < 2 or sum(is_prose) > headings):
        return lines
    kept: list[_Line] = []
    for line, prose in zip(lines, is_prose, strict=True):
        if not prose:
            kept.append(line)
        elif kept and (line.depth > 0 or not has_list):
            kept[-1].description += f"{line.text}\n"
        else:
            notify(f"Not counted, as it is in no list of the codebook: {line.text!r}")
    return kept


def _nested(lines: list[_Line]) -> list[_Line]:
    """Return the top lines, with the others below them."""
    # In a file such as "Transport / - More buses / Parks / - More trees", plain lines are headings.
    follows = [b.is_item for a, b in pairwise([*lines, _Line("", 0)]) if not a.is_item]
    is_grouped = len(follows) > 1 and all(follows)
    path = [_Line("", -float("inf"))]
    for line in lines:
        line.depth += 0.25 * (line.is_item and is_grouped)
        while path[-1].depth >= line.depth:
            path.pop()
        path[-1].below.append(line)
        path.append(line)
    return path[0].below


def _leaves(line: _Line) -> Iterator[_Line]:
    if not line.below:
        yield line
    for lower in line.below:
        yield from _leaves(lower)


def _plain(text: str) -> str:
    return re.sub(r"\\([|:*_\[–—-])", r"\1", text).strip()
