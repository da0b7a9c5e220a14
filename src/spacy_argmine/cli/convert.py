"""`argmine convert`: annotations from one format to another."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_argmine.cli import _reading
from spacy_argmine.cli._options import Code
from spacy_argmine.errors import InputError

if TYPE_CHECKING:
    from spacy_argmine.graph import Graph


def convert(
    input: Annotated[Path, typer.Argument(help="A file, folder or archive of annotations.")],
    output: Annotated[Path, typer.Argument(help="The file or folder to write.")],
    to: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help="jsonl, docbin, brat, aif, xaif, prodigy or argdown. By default it follows from "
            "the suffix of OUTPUT, and a folder is brat.",
        ),
    ] = None,
    lang: Annotated[
        str, typer.Option(help="The language of the tokenizer, for docbin and prodigy.")
    ] = "en",
    from_: _reading.From = None,
    skip_broken: _reading.SkipBroken = False,
    layer: _reading.Layer = None,
    annotator: _reading.Annotator = None,
    option: _reading.ReaderOptions = None,
    code: Code = None,
) -> None:
    """Convert annotations to another format, and say what that format cannot hold."""
    from spacy_argmine import formats
    from spacy_argmine.formats import writer_for

    if output.exists() and output.resolve().is_relative_to(input.resolve()):
        problem = "this is part of the input, and would be both read and replaced"
        raise InputError(output, problem, "Give an output elsewhere.")
    if input.exists() and input.resolve().is_relative_to(output.resolve()):
        problem = "this folder holds the input, which would be replaced"
        raise InputError(output, problem, "Give an output elsewhere.")
    name = writer_for(output, to).name
    report, written = formats.Report(), 0
    options = _reading.reader_options(layer, annotator, option)

    def graphs() -> Iterator["Graph"]:
        nonlocal written
        for graph in formats.read(
            input, format=from_, report=report, skip_broken=skip_broken, **options
        ):
            written += 1
            yield graph
        if not written:
            _reading.print_report(report)
            raise InputError(input, "no document could be read", "Nothing was written.")

    formats.write(graphs(), output, format=name, report=report, lang=lang)
    _reading.print_report(report)
    documents = _reading.counted(written, "document")
    typer.echo(f"Wrote {documents} to {_reading.printable(output)} as {name}.")
