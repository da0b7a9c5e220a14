"""Reading DocBins as training examples."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.training._sources import split_commas

_kept: ContextVar[dict[str, list[Example]] | None] = ContextVar("examples", default=None)


@contextmanager
def reading_once() -> Iterator[None]:
    """For one pipeline's run. spaCy reads the corpus for each component, and each evaluation."""
    token = _kept.set({})
    try:
        yield
    finally:
        _kept.reset(token)


def read_examples(path: str | None, nlp: Language) -> Iterator[Example]:
    if not path:
        raise ArgmineError("the config names no corpus: give --paths.train and --paths.dev")
    parts = split_commas([path])
    for part in parts:
        if not Path(part).exists():
            remedy = "Run `argmine prepare`, or set --paths.train and --paths.dev."
            raise InputError(part, "no such corpus file", remedy)
    kept = _kept.get()
    for part in parts:
        if kept is not None and part not in kept:
            kept[part] = list(Corpus(part)(nlp))
        yield from Corpus(part)(nlp) if kept is None else kept[part]
