"""The options of the commands that read annotations, and the printing of their report."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine._wording import counted
from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy_argmine.formats import Note, Report

# Control codes, and the marks that reorder what a terminal shows.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def _option(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="Reading")


_FROM = (
    "Read only this format, such as brat, aif, xaif, prodigy, doccano, labelstudio, xmi, docbin "
    "or jsonl. By default it follows from each file."
)
_SKIP = "Skip and count broken files, instead of stopping at the first."
_OTHER = "Any other option of a reader, such as spans_key=sc for a DocBin."

From = Annotated[str | None, _option("--from", help=_FROM, metavar="FORMAT")]
SkipBroken = Annotated[bool, _option("--skip-broken", help=_SKIP)]
Layer = Annotated[str | None, _option("--layer", help="The XMI layer of the propositions.")]
Annotator = Annotated[str | None, _option("--annotator", help="Whose annotations to read.")]
ReaderOptions = Annotated[
    list[str] | None, _option("--option", "-O", help=_OTHER, metavar="NAME=VALUE")
]


def reader_options(
    layer: str | None = None, annotator: str | None = None, extra: list[str] | None = None
) -> dict[str, str]:
    """The options that were given, as keywords for `formats.read`."""
    from spacy_argmine.formats import checked_options, readers

    options = {"layer": layer, "annotator": annotator}
    for option in extra or []:
        name, equals, value = option.partition("=")
        if not equals or not name.strip():
            raise ArgmineError(f"{option!r} is no reader option. Write --option NAME=VALUE.")
        options[name.strip().replace("-", "_")] = value
    # Checked here, or a stray name would land on a keyword of the function that is given them.
    return checked_options(options, list(readers().values()))


def printable(text: object) -> str:
    """Users' text on one line, with nothing in it that a terminal would act on."""
    return _UNPRINTABLE.sub(lambda char: ascii(char[0])[1:-1], str(text))


def say(line: str) -> None:
    typer.echo(printable(line), err=True)


def print_report(report: "Report", *, examples: int | None = 3, err: bool = True) -> None:
    """Each kind of note with its count and first `examples`. Every skipped file is named."""
    if len(report.files) > 1:
        found = ", ".join(f"{name} ({count:,})" for name, count in report.files.items())
        typer.echo(f"Read files of several formats: {found}. --from reads only one.", err=err)
    for (action, kind), notes in report.by_kind().items():
        if action == "lost":
            documents = counted(len(notes), "document")
            typer.echo(f"Lost in writing: {printable(kind)} ({documents})", err=err)
            continue
        typer.echo(f"{action.capitalize()}: {printable(kind)} ({len(notes):,})", err=err)
        shown = notes if action == "skipped" else notes[:examples]
        for note in shown:
            typer.echo(f"  {printable(_describe(note))}", err=err)
        if len(shown) < len(notes):
            typer.echo(f"  and {len(notes) - len(shown):,} more", err=err)


def _describe(note: "Note") -> str:
    place = note.path if note.line is None else f"{note.path}, line {note.line}"
    return f"{place}: {note.detail}" if note.detail else place
