"""Sentence embeddings, on the device that Thinc is set to. Models are imported at first use."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy
from numpy.typing import NDArray

from spacy_argmine._transformers import quiet_transformers
from spacy_argmine.errors import ArgmineError

Vectors = NDArray[numpy.float32]


def embed(encoder: str, texts: Sequence[str]) -> Vectors:
    """Return a unit vector for each text."""
    return _encode(encoder, tuple(texts)) if texts else numpy.empty((0, 0), dtype=numpy.float32)


@lru_cache(maxsize=1)
def _encode(encoder: str, texts: tuple[str, ...]) -> Vectors:
    from sentence_transformers import SentenceTransformer
    from thinc.api import get_torch_default_device

    try:
        local = Path(encoder).is_dir() or _is_cached(encoder)
        with quiet_transformers(progress=not local):
            model = SentenceTransformer(
                encoder,
                device=str(get_torch_default_device()),
                local_files_only=local,
                model_kwargs={"use_kernels": False},  # On a GPU, it would fetch code from the hub.
            )
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise ArgmineError(
            f"cannot load the sentence encoder {encoder!r}: {reason}. Set the sampler's `encoder` "
            "to another."
        ) from error
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    vectors = model.encode(list(rows), normalize_embeddings=True, show_progress_bar=False)
    return numpy.asarray(vectors, dtype=numpy.float32)[[rows[text] for text in texts]]


def _is_cached(encoder: str) -> bool:
    """Return whether the hub's cache has all of it, so that it can load with no request."""
    from huggingface_hub import try_to_load_from_cache as look_up

    # A backbone's download has the weights, but not the file that says how to pool.
    pooling_known = look_up(encoder, "modules.json") is not None
    weights = (look_up(encoder, name) for name in ("model.safetensors", "pytorch_model.bin"))
    return pooling_known and any(isinstance(path, str) for path in weights)
