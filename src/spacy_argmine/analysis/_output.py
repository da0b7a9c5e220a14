"""Choosing the output's format, refusing early what cannot be written, and writing it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine._atomic import atomic_path
from spacy_argmine.analysis._sheet import sheet_rows, write_delimited, write_xlsx
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import check_target, is_folder, writer_for, writers
from spacy_argmine.graph import Graph

_DELIMITERS = {"csv": ",", "tsv": "\t"}
_REPORTS = ("html", "svg", "xlsx", *_DELIMITERS)


@dataclass(frozen=True)
class Output:
    """`format` is one of the reports, or the name of an annotation format."""

    path: Path
    format: str

    @classmethod
    def choose(cls, path: Path, format: str | None, inputs: Sequence[str]) -> "Output":
        if str(path) == "-" or (path.exists() and not (path.is_file() or path.is_dir())):
            raise InputError(path, "-o needs a file or folder", "Leave it out to print the trees.")
        suffix = {".htm": "html"}.get(path.suffix.lower(), path.suffix.lower().lstrip("."))
        if (name := (format or suffix).lower()) in _REPORTS:
            if path.is_dir():
                raise InputError(path, f"this is a folder, and {name} is one file", "Name a file.")
            return cls(path, name)
        try:
            writer = writer_for(path, format)
        except ArgmineError:
            names = ", ".join([*_REPORTS, *writers()])
            problem = f"no format is written as {format or path.suffix!r}"
            raise InputError(
                path, problem, f"Use one of {names}, as the suffix or with --to."
            ) from None
        for folder in map(Path, filter(os.path.isdir, inputs)):
            if path.resolve().is_relative_to(folder.resolve()):
                problem = f"this lies in the input {folder}, where the next run would read it"
                raise InputError(path, problem, "Give -o a place outside it.")
        check_target(path, writer)
        return cls(path, writer.name)

    @property
    def is_folder(self) -> bool:
        return self.format not in _REPORTS and is_folder(self.path, writers()[self.format])

    def check_room(self, documents: int) -> None:
        """Refuse before the analysis what the writer would refuse after it."""
        if documents == 1 or self.is_folder:
            return
        if self.format == "svg":
            remedy = "Write .html to get them all."
        elif self.format not in _REPORTS and not writers()[self.format].write:
            remedy = f"Give a folder, with --to {self.format}."
        else:
            return
        problem = f"a file in {self.format} holds one document, and there are {documents:,}"
        raise InputError(self.path, problem, remedy)

    def write(
        self,
        graphs: Iterable[Graph],
        report: formats.Report,
        *,
        gold: Iterable[Graph] | None = None,
        carried: Sequence[str] = (),
        lang: str = "en",
    ) -> None:
        from spacy_argmine import display

        if self.format == "html":
            display.write_html(graphs, self.path, gold=gold)
        elif self.format not in _REPORTS:
            formats.write(graphs, self.path, format=self.format, report=report, lang=lang)
        else:
            with atomic_path(self.path) as draft:
                if self.format == "svg":
                    draft.write_text(display.to_svg(*graphs), encoding="utf-8")
                elif self.format == "xlsx":
                    write_xlsx(sheet_rows(graphs, carried), draft, report, str(self.path))
                else:
                    write_delimited(sheet_rows(graphs, carried), draft, _DELIMITERS[self.format])


def ranked(graphs: Iterable[Graph], total: int) -> Iterator[Graph]:
    """Put each document's rank before its id: the files of a folder have no other order."""
    for rank, graph in enumerate(graphs, 1):
        name = str(graph.id).replace("/", "_")
        yield replace(graph, id=f"{rank:0{len(str(total))}}-{name}")
