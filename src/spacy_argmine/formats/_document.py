"""One unit of input, and the limits on its size."""

from collections.abc import Callable
from typing import NamedTuple

from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph

MAX_CHARACTERS = 1_000_000
# spaCy's tokenizer takes quadratic time over the symbols of one word.
MAX_SYMBOLS_IN_A_WORD = 2_000
# The key of `Graph.meta` that says why a document has no analysis.
NOTE = "note"

Notify = Callable[[str], None]


class ChoiceError(InputError):
    """A table leaves a choice open, which an option settles."""


class Document(NamedTuple):
    """A text to analyse, and the `place` where the user finds it. A `problem` rules that out."""

    graph: Graph
    place: str
    problem: str | None = None

    @classmethod
    def broken(cls, id_: str, name: str, error: InputError) -> "Document":
        problem = f"{error.problem.rstrip('.')}. {error.remedy}".rstrip()
        return cls(Graph("", id=id_), place_of(name, error.line), problem)

    def within_limits(self) -> "Document":
        """This document, or in its place one that says which limit it passes."""
        try:
            check_size(self.graph.text, self.place)
        except InputError as error:
            broken = Document.broken("", self.place, error)
            return broken._replace(graph=Graph("", id=self.graph.id, meta=self.graph.meta))
        return self


def place_of(name: str, line: int | None) -> str:
    return name if line is None else f"{name}, line {line}"


def too_long(name: str) -> InputError:
    problem = f"the text is longer than the limit of {MAX_CHARACTERS:,} characters"
    return InputError(name, problem, "Split it into several documents.")


def check_size(text: str, name: str) -> None:
    """Raise an `InputError` if the text is past a limit of the pipelines."""
    if len(text) > MAX_CHARACTERS:
        raise too_long(name)
    long_words = (word for word in text.split() if len(word) > MAX_SYMBOLS_IN_A_WORD)
    if any(sum(not c.isalnum() for c in word) > MAX_SYMBOLS_IN_A_WORD for word in long_words):
        problem = f"the text has more than {MAX_SYMBOLS_IN_A_WORD:,} symbols without a space"
        raise InputError(name, problem, "Remove them.")


def with_plain_line_ends(text: str) -> str:
    """The text with LF for each line end, so that offsets do not depend on who saved it."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
