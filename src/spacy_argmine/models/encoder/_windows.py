"""One vector for each token of a document of any length."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import numpy
import torch
from spacy.attrs import IDX, LENGTH, ORTH, SPACY
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import paragraph_starts, word_indices
from spacy_argmine.models._shim import to_torch
from spacy_argmine.models.encoder._backbone import Backbone
from spacy_argmine.models.encoder._layer import encoder_layer
from spacy_argmine.models.encoder._memo import Memo
from spacy_argmine.models.encoder._wordpieces import Pieces, Wordpieces

Encoder = Model[list[Doc], list[Floats2d]]


class _Window(NamedTuple):
    """Token `tokens[i]` gets `weights[i]` of the piece at `positions[i]`."""

    pieces: Pieces
    tokens: numpy.ndarray
    positions: numpy.ndarray
    weights: numpy.ndarray


@registry.architectures("argmine.WindowedTransformer.v2")
def build_windowed_transformer(encoder: Backbone, window: int = 512) -> Encoder:
    """Return a model that gives each token the mean of its wordpieces' vectors.

    `encoder` is an `argmine.Encoder.v1`. It reads overlapping windows of at most `window`
    wordpieces. Tokens of white space get zeros.
    """
    return encoder_layer("windowed_transformer", encoder, _encode, window=window)


def _encode(model: Encoder, docs: list[Doc], is_train: bool) -> list[Tensor]:
    backbone, size = cast(Backbone, model.shims[0]), model.attrs["window"]
    edges = numpy.cumsum([0, *map(len, docs)])
    # Only a training run meets its texts again.
    known = backbone.wordpieces.remembered if is_train or backbone.output_folder else Memo(0)
    windows: list[_Window] = []
    offsets = []
    for doc, offset in zip(docs, edges, strict=False):
        if (own := known.get(key := (size, doc.to_array([ORTH, SPACY]).tobytes()))) is None:
            own = list(_windows(backbone.wordpieces, size, doc))
            known.keep(key, own, len(doc) + sum(len(window.positions) for window in own))
        windows += own
        offsets += [offset] * len(own)
    vectors = torch.zeros(edges[-1], backbone.width, device=backbone.device)
    for numbers, _, states in backbone.run([window.pieces for window in windows], is_train):
        parts = (
            [windows[n].tokens + offsets[n] for n in numbers],
            [windows[n].positions + row * states.shape[1] for row, n in enumerate(numbers)],
            [windows[n].weights for n in numbers],
        )
        tokens, positions, weights = (to_torch(numpy.concatenate(x), states.device) for x in parts)
        vectors.index_add_(0, tokens, states.flatten(0, 1).index_select(0, positions) * weights)
    return list(vectors.split(numpy.diff(edges).tolist()))


def _windows(wordpieces: Wordpieces, size: int, doc: Doc) -> Iterator[_Window]:
    """Cut a Doc into windows. They are cut in wordpieces, so that no token is too long for one."""
    words = word_indices(doc)
    plain, ranges = _plain_text(doc, words)
    encoding = wordpieces.tokenizer.encode(plain, add_special_tokens=False)
    if not (pieces := encoding.ids):
        return
    opening, closing = wordpieces.around_one
    rows, positions, weights = _align(ranges, numpy.array(encoding.offsets))

    room = min(size, wordpieces.max_length) - len(opening) - len(closing)
    if room < 1:
        raise ArgmineError(f"window is {size}, which leaves no room for text: set it to 3 or more")
    margin = room // 16 if len(pieces) > room else 0
    step = math.ceil(len(pieces) / math.ceil(len(pieces) / (room - 2 * margin)))
    for start in range(0, len(pieces), step):
        left = max(0, start - margin)
        own = slice(*numpy.searchsorted(positions, [start, start + step]))
        yield _Window(
            Pieces([*opening, *pieces[left : start + step + margin], *closing]),
            words[rows[own]],
            positions[own] - left + len(opening),
            weights[own, None].astype("float32"),
        )


def _plain_text(doc: Doc, words: numpy.ndarray) -> tuple[str, numpy.ndarray]:
    """Return the text with uniform white space, so that wrapping is moot, and each word's range."""
    orths, starts, lengths = doc.to_array([ORTH, IDX, LENGTH]).reshape(-1, 3)[words].T
    apart = numpy.r_[False, starts[1:] != (starts + lengths)[:-1]][: len(words)].tolist()
    paragraphs, strings, parts = set(paragraph_starts(doc)), doc.vocab.strings, []
    for i, orth, has_gap in zip(words.tolist(), orths.tolist(), apart, strict=True):
        parts += [("\n " if i in paragraphs else " ") if has_gap else "", strings[orth]]
    return "".join(parts), numpy.cumsum([len(part) for part in parts]).reshape(-1, 2)


def _align(words: numpy.ndarray, pieces: numpy.ndarray) -> tuple[Any, Any, Any]:
    """Return each word and piece that share a character, and the piece's share of the word."""
    first = numpy.searchsorted(words[:, 1], pieces[:, 0], side="right")
    counts = numpy.maximum(numpy.searchsorted(words[:, 0], pieces[:, 1]) - first, 0)
    positions = numpy.repeat(numpy.arange(len(pieces)), counts)
    rows = numpy.arange(len(positions)) + (first - counts.cumsum() + counts)[positions]
    return rows, positions, 1 / numpy.bincount(rows)[rows]
