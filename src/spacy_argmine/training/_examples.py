"""Training examples: read from DocBins, or made from the graphs that `fit` was given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.training._sources import split_commas

_held: ContextVar[Mapping[str, Callable[[Language], list[Example]]]] = ContextVar("corpora")


@contextmanager
def in_memory(corpora: Mapping[str, Sequence[Graph]]) -> Iterator[None]:
    """Have these paths read as their graphs. spaCy reads a corpus many times in one run."""
    token = _held.set({path: cache(partial(_examples, graphs)) for path, graphs in corpora.items()})
    try:
        yield
    finally:
        _held.reset(token)


def read_examples(path: str | None, nlp: Language) -> Iterator[Example]:
    """Read a DocBin or a folder of them; or several, with commas between."""
    if not path:
        raise ArgmineError("the config names no corpus: give --paths.train and --paths.dev")
    if held := _held.get({}).get(path):
        return iter(held(nlp))
    parts = split_commas([path])
    for part in parts:
        if not Path(part).exists():
            remedy = "Run `argmine prepare`, or set --paths.train and --paths.dev."
            raise InputError(part, "no such corpus file", remedy)
    return (example for part in parts for example in Corpus(part)(nlp))


def _examples(graphs: Sequence[Graph], nlp: Language) -> list[Example]:
    return [Example(nlp.make_doc(g.text), make_doc(nlp, g)) for g in graphs if g.text]
