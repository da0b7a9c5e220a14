"""An encoder that was loaded to predict."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from spacy_argmine.models.encoder._onnx import Session, int8_session
from spacy_argmine.models.encoder._passes import Pass
from spacy_argmine.models.encoder._settings import Settings
from spacy_argmine.models.encoder._torch import TorchRuntime
from spacy_argmine.models.encoder._wordpieces import Pieces


class Predictor:
    """Saved weights in the runtime that the settings ask for, with any adapters merged."""

    def __init__(self, settings: Settings, saved: bytes, session: Session | None = None) -> None:
        load = partial(TorchRuntime, settings, saved, merge=True)
        if settings.runs_in_int8:
            session = session or int8_session(settings, saved, load)
        self.settings, self.runtime = settings, session or load()
        self.model = None if isinstance(self.runtime, Session) else self.runtime.model
        # Neither an export nor merged adapters can give back the weights that they were made of.
        self._saved = saved if session or settings.adapter_rank else b""

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        # A model that has run holds local hooks, which a spawned worker could not be sent.
        session = self.runtime if isinstance(self.runtime, Session) else None
        return Predictor, (self.settings, self.to_bytes(), session)

    def run(self, inputs: Sequence[Pieces], is_train: bool) -> Iterator[Pass]:
        return self.runtime.run(inputs)

    def to_bytes(self) -> bytes:
        if isinstance(self.runtime, Session) or self._saved:
            return self._saved
        return self.runtime.to_bytes()
