"""Saving a pipeline without the words of the texts that it has read."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.strings import StringStore


def save_no_words(nlp: Language) -> None:
    """Have `nlp.to_disk` write only the strings that loading needs: labels, and vectors' keys.

    spaCy's own method writes every string that the vocabulary has met, in training and in use.
    """
    nlp.to_disk = partial(_to_disk, nlp)  # type: ignore[method-assign]


def _to_disk(nlp: Language, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
    exclude, strings = list(exclude), nlp.vocab.strings
    type(nlp).to_disk(nlp, path, exclude=[*exclude, "strings"])
    if not {"vocab", "strings"} & set(exclude):
        labels = (label for _, pipe in nlp.components for label in getattr(pipe, "labels", ()))
        keys = (strings[key] for key in nlp.vocab.vectors.key2row if key in strings)
        needed = [each for each in (*labels, *keys) if isinstance(each, str)]
        StringStore(needed).to_disk(Path(path, "vocab", "strings.json"))
