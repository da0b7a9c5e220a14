"""`argmine analyze`: from texts to argument trees, maps and tables."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_argmine.cli import _inputs, _reading
from spacy_argmine.cli._inputs import notify, option
from spacy_argmine.cli._options import Code, GpuId, RecallBias
from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy_argmine.graph import Graph

_Pipeline = Annotated[
    str | None,
    typer.Argument(help="fast (the default), accurate, a pipeline's folder or an installed one."),
]
_Inputs = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="INPUT...",
        help="A text, a folder or a file: txt, md, docx, pdf, vtt, srt, csv, tsv, xlsx, json, "
        "jsonl or annotations. Standard input is read for - or no input.",
    ),
]
_KeepPropositions = Annotated[
    bool, option("Reading", "--keep-propositions", "Link the annotated propositions.")
]
_Output = Annotated[
    Path | None,
    option("Writing", "--output -o", "An html, svg, csv, tsv or xlsx file, or annotations."),
]
_To = Annotated[
    str | None,
    option("Writing", "--to", "The format, if the name does not show it.", metavar="FORMAT"),
]
_Compare = Annotated[
    bool, option("Writing", "--compare", "In HTML, set the annotations against the prediction.")
]
_LeastCertainFirst = Annotated[
    bool, option("Writing", "--least-certain-first", "Order the documents for correction.")
]


def analyze(
    pipeline: _Pipeline = None,
    inputs: _Inputs = None,
    output: _Output = None,
    to: _To = None,
    compare: _Compare = False,
    least_certain_first: _LeastCertainFirst = False,
    text_columns: _inputs.TextColumns = None,
    id_column: _inputs.IdColumn = None,
    keep_columns: _inputs.KeepColumns = None,
    sheet: _inputs.Sheet = None,
    from_: _inputs.From = None,
    keep_propositions: _KeepPropositions = False,
    layer: _reading.Layer = None,
    annotator: _reading.Annotator = None,
    options: _reading.ReaderOptions = None,
    batch_size: _inputs.BatchSize = 32,
    ray: _inputs.Ray = None,
    workers: _inputs.Workers = None,
    code: Code = None,
    recall_bias: RecallBias = None,
    gpu_id: GpuId = "-1",
) -> None:
    """Find the arguments in texts, and print them as trees or write maps and tables.

    With -o, an interrupted run resumes when you repeat the command.
    """
    from spacy_argmine import analysis
    from spacy_argmine.formats import Report

    # The first argument is an input if it names no pipeline.
    arguments = [] if pipeline is None else [pipeline, *(inputs or ())]
    pipeline, inputs = analysis.split_arguments(arguments)
    if not inputs and sys.stdin.isatty():
        raise ArgmineError("Give a text, a file or a folder to analyse.")
    report = Report()
    try:
        results = analysis.analyze(
            inputs or "-",
            pipeline,
            output=output,
            to=to,
            text_columns=text_columns or (),
            id_column=id_column,
            keep_columns=keep_columns or (),
            sheet=sheet,
            format=from_,
            options=_reading.reader_options(layer, annotator, options),
            keep_propositions=keep_propositions,
            compare=compare,
            least_certain_first=least_certain_first,
            recall_bias=recall_bias,
            batch_size=batch_size,
            gpu_id=gpu_id,
            ray=ray,
            workers=workers,
            code=code or (),
            report=report,
            notify=notify,
        )
    finally:
        _reading.print_report(report)
    if not output:
        _print_trees(results)
    if output or len(results) > 1:
        notify(_inputs.describe_counts(results.counts) + (f" Wrote {output}." if output else ""))


def _print_trees(graphs: Sequence["Graph"]) -> None:
    from tqdm import tqdm

    from spacy_argmine.display import to_tree

    width = _inputs.prepare_stdout()
    for graph in graphs:
        tree = to_tree(graph, width=width)
        heading = f"== {_reading.printable(graph.id)} =="
        with tqdm.external_write_mode():
            typer.echo(f"{heading}\n{tree}\n" if len(graphs) > 1 else tree)
