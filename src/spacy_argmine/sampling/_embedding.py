"""Sentence embeddings, on the device that Thinc is set to. Models are imported at first use."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

import numpy
from numpy.typing import NDArray

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import ArgmineError

Vectors = NDArray[numpy.float32]

_store: ContextVar[Path | None] = ContextVar("embeddings", default=None)


@contextmanager
def stored_in(folder: Path) -> Iterator[None]:
    """Keep what any sampler embeds meanwhile, for the many runs of a grid on one corpus."""
    token = _store.set(folder)
    try:
        yield
    finally:
        _store.reset(token)


def embed(encoder: str, texts: Sequence[str]) -> Vectors:
    """Return a unit vector for each text."""
    if not texts:
        return numpy.empty((0, 0), dtype=numpy.float32)
    if (folder := _store.get()) is None:
        return _encode(encoder, tuple(texts))
    # Whole lists are kept, because the last digits of a vector depend on its batch.
    path = folder / f"{hashlib.sha256(ascii([encoder, *texts]).encode()).hexdigest()[:32]}.npy"
    with suppress(OSError, ValueError, EOFError):
        return numpy.load(path)
    vectors = _encode(encoder, tuple(texts))
    with atomic_path(path) as draft:
        numpy.save(draft, vectors)
    return vectors


@lru_cache(maxsize=1)
def _encode(encoder: str, texts: tuple[str, ...]) -> Vectors:
    from huggingface_hub import try_to_load_from_cache
    from sentence_transformers import SentenceTransformer
    from thinc.api import get_torch_default_device

    # What is cached loads with no request. The weights come last, so they show that it is whole.
    local = Path(encoder).is_dir()
    try:
        local = local or isinstance(try_to_load_from_cache(encoder, "model.safetensors"), str)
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
