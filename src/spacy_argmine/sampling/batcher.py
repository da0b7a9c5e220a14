"""The batcher that turns documents into an epoch of pairs.

spaCy reads a corpus once but calls its batcher every epoch, so fresh negatives are drawn here.
"""

import math
from collections.abc import Callable, Iterable, Iterator

from numpy.random import Generator, default_rng
from spacy.training import Example

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, get_graph, set_graph
from spacy_argmine.sampling._pairs import make_pair_example, wording_of
from spacy_argmine.sampling._pool import Sampler
from spacy_argmine.sampling._propositions import Propositions

NEGATIVE_SHARE = 0.65

_Pair = tuple[int, str | None, int]
_Document = tuple[Graph, Example]


def make_pair_batcher(
    sampler: Sampler,
    size: int = 32,
    negative_share: float = NEGATIVE_SHARE,
    seed: int = 0,
    documents: bool = True,
) -> Callable[[Iterable[Example]], Iterable[list[Example]]]:
    """Shuffled batches of `size` pairs: every related pair, and fresh negatives from `sampler`.

    With `documents`, the whole documents are spread over the batches too, without their
    relations, for the claim classifier and the proposition finder to learn from.
    """
    if size < 1:
        raise ArgmineError(f"the batcher's size is {size}. Give at least 1.")
    if not 0 <= negative_share < 1:
        raise ArgmineError(f"negative_share is {negative_share}. Give a number from 0 to below 1.")
    if seed < 0:
        raise ArgmineError(f"the batcher's seed is {seed}. Give 0 or more.")
    return _PairBatcher(sampler, size, negative_share, default_rng(seed), documents)


def negatives_for(related: int, negative_share: float = NEGATIVE_SHARE) -> int:
    """How many negatives make up this share of an epoch."""
    return round(related * negative_share / (1 - negative_share))


class _PairBatcher:
    def __init__(
        self, sampler: Sampler, size: int, negative_share: float, rng: Generator, documents: bool
    ) -> None:
        self._sampler, self._size, self._negative_share = sampler, size, negative_share
        self._rng, self._documents = rng, documents
        self._split: _Split | None = None

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        # spaCy shuffles the examples, or reads them anew. Sorted, they are recognised as the
        # same split, whose pool then goes on from where it was.
        corpus = sorted(((get_graph(eg.reference), eg) for eg in examples), key=_identity)
        if self._split is None or self._split.graphs != [graph for graph, _ in corpus]:
            self._split = _Split(corpus, self._sampler, self._rng)
        split = self._split
        pairs = split.draw_epoch(self._negative_share)
        pairs = [pairs[i] for i in self._rng.permutation(len(pairs))]
        whole = [corpus[i] for i in self._rng.permutation(len(corpus))] if self._documents else []
        batches = math.ceil(len(pairs) / self._size)
        for i in range(batches):
            own_pairs = pairs[i * self._size : (i + 1) * self._size]
            own_documents = whole[i * len(whole) // batches : (i + 1) * len(whole) // batches]
            yield [*map(split.example, own_pairs), *map(_without_relations, own_documents)]


class _Split:
    """What is kept between epochs: the pool, and the words of each proposition."""

    def __init__(self, corpus: list[_Document], sampler: Sampler, rng: Generator) -> None:
        self.graphs = [graph for graph, _ in corpus]
        self._propositions = Propositions(self.graphs)
        if not self._propositions.related:
            raise ArgmineError(
                f"none of the {len(corpus)} training documents has a gold relation, so there are "
                "no pairs to learn from. Add a corpus with relations."
            )
        docs = {id(graph): example.reference for graph, example in corpus}
        places = (self._propositions[i] for i in range(len(self._propositions)))
        self._wordings = [wording_of(docs[id(graph)], proposition) for graph, proposition in places]
        self._vocab = corpus[0][1].predicted.vocab
        self._pool = sampler(self._propositions, rng.spawn(1)[0])

    def draw_epoch(self, negative_share: float) -> list[_Pair]:
        related = self._propositions.related
        count = negatives_for(len(related), negative_share)
        if count and not self._pool.size:
            raise ArgmineError(
                f"the sampler finds no unrelated pair among the {len(self._propositions)} training "
                "propositions. Add documents, or choose another sampler."
            )
        return [*related, *((s, None, t) for s, t in self._pool.draw(count).tolist())]

    def example(self, pair: _Pair) -> Example:
        source, label, target = pair
        first, second = (self._propositions[i][0].relation_labels for i in (source, target))
        # Ends from differently annotated corpora are unrelated under every label.
        annotated = first if first == second else None
        return make_pair_example(
            self._vocab, self._wordings[source], label, self._wordings[target], annotated
        )


def _identity(document: _Document) -> tuple[str, str]:
    # The repr tells apart two annotations of one text.
    return document[0].text, repr(document[0])


def _without_relations(document: _Document) -> Example:
    graph, example = document
    reference = example.reference.copy()
    set_graph(reference, graph.without("relations"))
    return Example(example.predicted, reference)
