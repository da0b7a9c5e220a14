"""Finding and loading the pipeline that a name stands for: a saved, ready or installed one."""

import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.ready._load import NAMES, folder_of


def locate(name: str) -> Path:
    """The pipeline's folder, or its package's."""
    path = Path(name)
    # Unlike those of Path, these functions do not fail on a text that is too long for a name.
    if os.path.isfile(path / "config.cfg") and (path / "meta.json").is_file():  # noqa: PTH113
        return path.resolve()
    if name in NAMES:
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
    """The folder of the installed pipeline of this name, if there is one."""
    module = name.replace("-", "_")
    if module.isidentifier() and (spec := find_spec(module)) and spec.origin:
        folder = Path(spec.origin).parent
        return folder if (folder / "meta.json").is_file() else None
    return None


def config_path(name: str) -> Path:
    """The pipeline's config file. A package keeps it one folder down."""
    own = locate(name) / "config.cfg"
    return own if own.is_file() else next(own.parent.glob("*/config.cfg"), own)


def read_meta(name: str) -> dict[str, Any]:
    """The pipeline's meta.json, without loading the rest."""
    path = locate(name) / "meta.json"
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(name, "its meta.json is damaged", "Copy it again.") from error


def load_pipeline(name: str) -> Language:
    """Load the pipeline, or raise an `ArgmineError` that says why not."""
    folder = locate(name)
    try:
        return spacy.load(folder if (folder / "config.cfg").is_file() else folder.name)
    except ArgmineError:
        raise
    except Exception as error:  # Each component's loader fails in a way of its own.
        problem = str(error).strip().partition("\n")[0][:200]
        remedy = "Check that it is whole; --code adds components of your own."
        raise InputError(name, f"the pipeline does not load ({problem})", remedy) from error
