"""The batcher that turns documents into an epoch of single sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from weakref import WeakKeyDictionary

from numpy.random import default_rng
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Claim, Graph, char_range, get_graph, sentence_ranges, set_graph


def make_sentence_batcher(
    size: int = 32, seed: int = 0
) -> Callable[[Iterable[Example]], Iterable[list[Example]]]:
    """Return a batcher of `size` shuffled sentences, each a Doc that holds only its own claims.

    An annotating component may cut the sentences further, as the discourse segmenter does.
    """
    if size < 1 or seed < 0:
        raise ArgmineError(
            f"the batcher's size is {size} and its seed is {seed}. Give a size of at least 1, and "
            "a seed of 0 or more."
        )
    rng = default_rng(seed)
    known: WeakKeyDictionary[Doc, list[Example]] = WeakKeyDictionary()  # Kept between epochs.

    def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
        examples = list(examples)
        known.update({eg.reference: _sentences(eg) for eg in examples if eg.reference not in known})
        sentences = [sentence for example in examples for sentence in known[example.reference]]
        if not sentences:
            raise ArgmineError(
                f"none of the {len(examples)} training documents has claims annotated, so there "
                "are no sentences to learn from. Add a corpus with claims."
            )
        yield from minibatch((sentences[i] for i in rng.permutation(len(sentences))), size)

    return batches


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
