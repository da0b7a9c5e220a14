"""The batcher that turns documents into an epoch of pairs.

spaCy reads a corpus once but calls its batcher every epoch, so fresh negatives are drawn here.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from numpy.random import default_rng
from spacy.training import Example
from spacy.util import minibatch

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, get_graph, set_graph
from spacy_argmine.sampling._pairs import TextPair, make_pairs_example
from spacy_argmine.sampling._pool import Sampler
from spacy_argmine.sampling._propositions import Propositions

NEGATIVE_SHARE = 0.65
_PAIRS_IN_EXAMPLE = 8  # Several Examples to a batch, so that `accumulate_gradient` can divide it.


def negatives_for(related: int, negative_share: float = NEGATIVE_SHARE) -> int:
    """Return how many negatives make up this share of an epoch."""
    return round(related * negative_share / (1 - negative_share))


@dataclass(eq=False)
class PairBatcher:
    """Batches of `size` pairs: every related pair, and fresh negatives from `sampler`.

    The whole documents are spread over an epoch's batches too, `documents` times and without
    their relations, for the claim classifier and the proposition finder to learn from. With a
    `buffer`, that many pairs at a time are grouped by length, which saves padding.
    """

    sampler: Sampler
    size: int = 32
    negative_share: float = NEGATIVE_SHARE
    seed: int = 0
    documents: bool | int = True
    buffer: int = 0

    def __post_init__(self) -> None:
        if not 0 <= (share := self.negative_share) < 1:
            raise ArgmineError(f"negative_share is {share}. Give a number from 0 to below 1.")
        for name, least in {"size": 1, "seed": 0, "documents": 0, "buffer": 0}.items():
            if (value := getattr(self, name)) < least:
                raise ArgmineError(f"the batcher's {name} is {value}. Give at least {least}.")
        self._rng = default_rng(self.seed)
        self._graphs: list[Graph] | None = None

    def count_batches(self, examples: Iterable[Example]) -> int:
        """Return the length of an epoch, without building the pool."""
        related = len(_propositions_of([get_graph(eg.reference) for eg in examples]).related)
        return math.ceil((related + negatives_for(related, self.negative_share)) / self.size)

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        # spaCy shuffles the examples, or reads them anew. Sorted, they are recognised as the
        # same split, whose pool goes on. The repr tells apart two annotations of one text.
        corpus = [(get_graph(eg.reference), eg) for eg in examples]
        corpus.sort(key=lambda document: (document[0].text, repr(document[0])))
        if (graphs := [graph for graph, _ in corpus]) != self._graphs:
            self._propositions = _propositions_of(graphs)
            self._pool = self.sampler(self._propositions, self._rng.spawn(1)[0])
            self._whole = [_without_relations(*each) for each in corpus] if self.documents else []
            self._graphs = graphs
        batches, vocab = self._batches(), corpus[0][1].predicted.vocab
        whole = [example for _ in range(self.documents) for example in self._shuffled(self._whole)]
        for i, pairs in enumerate(batches):
            own = whole[i * len(whole) // len(batches) : (i + 1) * len(whole) // len(batches)]
            yield [make_pairs_example(vocab, x) for x in minibatch(pairs, _PAIRS_IN_EXAMPLE)] + own

    def _batches(self) -> list[list[TextPair]]:
        related = self._propositions.related
        count = negatives_for(len(related), self.negative_share)
        if count and not self._pool.size:
            raise ArgmineError(
                f"the sampler finds no unrelated pair among the {len(self._propositions)} training "
                "propositions. Add documents, or choose another sampler."
            )
        drawn = ((source, None, target) for source, target in self._pool.draw(count).tolist())
        pairs = self._shuffled([self._texts(*pair) for pair in (*related, *drawn)])
        if not self.buffer:
            return list(minibatch(pairs, self.size))
        by_length = (x for part in minibatch(pairs, self.buffer) for x in sorted(part, key=_length))
        return self._shuffled(list(minibatch(by_length, self.size)))

    def _texts(self, source: int, label: str | None, target: int) -> TextPair:
        first, second = (self._propositions[i][0].relation_labels for i in (source, target))
        texts = self._propositions.texts
        # Ends from differently annotated corpora are unrelated under every label.
        return TextPair(texts[source], label, texts[target], first if first == second else None)

    def _shuffled(self, items: list) -> list:
        return [items[i] for i in self._rng.permutation(len(items))]


make_pair_batcher = PairBatcher  # Each entry point is named `make_...`.


def _length(pair: TextPair) -> int:
    return len(pair.source.split()) + len(pair.target.split())


def _propositions_of(graphs: list[Graph]) -> Propositions:
    if not (propositions := Propositions(graphs)).related:
        raise ArgmineError(
            f"none of the {len(graphs)} training documents has a gold relation, so there are "
            "no pairs to learn from. Add a corpus with relations."
        )
    return propositions


def _without_relations(graph: Graph, example: Example) -> Example:
    reference = example.reference.copy()
    set_graph(reference, graph.without("relations"))
    return Example(example.predicted, reference)
