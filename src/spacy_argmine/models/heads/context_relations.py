"""Our relation model: the document is encoded once, and each pair is scored within it."""

from functools import partial

import numpy
import torch
from spacy.util import registry
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._features import PAIR_FEATURES, pair_features, shared_words
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import (
    FeatureLayer,
    FeatureReader,
    Network,
    Ranges,
    check_settings,
    relation_scores,
    unit_ranges,
)

_TRAIL, _OPENING = 2, 2  # Words around a unit, where "so" and "However" sit.
_VIEWS = 5
_SIMILARITIES = 6
_SIDES = 4
_UNNAMED = 0.15  # The share of training documents read without speakers, as raw text is.
_PAIRS_AT_ONCE = 8192
_COSINES_AT_ONCE = 1024


@registry.architectures("argmine.ContextRelationModel.v2")
def build_context_relation_model(
    tok2vec: Encoder, width: int = 96, input_dropout: float = 0.75
) -> Head:
    """Return a model that scores each pair of propositions. The first column is for none."""
    check_settings(width, input_dropout)
    build = partial(_Network, width, input_dropout)
    return build_head("context_relation_model", tok2vec, build)


class _Network(Network):
    def __init__(self, width: int, input_dropout: float, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        half = width // 2
        self.reader = FeatureReader(_VIEWS * n_in, width, self.dropout, input_dropout)
        self.as_source = nn.Linear(2 * width, 2 * half)
        self.as_target = nn.Linear(2 * width, 2 * half)
        self.side = nn.Linear(2 * width, _SIDES)
        self.match = nn.Linear(half, half)
        self.features = FeatureLayer(PAIR_FEATURES, half, lr_scale=2.0)
        self.similarity = FeatureLayer(_SIMILARITIES, half, lr_scale=4.0)
        self.link = nn.Linear(half, 1)
        self.competition = nn.Parameter(torch.ones(1))
        self.output = nn.Linear(half + _SIDES, n_out - 1)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        speakers = layout.speakers
        if self.training:
            speakers = (
                speakers * (torch.rand(len(layout.queries)) >= _UNNAMED).numpy()[layout.documents]
            )
        pooled = self.pool(tokens, layout, _views(layout))
        units = self.reader(pooled.flatten(1), layout, speakers)
        sources, targets = self.as_source(units), self.as_target(units)
        sides = self.side(units).tanh()

        links, labels = [], []
        features = layout.tensor(pair_features(layout, speakers))
        rows = layout.pairs, features, _similarities(pooled[:, 0], layout)
        for pairs, flags, similarity in zip(*(x.split(_PAIRS_AT_ONCE) for x in rows), strict=True):
            i, j = pairs.T
            source, query = sources.index_select(0, i).chunk(2, -1)
            target, key = targets.index_select(0, j).chunk(2, -1)
            known = self.features(flags) + self.similarity(similarity)
            hidden = functional.gelu(source + target + self.match(query * key) + known)
            links.append(self.link(hidden))
            # An attack joins two sides, so the label needs their product.
            agreement = sides.index_select(0, i) * sides.index_select(0, j)
            labels.append(self.output(torch.cat([hidden, agreement], -1)).log_softmax(-1))
        return relation_scores(torch.cat(links), torch.cat(labels), self.competition, layout)


def _views(layout: Layout) -> Ranges:
    """Return a unit's own ranges, the words that lead out, and those that open its sentence."""
    ends, opening = layout.bounds[1], layout.sentence_starts
    return [
        *unit_ranges(layout),
        (ends - 1, numpy.minimum(ends + _TRAIL, layout.document_bounds[1])),
        (opening, numpy.minimum(opening + _OPENING, ends)),
    ]


def _similarities(means: Tensor, layout: Layout) -> Tensor:
    """Return each pair's cosine, how far that is behind each end's best, and its shared words."""
    cosines = _cosines(functional.normalize(means, dim=-1), layout.pairs)
    lowest = cosines.new_full((len(means),), -1.0)
    behind = [
        cosines - lowest.scatter_reduce(0, ends, cosines, "amax").gather(0, ends)
        for ends in layout.pairs.T
    ]
    return torch.column_stack([cosines, *behind, layout.tensor(layout.joined(shared_words))])


def _cosines(topics: Tensor, pairs: Tensor) -> Tensor:
    """Return each pair's cosine. Sorted pairs span a small block, which is faster than a copy."""
    cosines = []
    for part in pairs.split(_COSINES_AT_ONCE):
        first, last = part.aminmax(dim=0)
        (top, left), (bottom, right) = first.tolist(), last.tolist()
        block = topics[top : bottom + 1] @ topics[left : right + 1].T
        cosines.append(block[(part - first).unbind(1)])
    return torch.cat(cosines)
