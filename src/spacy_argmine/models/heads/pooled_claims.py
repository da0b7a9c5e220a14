"""A claim model without a recurrent layer, for texts whose order differs or says little."""

from functools import partial

from spacy.util import registry
from torch import Tensor

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import check_settings
from spacy_argmine.models.heads.context_claims import ClaimNetwork


@registry.architectures("argmine.PooledClaimModel.v1")
def build_pooled_claim_model(
    tok2vec: Encoder, width: int = 128, input_dropout: float = 0.75, relative: bool = False
) -> Head:
    """Return a model that scores each sentence alone, or `relative` to its document's mean."""
    check_settings(width, input_dropout)
    build = partial(_Relative if relative else ClaimNetwork, width, input_dropout, in_context=False)
    return build_head("pooled_claim_model", tok2vec, build)


class _Relative(ClaimNetwork):
    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        scores = super().forward(tokens, layout)
        if self.training:
            return scores
        counts, documents = layout.tensor(layout.unit_counts), layout.tensor(layout.documents)
        totals = scores.new_zeros(len(counts), scores.shape[1]).index_add(0, documents, scores)
        # The mean counts one more unit, of zeros, so that a lone sentence keeps its sign.
        return scores - (totals / (counts[:, None] + 1))[documents]
