"""Reading any input as documents. A file that cannot be read becomes one that says why."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats._archives import archive_suffix, gunzip
from spacy_argmine.formats._document import (
    MAX_CHARACTERS,
    ChoiceError,
    Document,
    Notify,
    place_of,
    with_plain_line_ends,
)
from spacy_argmine.formats._read import detect, read
from spacy_argmine.formats._registry import Format, by_suffix, readers
from spacy_argmine.formats._report import Note, Report
from spacy_argmine.formats._source import Reading, Source, legible
from spacy_argmine.formats._walk import walk
from spacy_argmine.formats.texts._arguments import STDIN, Input, classify_all, ends_like_a_sentence
from spacy_argmine.formats.texts.prose import FORMATS as PROSE
from spacy_argmine.formats.texts.tables import FORMATS as TABLES
from spacy_argmine.formats.texts.tables import Columns, is_result, open_table, table_documents
from spacy_argmine.graph import Graph

_FORMATS = (*PROSE, *TABLES)
_UNREAD = "neither a text, a table nor annotations"


@dataclass(frozen=True)
class Texts:
    """The documents of some inputs: texts, files, folders, archives, `-` or graphs.

    `columns` says what to take from tables. `format` overrides the suffixes, and `options` go to
    the readers of annotations. `notify` hears how each input was understood, and `report` what
    was repaired or ignored. `output` must not turn out to be an input. With `texts_only`,
    the annotations of the inputs are not needed. `terse` is that of `classify_all`. The
    `headings` of the text columns are added as tables are read.
    """

    inputs: Sequence[Input]
    columns: Columns = field(default_factory=Columns)
    format: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    notify: Notify = lambda message: None
    report: Report = field(default_factory=Report)
    output: Path | None = None
    texts_only: bool = False
    terse: bool = False
    headings: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Document]:
        if self.format and not (self._forced or self._is_annotations_named):
            known = [*(format.name for format in _FORMATS), *readers()]
            raise ArgmineError(f"{self.format!r} is no format to read. Use {', '.join(known)}.")
        # Every name is checked before the first file is read.
        for number, input_ in enumerate(classify_all(self.inputs, self.terse), 1):
            for document in self._documents(input_, number):
                yield document.within_limits()

    @property
    def _forced(self) -> Format | None:
        """The format of texts that the user named, by its name or a suffix."""
        return _format_of(f".{self.format}") if self.format else None

    @property
    def _is_annotations_named(self) -> bool:
        return (self.format or "").lower() in map(str.lower, readers())

    def _documents(self, input_: str | Path | Graph, number: int) -> Iterator[Document]:
        if isinstance(input_, Graph):
            yield Document(input_, f"input {number}")
        elif input_ == STDIN:
            yield from self._stream(sys.stdin.buffer, "standard input")
        elif isinstance(input_, str):
            id_ = "text" if len(self.inputs) == 1 else f"text-{number}"
            if not (self.terse or ends_like_a_sentence(input_)):
                self.notify(f"{input_[:60]!r} names no file, so it is read as a text.")
            yield Document(Graph(with_plain_line_ends(input_), id=id_), f"argument {number}")
        elif input_.is_dir() or archive_suffix(input_.name):
            yield from self._folder(input_)
        elif input_.is_file():
            yield from self._file(self._source(input_, str(input_), input_.stem))
        else:
            with input_.open("rb") as pipe:
                yield from self._stream(pipe, str(input_))

    def _source(self, path: Path, name: str, id_: str) -> Source:
        return Source(path, legible(name), legible(id_), Reading(self.report))

    def _stream(self, stream: IO[bytes], name: str) -> Iterator[Document]:
        """Read a pipe from a copy on disk, since readers pass over a file more than once."""
        is_table = self.columns.text or self.columns.is_thread
        format = (self.format or "").lower() or ("csv" if is_table else "txt")
        with scratch_folder() as folder:
            path = folder / f"stdin.{format}"
            with path.open("wb") as copy:
                if format in ("txt", "text", "md", "markdown"):
                    # Enough to be sure that an endless text is too long.
                    copy.write(stream.read(9 * MAX_CHARACTERS))
                else:
                    shutil.copyfileobj(stream, copy)
            yield from replace(self, format=format)._file(self._source(path, name, "stdin"))

    def _file(self, source: Source, named: bool = True) -> Iterator[Document]:
        format = self._forced if self.format else _format_of(source.path.name)
        if source.path.suffix.lower() == ".gz":
            yield from self._compressed(source, named)
        elif format and not self._is_annotated(source, format):
            yield from self._unannotated(source, format, named)
        elif format or self.format or detect(source.path):
            yield from self._annotated(source.path, source.name)
        else:
            names = ", ".join(format.name for format in _FORMATS)
            remedy = f"Save it as {names}, or name its format with --from."
            error = source.error(f"this is {_UNREAD}", remedy)
            yield Document.broken(source.id, source.name, error)

    def _compressed(self, source: Source, named: bool) -> Iterator[Document]:
        self._protect(source.path)
        id_ = source.id.removesuffix(Path(source.path.stem).suffix)
        try:
            with scratch_folder() as folder:
                # What is compressed twice must not go round again.
                copy = folder / re.sub(r"(?i)\.gz\Z", "_gz", source.path.stem)
                gunzip(source.path, copy, source.name)
                yield from self._file(self._source(copy, source.name, id_), named)
        except ChoiceError:
            raise
        except InputError as error:
            yield Document.broken(id_, source.name, error)

    def _folder(self, folder: Path) -> Iterator[Document]:
        """Annotations first, with the texts that belong to them; then the files that are left."""
        left: set[str] | None = None
        may_be_annotated = not self._forced or self._is_annotations_named
        if may_be_annotated and not self.columns.text and (found := detect(folder)):
            own = replace(self, report=Report())
            yield from own._annotated(folder, str(folder))
            left = {note.path for note in own.report if note.action == "ignored"}
            self.report.notes += [note for note in own.report if note.action != "ignored"]
            self.notify(f"{folder}: read as {self.format or found}.")
        walked = Report()
        with walk(folder, Reading(walked, skip_broken=True)) as sources:
            for source in sources:
                if left is not None and source.name not in left:
                    continue
                format = _format_of(source.path.name.lower().removesuffix(".gz"))
                is_wanted = not self.format or format is self._forced
                # Word and Excel keep a lock file named ~$... beside each open file.
                if format and is_wanted and not source.path.name.startswith("~$"):
                    own_source = self._source(source.path, source.name, source.id)
                    yield from self._file(own_source, named=False)
                else:
                    self.report.add("ignored", _UNREAD, source.name)
        if left is None:
            yield from self._skipped(walked)

    def _is_annotated(self, source: Source, format: Format) -> bool:
        """Whether a file with the suffix of a text or table belongs to annotations."""
        if format.name == "txt":
            if self.format:
                return False
            return source.path.with_suffix(".ann").exists() or bool(detect(source.path))
        is_table = self.columns.text or (self.format or "jsonl").lower() != "jsonl"
        return format.name in ("json", "tsv") and not is_table and bool(detect(source.path))

    def _annotated(self, path: Path, name: str) -> Iterator[Document]:
        self._protect(path)
        report = Report()
        for graph in read(
            path,
            format=self.format,
            report=report,
            skip_broken=True,
            texts_only=self.texts_only,
            **self.options,
        ):
            yield Document(graph, f"{name}, document {graph.id}" if graph.id else name)
        # The path may be that of a temporary copy, which the user has never heard of.
        yield from self._skipped(
            note._replace(path=name) if note.path == str(path) else note for note in report
        )

    def _skipped(self, notes: Iterable[Note]) -> Iterator[Document]:
        """A document for each one that a reader skipped, so that the output accounts for it."""
        for note in notes:
            if note.action == "skipped":
                place = place_of(note.path, note.line)
                yield Document(Graph("", id=place), place, note.detail or note.kind)
            else:
                self.report.notes.append(note)

    def _unannotated(self, source: Source, format: Format, named: bool) -> Iterator[Document]:
        """The documents of a text or table, which the user `named`, or which lay in a folder."""
        try:
            table = None if format.read else open_table(format, source, self.columns)
            if table and not named and is_result(table):
                self.report.add("ignored", "an earlier result of analyze", source.name)
                return
            self._protect(source.path)
            if table and self.columns.whole_texts and is_result(table):
                problem = "this table of `analyze` has propositions, and lacks the whole texts"
                remedy = "Give the texts themselves, or what `analyze` saves with -o NAME.jsonl."
                raise ChoiceError(source.name, problem, remedy)
            if table:
                prefix = "" if named and len(self.inputs) == 1 else f"{source.id}/"
                yield from table_documents(table, self.columns, prefix, self.notify, self.headings)
            elif format.read:
                yield from (Document(graph, source.name) for graph in format.read(source))
        except OSError as error:
            unreadable = source.error(f"it cannot be read ({error.strerror})", "Check it.")
            yield Document.broken(source.id, source.name, unreadable)
        except InputError as error:
            self._protect(source.path)
            if named and isinstance(error, ChoiceError):
                raise
            if isinstance(error, ChoiceError) and source.path.suffix.lower() == ".json":
                # Folders hold settings and such as JSON too.
                kind = "JSON without the texts"
                self.report.add("ignored", kind, source.name, detail=error.problem)
            else:
                yield Document.broken(source.id, source.name, error)

    def _protect(self, path: Path) -> None:
        """Refuse an input that the output would replace."""
        if self.output and self.output.exists() and path.exists() and self.output.samefile(path):
            raise ArgmineError(f"{self.output} is also an input. Give -o another name.")


def _format_of(name: str) -> Format | None:
    return next(iter(by_suffix(name, _FORMATS)), None)
