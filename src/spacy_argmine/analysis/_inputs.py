"""From what the user named to documents. A file that cannot be read becomes one that says why."""

import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from spacy_argmine import formats
from spacy_argmine.analysis._arguments import STDIN, classify, ends_like_a_sentence
from spacy_argmine.analysis._columns import Columns, table_documents
from spacy_argmine.analysis._delimited import read_delimited
from spacy_argmine.analysis._document import (
    MAX_CHARACTERS,
    Document,
    Notify,
    place_of,
    with_plain_line_ends,
)
from spacy_argmine.analysis._prose import PROSE_READERS
from spacy_argmine.analysis._sheet import COLUMNS
from spacy_argmine.analysis._table import Table, grid_table, jsonl_table
from spacy_argmine.analysis._workbook import ChoiceError, read_workbook
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Reading, archive_suffix, open_text, readers, walk
from spacy_argmine.graph import Graph

_TABLES = ("csv", "tsv", "xlsx", "jsonl")
_KINDS = (*PROSE_READERS, *_TABLES)
_ALIASES = {"text": "txt", "markdown": "md", "tab": "tsv", "xlsm": "xlsx", "ndjson": "jsonl"}
_UNREAD = "neither a text, a table nor annotations"


@dataclass(frozen=True)
class Reader:
    """`format` and `options` are the user's. `output` must not turn out to be an input."""

    notify: Notify
    report: formats.Report = field(default_factory=formats.Report)
    columns: Columns = field(default_factory=Columns)
    format: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    output: Path | None = None

    def read(self, arguments: Sequence[str]) -> Iterator[Document]:
        known = dict.fromkeys([*_KINDS, *readers()])
        if self.format and self.format not in map(str.lower, known):
            raise ArgmineError(f"{self.format!r} is no format to read. Use {', '.join(known)}.")
        # Every name is checked before the first file is read.
        inputs = [None if argument == STDIN else classify(argument) for argument in arguments]
        alone = len(inputs) == 1
        for number, input_ in enumerate(inputs, 1):
            if isinstance(input_, str):
                id_ = "text" if alone else f"text-{number}"
                if not ends_like_a_sentence(input_):
                    self.notify(f"{input_[:60]!r} names no file, so it is read as a text.")
                yield Document(Graph(with_plain_line_ends(input_), id=id_), f"argument {number}")
            elif input_ is None:
                yield from self._stream(sys.stdin.buffer, "standard input", alone)
            elif input_.is_dir() or archive_suffix(input_.name):
                yield from self._folder(input_)
            elif input_.is_file():
                name = str(input_).encode(errors="replace").decode()
                yield from self._file(input_, name, Path(name).stem, alone)
            else:
                with input_.open("rb") as pipe:
                    yield from self._stream(pipe, str(input_), alone)

    def _stream(self, stream: IO[bytes], name: str, alone: bool) -> Iterator[Document]:
        """Readers pass over a file more than once, so a pipe is copied to one."""
        with TemporaryDirectory(prefix="argmine-") as folder:
            path = Path(folder, "stdin")
            with path.open("wb") as copy:
                if self.format in (None, "txt", "md"):
                    # Enough to be sure that an endless text is too long.
                    copy.write(stream.read(9 * MAX_CHARACTERS))
                else:
                    shutil.copyfileobj(stream, copy)
            default = "csv" if self.columns.text else "txt"
            yield from replace(self, format=self.format or default)._file(
                path, name, "stdin", alone
            )

    def _file(self, path: Path, name: str, id_: str, alone: bool) -> Iterator[Document]:
        kind = self.format or _kind_of(path)
        annotated = self._is_annotated(path, kind)
        if kind in _KINDS and not annotated:
            yield from self._plain(path, kind, name, id_, alone=alone, named=True)
        elif annotated or self.format or formats.detect(path):
            yield from self._annotated(path)
        else:
            remedy = f"Save it as {', '.join(_KINDS)}, or name its format with --from."
            yield Document.broken(id_, name, InputError(name, f"this is {_UNREAD}", remedy))

    def _folder(self, folder: Path) -> Iterator[Document]:
        """Annotations first, with the texts that belong to them; then the files that are left."""
        left: set[str] | None = None
        may_be_annotated = self.format not in _KINDS or self.format == "jsonl"
        if may_be_annotated and not self.columns.text and (found := formats.detect(folder)):
            own = replace(self, report=formats.Report())
            yield from own._annotated(folder)
            left = {note.path for note in own.report if note.action == "ignored"}
            self.report.notes += [note for note in own.report if note.action != "ignored"]
            self.notify(f"{folder}: read as {self.format or found}.")
        reading = Reading(formats.Report(), skip_broken=True)
        with walk(folder, reading) as sources:
            for source in sources:
                if left is not None and source.name not in left:
                    continue
                kind = _kind_of(source.path)
                # Word and Excel keep a lock file named ~$... beside each open file.
                if kind in _KINDS and self.format in (None, kind) and source.path.name[:2] != "~$":
                    yield from self._plain(source.path, kind, source.name, source.id)
                else:
                    self.report.add("ignored", _UNREAD, source.name)
        if left is None:
            yield from self._skipped(reading.report)

    def _is_annotated(self, path: Path, kind: str) -> bool:
        if kind == "txt":
            return not self.format and path.with_suffix(".ann").exists()
        return kind == "jsonl" and not self.columns.text and formats.detect(path) is not None

    def _annotated(self, path: Path) -> Iterator[Document]:
        self._protect(path)
        report = formats.Report()
        for graph in formats.read(
            path, format=self.format, report=report, skip_broken=True, **self.options
        ):
            yield Document(graph, f"{path}, document {graph.id}" if graph.id else str(path))
        yield from self._skipped(report)

    def _skipped(self, report: formats.Report) -> Iterator[Document]:
        """A document for each one that a reader skipped, so that the output accounts for it."""
        for note in report:
            if note.action == "skipped":
                place = place_of(note.path, note.line)
                yield Document(Graph("", id=place), place, note.detail or note.kind)
            else:
                self.report.notes.append(note)

    def _plain(
        self, path: Path, kind: str, name: str, id_: str, alone: bool = False, named: bool = False
    ) -> Iterator[Document]:
        try:
            with _os_errors(name):
                if kind in PROSE_READERS:
                    self._protect(path)
                    yield Document(Graph(PROSE_READERS[kind](path, self.report), id=id_), name)
                    return
                table = self._table(path, kind)
                if not named and tuple(table.columns[: len(COLUMNS)]) == COLUMNS:
                    self.report.add("ignored", "an earlier result of analyze", name)
                    return
                self._protect(path)
                prefix = "" if alone else f"{id_}/"
                yield from table_documents(table, self.columns, name, prefix, self.notify)
        except InputError as error:
            self._protect(path)
            if named and isinstance(error, ChoiceError):
                raise ChoiceError(name, error.problem, error.remedy) from None
            yield Document.broken(id_, name, error)

    def _table(self, path: Path, kind: str) -> Table:
        if kind == "xlsx":
            records = partial(read_workbook, path, self.columns.sheet)
            return grid_table(records, path, self.columns.named, ragged=True)
        # Tables are opened several times; a guess at the encoding is reported here, once.
        open_text(path, self.report).close()
        if kind == "jsonl":
            return jsonl_table(path)
        return grid_table(partial(read_delimited, path), path, self.columns.named, ragged=False)

    def _protect(self, path: Path) -> None:
        if self.output and self.output.exists() and path.exists() and self.output.samefile(path):
            raise ArgmineError(f"{self.output} is also an input. Give -o another name.")


def _kind_of(path: Path) -> str:
    suffix = path.suffix.lower().lstrip(".")
    return _ALIASES.get(suffix, suffix)


@contextmanager
def _os_errors(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(name, f"it cannot be read ({error.strerror})", "Check it.") from error
