"""ONNX Runtime sessions that follow torch's threads, survive a fork, and report to nobody."""

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy
import torch

from spacy_argmine.errors import ArgmineError

# Kept apart from their owners, which can then be pickled.
_OPEN: "WeakKeyDictionary[Session, Any]" = WeakKeyDictionary()
if hasattr(os, "register_at_fork"):
    # A child has none of the pool's threads, and would wait for them even to close it.
    os.register_at_fork(before=_OPEN.clear)


def import_runtime() -> ModuleType:
    # Telemetry is on by default, and only this variable stops the event that is sent at import.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import_module("onnx")
        runtime = import_module("onnxruntime")
    except ImportError as error:
        raise ArgmineError(
            "the runtime 'onnx-int8' needs an extra: pip install 'spacy-argmine[onnx]', "
            f"or set runtime to 'torch' ({error})"
        ) from error
    runtime.disable_telemetry_events()
    return runtime


class Session:
    """A model, as a file or as its bytes, with one input and one output."""

    def __init__(self, model: Path | bytes) -> None:
        self._model = model

    def __call__(self, ids: list[int]) -> numpy.ndarray:
        session = self.open()
        return session.run(None, {session.get_inputs()[0].name: numpy.array([ids], "int64")})[0]

    def open(self) -> Any:
        session, threads = _OPEN.get(self), torch.get_num_threads()
        if session is None or session.get_session_options().intra_op_num_threads != threads:
            runtime = import_runtime()
            options = runtime.SessionOptions()
            options.intra_op_num_threads = threads
            options.log_severity_level = 4  # Errors are raised too.
            # Idle threads would take the cores from the heads, which run next in torch.
            options.add_session_config_entry("session.force_spinning_stop", "1")
            session = runtime.InferenceSession(self._model, options, ["CPUExecutionProvider"])
            _OPEN[self] = session
        return session
