"""The pretrained transformer that every model reads its text with."""

from spacy_argmine.models.encoder._backbone import Backbone, build_encoder
from spacy_argmine.models.encoder._layer import backbones_in, encoder_layer, learns
from spacy_argmine.models.encoder._memo import Memo
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._windows import Encoder, build_windowed_transformer

__all__ = ["Encoder"]
