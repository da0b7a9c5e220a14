"""The batcher that turns documents into an epoch of single sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from numpy.random import default_rng
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Claim, Graph, char_range, get_graph, sentence_ranges, set_graph


class SentenceBatcher:
    """Batches of `size` shuffled sentences, each a Doc that holds only its own claims.

    An annotating component may cut the sentences further, as the discourse segmenter does.
    """

    def __init__(self, size: int = 32, seed: int = 0) -> None:
        if size < 1 or seed < 0:
            raise ArgmineError(
                f"the batcher's size is {size} and its seed is {seed}. Give a size of at least 1, "
                "and a seed of 0 or more."
            )
        self._size, self._rng = size, default_rng(seed)
        self._known: dict[Doc, list[Example]] = {}  # The last epoch's, to spare making them again.

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        cut = [(eg.reference, self._known.get(eg.reference) or _sentences(eg)) for eg in examples]
        self._known = dict(cut)
        if not (sentences := [sentence for _, own in cut for sentence in own]):
            raise ArgmineError(
                f"none of the {len(cut)} training documents has claims annotated, so there "
                "are no sentences to learn from. Add a corpus with claims."
            )
        order = self._rng.permutation(len(sentences))
        yield from minibatch((sentences[i] for i in order), self._size)


make_sentence_batcher = SentenceBatcher


def _sentences(example: Example) -> list[Example]:
    doc, gold = example.predicted, get_graph(example.reference)
    if "claims" not in gold.layers:
        return []
    units = (unit for unit in sentence_ranges(doc) if char_range(doc, unit))
    return [_example(doc[start:end], gold.claims) for start, end in units]


def _example(span: Span, claims: tuple[Claim, ...]) -> Example:
    words, spaces = [token.text for token in span], [bool(token.whitespace_) for token in span]
    predicted, reference = (Doc(span.vocab, words=words, spaces=spaces) for _ in range(2))
    start, end = span.start_char, span.end_char
    first = bisect_right(claims, start, key=lambda claim: claim.end)
    last = bisect_left(claims, end, key=lambda claim: claim.start)
    own = tuple(
        claim._replace(start=max(claim.start, start) - start, end=min(claim.end, end) - start)
        for claim in claims[first:last]
    )
    set_graph(reference, Graph(reference.text, claims=own, layers={"claims": "gold"}))
    return Example(predicted, reference)
