"""Options that several commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_argmine.errors import ArgmineError, InputError


def _import_code(paths: list[Path] | None) -> list[Path] | None:
    for path in paths or []:
        from spacy.util import import_file

        if not path.is_file():
            raise InputError(path, "no such file", "Give --code a Python file.")
        import_file(path.stem, path)
    return paths


def _check_recall_bias(value: float | None) -> float | None:
    from spacy_argmine.pipeline.recall import checked

    return None if value is None else checked(value)


Code = Annotated[
    list[Path] | None,
    typer.Option(
        "--code",
        callback=_import_code,
        help="A Python file that registers your own samplers, readers or corpora.",
    ),
]
RecallBias = Annotated[
    float | None,
    typer.Option(
        callback=_check_recall_bias,
        help="Above 0 finds more, below 0 makes fewer mistakes. Try -4 to 4.",
        show_default="the pipeline's own, usually 0",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
GpuId = Annotated[str, typer.Option(help="auto, a GPU's number, or -1 for the CPU.")]


def parse_settings(settings: list[str], form: str) -> dict[str, Any]:
    """The values of `--set`, as JSON where they are that. `form` is the option's metavar."""
    values = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise ArgmineError(f"--set {setting!r} has no value. Write it as {form}.")
        try:
            values[name] = json.loads(value)
        except ValueError:
            values[name] = value
    return values
