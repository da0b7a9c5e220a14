"""`argmine convert`: annotations from one format to another."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_argmine._privacy import as_private_as
from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import reader_options
from spacy_argmine.cli._printing import echo, reporting

_TO = (
    "A format such as jsonl, docbin, brat, aif, xaif, prodigy or argdown. By default it follows "
    "from the suffix of OUTPUT, and a folder is brat."
)


def convert(
    input: _options.Annotations,
    output: Annotated[Path, typer.Argument(help="The file or folder to write.")],
    to: Annotated[str | None, typer.Option("--to", metavar="FORMAT", help=_TO)] = None,
    lang: Annotated[
        str, typer.Option(help="The language of the tokenizer, for docbin and prodigy.")
    ] = "en",
    from_: _options.From = None,
    skip_broken: _options.SkipBroken = False,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    option: _options.ReaderOptions = None,
    code: _options.Code = None,
) -> None:
    """Convert annotations to another format, and say what that format cannot hold."""
    from spacy_argmine import display, formats

    options = reader_options(layer, annotator, option)
    writer = formats.writer_for(output, to, display.FORMATS)
    with reporting() as report, as_private_as([input], output):
        written = formats.convert(
            input, output, report, writer, lang, format=from_, skip_broken=skip_broken, **options
        )
    echo(f"Wrote {counted(written, 'document')} to {output} as {writer.name}.")
