"""Where a batch's units and pairs lie among its words, with all documents joined end to end."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy
import torch
from numpy import ndarray
from torch import Tensor

from spacy_argmine.graph import paragraph_starts, sentence_ranges, word_indices
from spacy_argmine.models._query import Query


class Layout:
    """What a head may ask about its batch. Each part is made when it is first read.

    `words`, `units` and `pairs` are tensors. The rest has a value for each unit, and stays in
    NumPy, where a small operation costs a fraction of torch's.
    """

    def __init__(self, queries: list[Query], lengths: list[int], device: torch.device) -> None:
        """`lengths` holds the number of rows in each array that the encoder gave."""
        self.queries, self.lengths, self._device = queries, numpy.array(lengths), device
        self.unit_counts = numpy.array([len(query.units) for query in queries])
        self.first_units = self.unit_counts.cumsum() - self.unit_counts
        self.documents = numpy.repeat(numpy.arange(len(queries)), self.unit_counts)
        self._first_tokens = numpy.cumsum([0, *(len(query.doc) for query in queries)])

    def tensor(self, array: ndarray) -> Tensor:
        return torch.as_tensor(array, device=self._device)

    def joined(self, function: Callable[[Query], ndarray]) -> ndarray:
        """Return the rows that the function gives for each query. Training asks each only once."""
        return numpy.concatenate([query.derive(function) for query in self.queries])

    @cached_property
    def words(self) -> Tensor:
        """The tokens that a network reads: no white space, unless a unit has nothing else."""
        return self.tensor(self.word_rows)

    @cached_property
    def units(self) -> Tensor:
        """The first word and the end of each unit."""
        return self.tensor(self.bounds.T)

    @cached_property
    def pairs(self) -> Tensor:
        return self.tensor(self.pair_ends.T)

    @cached_property
    def word_rows(self) -> ndarray:
        return _shifted((query.derive(_words) for query in self.queries), self._first_tokens)

    @cached_property
    def pair_ends(self) -> ndarray:
        """The pairs' sources in one row, and their targets in another."""
        return _shifted((query.pairs for query in self.queries), self.first_units).T

    @cached_property
    def bounds(self) -> ndarray:
        """The units' first words in one row, and their ends in another."""
        return self._among_words(self.joined(_units).T)

    @cached_property
    def document_bounds(self) -> ndarray:
        edges = self.word_rows.searchsorted(self._first_tokens)
        return edges[[self.documents, self.documents + 1]]

    @cached_property
    def sentence_starts(self) -> ndarray:
        """The first word of the sentence that a unit starts in."""
        return self._among_words(self.joined(_sentences)[:, 1])

    @cached_property
    def sentences(self) -> ndarray:
        return self.joined(_sentences)[:, 0]

    @cached_property
    def paragraphs(self) -> ndarray:
        return self.joined(_paragraphs)

    @cached_property
    def speakers(self) -> ndarray:
        """A number for the speaker within the document; 0 if that is unknown."""
        return self.joined(_speakers)

    def edges(self, numbers: ndarray) -> tuple[ndarray, ndarray]:
        """Return whether each unit opens a run of equal numbers in its document, and closes one."""
        inner = (numbers[1:] != numbers[:-1]) | (self.documents[1:] != self.documents[:-1])
        changes = numpy.concatenate([[True], inner, [True]])
        return changes[:-1], changes[1:]

    def _among_words(self, tokens: ndarray) -> ndarray:
        return self.word_rows.searchsorted(tokens + self._first_tokens[self.documents])


def _shifted(arrays: Iterable[ndarray], offsets: ndarray) -> ndarray:
    return numpy.concatenate([own + at for own, at in zip(arrays, offsets, strict=False)])


def _units(query: Query) -> ndarray:
    return numpy.array(query.units, "int64").reshape(-1, 2)


def _words(query: Query) -> ndarray:
    words, units = word_indices(query.doc), query.derive(_units)
    starts, ends = words.searchsorted(units).T
    return numpy.union1d(words, units[starts == ends, 0])


def _paragraphs(query: Query) -> ndarray:
    return numpy.searchsorted(paragraph_starts(query.doc), query.derive(_units)[:, 0], "right")


def _sentences(query: Query) -> ndarray:
    """Return the number and the first token of the sentence that each unit starts in."""
    openings = numpy.array([start for start, _ in sentence_ranges(query.doc)], "int64")
    numbers = openings[1:].searchsorted(query.derive(_units)[:, 0], "right")
    return numpy.column_stack([numbers, openings[numbers]])


def _speakers(query: Query) -> ndarray:
    numbers: dict[str | None, int] = {None: 0}
    names = query.speakers or [None] * len(query.units)
    return numpy.array([numbers.setdefault(name, len(numbers)) for name in names], "int64")
