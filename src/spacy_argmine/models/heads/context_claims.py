"""Our claim model: each sentence with its opening words and its place in its document."""

from functools import partial

from spacy.util import registry

from spacy_argmine.models.encoder import Encoder
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._reader import ClaimNetwork, Reader, check_settings


@registry.architectures("argmine.ContextClaimModel.v2")
def build_context_claim_model(
    tok2vec: Encoder, width: int = 128, input_dropout: float = 0.75
) -> Head:
    """Return a model that scores each sentence through a BiLSTM over its document.

    `input_dropout` is the share of the encoder's values that it loses at each training step.
    """
    check_settings(width, input_dropout)
    build = partial(ClaimNetwork, Reader, width, input_dropout)
    return build_head("context_claim_model", tok2vec, build)
