"""The batcher that deals whole documents."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from spacy.training.batchers import Sizing

from spacy_argmine.errors import ArgmineError


@dataclass
class DocumentBatcher:
    """Batches of `size` documents, which also end before they pass `max_tokens`.

    A longer document is a batch alone. The other settings are those of `spacy.batch_by_sequence`.
    """

    size: Sizing = 8
    max_tokens: int = 4000
    get_length: Callable[[Any], int] | None = None

    def __post_init__(self) -> None:
        if (isinstance(self.size, int) and self.size < 1) or self.max_tokens < 1:
            raise ArgmineError(
                f"the batcher's size is {self.size} and its max_tokens is {self.max_tokens}. "
                "Give 1 or more."
            )

    def __call__(self, examples: Iterable[Any]) -> Iterator[list[Any]]:
        sizes = repeat(self.size) if isinstance(self.size, int) else iter(self.size)
        batch: list[Any] = []
        limit, tokens = 0, 0
        for example in examples:
            length = (self.get_length or len)(example)
            if batch and (len(batch) >= limit or tokens + length > self.max_tokens):
                yield batch
                batch = []
            if not batch:
                limit, tokens = int(next(sizes)), 0
            batch.append(example)
            tokens += length
        if batch:
            yield batch


make_document_batcher = DocumentBatcher
