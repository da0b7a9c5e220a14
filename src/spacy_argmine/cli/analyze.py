"""`argmine analyze`: from texts to argument trees, maps and tables."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import keywords, option
from spacy_argmine.cli._printing import echo, reporting, say, screen_width
from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy_argmine.analysis import Counts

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
_BatchSize = Annotated[int, option("Mining", "--batch-size", "The most texts in a batch.", min=1)]
_Ray = Annotated[
    str | None,
    option("Mining", "--ray", "Run on Ray Data: local, auto or HOST:PORT.", metavar="ADDRESS"),
]
_Workers = Annotated[
    int | None, option("Mining", "--workers", "Ray's workers. By default one for each CPU.", min=1)
]


def analyze(
    context: typer.Context,
    pipeline: _options.Pipeline = None,
    inputs: _Inputs = None,
    output: _Output = None,
    to: _To = None,
    compare: _Compare = False,
    least_certain_first: _LeastCertainFirst = False,
    text_columns: _options.TextColumns = None,
    id_column: _options.IdColumn = None,
    keep_columns: _options.KeepColumns = None,
    sheet: _options.Sheet = None,
    format: _options.TextsFrom = None,
    keep_propositions: _KeepPropositions = False,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    options: _options.ReaderOptions = None,
    batch_size: _BatchSize = 32,
    ray: _Ray = None,
    workers: _Workers = None,
    code: _options.Code = None,
    recall_bias: _options.RecallBias = None,
    gpu_id: _options.GpuId = "-1",
) -> None:
    """Find the arguments in texts, and print them as trees or write maps and tables.

    With -o, an interrupted run resumes when you repeat the command.
    """
    from spacy_argmine import analysis
    from spacy_argmine.display import to_tree

    # The first argument is an input if it names no pipeline.
    arguments = [] if pipeline is None else [pipeline, *(inputs or ())]
    pipeline, inputs = analysis.split_arguments(arguments)
    if not inputs and sys.stdin.isatty():
        raise ArgmineError("Give a text, a file or a folder to analyse.")
    given = keywords(context, "pipeline", "inputs")
    with reporting() as report:
        results = analysis.analyze(inputs or "-", pipeline, **given, report=report, notify=say)
    if not output:
        for graph in results:
            tree = to_tree(graph, width=screen_width()).split("\n")
            echo(*([f"== {graph.id} ==", *tree, ""] if len(results) > 1 else tree))
    if output or len(results) > 1:
        say(_describe(results.counts) + (f" Wrote {output}." if output else ""))


def _describe(counts: "Counts") -> str:
    parts = {
        "analysed": counts.analysed,
        "kept as annotated": counts.kept,
        "empty": counts.empty,
        "not analysed": counts.failed,
    }
    fates = ", ".join(f"{number:,} {fate}" for fate, number in parts.items() if number)
    summary = f"{counted(counts.documents, 'document')}: {fates}."
    if counts.repeated:
        summary += f" {counts.repeated:,} repeated an earlier text."
    if counts.renamed:
        summary += f" {counts.renamed:,} repeated an earlier id, and got #2, #3 and so on."
    return summary
