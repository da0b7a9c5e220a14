"""`argmine relate`: does this text support that one?"""

import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import option
from spacy_argmine.cli._printing import echo, print_json, print_report, say

if TYPE_CHECKING:
    from spacy_argmine.stance import RelatedRow

_Input = Annotated[
    str,
    typer.Argument(
        metavar="INPUT", help="A text, or a file, folder or table of texts. - is standard input."
    ),
]
_Statement = Annotated[
    str | None,
    typer.Argument(
        metavar="[STATEMENT]",
        help="What each text may support or attack. Without it, INPUT is a table of pairs, "
        "with columns such as source and target.",
    ),
]
_Pipeline = Annotated[
    str | None,
    typer.Option(help="A pair pipeline's folder or package.", show_default="the ready one"),
]
_Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="A csv, tsv, xlsx, json or jsonl file.")
]
_TargetColumn = Annotated[
    str | None, option("Tables", "--target-column", "The column of statements.", metavar="NAME")
]


def relate(
    source: _Input,
    statement: _Statement = None,
    output: _Output = None,
    pipeline: _Pipeline = None,
    text_columns: _options.TextColumns = None,
    target_column: _TargetColumn = None,
    id_column: _options.IdColumn = None,
    keep_columns: _options.KeepColumns = None,
    sheet: _options.Sheet = None,
    from_: _options.TextsFrom = None,
    as_json: _options.Json = False,
    gpu_id: _options.GpuId = "-1",
    code: _options.Code = None,
) -> None:
    """Say whether each text supports a statement, attacks it, or does neither."""
    from spacy_argmine.formats import Columns, Texts
    from spacy_argmine.stance import relate_file
    from spacy_argmine.training import activate_gpu, check_writable

    if output:
        check_writable(output)
    activate_gpu(gpu_id, say)
    columns = Columns(text_columns or (), id_column, keep_columns or (), sheet)
    texts = Texts([source], columns, from_, notify=say, output=output, texts_only=True)
    try:
        rows = relate_file(texts, statement, target_column, pipeline)
    finally:
        print_report(texts.report)
    if as_json:
        print_json([row.to_json() for row in rows])
    elif not output:
        _print(rows)
    if output or len(rows) > 1:
        say(_totals(rows) + (f" Wrote {output}." if output else ""))


def _print(rows: Sequence["RelatedRow"]) -> None:
    for row in rows:
        if not (stance := row.stance):
            echo(f"{'-':12}  {row.note}")
        elif len(rows) > 1:
            start = textwrap.shorten(row.source[:200], 70, placeholder="...")
            line = f"{stance.label:7} {stance.scores[stance.label]:.2f}  {row.id}: {start}"
            echo(line)
        else:
            scores = ", ".join(f"{label} {score:.2f}" for label, score in stance.scores.items())
            echo(f"{stance.label} ({scores})")
            if stance.passages > 1:
                clearest = f" The clearest: {stance.passage}" if stance.passage else ""
                echo(f"Read in {stance.passages} passages.{clearest}")


def _totals(rows: Sequence["RelatedRow"]) -> str:
    counts = Counter(row.stance.label if row.stance else "blank or not read" for row in rows)
    parts = ", ".join(f"{count:,} {label}" for label, count in counts.most_common())
    return f"{counted(len(rows), 'pair')}: {parts}."
