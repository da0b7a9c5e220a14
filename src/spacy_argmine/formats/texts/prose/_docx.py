"""The text of a Word file, as it reads with changes accepted, less what is hidden or struck out."""

import email
import posixpath
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from email.policy import default
from io import BytesIO
from typing import IO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from spacy_argmine.errors import InputError
from spacy_argmine.formats._document import with_plain_line_ends
from spacy_argmine.formats._parse import parse_xml
from spacy_argmine.formats._source import Source
from spacy_argmine.formats._text import decode
from spacy_argmine.formats.texts._html import page_text
from spacy_argmine.formats.texts._struck import STRUCK, without_struck
from spacy_argmine.formats.texts.prose._docx_form import CONTROL, FIELD, Row, parts_of, with_labels
from spacy_argmine.formats.texts.prose._forms import quote_the_print
from spacy_argmine.graph import Graph

_MAX_MEGABYTES = 100
_MAX_TAGS = 1_000_000
_MAX_DEPTH = 200
# Styles may be based on each other in a circle.
_MAX_STYLES = 12
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, RuntimeError, OSError)
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, tab stops, pronunciation guides, and the second copy of a text box.
_UNSEEN = {"del", "moveFrom", "pPr", "rt", "Fallback"}
# What, in an element's properties, takes the whole of it out of the text.
_REMOVED = {"tr": "{*}trPr/{*}del", "tc": "{*}tcPr/{*}cellDel", "sdt": "{*}sdtPr/{*}showingPlcHdr"}
# Word also wraps tables of contents and citations in controls, which have none of these.
_FILLED_IN = ("placeholder", "text", "dropDownList", "comboBox", "checkbox", "date", "alias")
# The characters that stand at these codes in two fonts of symbols.
_SYMBOLS = {
    "Symbol": (
        b"abgdelmpstwDSW+-=<>%\xa3\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xde",
        "αβγδελμπστωΔΣΩ+−=<>%≤∞↔←↑→↓°±≥×•÷≠≈⇒",
    ),
    "Wingdings": (b"JKLlno\xa7\xa8\xd8\xdf\xe0\xe7\xe8\xfb\xfc\xfd\xfe", "☺😐☹●■☐▪☐➢←→←→✗✓☒☑"),
}


def read_docx(source: Source) -> Iterator[Graph]:
    """The body with its tables, text boxes and embedded documents."""
    with source.path.open("rb") as file:
        try:
            paragraphs = _Document(file, source, Counter()).read(depth=1)
        except InputError:
            raise
        except _DAMAGE as error:
            problem = "this is no .docx file, or it is damaged or has a password"
            raise source.error(problem, "Save it again as .docx, without a password.") from error
    parts = list(parts_of([without_struck(paragraph, source) for paragraph in paragraphs]))
    kept = quote_the_print(parts, source, editable=True)
    yield Graph(source.mended("\n\n".join(filter(str.strip, kept))), id=source.id)


class _Document:
    """One Word file, which has `spent` one allowance with those that are embedded in it.

    A paragraph whose mark is deleted stays `unfinished`, and joins the next.
    """

    def __init__(self, file: IO[bytes], source: Source, spent: Counter[str]) -> None:
        self._archive, self._source, self._spent = ZipFile(file), source, spent
        self._body = self._relations("")["officeDocument"]
        self._related = self._relations(self._body)
        styles = self._xml(self._related.get("styles", ""), optional=True)
        self._styles = {_value(style, "styleId") or "": style for style in styles}
        self.paragraphs: list[str] = []
        self.unfinished: list[str] = []
        self._rows: list[Row] | None = None
        self._field = self._control = ""

    def read(self, depth: int) -> list[str]:
        self.walk(self._xml(self._body), [], depth)
        return [*self.paragraphs, "".join(self.unfinished)]

    def _bytes(self, part: str) -> bytes:
        info = self._archive.getinfo(part)
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("Word would not open it, and zipfile inflates it without a bound")
        # An empty part costs time too.
        self._spent["bytes"] += info.file_size + 2000
        if self._spent["bytes"] > _MAX_MEGABYTES << 20:
            raise self._past(f"it unpacks to more than the limit of {_MAX_MEGABYTES} MB")
        with self._archive.open(info) as content:
            return content.read(info.file_size)

    def _xml(self, part: str, optional: bool = False) -> Element:
        if optional and part not in self._archive.NameToInfo:
            return Element("")
        data = self._bytes(part)
        self._spent["tags"] += data.count(b"<")
        if self._spent["tags"] > _MAX_TAGS:
            raise self._past(f"its XML has more than the limit of {_MAX_TAGS:,} tags")
        try:
            return parse_xml(decode(data), self._source.name)
        except InputError as error:
            raise self._source.error(f"in {part}, {error.problem}", "Save it again.") from None

    def _relations(self, part: str) -> dict[str, str]:
        """The parts to which `part` refers, by the id and by the type of the reference."""
        folder, name = posixpath.split(part)
        return {
            key: posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            for link in self._xml(posixpath.join(folder, "_rels", f"{name}.rels"), optional=True)
            for key in (link.get("Id", ""), link.get("Type", "").rpartition("/")[2])
        }

    def _past(self, limit: str) -> InputError:
        return self._source.error(limit, "Save it as plain text, or split it.")

    def walk(self, element: Element, words: list[str], depth: int, style: str | None = "") -> None:
        """Add the text of `element` to the `words` of the paragraph that it stands in."""
        tag = element.tag.rpartition("}")[2]
        if depth > _MAX_DEPTH:
            raise self._past(f"its content is nested past the limit of {_MAX_DEPTH} levels")
        if tag in _UNSEEN or (tag in _REMOVED and _is_on(element.find(_REMOVED[tag]))):
            return
        if tag == "r" and self._is(element, style, "vanish"):
            return
        if tag == "r" and any(self._is(element, style, name) for name in ("strike", "dstrike")):
            words.append(STRUCK)
            return
        first, rows, control = len(self.paragraphs), self._rows, self._control
        if tag == "tbl":
            self._rows = []
        elif tag == "tr" and self._rows is not None:
            self._rows.append([])
        elif tag == "sdt" and any(element.findall(f"{{*}}sdtPr/{{*}}{n}") for n in _FILLED_IN):
            self._control = CONTROL
        elif tag == "fldChar" and _value(element, "fldCharType") == "end":
            self._field = ""
        elif tag == "p":
            words, self.unfinished = [*self.unfinished, self._field], []
            style = _value(element.find("{*}pPr/{*}pStyle"))
        elif tag == "t" or tag in _MARKS:
            words += [self._control, _MARKS.get(tag, element.text or "")]
        elif tag == "ffData":
            self._field = FIELD if element.find("{*}textInput") is not None else ""
            words += [self._field or CONTROL, _choice(element)]
        elif tag == "sym":
            words += [self._control, self._symbol(element)]
        elif tag == "altChunk":
            self.paragraphs += self._embedded(self._related[_value(element, "id") or ""], depth)
        elif tag in ("footnoteReference", "endnoteReference"):
            self._source.dropped("footnote or endnote")
        for child in element:
            self.walk(child, words, depth + 1, style)
        if tag == "p" and _has_no_mark(element):
            self.unfinished = words
        elif tag == "p":
            self.paragraphs.append("".join(words))
        elif tag in ("tc", "txbxContent"):
            self.paragraphs.append("".join(self.unfinished))
            self.unfinished = []
        self._control = control
        if tag == "tc" and self._rows:
            self._rows[-1].append(self.paragraphs[first:])
            del self.paragraphs[first:]
        elif tag == "tbl":
            self.paragraphs += with_labels(self._rows or [])
            self._rows = rows

    def _is(self, run: Element, paragraph_style: str | None, switch: str) -> bool:
        """Whether a run has this `switch` on: by itself, or by its style or its paragraph's."""
        holders = [run]
        for name in (_value(run.find("{*}rPr/{*}rStyle")), paragraph_style):
            while name and name in self._styles and len(holders) < _MAX_STYLES:
                holders.append(self._styles[name])
                name = _value(holders[-1].find("{*}basedOn"))
        return _is_on(_first(holder.find(f"{{*}}rPr/{{*}}{switch}") for holder in holders))

    def _symbol(self, element: Element) -> str:
        font, code = _value(element, "font") or "", int(_value(element, "char") or "0", 16)
        codes, symbols = _SYMBOLS.get(font, (b"", ""))
        if code & 0xFF in codes:
            return symbols[codes.index(code & 0xFF)]
        if font not in _SYMBOLS and 0x20 <= code < 0xD800:
            return chr(code)
        self._source.dropped("symbol that only its font shows", detail=f"{font} {code:X}")
        return "\ufffd"

    def _embedded(self, part: str, depth: int) -> list[str]:
        data = self._bytes(part)
        if data.startswith(b"PK"):
            return _Document(BytesIO(data), self._source, self._spent).read(depth + 21)
        if data.startswith(b"{\\rtf"):
            problem = "part of its text is embedded as RTF"
            raise self._source.error(problem, "Open it in Word, and save it again.")
        if part.lower().endswith((".mht", ".mhtml")):
            body = email.message_from_bytes(data, policy=default).get_body(("html", "plain"))
            data = body.get_payload(decode=True) if body else b""  # type: ignore[assignment]
        text = with_plain_line_ends(decode(data))
        return text.split("\n") if part.lower().endswith(".txt") else [page_text(text)]


def _choice(field: Element) -> str:
    """What a form's check box or drop-down shows. Unlike a text field, it has no run for that."""
    names = ("checked", "result", "default")
    state = _first(field.find(f"*/{{*}}{name}") for name in names)
    if field.find("{*}checkBox") is not None:
        return "☒" if _is_on(state) else "☐"
    entries = field.findall("{*}ddList/{*}listEntry")
    return (_value(entries[int(_value(state) or 0)]) or "") if entries else ""


def _first(elements: Iterable[Element | None]) -> Element | None:
    return next((element for element in elements if element is not None), None)


def _has_no_mark(paragraph: Element) -> bool:
    marks = ("del", "moveFrom", "vanish")
    return any(_is_on(paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{mark}")) for mark in marks)


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _value(switch) not in ("0", "false", "off")


def _value(element: Element | None, name: str = "val") -> str | None:
    attributes = element.attrib.items() if element is not None else ()
    return next((value for key, value in attributes if key.rpartition("}")[2] == name), None)
