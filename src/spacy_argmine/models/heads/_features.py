"""What is known of units and pairs without an encoder: places, speakers and shared words.

A quantity is given as the steps that it reaches, so one that training never met counts as the
nearest that it did.
"""

import math
from collections import Counter

import numpy
from numpy import ndarray
from spacy.attrs import IS_PUNCT, IS_SPACE, IS_STOP, LOWER

from spacy_argmine.models._query import Query
from spacy_argmine.models.heads._layout import Layout

_LENGTHS = (4, 8, 16, 32, 64)
_UNITS_APART = (1, 2, 3, 4, 5, 6, 8, 10)
_BLOCKS_APART = (1, 2, 3)
_WORDS_APART = (1, 2, 4, 8, 16, 32, 64)
_STEM = 5  # The letters of a word that count.
_PRIOR = 0.5  # So that one shared word does not make a short unit a full match.

UNIT_FEATURES = 11 + len(_LENGTHS)
PAIR_FEATURES = 2 * len(_UNITS_APART) + 6 * len(_BLOCKS_APART) + len(_WORDS_APART) + 2


def unit_features(layout: Layout, speakers: ndarray) -> ndarray:
    """Return a row of flags for each unit."""
    (starts, ends), paragraphs = layout.bounds, layout.paragraphs
    blocks = layout.documents, paragraphs, layout.sentences
    opens, closes = zip(*map(layout.edges, blocks), strict=True)
    turns = (edge & (speakers > 0) for edge in layout.edges(speakers))
    last = paragraphs[(layout.first_units + layout.unit_counts - 1)[layout.documents]]
    places = paragraphs == 0, paragraphs == 1, paragraphs == last
    return numpy.column_stack([*opens, *closes, *turns, *places, _steps(ends - starts, _LENGTHS)])


def pair_features(layout: Layout, speakers: ndarray) -> ndarray:
    """Return a row of flags for each pair."""
    (starts, ends), (i, j) = layout.bounds, layout.pair_ends
    turns = layout.edges(speakers)[0].cumsum()
    spoken, same = (speakers[i] > 0) & (speakers[j] > 0), speakers[i] == speakers[j]
    features = [
        _signed_steps(j - i, _UNITS_APART),
        _signed_steps(layout.sentences[j] - layout.sentences[i], _BLOCKS_APART),
        _signed_steps(layout.paragraphs[j] - layout.paragraphs[i], _BLOCKS_APART),
        _signed_steps((turns[j] - turns[i]) * spoken, _BLOCKS_APART),
        _steps(numpy.maximum(starts[j] - ends[i], starts[i] - ends[j]), _WORDS_APART),
        spoken & same,
        spoken & ~same,
    ]
    return numpy.column_stack(features)


def shared_words(query: Query) -> ndarray:
    """Return each pair's shared weight as a part of its source's, of its target's, and its log.

    Pooled vectors blur the name that ties a pair. A word weighs less the more units have it.
    """
    table, strings = (
        query.doc.to_array([LOWER, IS_STOP, IS_PUNCT, IS_SPACE]),
        query.doc.vocab.strings,
    )
    words = numpy.where(table[:, 1:].any(1), 0, table[:, 0]).tolist()
    bags = [{strings[w][:_STEM] for w in words[start:end] if w} for start, end in query.units]
    counts = Counter(stem for bag in bags for stem in bag)

    def weight(stems: set[str]) -> float:
        return math.fsum([1 / counts[stem] for stem in stems]) if stems else 0.0

    shared = numpy.array([weight(bags[i] & bags[j]) for i, j in query.pairs.tolist()])
    totals = numpy.array([weight(bag) + _PRIOR for bag in bags])[query.pairs]
    return numpy.column_stack([shared[:, None] / totals, numpy.log1p(shared)]).astype("float32")


def _steps(values: ndarray, steps: tuple[int, ...]) -> ndarray:
    return values[:, None] >= steps


def _signed_steps(values: ndarray, steps: tuple[int, ...]) -> ndarray:
    return numpy.hstack([_steps(values, steps), _steps(-values, steps)])
