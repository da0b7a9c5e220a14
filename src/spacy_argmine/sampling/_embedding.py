"""Sentence embeddings. The model library is imported at first use."""

from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

from spacy_argmine.errors import ArgmineError

Vectors = NDArray[numpy.float32]


def embed(encoder: str, texts: Sequence[str]) -> Vectors:
    """A unit vector for each text. Repeated texts are encoded once."""
    if not texts:
        return numpy.empty((0, 0), dtype=numpy.float32)
    from sentence_transformers import SentenceTransformer

    try:
        model = SentenceTransformer(encoder)
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise ArgmineError(
            f"cannot load the sentence encoder {encoder!r}: {reason}. "
            "Check the name and the network, or set the sampler's `encoder` to a local folder."
        ) from error
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    vectors = model.encode(
        list(rows), normalize_embeddings=True, show_progress_bar=len(rows) > 3000
    )
    return numpy.asarray(vectors, dtype=numpy.float32)[[rows[text] for text in texts]]
