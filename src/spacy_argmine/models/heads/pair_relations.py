"""The paper's relation model: one pass of its own transformer over each pair of texts."""

from typing import cast

import torch
from spacy.util import minibatch, registry
from thinc.api import Model
from torch import Tensor, nn

from spacy_argmine.models._query import Query
from spacy_argmine.models.encoder import Backbone, encoder_layer
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network

_PAIRS_AT_ONCE = 2048


@registry.architectures("argmine.PairRelationModel.v2")
def build_pair_relation_model(encoder: Backbone, max_length: int = 128) -> Head:
    """Return a model that scores each pair from the mean of its first `max_length` wordpieces.

    `encoder` is an `argmine.Encoder.v1`.
    """
    layer = encoder_layer("pair_transformer", encoder, _encode, max_length=max_length)
    return build_head("pair_relation_model", layer, _Network, encodes_queries=True)


class _Network(Network):
    def __init__(self, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.output = nn.Linear(n_in, n_out)

    def forward(self, pairs: Tensor, layout: Layout) -> Tensor:
        return self.output(self.dropout(pairs))


def _encode(model: Model, queries: list[Query], is_train: bool) -> list[Tensor]:
    backbone, limit = cast(Backbone, model.shims[0]), model.attrs["max_length"]
    pairs = []
    for query in queries:
        texts = query.texts()
        pairs += [(texts[source], texts[target]) for source, target in query.pairs]
    parts = (backbone.wordpieces.of_pairs(p, limit) for p in minibatch(pairs, _PAIRS_AT_ONCE))
    means = [backbone.means(part, is_train) for part in parts] or [backbone.means([], is_train)]
    return list(torch.cat(means).split([len(query.pairs) for query in queries]))
