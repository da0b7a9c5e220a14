"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_argmine.errors import InputError


def _import_code(paths: list[Path] | None) -> list[Path] | None:
    for path in paths or []:
        from spacy.util import import_file

        if not path.is_file():
            raise InputError(path, "no such file", "Give --code a Python file.")
        import_file(path.stem, path)
    return paths


Code = Annotated[
    list[Path] | None,
    typer.Option(
        "--code",
        callback=_import_code,
        help="A Python file that registers your own samplers, readers or corpora.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
