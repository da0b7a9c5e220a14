"""The text of a plain, Markdown or Word file."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from defusedxml import ElementTree
from markdown_it import MarkdownIt
from markdown_it.token import Token

from spacy_argmine.formats._document import MAX_CHARACTERS, too_long, with_plain_line_ends
from spacy_argmine.formats._office import office_file
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._text import open_text

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w-]+:)(?:.*\n)*?(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_MAX_DOCX_MEGABYTES = 200
_DOCX_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, tab stops, pronunciation guides, and the second copy of a text box.
_DOCX_UNSEEN = {"del", "moveFrom", "pPr", "rt", "Fallback"}


def read_plain(path: Path, report: Report) -> str:
    # No encoding needs more than eight bytes for a character or line end.
    if path.stat().st_size > 8 * (MAX_CHARACTERS + 1):
        raise too_long(str(path))
    with open_text(path, report) as file:
        text = with_plain_line_ends(file.read())
    if len(text) > MAX_CHARACTERS:
        raise too_long(str(path))
    return text


def read_markdown(path: Path, report: Report) -> str:
    """The words without their Markdown marks, a paragraph for each block. HTML stays as text."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    tokens = parser.parse(_FRONT_MATTER.sub("", read_plain(path, report)))
    return "\n\n".join(block for token in tokens if (block := _words_of(token).strip()))


def _words_of(token: Token) -> str:
    if token.children is not None:
        return "".join(map(_words_of, token.children))
    return {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)


def read_docx(path: Path, report: Report) -> str:
    """The body with its tables and text boxes, as it reads with all changes accepted."""
    paragraphs, length = [], 0
    with (
        office_file(path, ".docx", _MAX_DOCX_MEGABYTES) as archive,
        archive.open(_main_part(archive)) as part,
    ):
        for paragraph in filter(str.strip, _paragraphs(part)):
            paragraphs.append(paragraph)
            if (length := length + len(paragraph)) > MAX_CHARACTERS:
                raise too_long(str(path))
    return "\n\n".join(paragraphs)


def _main_part(archive: ZipFile) -> str:
    relations = ElementTree.fromstring(archive.read("_rels/.rels"))
    targets = {r.get("Type", "").rpartition("/")[2]: r.get("Target", "") for r in relations}
    return str(targets["officeDocument"]).lstrip("/")


def _paragraphs(part: IO[bytes]) -> Iterator[str]:
    # python-docx would leave out tracked insertions, and holds the whole tree in memory.
    open_paragraphs: list[list[str]] = []
    unseen = 0
    for event, element in ElementTree.iterparse(part, events=("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if tag in _DOCX_UNSEEN:
            unseen += 1 if event == "start" else -1
        elif unseen:
            continue
        elif event == "start":
            if tag == "p":
                open_paragraphs.append([])
        elif tag == "p":
            yield "".join(open_paragraphs.pop())
        elif open_paragraphs and (tag == "t" or tag in _DOCX_MARKS):
            open_paragraphs[-1].append(_DOCX_MARKS.get(tag, element.text or ""))
        if event == "end":
            element.clear()


PROSE_READERS: dict[str, Callable[[Path, Report], str]] = {
    "txt": read_plain,
    "md": read_markdown,
    "docx": read_docx,
}
