import zlib

import numpy
import pytest

from spacy_argmine.sampling import _thresholds, similarity


@pytest.fixture
def embedded(monkeypatch):
    """Embeds by counting words, in place of a model. Lists the encoder of each call."""
    calls = []

    def embed(encoder, texts):
        calls.append(encoder)
        vectors = numpy.zeros((len(texts), 512), dtype="float32")
        for vector, text in zip(vectors, texts, strict=True):
            for word in text.lower().split():
                vector[zlib.crc32(word.encode()) % 512] += 1
        return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)

    monkeypatch.setattr(similarity, "embed", embed)
    monkeypatch.setattr(_thresholds, "embed", embed)
    return calls
