"""The proposition finder's model: each token among its neighbours, its sentence in its document."""

from functools import partial

import numpy
from spacy.util import registry
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network, PlaceReader, small_embedding


@registry.architectures("argmine.PropositionTagger.v1")
def build_proposition_tagger(tok2vec: Encoder, width: int = 128) -> Head:
    """Return a model that scores each token. The units are sentences, and cover the document."""
    return build_head("proposition_tagger", tok2vec, partial(_Network, width))


class _Network(Network):
    def __init__(self, width: int, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.project = nn.Linear(n_in, width)
        self.edge = small_embedding(4, width)
        self.reader = PlaceReader(n_in, width, self.dropout)
        self.context = nn.Linear(2 * width, width)
        self.mixers = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(2))
        self.output = nn.Linear(width, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        starts, ends = layout.bounds
        owners = numpy.arange(len(starts)).repeat(ends - starts)
        sentences = self.reader(self.pool(tokens, layout, [(starts, ends)])[:, 0], layout)
        # Each word between its neighbours. Past a sentence's edge lies a last row, of zeros.
        around = numpy.arange(len(owners))[:, None] + [-1, 0, 1]
        outside = (around < starts[owners, None]) | (around >= ends[owners, None])
        windows = layout.tensor(numpy.where(outside, len(owners), around).ravel())

        hidden = functional.gelu(self.project(self.scale(tokens.index_select(0, layout.words))))
        hidden = self.dropout(hidden + self.edge(layout.tensor(outside @ [1, 0, 2])))
        hidden = hidden + self.context(sentences).index_select(0, layout.tensor(owners))
        for mixer in self.mixers:
            rows = functional.pad(hidden, (0, 0, 0, 1)).index_select(0, windows)
            hidden = hidden + functional.gelu(mixer(rows.view(len(hidden), -1)))
        scores = self.output(hidden)
        return scores.new_zeros(len(tokens), scores.shape[1]).index_copy(0, layout.words, scores)
