"""Finding the pipeline that a name stands for, and telling such a name from an input."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path

from spacy_argmine.errors import InputError
from spacy_argmine.formats import STDIN, classify

DEFAULT_PIPELINE = "fast"
NAMES = ("fast", "accurate")


def locate(name: str) -> Path:
    """The folder of a pipeline that is saved, ready or installed."""
    path = Path(name)
    # Unlike those of Path, these functions do not fail on a text that is too long for a name.
    if os.path.isfile(path / "config.cfg") and (path / "meta.json").is_file():  # noqa: PTH113
        return path.resolve()
    if name in NAMES:
        from spacy_argmine.ready import folder_of

        return folder_of(name)
    if package := _package_folder(name):
        return package
    remedy = f"Give {', '.join(NAMES)} or a folder that `argmine train` wrote, before the inputs."
    if not os.path.isdir(path):  # noqa: PTH112
        raise InputError(name, "this is neither a pipeline's folder nor an installed one", remedy)
    if inner := sorted(meta.parent for meta in path.glob("*/meta.json")):
        remedy = f"Did you mean {' or '.join(map(str, inner))}?"
    raise InputError(name, "this folder holds no pipeline", remedy)


def package_name(name: str) -> str:
    return name.replace("-", "_")


def split_arguments(arguments: Sequence[str]) -> tuple[str, list[str]]:
    """The pipeline and the inputs of `analyze [PIPELINE] INPUT...`."""
    for late in filter(_is_part_of_a_pipeline, arguments[1:]):
        raise InputError(late, "this is a pipeline", "Give one pipeline, before the inputs.")
    first, *rest = arguments or [STDIN]
    if first in NAMES or _is_part_of_a_pipeline(first):
        return first, rest
    try:
        given = classify(first) if first != STDIN else first
    except InputError as error:
        if _package_folder(first):
            return first, rest
        hint = "".join(f"Did you mean {name}? " for name in get_close_matches(first, NAMES, 1, 0.7))
        problem = "there is no such file or folder, and no such pipeline is installed"
        raise InputError(first, problem, hint + error.remedy) from None
    # What training leaves when it fails, or the folder above a pipeline.
    if rest and isinstance(given, Path) and given.is_dir():
        inside = list(given.iterdir())
        if not inside or any(map(_is_part_of_a_pipeline, inside)):
            return first, rest
    return DEFAULT_PIPELINE, list(arguments)


def _is_part_of_a_pipeline(name: str | Path) -> bool:
    parts = (Path(name, "config.cfg"), Path(name, "vocab", "strings.json"))
    return bool(name) and (Path(name).name == "config.cfg" or any(map(os.path.isfile, parts)))


def _package_folder(name: str) -> Path | None:
    module = package_name(name)
    if module.isidentifier() and (spec := find_spec(module)) and spec.origin:
        folder = Path(spec.origin).parent
        return folder if (folder / "meta.json").is_file() else None
    return None
