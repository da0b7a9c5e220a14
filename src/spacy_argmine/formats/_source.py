"""What a reader and a writer are handed: a file, and the means to report on it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TextIO, TypeVar
from unicodedata import normalize

from ftfy import fix_encoding

from spacy_argmine.errors import InputError
from spacy_argmine.formats._parse import XmlElement, parse_json, parse_xml
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._text import BOM, bounded_lines, open_text, read_head
from spacy_argmine.graph import Graph, GraphError

T = TypeVar("T")


@dataclass
class Reading:
    """The state that the files of one input share."""

    report: Report = field(default_factory=Report)
    skip_broken: bool = False
    texts_only: bool = False
    listings: dict[Path, dict[str, Path]] = field(default_factory=dict)
    by_format: dict[str, list["Source"]] = field(default_factory=dict)
    surveys: dict[tuple[object, ...], Any] = field(default_factory=dict)


@dataclass(eq=False)
class Source:
    """A file to read.

    `path` is where it lies, `name` is what the user calls it (`essays.zip/a/b.ann`), and `id` is
    its path within the input, less its suffix (`a/b`): the id of a document that states none.
    """

    path: Path
    name: str
    id: str
    _reading: Reading = field(default_factory=Reading, repr=False)
    _format: str = ""
    _suffix: str | None = None
    _line: int | None = None

    def at(self, line: int | None = None, id: object = None) -> "Source":
        """This file as one of its records sees it: faults name `line`, and the id is `id`."""
        return replace(self, _line=line or self._line, id=self.id if id is None else str(id))

    def head(self) -> str:
        """The first 64 kB as text, whatever the file holds."""
        return read_head(self.path)

    @contextmanager
    def open(self, keep_bom: bool = False) -> Iterator[TextIO]:
        """The decoded text as a stream, with its line ends as they are."""
        with open_text(self.path, self.name, keep_bom=keep_bom) as file:
            if file.encoding == "cp1252":
                self.repaired("not UTF-8, read as Windows-1252")
            yield file

    def text(self, *, keep_bom: bool = False) -> str:
        """The decoded text, with its line ends as they are."""
        with self.open(keep_bom) as file:
            return file.read()

    def lines(self) -> Iterator[tuple[int, str]]:
        """The number and text of each line that is not blank, without its line end."""
        with self.open() as file:
            for number, line in enumerate(bounded_lines(file, self.name), 1):
                if (line := line.rstrip("\r\n")).strip():
                    yield number, line

    def json(self) -> Any:
        """The value of a JSON file."""
        return parse_json(self.text(), self.name)

    def json_lines(self) -> Iterator[tuple[int, Any]]:
        """The number and value of each line of a JSONL file."""
        for number, line in self.lines():
            with self.record(number):
                yield number, parse_json(line, self.name, number)

    def xml(self) -> XmlElement:
        """The root element. Every element has a `line`."""
        return parse_xml(self.text(), self.name)

    def sibling(self, suffix: str) -> "Source | None":
        """The file beside this one with the same `id` and this suffix, in any letter case."""
        name, folder, listings = self._stem + suffix, self.path.parent, self._reading.listings
        if not (path := folder / name).is_file():
            if folder not in listings:
                listings[folder] = {_folded(p.name): p for p in folder.iterdir() if p.is_file()}
            if _folded(name) not in listings[folder]:
                return None
            path = listings[folder][_folded(name)]
        shown = self.name.removesuffix(legible(self.path.name)) + legible(path.name)
        return Source(path, shown, self.id, self._reading, _suffix=suffix)

    def standoff_text(self, suffix: str = ".txt") -> str:
        """The text that this file annotates. It keeps its byte order mark, which may be counted."""
        if (text := self.sibling(suffix)) is None:
            name = legible(self._stem + suffix)
            raise self.error(f"its text, {name}, is missing", "Put that file beside it.")
        return text.text(keep_bom=True)

    def survey(self, function: Callable[..., T], *args: Hashable) -> T:
        """`function` of all the input's files of this format, and of `args`, computed once."""
        surveys, key = self._reading.surveys, (function, *args)
        if key not in surveys:
            surveys[key] = function(self._reading.by_format.get(self._format, [self]), *args)
        result: T = surveys[key]
        return result

    def quietly(self, *, skip_broken: bool = False) -> "Source":
        """This file, with notes going nowhere: for a look ahead that must not count twice."""
        listings = self._reading.listings
        return replace(self, _reading=Reading(skip_broken=skip_broken, listings=listings))

    def error(self, problem: str, remedy: str, line: int | None = None) -> InputError:
        """The error to raise for a fault in this file."""
        return InputError(self.name, problem, remedy, line or self._line)

    def dropped(self, kind: str, line: int | None = None, detail: str = "") -> None:
        """Report something that the file holds, and that its graphs do not."""
        self._reading.report.add("dropped", kind, self.name, line or self._line, detail)

    def repaired(self, kind: str, line: int | None = None, detail: str = "") -> None:
        """Report a fault that the reader has put right."""
        self._reading.report.add("repaired", kind, self.name, line or self._line, detail)

    def mended(self, text: str, line: int | None = None) -> str:
        """The text as it was before a program misread its UTF-8 and saved it: `’` for `â€™`."""
        if text.isascii() or (fixed := fix_encoding(text)) == text:
            return text
        self.repaired("UTF-8 that was misread and saved again, read as it was meant", line)
        return fixed.lstrip(BOM)

    @contextmanager
    def record(self, line: int | None = None) -> Iterator[None]:
        """Read one document inside this block. If it is broken, and the user asked for that,
        it is skipped and counted, and the code after the block goes on.
        """
        try:
            try:
                yield
            except GraphError as error:
                raise self.error(str(error), "Correct the annotation.", line) from None
        except InputError as error:
            if not self._reading.skip_broken:
                raise
            kind = "broken document" if line or self._line else "broken file"
            self._reading.report.add("skipped", kind, error.path, error.line, error.problem)

    @property
    def _stem(self) -> str:
        return self.path.name[: -len(self._suffix)] if self._suffix else self.path.stem

    def _read_as(self, format: str, suffix: str) -> None:
        """Join the input's files of this format, whose suffix may be a double one."""
        folder = self.id.removesuffix(legible(self._stem))
        self._format, self._suffix = format, suffix or self._suffix
        self.id = folder + legible(self._stem)
        self._reading.by_format.setdefault(format, []).append(self)


@dataclass(frozen=True)
class Target:
    """Where to write. `path` is a draft, which takes the place of `name` once it is whole."""

    path: Path
    name: str
    lang: str = "en"
    _report: Report = field(default_factory=Report, repr=False)
    _noted: set[str] = field(default_factory=set, repr=False)
    _mixed: set[str] = field(default_factory=set, repr=False)
    _lacking: dict[str, list[str]] = field(default_factory=dict, repr=False)

    def lost(self, kind: str, graph: Graph) -> None:
        """Note that the format cannot hold something of the document being written."""
        if kind not in self._noted:
            self._noted.add(kind)
            self._report.add("lost", kind, self.name, detail=graph.id or "")

    def _lost_if_mixed(self, kind: str, graph: Graph, *, has: bool, lacks: bool) -> None:
        """Note a loss for each document that `lacks` something, once any document `has` it."""
        self._mixed.update([kind] if has else [])
        self._lacking.setdefault(kind, []).extend([graph.id or ""] if lacks else [])
        for id_ in self._lacking.pop(kind) if kind in self._mixed else ():
            self._report.add("lost", kind, self.name, detail=id_)


def legible(name: str) -> str:
    """The name with escapes for any bytes that are not UTF-8, so that it can be printed."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _folded(name: str) -> str:
    """The name as macOS and Windows compare it: without case, and with its accents composed."""
    return normalize("NFC", name).casefold()
