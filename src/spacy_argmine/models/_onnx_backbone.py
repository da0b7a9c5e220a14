"""A backbone that predicts in ONNX Runtime, with an int8 export of its torch weights."""

import hashlib
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, Self, cast

import srsly
import torch
from thinc.api import torch2xp
from thinc.types import Floats3d
from torch.nn import functional

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._backbone import Backbone, Pass
from spacy_argmine.models._onnx_export import RECIPE, export_int8
from spacy_argmine.models._onnx_session import Session, import_runtime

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


class OnnxBackbone(Backbone):
    """It saves as a `Backbone` does, so any saved pipeline opens in either runtime.

    The export is made when weights arrive, and kept in the user's cache for later loads.
    """

    _session: Session | None = None
    _digest: str | None = None

    def load(self) -> None:
        import_runtime()  # Before the download.
        super().load()
        self._prepare()

    def from_bytes(self, bytes_data: bytes) -> Self:
        super().from_bytes(bytes_data)
        if self._model is not None:
            self._prepare()
        return self

    def fingerprint(self) -> list[Any]:
        return [*super().fingerprint(), "onnx-int8", RECIPE]

    def run(self, inputs: Sequence[dict[str, list[int]]], is_train: bool) -> Iterator[Pass]:
        """One text a pass: a pass shares its int8 scales, so its texts would affect each other."""
        if is_train:
            refuse_training()
        for row, item in enumerate(inputs):
            states = torch.from_numpy(cast(Session, self._session)(item["input_ids"]))
            yield Pass([row], cast(Floats3d, torch2xp(states.to(self.device))), refuse_training)

    def _prepare(self) -> None:
        digest = self._identify()
        if digest != self._digest:
            self._session = _cached(digest) or _cache(digest, self._export())
            self._digest = digest

    def _identify(self) -> str:
        """A hash of all that the export depends on, wherever the weights were loaded from."""
        # Through srsly, which rounds the config's floats when a saved pipeline is loaded.
        config = srsly.json_dumps(srsly.json_loads(self._model.config.to_json_string()))
        settings = RECIPE, import_runtime().__version__, self.depth, self.top_layers, config
        digest = hashlib.sha256(repr(settings).encode())
        for name, tensor in self._model.state_dict().items():
            # The pooler is unused, and random where the checkpoint has none, as with RoBERTa.
            if not name.startswith("pooler."):
                digest.update(tensor.cpu().contiguous().numpy())
        return digest.hexdigest()[:32]

    def _export(self) -> bytes:
        try:
            model = export_int8(self._model, self._mix, self._pieces(_SAMPLE, self.max_length))
            session = Session(model)
            agreement = min(self._agreement(session, length) for length in _PROBE_LENGTHS)
        except Exception as error:
            # An architecture's own code may raise anything under the tracer.
            reason = f"{type(error).__name__}: {str(error).strip()}".splitlines()[0]
            raise self._unfit(f"its export fails ({reason})") from error
        if not agreement >= _MIN_AGREEMENT:
            raise self._unfit(f"its int8 vectors have a cosine of {agreement:.2f} with torch's")
        return model

    def _agreement(self, session: Session, length: int) -> float:
        """The mean cosine, centred, because the part that all vectors share would flatter it."""
        ids = self._pieces(_PROBE * length, length)
        (done,) = super().run([{"input_ids": ids}], is_train=False)
        expected, found = torch.as_tensor(done.states[0]).cpu(), torch.as_tensor(session(ids)[0])
        centre = expected.mean(0)
        return float(functional.cosine_similarity(expected - centre, found - centre).mean())

    def _pieces(self, text: str, length: int) -> list[int]:
        limit = min(length, self.max_length)
        return self.tokenizer(text, truncation=True, max_length=limit)["input_ids"]

    def _unfit(self, problem: str) -> ArgmineError:
        return ArgmineError(
            f"set runtime to 'torch': the encoder {self.name!r} cannot run as 'onnx-int8', "
            f"since {problem}"
        )


def refuse_training(*_: Any) -> NoReturn:
    raise ArgmineError(
        "the runtime 'onnx-int8' cannot fine-tune the encoder: set frozen to true, or train with "
        "runtime 'torch' and change it afterwards"
    )


def _path(digest: str) -> Path:
    root = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(root, "spacy-argmine", f"{digest}.onnx").absolute()


def _cached(digest: str) -> Session | None:
    """None where the file is missing or damaged, so that it is made again."""
    with suppress(Exception):  # ONNX Runtime's errors have no narrower base.
        session = Session(_path(digest))
        session.open()
        return session
    return None


def _cache(digest: str, model: bytes) -> Session:
    try:
        with atomic_path(_path(digest)) as draft:
            draft.write_bytes(model)
    except (OSError, RuntimeError) as error:  # The latter: a user without a home.
        warnings.warn(
            f"the int8 encoder cannot be cached, so each load will export it again ({error}). "
            "Set XDG_CACHE_HOME to a folder that can be written.",
            stacklevel=2,
        )
        return Session(model)
    return Session(_path(digest))
