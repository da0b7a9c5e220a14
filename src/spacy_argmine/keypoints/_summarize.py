"""From inputs to a saved summary: the function behind `argmine summarize`."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from spacy_argmine.analysis import DEFAULT_PIPELINE, Pipeline, as_list
from spacy_argmine.formats import NOTE, Columns, Input, Notify, Report, Texts
from spacy_argmine.graph import Graph
from spacy_argmine.keypoints._cache import CACHE_NAME, Cache
from spacy_argmine.keypoints._counting import count
from spacy_argmine.keypoints._documents import (
    as_comments,
    mined,
    problem_of,
    read_graphs,
    set_aside_other_languages,
)
from spacy_argmine.keypoints._groups import read_column
from spacy_argmine.keypoints._matching import READY_MATCHER, check_detail, load_matcher
from spacy_argmine.keypoints._points_file import GivenPoints, read_points
from spacy_argmine.keypoints._summary import Document, Summary
from spacy_argmine.keypoints.output import check_outputs

AnyPath = str | PathLike[str]


def summarize(
    inputs: Input | Iterable[Input],
    *,
    output: AnyPath | Sequence[AnyPath] | None = None,
    topic: str | None = None,
    by: str | Sequence[str] = (),
    key_points: GivenPoints | None = None,
    detail: float = 0,
    pipeline: AnyPath = DEFAULT_PIPELINE,
    matcher: AnyPath = READY_MATCHER,
    code: Sequence[AnyPath] = (),
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    sheet: str | None = None,
    format: str | None = None,
    options: Mapping[str, Any] | None = None,
    report: Report | None = None,
    notify: Notify | None = None,
) -> Summary:
    """Find what many texts say, how many say it, and why, as `argmine summarize` does.

    Args:
        inputs: A list of comments, or whatever `analyze` takes, saved or returned. Graphs are not
            mined again.
        output: One or more files to write: .html, .xlsx, .json or .txt. The models' results are
            kept beside the first, so that a call resumes, and a later one takes seconds.
        topic: A statement. Each point is then for it, against it or neither.
        by: One or more columns whose groups are compared.
        key_points: The points to count, in place of those that would be found: a list, a
            `Summary`, or a file. In a line, `|` joins the wordings of one point.
        detail: From -3, for broad points and loose matches, to 3, for narrow and strict ones.
        pipeline: What mines the texts: `fast`, `accurate`, a folder or an installed pipeline.
        matcher: The folder of a matcher of your own.
        code: The files that register your components. A change in them mines the texts again.
        text_columns: The columns of a table to read. By default, its one column of prose.
        id_column: The column that names each row.
        sheet: The sheet of a workbook.
        format: The inputs' format, if their suffixes do not show it.
        options: Options for the readers of annotations, such as `layer`.
        report: Collects what reading repaired or ignored.
        notify: Is called with each message, such as how a table was understood.

    Returns:
        The `Summary`, with its `key_points`, largest first, and the `unmatched` and `filler` ids.

    Raises:
        ArgmineError: An argument is wrong, or the input is unreadable or not English.
    """
    inputs = as_comments(as_list(inputs))
    outputs = [Path(path) for path in as_list(output or ())]
    notify, report = notify or (lambda message: None), report or Report()
    check_outputs(outputs, inputs)
    check_detail(detail)
    points = None if key_points is None else read_points(key_points, report)
    columns = Columns(as_list(text_columns), id_column, as_list(by), sheet, everything=True)
    graphs = read_graphs(Texts(inputs, columns, format, options or {}, notify, report))
    groups = dict(read_column(graphs, column) for column in as_list(by))

    path = outputs[0].with_name(CACHE_NAME) if outputs else None
    with closing(Cache(path)) as cache:
        models = load_matcher(fspath(matcher), cache).at(detail)
        graphs = set_aside_other_languages(graphs, models, notify)
        miner = Pipeline(fspath(pipeline), [Path(file) for file in as_list(code)])
        graphs = mined(graphs, miner, cache, notify, next(iter(outputs), None))
        documents = [
            _document(graph, {column: values[row] for column, values in groups.items()})
            for row, graph in enumerate(graphs)
        ]
        by_id = {document.id: graph for document, graph in zip(documents, graphs, strict=True)}
        summary = count(documents, by_id, models, " ".join((topic or "").split()) or None, points)
    for path in outputs:
        summary.save(path)
    return summary


def _document(graph: Graph, groups: dict[str, str]) -> Document:
    columns = {key: value for key, value in graph.meta.items() if key != NOTE}
    return Document(str(graph.id), graph.text, columns, groups, problem_of(graph))
