"""`argmine analyze`: from texts to argument trees, maps and tables."""

import shutil
import sys
from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine.cli._options import Code, RecallBias
from spacy_argmine.cli._reading import (
    Annotator,
    Layer,
    ReaderOptions,
    counted,
    print_report,
    printable,
    reader_options,
)
from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy_argmine.analysis import Counts
    from spacy_argmine.graph import Graph


def _option(panel: str, name: str, help: str, **settings: Any) -> Any:
    return typer.Option(*name.split(), help=help, rich_help_panel=panel, **settings)


_PipelineName = Annotated[
    str, typer.Argument(help="A pipeline's folder, or the name of an installed one.")
]
_Inputs = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[INPUT]...",
        help="Texts, files or folders: txt, md, docx, csv, tsv, xlsx, jsonl or annotations. "
        "Standard input is read for - or no input.",
    ),
]
_From = Annotated[
    str | None,
    _option("Reading", "--from", "The format, if the file does not show it.", metavar="FORMAT"),
]
_KeepPropositions = Annotated[
    bool, _option("Reading", "--keep-propositions", "Link the annotated propositions.")
]
_TextColumns = Annotated[
    list[str] | None,
    _option("Tables", "--text-column", "A column to analyse. Repeatable.", metavar="NAME"),
]
_IdColumn = Annotated[
    str | None, _option("Tables", "--id-column", "The column that names each row.", metavar="NAME")
]
_KeepColumns = Annotated[
    list[str] | None,
    _option("Tables", "--keep-column", "A column to carry along. Repeatable.", metavar="NAME"),
]
_Sheet = Annotated[str | None, _option("Tables", "--sheet", "The sheet to read.", metavar="NAME")]
_OutputPath = Annotated[
    Path | None,
    _option("Writing", "--output -o", "An html, svg, csv, tsv or xlsx file, or annotations."),
]
_To = Annotated[
    str | None,
    _option("Writing", "--to", "The format, if the name does not show it.", metavar="FORMAT"),
]
_Compare = Annotated[
    bool, _option("Writing", "--compare", "In HTML, set the annotations against the prediction.")
]
_LeastCertainFirst = Annotated[
    bool, _option("Writing", "--least-certain-first", "Order the documents for correction.")
]
_BatchSize = Annotated[int, _option("Bulk", "--batch-size", "The most texts in a batch.", min=1)]
_Ray = Annotated[
    str | None,
    _option("Bulk", "--ray", "Run on Ray Data: local, auto or HOST:PORT.", metavar="ADDRESS"),
]
_Workers = Annotated[
    int | None, _option("Bulk", "--workers", "Ray's workers. By default one for each CPU.", min=1)
]


def analyze(
    pipeline: _PipelineName,
    inputs: _Inputs = None,
    output: _OutputPath = None,
    to: _To = None,
    compare: _Compare = False,
    least_certain_first: _LeastCertainFirst = False,
    text_columns: _TextColumns = None,
    id_column: _IdColumn = None,
    keep_columns: _KeepColumns = None,
    sheet: _Sheet = None,
    from_: _From = None,
    keep_propositions: _KeepPropositions = False,
    layer: Layer = None,
    annotator: Annotator = None,
    options: ReaderOptions = None,
    batch_size: _BatchSize = 32,
    ray: _Ray = None,
    workers: _Workers = None,
    code: Code = None,
    recall_bias: RecallBias = None,
) -> None:
    """Find the arguments in texts, and print them as trees or write maps and tables.

    With -o, an interrupted run resumes when you repeat the command.
    """
    if not inputs and sys.stdin.isatty():
        raise ArgmineError("Give a text, a file or a folder after the pipeline.")
    if to and not output:
        raise ArgmineError("--to needs a place to write to. Add -o.")
    if workers and not ray:
        raise ArgmineError("--workers counts Ray's workers. Add --ray local or --ray ADDRESS.")

    from spacy_argmine.analysis import (
        Columns,
        Output,
        Pipeline,
        RayRunner,
        Reader,
        Run,
        ranked,
        run_here,
    )
    from spacy_argmine.formats import Report

    inputs = inputs or ["-"]
    found = Pipeline.find(pipeline, code or (), recall_bias)
    target = Output.choose(output, to, inputs) if output else None
    if compare and not (target and target.format == "html"):
        raise ArgmineError("--compare shows in the map. Add -o NAME.html.")
    columns = Columns(text_columns or (), id_column, keep_columns or (), sheet)
    reader = Reader(
        _notify,
        columns=columns,
        format=from_.lower() if from_ else None,
        options=reader_options(layer, annotator, options),
        output=output,
    )
    runner = RayRunner(ray, workers) if ray else run_here
    with Run(found, _notify, output=output, batch_size=batch_size, runner=runner) as run:
        try:
            run.add(reader.read(inputs), keep_propositions=keep_propositions)
        finally:
            print_report(reader.report)
        if compare or keep_propositions:
            _check_annotated(run.counts, "--compare" if compare else "--keep-propositions")
        graphs = run.results(least_certain_first)
        if target is None:
            _print_trees(graphs, headed=run.counts.documents > 1)
            run.finish()
        else:
            target.check_room(run.counts.documents)
            run.finish()
            if least_certain_first and target.is_folder:
                graphs = ranked(graphs, run.counts.documents)
            gold = run.originals(least_certain_first) if compare else None
            losses = Report()
            target.write(graphs, losses, gold=gold, carried=columns.keep, lang=found.lang)
            print_report(losses)
    if output or run.counts.documents > 1:
        _notify(_summary(run.counts) + (f" Wrote {output}." if output else ""))


def _notify(message: str) -> None:
    from tqdm import tqdm

    with tqdm.external_write_mode(sys.stderr):
        typer.echo(printable(message), err=True)


def _check_annotated(counts: "Counts", option: str) -> None:
    if not counts.annotated:
        raise ArgmineError(f"{option} needs annotated propositions, and the input has none.")
    if bare := counts.documents - counts.annotated:
        _notify(f"No propositions are annotated in {counted(bare, 'document')}.")


def _print_trees(graphs: Iterable["Graph"], headed: bool) -> None:
    from tqdm import tqdm

    from spacy_argmine.display import to_tree

    on_screen = sys.stdout.isatty()
    width = shutil.get_terminal_size().columns if on_screen else None
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows gives a redirected stream a code page, which lacks the tree's lines.
        sys.stdout.reconfigure(encoding=None if on_screen else "utf-8", errors="replace")
    for graph in graphs:
        tree = to_tree(graph, width=width)
        with tqdm.external_write_mode():
            typer.echo(f"== {printable(graph.id)} ==\n{tree}\n" if headed else tree)


def _summary(counts: "Counts") -> str:
    analysed = counts.documents - counts.empty - counts.failed
    parts = {
        "analysed": analysed,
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
