"""Text to wordpieces."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

from tokenizers import Tokenizer

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models.encoder._memo import Memo

_REMEMBERED_PIECES = 2_000_000  # Under 200 MB.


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

    def split(self, texts: Iterable[str], *, remember: bool = False) -> list[list[int]]:
        """Return each text's pieces, with no special ones around them.

        A text is tokenized once in a call, and with `remember` once in a training run.
        """
        texts, known = list(texts), self.remembered if remember else Memo(0)
        found: dict[str, Any] = {text: known.get(text) for text in texts}
        for text in (text for text, ids in found.items() if ids is None):
            ids = self.tokenizer.encode(text, add_special_tokens=False).ids
            found[text] = known.keep(text, ids, 1 + len(ids))
        return [found[text] for text in texts]

    def count(self, text: str) -> int:
        """Return how many pieces a text has, without the special ones around it."""
        return len(self.split([text])[0])

    def of_texts(
        self, texts: list[str], max_length: int, *, remember: bool = False
    ) -> list[Pieces]:
        """Return the first `max_length` pieces of each text."""
        before, after = self.around_one
        room = max(min(max_length, self.max_length) - len(before) - len(after), 0)
        whole = (before + ids[:room] + after for ids in self.split(texts, remember=remember))
        # GPT-2's tokenizers give no piece at all for white space.
        return [Pieces(ids or [self.separator or 0]) for ids in whole]

    def join(self, first: list[int], second: list[int], max_length: int) -> Pieces:
        """Return two split texts as one input. The longer is cut first."""
        (before, t0), (_, own), (between, t1), (_, other), (after, t2) = self._parts_of_pair
        room = max(min(max_length, self.max_length) - len(before) - len(between) - len(after), 0)
        gap = [] if self.separator is None else [self.separator]
        a, b = len(first) + len(gap), len(second)
        share = min(a, max(room - b, room // 2 + (room % 2 if a > b else 0)))
        first, second = first[: max(share - len(gap), 0)] + gap, second[: room - share]
        ids = before + first + between + second + after
        if gap or not self.has_types:
            return Pieces(ids)
        return Pieces(ids, t0 + own[:1] * len(first) + t1 + other[:1] * len(second) + t2)

    @cached_property
    def around_one(self) -> tuple[list[int], list[int]]:
        """The special pieces before a text, and those after it."""
        sample = self.tokenizer.encode("a")
        start = sample.special_tokens_mask.index(0)
        return sample.ids[:start], sample.ids[start + self.count("a") :]

    @cached_property
    def _parts_of_pair(self) -> list[tuple[list[int], list[int]]]:
        """The pieces and types of two sample texts, and of what lies before, between and after."""
        sample, length = self.tokenizer.encode("a", "a"), self.count("a")
        first = sample.special_tokens_mask.index(0)
        second = sample.special_tokens_mask.index(0, first + length)
        edges = [0, first, first + length, second, second + length, len(sample)]
        return [(sample.ids[a:b], sample.type_ids[a:b]) for a, b in pairwise(edges)]

    @cached_property
    def remembered(self) -> Memo:
        """What training has tokenized. It is neither saved nor pickled."""
        return Memo(_REMEMBERED_PIECES)
