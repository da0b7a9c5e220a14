"""The paper's relation model: one pass of its own transformer over each pair of texts."""

from itertools import accumulate, chain
from typing import cast

import numpy
import torch
from spacy.util import registry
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
    """Return one array, with a row for each pair of each query."""
    backbone, limit = cast(Backbone, model.shims[0]), model.attrs["max_length"]
    texts = [query.texts() for query in queries]
    ids = backbone.wordpieces.split(chain.from_iterable(texts), remember=is_train)
    offsets = accumulate(map(len, texts), initial=0)
    pairs = numpy.concatenate([q.pairs + at for q, at in zip(queries, offsets, strict=False)])
    # Sorted before they are dealt, so that every pass holds pairs of one length.
    order = numpy.array([len(each) for each in ids])[pairs].sum(1).argsort(kind="stable")
    means = torch.zeros(len(pairs), backbone.width, device=backbone.device)
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        rows = order[start : start + _PAIRS_AT_ONCE]
        inputs = [backbone.wordpieces.join(ids[a], ids[b], limit) for a, b in pairs[rows].tolist()]
        means[torch.from_numpy(rows)] = backbone.means(inputs, is_train)
    return [means]
