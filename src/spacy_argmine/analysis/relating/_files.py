"""`argmine relate` and `spacy_argmine.relate_thread`: from a user's files to a table of answers."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from tqdm import tqdm

from spacy_argmine.analysis._analyze import as_list
from spacy_argmine.analysis._output import protect_inputs
from spacy_argmine.analysis.relating._relate import PairPipeline, Relater
from spacy_argmine.analysis.relating._results import Related, files_of
from spacy_argmine.analysis.relating._rows import rows_of
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import Columns, Texts


def relate_thread(
    inputs: str | PathLike[str] | Iterable[str | PathLike[str]],
    pipeline: PairPipeline = None,
    *,
    output: str | PathLike[str] | None = None,
    reply_column: str | None = None,
    author_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    keep_columns: Sequence[str] = (),
    sheet: str | None = None,
) -> Related:
    """Say whether each reply of a discussion agrees with its parent, as `argmine relate` does.

    Args:
        inputs: A table or nested JSON, or a folder of them, or several.
        pipeline: As for `relate`.
        output: A csv, tsv, xlsx, json or jsonl file to write.
        reply_column: The column with the id of each post's parent, if its name is no usual one.
        author_column: Likewise, the column of its writer.
        text_column: By default, the one column of prose.
        id_column: The column that names each post.
        keep_columns: The columns to carry along in each row's `kept`.
        sheet: The sheet of a workbook.

    Returns:
        The `rows`, each with its `stance`, and their sums for the `authors`.

    Raises:
        ArgmineError: The input is no thread, or none of its replies can be read.
    """
    columns = Columns(
        [text_column] if text_column else (),
        id_column,
        as_list(keep_columns),
        sheet,
        thread=True,
        reply=reply_column,
        author=author_column,
    )
    texts = Texts(
        as_list(inputs), columns, output=Path(output) if output else None, texts_only=True
    )
    return relate_file(texts, None, None, pipeline)


def relate_file(
    texts: Texts, statement: str | None, target_column: str | None, pipeline: PairPipeline
) -> Related:
    """Return a row for each of the texts, and write them to `texts.output` if it is set.

    Each is set against `statement`. Without one, the input is a table of pairs or a thread.
    """
    rows = list(rows_of(texts, statement, target_column))
    related = Related(rows, is_thread=any(row.post for row in rows))
    for file in files_of(texts.output, related.is_thread) if texts.output else ():
        protect_inputs(file, texts.inputs)
    if asked := [row for row in rows if not row.stance.note]:
        relater = Relater(pipeline, replies=related.is_thread)
        stances = relater.stances((row.source, row.target) for row in asked)
        progress = tqdm(asked, unit="pair", leave=False, disable=None, delay=2)
        for row, stance in zip(progress, stances, strict=True):
            row.stance = stance
    if not any(row.stance.label for row in rows):
        why = "".join(f" {row.stance.note}" for row in (asked or rows)[-1:])
        raise ArgmineError(f"there is no pair to relate:{why}" if why else "the input has no text.")
    if texts.output:
        related.write(texts.output, texts.report)
    return related
