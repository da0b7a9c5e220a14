"""A claim model without a recurrent layer, for texts whose order differs or says little."""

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
from spacy_argmine.models.heads._reader import LoneReader, check_settings


@registry.architectures("argmine.PooledClaimModel.v1")
def build_pooled_claim_model(
    tok2vec: Model[list[Doc], list[Floats2d]],
    width: int = 128,
    input_dropout: float = 0.75,
    relative: bool = False,
) -> Head:
    """One row of scores for each unit. `relative` predicts each against its document's mean."""
    check_settings(width, input_dropout)
    build = partial(_Network, width, input_dropout, relative)
    return build_head("pooled_claim_model", tok2vec, build)


class _Network(Network):
    def __init__(
        self, width: int, input_dropout: float, relative: bool, n_in: int, n_out: int
    ) -> None:
        super().__init__(n_in, n_out)
        self.relative = relative
        self.reader = LoneReader(2 * n_in, width, self.dropout, input_dropout)
        self.output = nn.Linear(width, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        pooled = self.scale(pool_sentences(tokens, layout))
        scores = self.output(
            self.reader.alone(pooled.flatten(1), Features(layout, layout.speakers))
        )
        return _centred(scores, layout) if self.relative and not self.training else scores


def _centred(scores: Tensor, layout: Layout) -> Tensor:
    """The mean counts one more unit, of zeros, so that a lone sentence keeps its sign."""
    counts = scores.new_tensor(layout.unit_counts)[:, None]
    totals = scores.new_zeros(len(counts), scores.shape[1]).index_add(0, layout.documents, scores)
    return scores - (totals / (counts + 1))[layout.documents]
