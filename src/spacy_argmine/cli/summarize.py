"""`argmine summarize`: from many texts to their key points."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from spacy_argmine.cli import _options
from spacy_argmine.cli._options import keywords, option
from spacy_argmine.cli._printing import reporting, say, screen_width
from spacy_argmine.errors import ArgmineError

_Inputs = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="INPUT...",
        help="Anything that analyze reads, or the jsonl or spacy file that it saved. "
        "Standard input is read for - or no input.",
    ),
]
_Outputs = Annotated[
    list[Path] | None,
    option(
        "Writing",
        "--output -o",
        "A page (.html), a workbook (.xlsx), a report (.docx), .json, or the points to edit "
        "(.txt). Repeatable.",
    ),
]
_Top = Annotated[int, option("Writing", "--top", "How many themes to print.", min=0)]
_Topic = Annotated[
    str | None,
    option("Key points", "--topic", "A statement that each point is for, against or neither."),
]
_By = Annotated[
    list[str] | None,
    option("Key points", "--by", "A column whose groups to compare. Repeatable.", metavar="COLUMN"),
]
_KeyPoints = Annotated[
    Path | None,
    option(
        "Key points",
        "--key-points",
        "Count these points: a codebook as text, Markdown or a table, or a saved summary.",
        metavar="FILE",
    ),
]
_Detail = Annotated[
    float, option("Key points", "--detail", "From -3, for broad points, to 3, for narrow ones.")
]
_Matcher = Annotated[
    str,
    option(
        "Key points", "--matcher", "A matcher of your own.", metavar="FOLDER", show_default=False
    ),
]


def summarize(
    context: typer.Context,
    inputs: _Inputs = None,
    output: _Outputs = None,
    top: _Top = 25,
    topic: _Topic = None,
    by: _By = None,
    key_points: _KeyPoints = None,
    detail: _Detail = 0,
    matcher: _Matcher = "matcher",
    text_columns: _options.TextColumns = None,
    id_column: _options.IdColumn = None,
    keep_columns: _options.KeepColumns = None,
    sheet: _options.Sheet = None,
    format: _options.TextsFrom = None,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    options: _options.ReaderOptions = None,
    pipeline: _options.PipelineName = None,
    code: _options.Code = None,
    gpu_id: _options.GpuId = "-1",
) -> None:
    """Find what many texts say, how many say it, and why.

    With -o, an interrupted run resumes, and counting again takes seconds.
    """
    if not inputs and sys.stdin.isatty():
        raise ArgmineError("Give a table or a folder of texts to summarize.")

    from spacy_argmine import display, keypoints

    given = keywords(context, "inputs", "top")
    with reporting() as report:
        summary = keypoints.summarize(inputs or "-", **given, report=report, notify=say)
    typer.echo(display.summary_tree(summary.to_dict(), top=top, width=screen_width()))
    if output:
        say(f"Wrote {', '.join(map(str, output))}.")
