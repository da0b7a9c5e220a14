"""Our claim model: each sentence with its opening words and its place in its document."""

from functools import partial

import numpy
from spacy.util import registry
from torch import Tensor, nn

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import FeatureReader, Network, check_settings

_OPENING = 3  # The words of a sentence that say "I think" or "For example".


@registry.architectures("argmine.ContextClaimModel.v2")
def build_context_claim_model(
    tok2vec: Encoder, width: int = 128, input_dropout: float = 0.75
) -> Head:
    """Return a model that scores each sentence through a BiLSTM over its document."""
    check_settings(width, input_dropout)
    build = partial(ClaimNetwork, width, input_dropout, in_context=True)
    return build_head("context_claim_model", tok2vec, build)


class ClaimNetwork(Network):
    def __init__(
        self, width: int, input_dropout: float, n_in: int, n_out: int, *, in_context: bool
    ) -> None:
        super().__init__(n_in, n_out)
        self.reader = FeatureReader(2 * n_in, width, self.dropout, input_dropout, in_context)
        self.output = nn.Linear(2 * width if in_context else width, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        starts, ends = layout.bounds
        ranges = [(starts, ends), (starts, numpy.minimum(starts + _OPENING, ends))]
        pooled = self.pool(tokens, layout, ranges).flatten(1)
        return self.output(self.reader(pooled, layout, layout.speakers))
