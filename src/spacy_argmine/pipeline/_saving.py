"""Saving a pipeline without the words of the texts that it has read."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.strings import StringStore


def save_no_words(nlp: Language) -> None:
    """Have `nlp` save only the strings that loading needs: labels, and vectors' keys.

    spaCy's own methods write every string that the vocabulary has met, in training and in use.
    """
    nlp.to_disk = partial(_to_disk, nlp)  # type: ignore[method-assign]
    nlp.to_bytes = partial(_to_bytes, nlp)  # type: ignore[method-assign]


def _to_disk(nlp: Language, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
    exclude = list(exclude)
    type(nlp).to_disk(nlp, path, exclude=[*exclude, "strings"])
    if not {"vocab", "strings"} & set(exclude):
        _needed(nlp).to_disk(Path(path, "vocab", "strings.json"))


def _to_bytes(nlp: Language, *, exclude: Iterable[str] = ()) -> bytes:
    exclude = list(exclude)
    parts: Any = srsly.msgpack_loads(type(nlp).to_bytes(nlp, exclude=[*exclude, "strings"]))
    if not {"vocab", "strings"} & set(exclude):
        vocab: Any = srsly.msgpack_loads(parts["vocab"])
        parts["vocab"] = srsly.msgpack_dumps({"strings": _needed(nlp).to_bytes(), **vocab})
    return srsly.msgpack_dumps(parts)


def _needed(nlp: Language) -> StringStore:
    strings = nlp.vocab.strings
    labels = (label for _, pipe in nlp.components for label in getattr(pipe, "labels", ()))
    keys = (strings[key] for key in nlp.vocab.vectors.key2row if key in strings)
    return StringStore([each for each in (*labels, *keys) if isinstance(each, str)])
