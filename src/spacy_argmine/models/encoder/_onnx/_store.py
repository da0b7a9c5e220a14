"""The int8 export of an encoder: made once, checked against torch, and kept in the user's cache."""

import hashlib
import os
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from torch.nn import functional

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import ArgmineError
from spacy_argmine.models.encoder._onnx._export import RECIPE, export_int8
from spacy_argmine.models.encoder._onnx._session import Session, import_runtime
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._torch import TorchRuntime

_SAMPLE = (
    "The council should close Mill Road to cars, because 3 children were hurt there in 2019. "
    "Shopkeepers object: won't their customers stay away?\n However, a trial (n = 240) found no "
    'such effect. "I think it\'s worth it," one parent said, and most of us agree.'
)
_PROBE = (
    "Libraries ought to open on Sundays. Many people work all week, and pupils need a quiet place "
    "to read. It would cost more, but volunteers could help! "
)
# Unlike the sample's length, which a trace might have taken for a constant.
_PROBE_LENGTHS = (8, 200)
_MIN_AGREEMENT = 0.95


def int8_session(settings: Settings, weights: bytes, load: Callable[[], TorchRuntime]) -> Session:
    """Return a session for the encoder that `weights` identify.

    `load` is called only if the cache lacks its export.
    """
    shape = settings.depth, settings.top_layers, settings.cut, settings.adapter_rank
    source = _source(settings.name) if settings.save == "trained" else None
    hasher = hashlib.sha256(repr((RECIPE, import_runtime().__version__, shape, source)).encode())
    hasher.update(weights)
    digest = hasher.hexdigest()[:32]
    with suppress(OSError, RuntimeError):  # RuntimeError: a user without a home.
        for path in _folder().glob(f"{digest}-*.onnx"):
            if path == _path(digest, path.read_bytes()):
                return Session(path)
            path.unlink()
    model = _export(load())
    try:
        with atomic_path(path := _path(digest, model)) as draft:
            draft.write_bytes(model)
    except (OSError, RuntimeError, ArgmineError) as error:
        warnings.warn(
            f"the int8 encoder cannot be cached, so each load will export it again ({error}). "
            "Set XDG_CACHE_HOME to a folder that can be written.",
            stacklevel=2,
        )
        return Session(model)
    return Session(path)


def _source(name: str) -> object:
    """Return what tells this checkpoint from another, without reading its weights."""
    if not Path(name).is_dir():
        return name
    files = sorted(path for path in Path(name).resolve().iterdir() if path.is_file())
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]


def _folder() -> Path:
    root = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(root, "spacy-argmine").absolute()


def _path(digest: str, model: bytes) -> Path:
    """The name holds a checksum, since ONNX Runtime would run with damaged weights."""
    return _folder() / f"{digest}-{zlib.crc32(model):08x}.onnx"


def _export(runtime: TorchRuntime) -> bytes:
    remedy = f"set runtime to 'torch': the encoder {runtime.settings.name!r} cannot run in int8"
    try:
        (sample,) = runtime.wordpieces.of_texts([_SAMPLE], runtime.wordpieces.max_length)
        model = export_int8(runtime, sample.ids)
        session = Session(model)
        agreement = min(_agreement(runtime, session, length) for length in _PROBE_LENGTHS)
    except Exception as error:
        # An architecture's own code may raise anything under the tracer.
        reason = f"{type(error).__name__}: {str(error).strip()}".splitlines()[0]
        raise ArgmineError(f"{remedy}, since its export fails ({reason})") from error
    if not agreement >= _MIN_AGREEMENT:
        raise ArgmineError(
            f"{remedy}, since its vectors have a cosine of {agreement:.2f} with torch's"
        )
    return model


def _agreement(runtime: TorchRuntime, session: Session, length: int) -> float:
    """Return the mean cosine, centred, because the part that all vectors share would flatter it."""
    probe = runtime.wordpieces.of_texts([_PROBE * length], length)
    expected, found = (next(each.run(probe)).vectors[0] for each in (runtime, session))
    centre = expected.mean(0)
    return float(functional.cosine_similarity(expected - centre, found - centre).mean())
