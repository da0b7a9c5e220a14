"""Mining inputs from start to end: `analyze` for users, and `mine` for other commands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Any

from spacy_argmine import display, formats, ready
from spacy_argmine._privacy import as_private_as
from spacy_argmine.analysis._analysis import Analysis
from spacy_argmine.analysis._choice import PipelineChoice
from spacy_argmine.analysis._output import choose_writer
from spacy_argmine.analysis._runners import choose_runner
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Columns, Input, Notify, Report, Texts, is_folder
from spacy_argmine.graph import Graph

# Writing changes the umask, and two threads would not put it back.
_writing = Lock()


def analyze(
    inputs: Input | Iterable[Input],
    pipeline: str | PathLike[str] | None = None,
    *,
    output: str | PathLike[str] | None = None,
    to: str | None = None,
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    keep_columns: Sequence[str] = (),
    sheet: str | None = None,
    format: str | None = None,
    options: Mapping[str, Any] | None = None,
    keep_propositions: bool = False,
    compare: bool = False,
    least_certain_first: bool = False,
    recall_bias: float | None = None,
    batch_size: int = 32,
    gpu_id: int | str = -1,
    ray: str | None = None,
    workers: int | None = None,
    code: Sequence[str | PathLike[str]] = (),
    report: Report | None = None,
    notify: Notify | None = None,
) -> Analysis:
    """Find the arguments in texts, files, tables or folders, as `argmine analyze` does.

    Args:
        inputs: A text, a path or a `Graph`, or several. A string that might be a mistyped path
            is refused; `Graph(text)` is always a text.
        pipeline: `fast`, `accurate`, `multilingual`, a pipeline's folder, or an installed one. By
            default each text goes to a ready one that knows its language.
        output: Where to write the results. A call that was interrupted then resumes.
        to: The output's format, if its suffix does not show it.
        text_columns: The columns of a table to analyse. By default, its one column of prose.
        id_column: The column that names each row.
        keep_columns: The columns to carry along in each graph's `meta`.
        sheet: The sheet of a workbook.
        format: The inputs' format, if their suffixes do not show it.
        options: Options for the readers of annotations, such as `layer`.
        keep_propositions: Keep annotated propositions, and predict only their links.
        compare: In an HTML output, set the annotations against the prediction.
        least_certain_first: Order the results for correction, and not as the inputs.
        recall_bias: Above 0 finds more, and below 0 makes fewer mistakes.
        batch_size: The most texts in a batch.
        gpu_id: A GPU's number, `auto`, or -1 for the CPU.
        ray: Run on Ray Data, at `local`, `auto` or `HOST:PORT`.
        workers: The number of Ray's workers.
        code: The files that register components of your own, for Ray's workers to import.
        report: Collects what reading repaired or ignored, and what writing lost.
        notify: Is called with each message, such as how a table was understood.

    Returns:
        A sequence with a `Graph` for each document, kept on disk, and the `counts` of the run.
        Without `output`, texts are analysed as you come to them. A document that could not be
        analysed has no layers, and the reason in `meta["note"]`.

    Raises:
        ArgmineError: An argument is wrong, or no document could be analysed.
    """
    inputs, path = as_list(inputs), None if output is None else Path(output)
    if to and not path:
        raise ArgmineError("--to needs a place to write to. Add -o.")
    runner = choose_runner(ray, workers, str(gpu_id))
    found = PipelineChoice.find(pipeline, as_list(code), recall_bias, gpu_id)
    writer = choose_writer(path, to, [*inputs, *found.files]) if path else None
    if compare and not (writer and writer.name == "html"):
        raise ArgmineError("--compare shows in the map. Add -o NAME.html.")
    columns = Columns(as_list(text_columns), id_column, as_list(keep_columns), sheet)
    notify, report = notify or (lambda message: None), report or Report()
    texts_only = not (compare or keep_propositions)
    texts = Texts(inputs, columns, format, options or {}, notify, report, path, texts_only)
    keeps = formats.states_its_tree if texts_only else lambda graph: False
    analysis = Analysis(
        found, texts, keeps, keep_propositions, least_certain_first, batch_size, runner
    )
    total, annotated = len(analysis), analysis.counts.annotated
    if not (texts_only or annotated):
        option = "--compare" if compare else "--keep-propositions"
        raise ArgmineError(f"{option} needs annotated propositions, and the input has none.")
    if not texts_only and annotated < total:
        notify(f"No propositions are annotated in {total - annotated:,} of {total:,} documents.")
    if not (path and writer):
        return analysis
    if total > 1 and not is_folder(path, writer) and (writer.render or writer.name == "svg"):
        problem = f"a file in {writer.name} holds one document, and there are {total:,}"
        remedy = f"Give a folder, with --to {writer.name}." if writer.render else "Write .html."
        raise InputError(path, problem, remedy)
    with analysis.resumable(path), _writing, as_private_as(inputs, path):
        if compare:
            display.write_html(analysis, path, gold=analysis.originals())
        else:
            is_ranked = least_certain_first and is_folder(path, writer)
            graphs = _ranked(analysis) if is_ranked else analysis
            lang = ready.read_meta(found.names[0]).get("lang", "en")
            formats.write(graphs, path, format=writer, report=report, lang=lang)
    return analysis


@contextmanager
def mine(
    texts: Texts,
    pipeline: str | None = None,
    *,
    output: Path | None = None,
    code: Sequence[Path] = (),
    gpu_id: int | str = -1,
    keep_checkpoint: bool = False,
    is_part: bool = False,
) -> Iterator[Analysis]:
    """Yield a graph for each document, as a sequence.

    Saved results and annotations stay as they are, and the pipeline loads only for other texts.
    Write `output` inside the block: until that ends without an error, the mining can resume.
    With `keep_checkpoint` it can afterwards too, so the next call mines only what has changed.
    Texts that are only a part of the user's input (`is_part`) may all fail, each with its note.
    """
    choice = PipelineChoice(pipeline, code, gpu_id=str(gpu_id))
    texts = replace(texts, output=output or texts.output)
    analysis = Analysis(choice, texts, lambda graph: True, is_part=is_part)
    with analysis.resumable(output, keep_checkpoint):
        yield analysis


def _ranked(graphs: Sequence[Graph]) -> Iterator[Graph]:
    """Put each document's rank before its id: the files of a folder have no other order."""
    for rank, graph in enumerate(graphs, 1):
        name = str(graph.id).replace("/", "_")
        yield replace(graph, id=f"{rank:0{len(str(len(graphs)))}}-{name}")


def as_list(given: Any) -> list[Any]:
    """Return one input or name, or several, as a list."""
    return [given] if isinstance(given, str | PathLike | Graph) else list(given)
