"""The `argmine` command. Its modules import spaCy inside their functions, to keep help fast."""

import errno
import sys
from importlib import import_module
from typing import Annotated

import typer

import spacy_argmine
from spacy_argmine.cli._printing import echo, prepare_stdout
from spacy_argmine.errors import OUT_OF_MEMORY, ArgmineError, lacks_memory

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"argmine {spacy_argmine.__version__}")
        raise typer.Exit


_Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
]


@app.callback()
def _root(version: _Version = False) -> None:
    """Map the arguments in text: claims, propositions, and support and attack links."""
    prepare_stdout()


for _name in (
    "analyze",
    "summarize",
    "relate",
    "train",
    "evaluate",
    "prepare",
    "inspect",
    "convert",
    "migrate",
    "sample",
    "review",
    "serve",
):
    app.command()(getattr(import_module(f"{__name__}.{_name}"), _name))
app.add_typer(import_module(f"{__name__}.experiment").app, name="experiment")


def main() -> None:
    try:
        app(prog_name="argmine")
    except Exception as error:
        if not (isinstance(error, ArgmineError | OSError) or lacks_memory(error)):
            raise
        echo(*f"Error: {_explain(error)}".split("\n"), err=True)
        sys.exit(1)


def _explain(error: Exception) -> str:
    if lacks_memory(error):
        return OUT_OF_MEMORY
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        place = f"{error.filename}: the" if error.filename else "The"
        return f"{place} disk is full. Free some space, and repeat the command."
    return str(error)
