"""Finding and loading the pipeline that a name stands for: a saved, ready or installed one."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_argmine.errors import OUT_OF_MEMORY, ArgmineError, InputError, describe, lacks_memory
from spacy_argmine.ready._languages import ENGLISH, MULTILINGUAL, MULTILINGUAL_ENCODER

NAMES = ("fast", "accurate", "multilingual")
# Where no pipeline is named, a text goes to the first of these that knows its language.
DEFAULTS = {"fast": ENGLISH, "multilingual": MULTILINGUAL}


def folder_of(name: str) -> Path:
    """Return the folder of a ready model."""
    return Path(__file__).with_name(name)


def load_saved(name: str | PathLike[str], *, config: Mapping[str, Any] | None = None) -> Language:
    """Load a pipeline as it was saved, with no check of its texts' language."""
    folder = locate(os.fspath(name))
    with explaining_faults(name):
        source = folder if (folder / "config.cfg").is_file() else folder.name
        return spacy.load(source, config=dict(config or {}))


@contextmanager
def explaining_faults(name: str | PathLike[str]) -> Iterator[None]:
    """Turn whatever goes wrong while a pipeline loads into an error that users can act on."""
    try:
        yield
    except Exception as error:  # Each component's loader fails in a way of its own.
        if lacks_memory(error):
            raise ArgmineError(OUT_OF_MEMORY) from error
        if isinstance(error, ArgmineError):
            raise
        remedy = "Check that it is whole; --code adds components of your own."
        raise InputError(name, f"the pipeline does not load ({describe(error)})", remedy) from error


def languages_of(name: str) -> frozenset[str] | None:
    """Return the languages that a pipeline knows, or None if there is no telling."""
    config = config_path(name)
    if config.is_file() and MULTILINGUAL_ENCODER.encode() in config.read_bytes():
        return MULTILINGUAL
    return ENGLISH if read_meta(name).get("lang") == "en" else None


def locate(name: str) -> Path:
    """Return the pipeline's folder, or its package's."""
    path = Path(name)
    # Unlike those of Path, these functions do not fail on a text that is too long for a name.
    if os.path.isfile(path / "config.cfg") and (path / "meta.json").is_file():  # noqa: PTH113
        return path.resolve()
    if name in (meta.parent.name for meta in Path(__file__).parent.glob("*/meta.json")):
        return folder_of(name)
    if package := package_folder(name):
        return package
    remedy = f"Give {', '.join(NAMES)} or a folder that `argmine train` wrote, before the inputs."
    if not os.path.isdir(path):  # noqa: PTH112
        raise InputError(name, "this is neither a pipeline's folder nor an installed one", remedy)
    if inner := sorted(meta.parent for meta in path.glob("*/meta.json")):
        remedy = f"Did you mean {' or '.join(map(str, inner))}?"
    raise InputError(name, "this folder holds no pipeline", remedy)


def package_folder(name: str) -> Path | None:
    """Return the folder of the installed pipeline of this name, if there is one."""
    module = name.replace("-", "_")
    if module.isidentifier() and (spec := find_spec(module)) and spec.origin:
        folder = Path(spec.origin).parent
        return folder if (folder / "meta.json").is_file() else None
    return None


def config_path(name: str) -> Path:
    """Return the pipeline's config file. A package keeps it one folder down."""
    own = locate(name) / "config.cfg"
    return own if own.is_file() else next(own.parent.glob("*/config.cfg"), own)


def read_meta(name: str) -> dict[str, Any]:
    """Return the pipeline's meta.json, without loading the rest."""
    path = locate(name) / "meta.json"
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(name, "its meta.json is damaged", "Copy it again.") from error
