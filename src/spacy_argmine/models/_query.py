"""What a component asks its model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy
from spacy.tokens import Doc
from spacy.vocab import Vocab

_NO_TOKENS = Doc(Vocab())
_T = TypeVar("_T")


@dataclass(frozen=True)
class Query:
    """A Doc and the units in it to score.

    `units` are token ranges in text order: its sentences, or its propositions.
    For relations, each row of `pairs` holds the indices of a source unit and a target unit.
    `speakers` is empty, or has a name or None for each unit.
    """

    doc: Doc
    units: list[tuple[int, int]]
    pairs: numpy.ndarray = field(default_factory=lambda: numpy.zeros((0, 2), dtype="int64"))
    speakers: Sequence[str | None] = ()
    given: Sequence[str] = ()
    _derived: dict[Callable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of_texts(cls, texts: Sequence[str], pairs: numpy.ndarray) -> "Query":
        """Return a query for the pair model, which needs no tokens. Each text is a unit."""
        return cls(_NO_TOKENS, [(0, 0)] * len(texts), pairs, given=texts)

    def derive(self, function: Callable[["Query"], _T]) -> _T:
        """Return `function(self)`, worked out once. Training asks the same in every epoch."""
        if function not in self._derived:
            self._derived[function] = function(self)
        return self._derived[function]

    def moved_to(self, doc: Doc = _NO_TOKENS) -> "Query":
        """Return the query on a copy of its Doc, or on none so that it can be kept."""
        moved = replace(self, doc=doc)
        object.__setattr__(moved, "_derived", self._derived)
        return moved

    def texts(self) -> list[str]:
        """Return the text of each unit, with uniform white space."""
        texts = self.given or (self.doc[start:end].text for start, end in self.units)
        return [" ".join(text.split()) for text in texts]


class Lesson(list[Query]):
    """The queries of an update. `batch` holds all its Docs, also those that teach nothing."""

    def __init__(self, queries: Iterable[Query], batch: list[Doc]) -> None:
        super().__init__(queries)
        self.batch = batch
