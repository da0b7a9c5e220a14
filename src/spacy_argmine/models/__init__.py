"""Thinc architectures: the encoder, and the heads on top of it. Configs reach them by name."""

import sys

from spacy_argmine.models._query import Query
from spacy_argmine.models.encoder import (
    Backbone,
    Settings,
    build_windowed_transformer_v2,
    encoder_layer,
    learns,
)
from spacy_argmine.models.heads import (
    add_output,
    context_claims,
    context_claims_v2,
    context_relations,
    context_relations_v2,
    has_weights,
    pair_relations,
    pooled_claims,
    sentence_claims,
    tagger,
)

__all__ = ["Query"]

# Programs may also import a head's module from here.
for _module in (
    context_claims,
    context_claims_v2,
    context_relations,
    context_relations_v2,
    pair_relations,
    pooled_claims,
    sentence_claims,
    tagger,
):
    sys.modules[_module.__name__.replace(".heads.", ".")] = _module
