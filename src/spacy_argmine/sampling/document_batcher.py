"""The batcher that deals whole documents."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat

from spacy.training import Example
from spacy.training.batchers import Sizing

from spacy_argmine.errors import ArgmineError

_Length = Callable[[Example], int]


def make_document_batcher(
    size: Sizing = 8, max_tokens: int = 4000, get_length: _Length | None = None
) -> Callable[[Iterable[Example]], Iterable[list[Example]]]:
    """`spacy.batch_by_sequence.v1`, but a batch also ends before it would pass `max_tokens`.

    A longer document is a batch alone.
    """
    if (isinstance(size, int) and size < 1) or max_tokens < 1:
        raise ArgmineError(
            f"the batcher's size is {size} and its max_tokens is {max_tokens}. Give 1 or more."
        )
    return partial(_batches, size, max_tokens, get_length or len)


def _batches(
    size: Sizing, max_tokens: int, length: _Length, examples: Iterable[Example]
) -> Iterator[list[Example]]:
    sizes = repeat(size) if isinstance(size, int) else iter(size)
    batch: list[Example] = []
    room = 0.0
    for example in examples:
        if batch and (len(batch) >= int(room) or sum(map(length, [*batch, example])) > max_tokens):
            yield batch
            batch = []
        if not batch:
            room = next(sizes)
        batch.append(example)
    if batch:
        yield batch
