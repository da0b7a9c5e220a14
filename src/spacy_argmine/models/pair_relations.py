"""The paper's relation model: one pass of its own transformer over each pair of texts."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any, cast

from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor, nn

from spacy_argmine.models._backbone import Backbone
from spacy_argmine.models._head import Head, build_head
from spacy_argmine.models._layout import Layout
from spacy_argmine.models._modules import Network
from spacy_argmine.models._query import Query

_PAIRS_AT_ONCE = 2048


@registry.architectures("argmine.PairRelationModel.v1")
def build_pair_relation_model(
    name: str, max_length: int = 128, lr_scale: float = 0.05, mixed_precision: bool = False
) -> Head:
    """One row of scores for each pair, from the mean of its first `max_length` wordpieces."""
    encoder: Model[list[Query], list[Floats2d]] = Model(
        "pair_transformer",
        _forward,
        init=_init,
        attrs={"max_length": max_length},
        shims=[Backbone(name, 1.0, 1, lr_scale, mixed_precision)],
    )
    return build_head("pair_relation_model", encoder, _Network, encodes_queries=True)


class _Network(Network):
    def __init__(self, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.output = nn.Linear(n_in, n_out)

    def forward(self, pairs: Tensor, layout: Layout) -> Tensor:
        return self.output(self.dropout(pairs))


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    cast(Backbone, model.shims[0]).load()


def _forward(model: Model, queries: list[Query], is_train: bool) -> tuple[list[Floats2d], Callable]:
    backbone, ops = cast(Backbone, model.shims[0]), model.ops
    texts = []
    for query in queries:
        units = [" ".join(query.doc[start:end].text.split()) for start, end in query.units]
        texts += [(units[source], units[target]) for source, target in query.pairs]
    means = ops.alloc2f(len(texts), backbone.width)
    passes = []
    for start in range(0, len(texts), _PAIRS_AT_ONCE):
        inputs = _tokenize(model, texts[start : start + _PAIRS_AT_ONCE])
        for done in backbone.run(inputs, is_train):
            shares: Any = ops.alloc3f(*done.states.shape[:2], 1)
            for i, length in enumerate(len(inputs[row]["input_ids"]) for row in done.rows):
                shares[i, :length] = 1 / length
            rows = ops.asarray1i(done.rows) + start
            means[rows] = (shares * done.states).sum(axis=1)
            if is_train:
                passes.append((rows, shares, done.backprop))

    def backprop(d_means: list[Floats2d]) -> list[Query]:
        joined = ops.xp.concatenate(d_means)
        for rows, shares, backward in passes:
            backward(joined[rows][:, None] * shares)
        return []

    bounds = accumulate((len(query.pairs) for query in queries), initial=0)
    return [means[start:end] for start, end in pairwise(bounds)], backprop


def _tokenize(model: Model, texts: list[tuple[str, str]]) -> list[dict[str, list[int]]]:
    backbone = cast(Backbone, model.shims[0])
    tokenizer = backbone.tokenizer
    # GPT-2's tokenizers put nothing between the two texts.
    separator = "" if tokenizer.sep_token else tokenizer.eos_token or "\n"
    limit = min(model.attrs["max_length"], backbone.max_length)
    batch = tokenizer(
        [source + separator for source, _ in texts],
        [target for _, target in texts],
        truncation=True,
        max_length=limit,
    )
    for row, ids in enumerate(batch["input_ids"]):
        if separator and len(ids) == limit:
            # Truncation cuts the source from its end, where the separator is.
            for i in [i for i, part in enumerate(batch.sequence_ids(row)) if part == 0][-1:]:
                ids[i] = tokenizer.encode(separator, add_special_tokens=False)[-1]
    return [dict(zip(batch.keys(), row, strict=True)) for row in zip(*batch.values(), strict=True)]
