"""Our claim model: each sentence with its opening words and its place in its document."""

from functools import partial

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor, nn

from spacy_argmine.models.heads._features import Features
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network, pool_sentences
from spacy_argmine.models.heads._reader import Reader, check_settings


@registry.architectures("argmine.ContextClaimModel.v2")
def build_context_claim_model(
    tok2vec: Model[list[Doc], list[Floats2d]],
    width: int = 128,
    input_dropout: float = 0.75,
) -> Head:
    """One row of scores for each unit."""
    check_settings(width, input_dropout)
    build = partial(_Network, width, input_dropout)
    return build_head("context_claim_model", tok2vec, build)


class _Network(Network):
    def __init__(self, width: int, input_dropout: float, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.reader = Reader(2 * n_in, width, self.dropout, input_dropout)
        self.output = nn.Linear(2 * width, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        pooled = self.scale(pool_sentences(tokens, layout))
        units = self.reader(pooled.flatten(1), Features(layout, layout.speakers), layout)
        return self.output(units)
