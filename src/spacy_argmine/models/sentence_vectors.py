"""One unit vector for each short text."""

from typing import cast

from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor
from torch.nn.functional import normalize

from spacy_argmine.models.encoder import Backbone, encoder_layer


@registry.architectures("argmine.SentenceVectors.v1")
def build_sentence_vectors(
    encoder: Backbone, max_length: int = 96
) -> Model[list[str], list[Floats2d]]:
    """Return a model whose one output has a row for each text: its mean wordpiece, at length 1.

    `encoder` is an `argmine.Encoder.v1`, and reads the first `max_length` wordpieces of a text.
    """
    return encoder_layer("sentence_vectors", encoder, _encode, max_length=max_length)


def _encode(model: Model, texts: list[str], is_train: bool) -> list[Tensor]:
    backbone = cast(Backbone, model.shims[0])
    pieces = backbone.wordpieces.of_texts(texts, model.attrs["max_length"], remember=is_train)
    return [normalize(backbone.means(pieces, is_train), dim=1)]
