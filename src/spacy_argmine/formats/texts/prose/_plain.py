"""The text of a plain or a Markdown file."""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import TYPE_CHECKING

from spacy_argmine.formats._document import (
    MAX_CHARACTERS,
    check_size,
    too_long,
    with_plain_line_ends,
)
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._struck import STRUCK, without_struck
from spacy_argmine.graph import Graph

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w-]+:)(?:.*\n)*?(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
# The parser silently leaves out what lies deeper. Each level of a list counts twice.
_MAX_NESTING = 102


def read_plain(source: Source) -> Iterator[Graph]:
    yield Graph(plain_text(source), id=source.id)


def plain_text(source: Source) -> str:
    # No encoding needs more than eight bytes for a character or line end.
    if source.path.stat().st_size > 8 * (MAX_CHARACTERS + 1):
        raise too_long(source.name)
    return source.mended(with_plain_line_ends(source.text()))


def read_markdown(source: Source) -> Iterator[Graph]:
    """The words of each block, with no Markdown marks but a quote's. HTML stays as text."""
    from markdown_it import MarkdownIt

    check_size(text := plain_text(source), source.name)
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # Only blocks may nest deeper than by default: open brackets take time for each level.
    deep = MarkdownIt("commonmark", {"html": False, "maxNesting": _MAX_NESTING}).enable("table")
    references: dict[str, object] = {}
    tokens = deep.disable("inline").parse(_FRONT_MATTER.sub("", text), references)
    for token in tokens:
        if token.type == "inline":
            token.children = parser.parseInline(token.content, references)
        if token.nesting == 1 and token.level + 1 >= _MAX_NESTING:
            problem = f"lists or quotes are nested past the limit of {_MAX_NESTING // 2 - 1} levels"
            raise source.error(problem, "Flatten them.", token.map[0] + 1 if token.map else None)
    blocks, depth = [], 0
    for token in tokens:
        depth += token.nesting * (token.tag == "blockquote")
        if words := without_struck(_words_of(token), source).strip():
            blocks.append(indent(words, "> ") if depth else words)
    yield Graph("\n\n".join(blocks), id=source.id)


def _words_of(token: "Token") -> str:
    if token.children is None:
        return {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)
    parts, struck = [], 0
    for child in token.children:
        struck += child.nesting * (child.tag == "s")
        parts.append(STRUCK if struck else _words_of(child))
    return "".join(parts)
