"""Loading a ready model by its name."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_argmine.errors import InputError

NAMES = ("fast", "accurate")
# The parts of `relate` and `summarize`, which make no map.
_PARTS = ("relate", "matcher")


def folder_of(name: str) -> Path:
    """Return the folder of a ready model."""
    return Path(__file__).with_name(name)


def load(
    name: str | PathLike[str] = "fast", *, config: Mapping[str, Any] | None = None
) -> Language:
    """Load a pipeline that maps arguments. Its first use downloads its encoder.

    Args:
        name: "fast", "accurate", or a trained pipeline's folder or package.
        config: Settings to change, as for `spacy.load`. `{"vars.backbone": FOLDER}` takes the
            encoder from a folder in place of the hub.

    Returns:
        The pipeline. Threads may share it.

    Raises:
        ArgmineError: There is no such pipeline, or its encoder is neither cached nor in reach.
    """
    source = folder_of(str(name)) if name in (*NAMES, *_PARTS) else Path(name)
    if (source / "config.cfg").is_file():
        return spacy.load(source, config=dict(config or {}))
    if spacy.util.is_package(str(name)):
        return spacy.load(str(name), config=dict(config or {}))
    remedy = f"Give {', '.join(NAMES)}, or a folder that `argmine train` wrote."
    raise InputError(name, "no such pipeline", remedy)
