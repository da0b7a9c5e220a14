"""ONNX Runtime sessions that follow torch's threads, survive a fork, and report to nobody."""

import json
import os
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy
import torch

from spacy_argmine.models.encoder._passes import Pass
from spacy_argmine.models.encoder._wordpieces import Pieces, Wordpieces

# Kept apart from their owners, which can then be pickled.
_OPEN: "WeakKeyDictionary[Session, Any]" = WeakKeyDictionary()
if hasattr(os, "register_at_fork"):
    # A child has none of the pool's threads, and would wait for them even to close it.
    os.register_at_fork(before=_OPEN.clear)


def import_runtime() -> ModuleType:
    # Telemetry is on by default, and only this variable stops the event that is sent at import.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    runtime = import_module("onnxruntime")
    runtime.disable_telemetry_events()
    return runtime


class Session:
    """An exported encoder, from a file or from its bytes."""

    def __init__(self, model: Path | bytes) -> None:
        self._model = model
        about = self.open().get_modelmeta().custom_metadata_map
        self.width = int(about["width"])
        self.wordpieces = Wordpieces(**json.loads(about["wordpieces"]))

    def run(self, inputs: Sequence[Pieces]) -> Iterator[Pass]:
        """Yield the inputs' vectors.

        Each has a pass of its own: a pass shares its int8 scales, so texts would affect each other.
        """
        session = self.open()
        names = [argument.name for argument in session.get_inputs()]
        for row, (ids, types) in enumerate(inputs):
            values = {"ids": ids, "types": types or [0] * len(ids)}
            feed = {name: numpy.array([values[name]], "int64") for name in names}
            yield Pass.of_one(row, torch.from_numpy(session.run(None, feed)[0][0]))

    def open(self) -> Any:
        session, threads = _OPEN.get(self), torch.get_num_threads()
        if session is None or session.get_session_options().intra_op_num_threads != threads:
            runtime = import_runtime()
            options = runtime.SessionOptions()
            options.intra_op_num_threads = threads
            options.log_severity_level = 4  # Errors are raised too.
            # Idle threads would take the cores from the heads, which run next in torch.
            options.add_session_config_entry("session.force_spinning_stop", "1")
            _OPEN[self] = session = runtime.InferenceSession(
                self._model,
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # Slower than its two parts.
            )
        return session
