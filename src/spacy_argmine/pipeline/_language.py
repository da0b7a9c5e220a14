"""The methods of a `Language` that are replaced where it holds one of our components."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.strings import StringStore
from spacy.util import registry
from thinc.api import Optimizer


def adopt(nlp: Language, pipe: Any) -> Any:
    """Return the component, tied to `nlp`, which from now on saves no words of its texts.

    spaCy's own methods write every string that the vocabulary has met, in training and in use.
    """
    pipe.nlp = nlp
    for method in (_to_disk, _to_bytes, _create_optimizer):
        setattr(nlp, method.__name__.removeprefix("_"), partial(method, nlp))
    return pipe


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
    """Return the strings that loading needs: labels, and vectors' keys."""
    strings = nlp.vocab.strings
    labels = (label for _, pipe in nlp.components for label in getattr(pipe, "labels", ()))
    keys = (strings[key] for key in nlp.vocab.vectors.key2row if key in strings)
    return StringStore([each for each in (*labels, *keys) if isinstance(each, str)])


def _create_optimizer(nlp: Language) -> Optimizer:
    """spaCy's own method leaves the variables in `[training.optimizer]` unresolved, and fails."""
    settings = nlp.config.interpolate()["training"]["optimizer"]
    optimizer = registry.resolve({"optimizer": settings})["optimizer"]
    # A warm-up begins at 0, and `nlp.update` never moves a schedule on.
    if not optimizer.learn_rate:
        optimizer.step_schedules()
    return optimizer
