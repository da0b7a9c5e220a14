"""Our claim model: each sentence in its document."""

from functools import partial

from spacy.util import registry
from torch import Tensor, nn

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network, UnitReader, mean_of


@registry.architectures("argmine.ContextClaimModel.v1")
def build_context_claim_model(tok2vec: Encoder, width: int = 128) -> Head:
    """Return a model that scores each sentence from its mean vector, through a BiLSTM."""
    return build_head("context_claim_model", tok2vec, partial(_Network, width))


class _Network(Network):
    def __init__(self, width: int, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.reader = UnitReader(n_in, width, self.dropout)
        self.output = nn.Linear(2 * width, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        units = mean_of(tokens[layout.words], *layout.units.T)
        return self.output(self.reader(self.scale(units), layout))
