"""One vector for each token of a document of any length."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, cast

import numpy
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import paragraph_starts, word_indices
from spacy_argmine.models._backbone import Backbone
from spacy_argmine.models._onnx_backbone import OnnxBackbone

Encoder = Model[list[Doc], list[Floats2d]]

_RUNTIMES = {"torch": Backbone, "onnx-int8": OnnxBackbone}


class _Window(NamedTuple):
    """Token `tokens[i]` of document `doc` gets `weights[i]` of the piece at `positions[i]`."""

    doc: int
    ids: list[int]
    tokens: Any
    positions: Any
    weights: Any


@registry.architectures("argmine.WindowedTransformer.v1")
def build_windowed_transformer(
    name: str,
    window: int = 512,
    depth: float = 1.0,
    top_layers: int = 1,
    lr_scale: float = 0.02,
    mixed_precision: bool = False,
    runtime: str = "torch",
) -> Encoder:
    """A transformer over overlapping windows of at most `window` wordpieces.

    It keeps the lower `depth` of the layers, and averages the `top_layers` of those. Tokens of
    white space get zeros. The `runtime` "onnx-int8" predicts in ONNX Runtime, and cannot learn.
    """
    if runtime not in _RUNTIMES:
        raise ArgmineError(f"runtime is {runtime!r}: set it to {' or '.join(map(repr, _RUNTIMES))}")
    return Model(
        "windowed_transformer",
        _forward,
        init=_init,
        dims={"nO": None},
        attrs={"window": window},
        # The runtime is no attr: those are saved with the weights, and would overrule the config.
        shims=[_RUNTIMES[runtime](name, depth, top_layers, lr_scale, mixed_precision)],
    )


def _init(model: Encoder, X: Any = None, Y: Any = None) -> None:
    backbone = cast(Backbone, model.shims[0])
    backbone.load()
    model.set_dim("nO", backbone.width)


def _forward(model: Encoder, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    backbone, ops = cast(Backbone, model.shims[0]), model.ops
    windows = [w for i, doc in enumerate(docs) for w in _windows(model, i, doc)]
    inputs = [{"input_ids": w.ids, "attention_mask": [1] * len(w.ids)} for w in windows]
    vectors = [ops.alloc2f(len(doc), backbone.width) for doc in docs]
    passes = []
    for done in backbone.run(inputs, is_train):
        for row, states in zip(done.rows, done.states, strict=True):
            w = windows[row]
            ops.scatter_add(vectors[w.doc], w.tokens, states[w.positions] * w.weights)
        if is_train:
            passes.append(done)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        for done in passes:
            d_states = ops.alloc3f(*done.states.shape)
            for i, w in enumerate(windows[row] for row in done.rows):
                ops.scatter_add(d_states[i], w.positions, d_vectors[w.doc][w.tokens] * w.weights)
            done.backprop(d_states)
        return []

    return vectors, backprop


def _windows(model: Encoder, index: int, doc: Doc) -> Iterator[_Window]:
    """Windows are cut in wordpieces, so that no token is too long for one."""
    backbone, ops = cast(Backbone, model.shims[0]), model.ops
    words = word_indices(doc)
    plain, ranges = _plain_text(doc, words)
    encoding = backbone.tokenizer(
        plain,
        return_offsets_mapping=True,
        return_special_tokens_mask=True,
        split_special_tokens=True,
        verbose=False,
    )
    text = numpy.flatnonzero(numpy.array(encoding["special_tokens_mask"]) == 0)
    if len(text) == 0:
        return
    ids, first, stop = encoding["input_ids"], text[0], text[-1] + 1
    opening, pieces, closing = ids[:first], ids[first:stop], ids[stop:]
    rows, positions, weights = _align(ranges, numpy.array(encoding["offset_mapping"][first:stop]))

    room = min(model.attrs["window"], backbone.max_length) - len(opening) - len(closing)
    margin = room // 16 if len(pieces) > room else 0
    step = math.ceil(len(pieces) / math.ceil(len(pieces) / (room - 2 * margin)))
    for start in range(0, len(pieces), step):
        left = max(0, start - margin)
        own = slice(*numpy.searchsorted(positions, [start, start + step]))
        yield _Window(
            index,
            [*opening, *pieces[left : start + step + margin], *closing],
            ops.asarray1i(words[rows[own]]),
            ops.asarray1i(positions[own] - left + len(opening)),
            ops.asarray2f(weights[own, None]),
        )


def _plain_text(doc: Doc, words: numpy.ndarray) -> tuple[str, numpy.ndarray]:
    """The text with uniform white space, so that CRLF or wrapping is moot; each word's range."""
    paragraphs = set(paragraph_starts(doc))
    parts, previous_end = [], None
    for token in (doc[i] for i in words.tolist()):
        touches = previous_end in (None, token.idx)
        parts += ["" if touches else "\n " if token.i in paragraphs else " ", token.text]
        previous_end = token.idx + len(token)
    return "".join(parts), numpy.cumsum([len(part) for part in parts]).reshape(-1, 2)


def _align(words: numpy.ndarray, pieces: numpy.ndarray) -> tuple[Any, Any, Any]:
    """Each word and piece that share a character, by piece, and the piece's share of the word."""
    first = numpy.searchsorted(words[:, 1], pieces[:, 0], side="right")
    counts = numpy.maximum(numpy.searchsorted(words[:, 0], pieces[:, 1]) - first, 0)
    positions = numpy.repeat(numpy.arange(len(pieces)), counts)
    rows = numpy.arange(len(positions)) + (first - counts.cumsum() + counts)[positions]
    return rows, positions, 1 / numpy.bincount(rows)[rows]
