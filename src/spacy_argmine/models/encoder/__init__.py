"""The pretrained transformer that every model reads its text with."""

from spacy_argmine.models.encoder._backbone import Backbone, build_encoder
from spacy_argmine.models.encoder._layer import backbones_in, encoder_layer, learns
from spacy_argmine.models.encoder._settings import Settings, gpu_only
from spacy_argmine.models.encoder._windows import (
    Encoder,
    build_windowed_transformer,
    build_windowed_transformer_v2,
)

__all__ = ["Encoder", "build_windowed_transformer"]
