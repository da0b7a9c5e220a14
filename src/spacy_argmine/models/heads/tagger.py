"""The proposition finder's model: each token among its neighbours, its sentence in its document."""

from functools import partial

import torch
from spacy.util import registry
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network, UnitReader, mean_of, small_embedding


@registry.architectures("argmine.PropositionTagger.v1")
def build_proposition_tagger(tok2vec: Encoder, width: int = 128) -> Head:
    """Return a model that scores each token. The units are sentences, and cover the document."""
    return build_head("proposition_tagger", tok2vec, partial(_Network, width))


class _Network(Network):
    def __init__(self, width: int, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.project = nn.Linear(n_in, width)
        self.edge = small_embedding(4, width)
        self.reader = UnitReader(n_in, width, self.dropout)
        self.context = nn.Linear(2 * width, width)
        self.mixers = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(2))
        self.output = nn.Linear(width, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        scores = self._tag(tokens[layout.words], layout)
        return scores.new_zeros(len(tokens), scores.shape[1]).index_copy(0, layout.words, scores)

    def _tag(self, words: Tensor, layout: Layout) -> Tensor:
        starts, ends = layout.units.T
        opens = torch.zeros(len(words), dtype=torch.bool, device=words.device)
        opens[starts] = True
        closes = opens.roll(-1)
        sentences = self.reader(self.scale(mean_of(words, starts, ends)), layout)
        hidden = functional.gelu(self.project(self.scale(words))) + self.edge(opens + 2 * closes)
        hidden = self.dropout(hidden) + self.context(sentences).repeat_interleave(ends - starts, 0)
        for mixer in self.mixers:
            # Masked at sentence edges, so that nothing passes between documents.
            before = hidden.roll(1, 0) * ~opens[:, None]
            after = hidden.roll(-1, 0) * ~closes[:, None]
            hidden = hidden + functional.gelu(mixer(torch.cat([before, hidden, after], -1)))
        return self.output(hidden)
