"""The `argmine` command. Its modules import spaCy inside their functions, to keep help fast."""

import sys
from importlib import import_module

import typer

from spacy_argmine.errors import ArgmineError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _root() -> None:
    """Map the arguments in text: claims, propositions, and support and attack links."""


for _name in ("analyze", "train", "evaluate", "prepare", "inspect", "convert", "sample"):
    app.command()(getattr(import_module(f"{__name__}.{_name}"), _name))
app.add_typer(import_module(f"{__name__}.experiment").app, name="experiment")


def main() -> None:
    try:
        app(prog_name="argmine")
    except (ArgmineError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
