"""`argmine relate`: does this text support that one?"""

import textwrap
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_argmine._atomic import check_writable
from spacy_argmine._privacy import as_private_as
from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import option
from spacy_argmine.cli._printing import echo, print_json, print_table, reporting, say

if TYPE_CHECKING:
    from spacy_argmine.analysis.relating import Related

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
        help="What each text may support or attack. Without it, INPUT is a thread, or a table of "
        "pairs with columns such as source and target.",
    ),
]
_Pipeline = Annotated[
    str | None,
    typer.Option(
        help="A pair pipeline's folder or package.",
        show_default="a ready one that knows each pair's languages",
    ),
]
_Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="A csv, tsv, xlsx, json or jsonl file.")
]
_TargetColumn = Annotated[
    str | None, option("Tables", "--target-column", "The column of statements.", metavar="NAME")
]
_ReplyColumn = Annotated[
    str | None,
    option("Tables", "--reply-column", "The column of each post's parent.", metavar="NAME"),
]
_AuthorColumn = Annotated[
    str | None,
    option("Tables", "--author-column", "The column of each post's writer.", metavar="NAME"),
]

_AUTHORS_SHOWN = 20


def relate(
    source: _Input,
    statement: _Statement = None,
    output: _Output = None,
    pipeline: _Pipeline = None,
    text_columns: _options.TextColumns = None,
    target_column: _TargetColumn = None,
    reply_column: _ReplyColumn = None,
    author_column: _AuthorColumn = None,
    id_column: _options.IdColumn = None,
    keep_columns: _options.KeepColumns = None,
    sheet: _options.Sheet = None,
    from_: _options.TextsFrom = None,
    as_json: _options.Json = False,
    gpu_id: _options.GpuId = "-1",
    code: _options.Code = None,
) -> None:
    """Say whether each text supports a statement, or each reply its parent, or attacks it."""
    from spacy_argmine.analysis.relating import files_of, relate_file
    from spacy_argmine.formats import Columns, Texts
    from spacy_argmine.models import activate_gpu

    if output:
        check_writable(output)
    activate_gpu(gpu_id, say)
    columns = Columns(
        text_columns or (),
        id_column,
        keep_columns or (),
        sheet,
        reply=reply_column,
        author=author_column,
    )
    files = files_of(output, is_thread=True) if output else []
    with reporting() as report, as_private_as([source], *files):
        texts = Texts([source], columns, from_, {}, say, report, output, texts_only=True)
        related = relate_file(texts, statement, target_column, pipeline)
    if as_json:
        print_json(related.to_json())
    else:
        if not output:
            _print_rows(related)
        _print_authors(related)
    if output or len(related.rows) > 1:
        say(_totals(related))
    if output:
        say(f"Wrote {' and '.join(map(str, files_of(output, related.is_thread)))}.")


def _print_rows(related: "Related") -> None:
    for row in related.rows:
        stance = row.stance
        if not stance.label:
            echo(f"{'-':12}  {row.id}: {stance.note}")
        elif len(related.rows) > 1:
            start = textwrap.wrap(row.source[:200], 70, max_lines=1, placeholder="...")
            name = f"{row.id} to {row.post['reply_to']}" if related.is_thread else row.id
            echo(f"{stance.label:7} {stance.scores[stance.label]:.2f}  {name}: {''.join(start)}")
        else:
            scores = ", ".join(f"{label} {score:.2f}" for label, score in stance.scores.items())
            echo(f"{stance.label} ({scores})")
            if stance.passages > 1:
                clearest = f" The clearest: {stance.passage}" if stance.passage else ""
                echo(f"Read in {stance.passages} passages.{clearest}")


def _print_authors(related: "Related") -> None:
    if not (authors := related.authors):
        if related.is_thread:
            say("No post has an author. Name their column with --author-column.")
        return
    print_table(list(authors[0]), [list(author.values()) for author in authors[:_AUTHORS_SHOWN]])
    if (rest := len(authors) - _AUTHORS_SHOWN) > 0:
        echo(f"and {rest:,} more, which -o writes")


def _totals(related: "Related") -> str:
    counts = Counter(row.stance.label or "with no label" for row in related.rows)
    parts = ", ".join(f"{count:,} {label}" for label, count in counts.most_common())
    return f"{counted(len(related.rows), 'post' if related.is_thread else 'pair')}: {parts}."
