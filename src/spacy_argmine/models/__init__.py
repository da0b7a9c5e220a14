"""Thinc architectures: the encoder, and the heads on top of it. Configs reach them by name."""

import sys
from importlib import import_module

from spacy_argmine.models._device import activate_gpu, same_device
from spacy_argmine.models._query import Query
from spacy_argmine.models.encoder import (
    Backbone,
    Settings,
    backbones_in,
    build_windowed_transformer_v2,
    encoder_layer,
    learns,
)
from spacy_argmine.models.heads import add_output, has_weights

__all__ = ["Query"]

# Programs may also import a head's module from here.
for _name in (
    "context_claims",
    "context_claims_v2",
    "context_relations",
    "context_relations_v2",
    "pair_relations",
    "pooled_claims",
    "sentence_claims",
    "tagger",
):
    globals()[_name] = import_module(f"{__name__}.heads.{_name}")
    sys.modules[f"{__name__}.{_name}"] = globals()[_name]
