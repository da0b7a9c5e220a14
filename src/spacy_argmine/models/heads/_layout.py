"""Where a batch's units and pairs lie among its words, with all documents joined end to end."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate

import numpy
import torch
from torch import Tensor

from spacy_argmine.graph import paragraph_starts, sentence_ranges, word_indices
from spacy_argmine.models._query import Query
from spacy_argmine.models.heads._overlap import shared_words


class Layout:
    """The tensors that a head may ask for. Each is made when it is first read."""

    def __init__(self, queries: list[Query], lengths: list[int], device: torch.device) -> None:
        self._queries, self._lengths, self._device = queries, lengths, device
        self.unit_counts = [len(query.units) for query in queries]
        self._offsets = [0, *accumulate(len(query.doc) for query in queries)][:-1]

    @cached_property
    def lengths(self) -> Tensor:
        """The number of rows in each array that the encoder gave."""
        return torch.tensor(self._lengths, device=self._device)

    @cached_property
    def words(self) -> Tensor:
        """The tokens that a network reads: no white space, unless a unit has nothing else."""
        return self._among_tokens(self._each(_words_of))

    @cached_property
    def units(self) -> Tensor:
        """The first word and the end of each unit."""
        return self._among_words(numpy.reshape(query.units, (-1, 2)) for query in self._queries)

    @cached_property
    def pairs(self) -> Tensor:
        offsets = accumulate(self.unit_counts, initial=0)
        return self._join(q.pairs + at for q, at in zip(self._queries, offsets, strict=False))

    @cached_property
    def document_starts(self) -> Tensor:
        """For each unit, the first word of its document."""
        return self._among_words(numpy.zeros(count) for count in self.unit_counts)

    @cached_property
    def document_ends(self) -> Tensor:
        return self._among_words(numpy.full(len(q.units), len(q.doc)) for q in self._queries)

    @cached_property
    def documents(self) -> Tensor:
        """For each unit, the number of its document in the batch."""
        return self._join([numpy.repeat(range(len(self._queries)), self.unit_counts)])

    @cached_property
    def paragraphs(self) -> Tensor:
        """For each unit, the number of its paragraph in its document."""
        return self._join(self._each(_paragraph_numbers))

    @cached_property
    def sentences(self) -> Tensor:
        return self._join(self._each(_sentence_numbers))

    @cached_property
    def sentence_starts(self) -> Tensor:
        """For each unit, the first word of the sentence that it starts in."""
        return self._among_words(self._each(_sentence_starts))

    @cached_property
    def speakers(self) -> Tensor:
        """For each unit, a number for its speaker within its document; 0 if that is unknown."""
        return self._join(self._each(_speaker_numbers))

    @cached_property
    def overlaps(self) -> Tensor:
        """For each pair, three measures of the words that its units share."""
        overlaps = shared_words(self._queries, self.pairs.cpu().numpy())
        return torch.as_tensor(overlaps.astype("float32"), device=self._device)

    @cached_property
    def places(self) -> Tensor:
        """For each unit, one bit each for being first or last in its paragraph or document."""
        counts = torch.tensor(self.unit_counts, device=self._device)
        opens_document = torch.zeros_like(self.paragraphs, dtype=torch.bool)
        opens_document[(counts.cumsum(0) - counts)[counts > 0]] = True
        opens = opens_document | (self.paragraphs != self.paragraphs.roll(1))
        return opens + 2 * opens.roll(-1) + 4 * opens_document + 8 * opens_document.roll(-1)

    def _each(self, function: Callable[[Query], numpy.ndarray]) -> list[numpy.ndarray]:
        return [query.derive(function) for query in self._queries]

    def _among_words(self, tokens: Iterable[numpy.ndarray]) -> Tensor:
        return torch.searchsorted(self.words, self._among_tokens(tokens))

    def _among_tokens(self, indices: Iterable[numpy.ndarray]) -> Tensor:
        return self._join(own + at for own, at in zip(indices, self._offsets, strict=True))

    def _join(self, arrays: Iterable[numpy.ndarray]) -> Tensor:
        # Cast first: empty arrays are float64, which Apple's GPUs lack.
        return torch.as_tensor(numpy.concatenate(list(arrays)).astype("int64"), device=self._device)


def _words_of(query: Query) -> numpy.ndarray:
    words, units = word_indices(query.doc), numpy.reshape(query.units, (-1, 2))
    starts, ends = numpy.searchsorted(words, units).T
    return numpy.union1d(words, units[starts == ends, 0])


def _paragraph_numbers(query: Query) -> numpy.ndarray:
    return numpy.searchsorted(paragraph_starts(query.doc), [s for s, _ in query.units], "right")


def _sentence_numbers(query: Query) -> numpy.ndarray:
    return numpy.searchsorted(query.derive(_openings)[1:], [s for s, _ in query.units], "right")


def _sentence_starts(query: Query) -> numpy.ndarray:
    return query.derive(_openings)[query.derive(_sentence_numbers)]


def _openings(query: Query) -> numpy.ndarray:
    return numpy.array([start for start, _ in sentence_ranges(query.doc)])


def _speaker_numbers(query: Query) -> numpy.ndarray:
    numbers: dict[str | None, int] = {None: 0}
    names = query.speakers or [None] * len(query.units)
    return numpy.array([numbers.setdefault(name, len(numbers)) for name in names])
