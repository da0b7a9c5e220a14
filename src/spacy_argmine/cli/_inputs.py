"""The arguments and options of the commands that read texts and mine them."""

import shutil
import sys
from io import TextIOWrapper
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine.cli._reading import printable

if TYPE_CHECKING:
    from spacy_argmine.analysis import Counts


def option(panel: str, names: str, help: str, **settings: Any) -> Any:
    return typer.Option(*names.split(), help=help, rich_help_panel=panel, **settings)


PipelineName = Annotated[
    str, option("Mining", "--pipeline", "fast, accurate, a pipeline's folder, or an installed one.")
]
From = Annotated[
    str | None,
    option("Reading", "--from", "The format, if the file does not show it.", metavar="FORMAT"),
]
TextColumns = Annotated[
    list[str] | None,
    option("Tables", "--text-column", "A column to analyse. Repeatable.", metavar="NAME"),
]
IdColumn = Annotated[
    str | None, option("Tables", "--id-column", "The column that names each row.", metavar="NAME")
]
KeepColumns = Annotated[
    list[str] | None,
    option("Tables", "--keep-column", "A column to carry along. Repeatable.", metavar="NAME"),
]
Sheet = Annotated[str | None, option("Tables", "--sheet", "The sheet to read.", metavar="NAME")]
BatchSize = Annotated[int, option("Mining", "--batch-size", "The most texts in a batch.", min=1)]
Ray = Annotated[
    str | None,
    option("Mining", "--ray", "Run on Ray Data: local, auto or HOST:PORT.", metavar="ADDRESS"),
]
Workers = Annotated[
    int | None, option("Mining", "--workers", "Ray's workers. By default one for each CPU.", min=1)
]


def notify(message: str) -> None:
    """Print a line on standard error, clear of any progress bar."""
    from tqdm import tqdm

    with tqdm.external_write_mode(sys.stderr):
        typer.echo(printable(message), err=True)


def prepare_stdout() -> int | None:
    """Make standard output ready for a tree, and return its width if it is a terminal."""
    on_screen = sys.stdout.isatty()
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows gives a redirected stream a code page, which lacks the tree's lines.
        sys.stdout.reconfigure(encoding=None if on_screen else "utf-8", errors="replace")
    return shutil.get_terminal_size().columns if on_screen else None


def describe_counts(counts: "Counts") -> str:
    parts = {
        "analysed": counts.analysed,
        "analysed before": counts.kept,
        "empty": counts.empty,
        "not analysed": counts.failed,
    }
    fates = ", ".join(f"{number:,} {fate}" for fate, number in parts.items() if number)
    summary = f"{counts.documents:,} document{'s' * (counts.documents != 1)}: {fates}."
    if counts.repeated:
        summary += f" {counts.repeated:,} repeated an earlier text."
    if counts.renamed:
        summary += f" {counts.renamed:,} repeated an earlier id, and got #2, #3 and so on."
    return summary
