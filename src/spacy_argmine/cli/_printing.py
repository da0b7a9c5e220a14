"""Printing results and messages, so that users' text never drives the terminal."""

import json
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from typing import TYPE_CHECKING

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from spacy_argmine._wording import counted

if TYPE_CHECKING:
    from spacy_argmine.formats import Note, Report

# Control codes, and the marks that reorder what a terminal shows.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PAGE_WIDTH = 100


def printable(text: object) -> str:
    """Return the text on one line, with nothing in it that a terminal would act on."""
    return _UNPRINTABLE.sub(lambda char: ascii(char[0])[1:-1], str(text))


def echo(*lines: str, err: bool = False) -> None:
    """Print lines of a result, clear of any progress bar."""
    from tqdm import tqdm

    with tqdm.external_write_mode():
        typer.echo("\n".join(map(printable, lines)), err=err)


def say(line: str) -> None:
    """Print a message on standard error."""
    echo(line, err=True)


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))


def prepare_stdout() -> None:
    """Let standard output take any text. Windows gives a redirected one a narrow code page."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")


def screen_width() -> int | None:
    """Return the terminal's width, or None if the output is redirected."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def make_console() -> Console:
    """Return a console that reads no markup, and is no wider than a page."""
    console = Console(markup=False, highlight=False, emoji=False)
    console.width = min(console.width, _PAGE_WIDTH)
    return console


def make_table(*headings: str) -> Table:
    """Return an empty table, with a column of names and then columns of figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for i, heading in enumerate(headings):
        table.add_column(printable(heading), justify="right" if i else "left", overflow="fold")
    return table


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str | float]]) -> None:
    """Print words to the left and whole numbers to the right, unless there are no rows."""
    if not rows:
        return
    table = make_table(*headings)
    for column, cell in zip(table.columns, rows[0], strict=True):
        column.justify = "left" if isinstance(cell, str) else "right"
    for row in rows:
        table.add_row(*(printable(c) if isinstance(c, str) else f"{c:,.0f}" for c in row))
    make_console().print("", table)


def listing(title: str, items: Sequence[str], limit: int | None) -> list[str]:
    """Return a title with the number of items, and a line for each up to `limit`."""
    shown = [f"  {item}" for item in items[:limit]]
    rest = [f"  and {len(items) - len(shown):,} more"] if len(shown) < len(items) else []
    return [f"{title} ({len(items):,})", *shown, *rest] if items else []


@contextmanager
def reporting() -> Iterator["Report"]:
    """Yield a report, and print it afterwards: it may also explain an error."""
    from spacy_argmine.formats import Report

    report = Report()
    try:
        yield report
    finally:
        print_report(report)


def print_report(report: "Report", *, examples: int | None = 3, err: bool = True) -> None:
    """Print each kind of note with its count and first `examples`. Every skipped file is named."""
    if len(report.files) > 1:
        found = ", ".join(f"{name} ({count:,})" for name, count in report.files.items())
        echo(f"Read files of several formats: {found}. --from reads only one.", err=err)
    for (action, kind), notes in report.by_kind().items():
        if action == "lost":
            echo(f"Lost in writing: {kind} ({counted(len(notes), 'document')})", err=err)
        else:
            cases, limit = list(map(_describe, notes)), None if action == "skipped" else examples
            echo(*listing(f"{action.capitalize()}: {kind}", cases, limit), err=err)


def _describe(note: "Note") -> str:
    place = note.path if note.line is None else f"{note.path}, line {note.line}"
    return f"{place}: {note.detail}" if note.detail else place
