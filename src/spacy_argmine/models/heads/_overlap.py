"""The words that two units share. Pooled vectors blur the name or term that ties a pair."""

import numpy
from scipy.sparse import csr_array
from spacy.attrs import IS_PUNCT, IS_SPACE, IS_STOP, LOWER

from spacy_argmine.models._query import Query

_STEM = 5  # The letters of a word that count.
_PRIOR = 0.5  # So that one shared word does not make a short unit a full match.


def shared_words(queries: list[Query], pairs: numpy.ndarray) -> numpy.ndarray:
    """Return each pair's shared weight as a part of its source's, of its target's, and its log.

    A word weighs less the more of its document's units have it. `pairs` number the units of all
    the queries in turn.
    """
    has = _stems_by_unit(queries)
    weighted = csr_array(has * (1 / numpy.maximum(has.sum(0), 1)))
    sources, targets = pairs.T
    shared = (weighted[sources] * has[targets]).sum(1)
    totals = weighted.sum(1) + _PRIOR
    return numpy.stack([shared / totals[sources], shared / totals[targets], numpy.log1p(shared)], 1)


def _stems_by_unit(queries: list[Query]) -> csr_array:
    """Return a row for each unit, with a one for each stem. Documents share no column."""
    columns, counts, width = [], [0], 0
    for own, own_counts, stems in (query.derive(_stems) for query in queries):
        columns.append(own + width)
        counts += own_counts
        width += stems
    joined = numpy.concatenate(columns)
    table = numpy.ones(len(joined)), joined, numpy.cumsum(counts)
    return csr_array(table, shape=(len(counts) - 1, width))


def _stems(query: Query) -> tuple[numpy.ndarray, list[int], int]:
    """Return the stems of all its units by number, how many each unit has, and how many differ."""
    table = query.doc.to_array([LOWER, IS_STOP, IS_PUNCT, IS_SPACE])
    words = numpy.where(table[:, 1:].any(1), 0, table[:, 0]).tolist()
    strings, stems = query.doc.vocab.strings, dict[str, int]()
    number = {w: stems.setdefault(strings[w][:_STEM], len(stems)) for w in dict.fromkeys(words)}
    bags = [sorted({number[w] for w in words[start:end] if w}) for start, end in query.units]
    return numpy.array([n for bag in bags for n in bag], "int64"), [*map(len, bags)], len(stems)
