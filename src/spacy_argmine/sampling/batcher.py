"""The batcher that turns documents into an epoch of pairs.

spaCy reads a corpus once but calls its batcher every epoch, so fresh negatives are drawn here.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from numpy.random import Generator, default_rng
from spacy.training import Example
from spacy.util import minibatch

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, get_graph, set_graph
from spacy_argmine.sampling._pairs import TextPair, make_pairs_example
from spacy_argmine.sampling._pool import Sampler
from spacy_argmine.sampling._propositions import Propositions

NEGATIVE_SHARE = 0.65
_PAIRS_IN_EXAMPLE = 8  # Several Examples to a batch, so that `accumulate_gradient` can divide it.

_Pair = tuple[int, str | None, int]
_Document = tuple[Graph, Example]


def make_pair_batcher(
    sampler: Sampler,
    size: int = 32,
    negative_share: float = NEGATIVE_SHARE,
    seed: int = 0,
    documents: bool | int = True,
    buffer: int = 0,
) -> Callable[[Iterable[Example]], Iterable[list[Example]]]:
    """Return a batcher of `size` pairs: every related pair, and fresh negatives from `sampler`.

    The whole documents are spread over an epoch's batches too, `documents` times and without
    their relations, for the claim classifier and the proposition finder to learn from. With a
    `buffer`, that many pairs at a time are grouped by length, which saves padding.
    """
    if size < 1:
        raise ArgmineError(f"the batcher's size is {size}. Give at least 1.")
    if not 0 <= negative_share < 1:
        raise ArgmineError(f"negative_share is {negative_share}. Give a number from 0 to below 1.")
    for name, value in {"seed": seed, "documents": documents, "buffer": buffer}.items():
        if value < 0:
            raise ArgmineError(f"the batcher's {name} is {value}. Give 0 or more.")
    return _PairBatcher(sampler, size, negative_share, default_rng(seed), documents, buffer)


def negatives_for(related: int, negative_share: float = NEGATIVE_SHARE) -> int:
    """Return how many negatives make up this share of an epoch."""
    return round(related * negative_share / (1 - negative_share))


@dataclass
class _PairBatcher:
    sampler: Sampler
    size: int
    negative_share: float
    rng: Generator
    documents: int
    buffer: int
    split: "_Split | None" = None

    def count_batches(self, examples: Iterable[Example]) -> int:
        """Return the length of an epoch, without building the pool."""
        related = len(_propositions_of([get_graph(eg.reference) for eg in examples]).related)
        return math.ceil((related + negatives_for(related, self.negative_share)) / self.size)

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        # spaCy shuffles the examples, or reads them anew. Sorted, they are recognised as the
        # same split, whose pool goes on. The repr tells apart two annotations of one text.
        corpus = [(get_graph(eg.reference), eg) for eg in examples]
        corpus.sort(key=lambda document: (document[0].text, repr(document[0])))
        if self.split is None or self.split.graphs != [graph for graph, _ in corpus]:
            self.split = _Split(corpus, self.sampler, self.rng)
        batches = self._batches(self.split, self.split.draw_epoch(self.negative_share))
        whole = [eg for _ in range(self.documents) for eg in self._shuffled(self.split.documents)]
        for i, pairs in enumerate(batches):
            own = whole[i * len(whole) // len(batches) : (i + 1) * len(whole) // len(batches)]
            examples = map(self.split.example, minibatch(pairs, _PAIRS_IN_EXAMPLE))
            yield [*examples, *own]

    def _batches(self, split: "_Split", pairs: list[_Pair]) -> list[list[_Pair]]:
        pairs = self._shuffled(pairs)
        if not self.buffer:
            return list(minibatch(pairs, self.size))
        by_length = (sorted(part, key=split.length) for part in minibatch(pairs, self.buffer))
        return self._shuffled(list(minibatch((x for part in by_length for x in part), self.size)))

    def _shuffled(self, items: list) -> list:
        return [items[i] for i in self.rng.permutation(len(items))]


class _Split:
    """What is kept between epochs: the propositions, and their pool."""

    def __init__(self, corpus: list[_Document], sampler: Sampler, rng: Generator) -> None:
        self.graphs = [graph for graph, _ in corpus]
        self._propositions = _propositions_of(self.graphs)
        self._corpus, self._vocab = corpus, corpus[0][1].predicted.vocab
        self._pool = sampler(self._propositions, rng.spawn(1)[0])

    @cached_property
    def documents(self) -> list[Example]:
        return [_without_relations(document) for document in self._corpus]

    def draw_epoch(self, negative_share: float) -> list[_Pair]:
        related = self._propositions.related
        count = negatives_for(len(related), negative_share)
        if count and not self._pool.size:
            raise ArgmineError(
                f"the sampler finds no unrelated pair among the {len(self._propositions)} training "
                "propositions. Add documents, or choose another sampler."
            )
        return [*related, *((s, None, t) for s, t in self._pool.draw(count).tolist())]

    def length(self, pair: _Pair) -> int:
        source, _, target = pair
        return sum(len(self._propositions.texts[end].split()) for end in (source, target))

    def example(self, pairs: list[_Pair]) -> Example:
        return make_pairs_example(self._vocab, [self._texts(*pair) for pair in pairs])

    def _texts(self, source: int, label: str | None, target: int) -> TextPair:
        first, second = (self._propositions[i][0].relation_labels for i in (source, target))
        texts = self._propositions.texts
        # Ends from differently annotated corpora are unrelated under every label.
        return TextPair(texts[source], label, texts[target], first if first == second else None)


def _propositions_of(graphs: list[Graph]) -> Propositions:
    if not (propositions := Propositions(graphs)).related:
        raise ArgmineError(
            f"none of the {len(graphs)} training documents has a gold relation, so there are "
            "no pairs to learn from. Add a corpus with relations."
        )
    return propositions


def _without_relations(document: _Document) -> Example:
    graph, example = document
    reference = example.reference.copy()
    set_graph(reference, graph.without("relations"))
    return Example(example.predicted, reference)
