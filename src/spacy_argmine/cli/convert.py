"""`argmine convert`: annotations from one format to another."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli import _reading
from spacy_argmine.cli._options import Code

_TO = (
    "A format such as jsonl, docbin, brat, aif, xaif, prodigy or argdown. By default it follows "
    "from the suffix of OUTPUT, and a folder is brat."
)


def convert(
    input: Annotated[Path, typer.Argument(help="A file, folder or archive of annotations.")],
    output: Annotated[Path, typer.Argument(help="The file or folder to write.")],
    to: Annotated[str | None, typer.Option("--to", metavar="FORMAT", help=_TO)] = None,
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

    report, options = formats.Report(), _reading.reader_options(layer, annotator, option)
    try:
        written, name = formats.convert(
            input, output, report, to, lang, format=from_, skip_broken=skip_broken, **options
        )
    finally:
        _reading.print_report(report)
    typer.echo(f"Wrote {counted(written, 'document')} to {_reading.printable(output)} as {name}.")
