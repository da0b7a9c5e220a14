"""The batcher that deals whole documents."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from typing import Any

from spacy.training.batchers import Sizing

from spacy_argmine.errors import ArgmineError


def make_document_batcher(
    size: Sizing = 8, max_tokens: int = 4000, get_length: Callable[[Any], int] | None = None
) -> Callable[[Iterable[Any]], Iterable[list[Any]]]:
    """Return a batcher of `size` documents, whose batches also end before they pass `max_tokens`.

    A longer document is a batch alone. The other settings are those of `spacy.batch_by_sequence`.
    """
    if (isinstance(size, int) and size < 1) or max_tokens < 1:
        raise ArgmineError(
            f"the batcher's size is {size} and its max_tokens is {max_tokens}. Give 1 or more."
        )
    length = get_length or len

    def batches(examples: Iterable[Any]) -> Iterator[list[Any]]:
        sizes = repeat(size) if isinstance(size, int) else iter(size)
        batch: list[Any] = []
        limit, tokens = 0, 0
        for example in examples:
            if batch and (len(batch) >= limit or tokens + length(example) > max_tokens):
                yield batch
                batch = []
            if not batch:
                limit, tokens = int(next(sizes)), 0
            batch.append(example)
            tokens += length(example)
        if batch:
            yield batch

    return batches
