"""Thinc architectures: the encoder, and the heads on top of it. Configs reach them by name."""

from spacy_argmine.models._device import activate_gpu, same_device
from spacy_argmine.models._query import Lesson, Query
from spacy_argmine.models._shim import TorchShim, to_torch
from spacy_argmine.models.encoder import (
    Backbone,
    Settings,
    backbones_in,
    build_windowed_transformer,
    encoder_layer,
    learns,
)
from spacy_argmine.models.heads import add_output, has_weights, regroup_outputs

__all__ = ["Query"]
