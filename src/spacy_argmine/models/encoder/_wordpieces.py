"""Text to wordpieces."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from tokenizers import Encoding, Tokenizer

from spacy_argmine.errors import ArgmineError


class Pieces(NamedTuple):
    """One input of the encoder. `types` tells the two texts of a pair apart."""

    ids: list[int]
    types: list[int] | None = None


@dataclass(frozen=True)
class Wordpieces:
    """A checkpoint's tokenizer. Unlike Transformers' own, threads can share it.

    `separator` is set for GPT-2's family, which puts nothing between two texts by itself.
    """

    definition: str
    max_length: int
    has_types: bool
    padding: int
    separator: int | None

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self)  # A pickled Tokenizer forgets `encode_special_tokens`.

    @classmethod
    def of(cls, tokenizer: Any, config: Any) -> Self:
        """Take it from a Transformers tokenizer and its model's config."""
        if not hasattr(tokenizer, "backend_tokenizer"):
            raise ArgmineError("the encoder has no fast tokenizer: take one with a tokenizer.json")
        # RoBERTa reserves its first two positions.
        positions = getattr(config, "max_position_embeddings", 514) - 2
        return cls(
            tokenizer.backend_tokenizer.to_str(),
            min(positions, tokenizer.model_max_length),
            "token_type_ids" in tokenizer.model_input_names,
            tokenizer.pad_token_id or 0,
            None if tokenizer.sep_token else tokenizer.eos_token_id or 0,
        )

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_str(self.definition)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is text.
        return tokenizer

    def of_texts(self, texts: list[str], max_length: int) -> list[Pieces]:
        """Return the first `max_length` pieces of each text."""
        room = self._room(max_length, is_pair=False)
        whole = (self.tokenizer.post_process(_cut(self._split(text), room)) for text in texts)
        # GPT-2's tokenizers give no piece at all for white space.
        return [Pieces(encoding.ids or [self.separator or 0]) for encoding in whole]

    def of_pairs(self, pairs: list[tuple[str, str]], max_length: int) -> list[Pieces]:
        """Return each pair in at most `max_length` pieces. The longer text is cut first."""
        room = self._room(max_length, is_pair=True)
        return [self._join(self._split(a), self._split(b), room) for a, b in pairs]

    def count(self, text: str) -> int:
        """Return how many pieces a text has, without the special ones around it."""
        return len(self._split(text))

    def _room(self, max_length: int, *, is_pair: bool) -> int:
        special = self.tokenizer.num_special_tokens_to_add(is_pair)
        return min(max_length, self.max_length) - special

    def _split(self, text: str) -> Encoding:
        return self.tokenizer.encode(text, add_special_tokens=False)

    def _join(self, first: Encoding, second: Encoding, room: int) -> Pieces:
        gap = int(self.separator is not None)
        a, b = len(first) + gap, len(second)
        share = min(a, max(room - b, room // 2 + (room % 2 if a > b else 0)))
        first, second = _cut(first, share - gap), _cut(second, room - share)
        if self.separator is not None:
            return Pieces([*first.ids, self.separator, *second.ids])
        both = self.tokenizer.post_process(first, second)
        return Pieces(both.ids, both.type_ids if self.has_types else None)


def _cut(encoding: Encoding, length: int) -> Encoding:
    # Each cut replaces the overflow of the last, and a pair costs the product of its two overflows.
    for kept in (length + 1, length):
        encoding.truncate(max(kept, 0))
    return encoding
