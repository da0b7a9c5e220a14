"""Telling a pipeline's name from an input."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from spacy_argmine.errors import InputError
from spacy_argmine.formats import STDIN, classify
from spacy_argmine.ready import NAMES, package_folder


def split_arguments(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Return the pipeline, if one is named, and the inputs of `analyze [PIPELINE] INPUT...`."""
    for late in filter(_is_part_of_a_pipeline, arguments[1:]):
        raise InputError(late, "this is a pipeline", "Give one pipeline, before the inputs.")
    first, *rest = arguments or [STDIN]
    if first in NAMES or _is_part_of_a_pipeline(first):
        return first, rest
    try:
        given = classify(first) if first != STDIN else first
    except InputError as error:
        if package_folder(first):
            return first, rest
        hint = "".join(f"Did you mean {name}? " for name in get_close_matches(first, NAMES, 1, 0.7))
        problem = "there is no such file or folder, and no such pipeline is installed"
        raise InputError(first, problem, hint + error.remedy) from None
    # What training leaves when it fails, or the folder above a pipeline.
    if rest and isinstance(given, Path) and given.is_dir():
        inside = list(given.iterdir())
        if not inside or any(map(_is_part_of_a_pipeline, inside)):
            return first, rest
    return None, list(arguments)


def _is_part_of_a_pipeline(name: str | Path) -> bool:
    parts = (Path(name, "config.cfg"), Path(name, "vocab", "strings.json"))
    return bool(name) and (Path(name).name == "config.cfg" or any(map(os.path.isfile, parts)))
