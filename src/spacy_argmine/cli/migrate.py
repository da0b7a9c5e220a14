"""`argmine migrate`: an earlier release's pipeline in today's form."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_argmine.cli._printing import say


def migrate(
    pipeline: Annotated[str, typer.Argument(help="A pipeline's folder or package, or a config.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder, or file.")],
) -> None:
    """Rewrite a pipeline that an earlier release trained. Its results stay the same."""
    from spacy_argmine import training

    for change in training.migrate(pipeline, output) or ["Nothing needed to change."]:
        say(change)
    say(f"Saved {output}.")
