"""The first context networks. Their weights cannot be converted, so stored pipelines need them."""

from functools import partial

import torch
from spacy.util import registry
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import (
    Network,
    PlaceReader,
    relation_scores,
    small_embedding,
    unit_ranges,
)

_REACHES = (10, 3, 3)  # How far distances are told apart, in propositions, sentences, paragraphs.
_PAIRS_AT_ONCE = 8192


@registry.architectures("argmine.ContextRelationModel.v1")
def build_context_relation_model(tok2vec: Encoder, width: int = 192) -> Head:
    """Return a model that scores each pair of propositions. The first column is for none."""
    return build_head("context_relation_model", tok2vec, partial(_Relations, width))


class _Relations(Network):
    def __init__(self, width: int, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.reader = PlaceReader(3 * n_in, width, self.dropout)
        self.as_source = nn.Linear(2 * width, 2 * width)
        self.as_target = nn.Linear(2 * width, 2 * width)
        self.match = nn.Linear(width, width)
        self.distances = nn.ModuleList(small_embedding(2 * n + 1, width) for n in _REACHES)
        self.similarity = nn.Linear(1, width)
        self.link = nn.Linear(width, 1)
        self.competition = nn.Parameter(torch.ones(1))
        self.output = nn.Linear(width, n_out - 1)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        pooled = self.pool(tokens, layout, unit_ranges(layout))
        units = self.reader(pooled.flatten(1), layout)
        sources, targets = self.as_source(units), self.as_target(units)
        topics = functional.normalize(pooled[:, 0], dim=-1)
        numbers = torch.arange(len(units), device=units.device)
        positions = numbers, layout.tensor(layout.sentences), layout.tensor(layout.paragraphs)

        links, labels = [], []
        for i, j in (pairs.T for pairs in layout.pairs.split(_PAIRS_AT_ONCE)):
            (source, query), (target, key) = sources[i].chunk(2, -1), targets[j].chunk(2, -1)
            hidden = source + target + self.match(query * key)
            hidden = hidden + self.similarity((topics[i] * topics[j]).sum(-1, keepdim=True))
            for embed, at, reach in zip(self.distances, positions, _REACHES, strict=True):
                hidden = hidden + embed((at[j] - at[i]).clamp(-reach, reach) + reach)
            hidden = self.dropout(functional.gelu(hidden))
            links.append(self.link(hidden))
            labels.append(self.output(hidden).log_softmax(-1))
        return relation_scores(torch.cat(links), torch.cat(labels), self.competition, layout)


@registry.architectures("argmine.ContextClaimModel.v1")
def build_context_claim_model(tok2vec: Encoder, width: int = 128) -> Head:
    """Return a model that scores each sentence from its mean vector, through a BiLSTM."""
    return build_head("context_claim_model", tok2vec, partial(_Claims, width))


class _Claims(Network):
    def __init__(self, width: int, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.reader = PlaceReader(n_in, width, self.dropout)
        self.output = nn.Linear(2 * width, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        units = self.pool(tokens, layout, [tuple(layout.bounds)])[:, 0]
        return self.output(self.reader(units, layout))
