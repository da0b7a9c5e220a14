"""The paper's claim model: each sentence alone, through its own transformer and a GRU."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast
from weakref import WeakKeyDictionary

import torch
from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Model, Optimizer
from thinc.types import Floats2d
from torch import Tensor, nn

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._backbone import Backbone
from spacy_argmine.models._cache import VectorCache
from spacy_argmine.models._head import Head, build_head
from spacy_argmine.models._layout import Layout
from spacy_argmine.models._modules import Network
from spacy_argmine.models._query import Query

_UNITS_AT_ONCE = 256
_SHORTEST = 3  # Two special pieces, and one of the text.
# spaCy joins the tokens anew at each `text`, which would be a fifth of a cached prediction.
_DOC_TEXTS: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()

_Encoder = Model[list[Query], list[Floats2d]]


@registry.architectures("argmine.SentenceClaimModel.v1")
def build_sentence_claim_model(
    name: str,
    width: int = 256,
    frozen: bool = False,
    cache: str | None = None,
    max_length: int = 128,
    lr_scale: float = 0.02,
    mixed_precision: bool = False,
    depth: float = 1.0,
    top_layers: int = 1,
    pooled: bool = False,
) -> Head:
    """One row of scores for each unit, from a GRU's state after its first `max_length` pieces.

    A `frozen` encoder keeps its output in the folder `cache`, from `initialize` on. A model that
    was loaded or unpickled does not use the cache. With `pooled`, the GRU takes a single step, on
    the mean of the pieces, which is many times as fast.
    """
    if width < 1 or max_length < _SHORTEST:
        raise ArgmineError(
            f"width is {width} and max_length is {max_length}: set width to 1 or more, and "
            f"max_length to {_SHORTEST} or more"
        )
    kind = _FrozenBackbone if frozen else Backbone
    encoder: _Encoder = Model(
        "sentence_transformer",
        _forward,
        init=partial(_init, cache),
        attrs={"max_length": max_length, "pooled": pooled},
        shims=[kind(name, depth, top_layers, lr_scale, mixed_precision)],
    )
    return build_head(
        "sentence_claim_model",
        encoder,
        partial(_Network, width),
        encodes_queries=True,
        frozen=frozen,
        units_at_once=_UNITS_AT_ONCE,
    )


class _Network(Network):
    def __init__(self, width: int, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.gru = nn.GRU(n_in, width, batch_first=True)
        self.output = nn.Linear(width, n_out)

    def forward(self, pieces: Tensor, layout: Layout) -> Tensor:
        # Padded, because packed sequences are several times slower on a CPU.
        steps = torch.arange(int(layout.lengths.max()), device=pieces.device)
        last = layout.lengths[:, None] - 1
        padded = pieces.new_zeros(len(last), len(steps), pieces.shape[1])
        padded[steps <= last] = self.scale(pieces)
        return self.output(self.dropout(self.gru(padded)[0][steps == last]))


class _FrozenBackbone(Backbone):
    cache: VectorCache | None = None

    def __getstate__(self) -> tuple[dict[str, Any], bytes]:
        attributes, weights = super().__getstate__()
        return {**attributes, "cache": None}, weights

    def finish_update(self, optimizer: Optimizer) -> None:
        """There is no gradient to apply."""

    def from_bytes(self, bytes_data: bytes) -> "_FrozenBackbone":
        """Going back to a checkpoint of the same encoder keeps the cache."""
        cached = self.cache and self.fingerprint()
        super().from_bytes(bytes_data)
        if cached and (self._model is None or cached != self.fingerprint()):
            self.cache = None
        return self


def _init(cache: str | None, model: _Encoder, X: Any = None, Y: Any = None) -> None:
    backbone = cast(Backbone, model.shims[0])
    backbone.load()
    if isinstance(backbone, _FrozenBackbone) and cache is not None:
        backbone.cache = VectorCache(Path(cache), [model.name, backbone.fingerprint(), model.attrs])


def _forward(
    model: _Encoder, queries: list[Query], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    """For each unit, the vectors of its wordpieces."""
    backbone = model.shims[0]
    texts = [_text(query.doc, *unit) for query in queries for unit in query.units]
    if not isinstance(backbone, _FrozenBackbone):
        return _encode(model, texts, is_train)
    if backbone.cache is None:
        return _encode(model, texts, is_train=False)[0], lambda _: []
    return _look_up(model, backbone.cache, texts), lambda _: []


def _text(doc: Doc, start: int, end: int) -> str:
    """The unit with uniform white space."""
    if (text := _DOC_TEXTS.get(doc)) is None:
        text = _DOC_TEXTS[doc] = doc.text
    unit = Span(doc, start, end)
    return " ".join(text[unit.start_char : unit.end_char].split())


def _look_up(model: _Encoder, cache: VectorCache, texts: list[str]) -> list[Floats2d]:
    keys = {text: hashlib.sha256(text.encode()).hexdigest()[:32] for text in texts}
    stored = {text: cache.get(key) for text, key in keys.items()}
    for text in [text for text, vectors in stored.items() if vectors is None]:
        # Alone, or its last digits would depend on its batch, and so on which run came first.
        (vectors,), _ = _encode(model, [text], is_train=False)
        stored[text] = cache.put(keys[text], model.ops.to_numpy(vectors))
    # Still in half precision: torch widens them several times as fast as numpy does.
    return [model.ops.xp.asarray(stored[text]) for text in texts]


def _encode(model: _Encoder, texts: list[str], is_train: bool) -> tuple[list[Floats2d], Callable]:
    inputs = _tokenize(model, texts)
    lengths, pooled = [len(item["input_ids"]) for item in inputs], model.attrs["pooled"]
    vectors: dict[int, Floats2d] = {}
    passes = []
    for done in cast(Backbone, model.shims[0]).run(inputs, is_train):
        for row, states in zip(done.rows, done.states, strict=True):
            pieces = states[: lengths[row]]
            vectors[row] = pieces.mean(axis=0, keepdims=True) if pooled else pieces
        if is_train:
            passes.append(done)

    def backprop(d_vectors: list[Floats2d]) -> list[Query]:
        if pooled:
            d_vectors = [(d / n).repeat(n, 0) for d, n in zip(d_vectors, lengths, strict=True)]
        for done in passes:
            done.backprop(model.ops.pad([d_vectors[row] for row in done.rows]))
        return []

    return [vectors[row] for row in range(len(texts))], backprop


def _tokenize(model: _Encoder, texts: list[str]) -> list[dict[str, list[int]]]:
    backbone = cast(Backbone, model.shims[0])
    batch = backbone.tokenizer(
        texts,
        truncation=True,
        max_length=min(model.attrs["max_length"], backbone.max_length),
        split_special_tokens=True,
    )
    # GPT-2's tokenizers give no piece at all for a unit of white space.
    pieces = (ids or [backbone.tokenizer.eos_token_id or 0] for ids in batch["input_ids"])
    return [{"input_ids": ids, "attention_mask": [1] * len(ids)} for ids in pieces]
