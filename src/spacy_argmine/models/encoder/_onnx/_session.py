"""ONNX Runtime sessions that follow torch's threads, survive a fork, and report to nobody."""

import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy
import torch
from spacy.util import minibatch

from spacy_argmine.models.encoder._passes import Pass
from spacy_argmine.models.encoder._wordpieces import Pieces, Wordpieces

_PASSES_A_THREAD = 32
# Kept apart from their owners, which can then be pickled.
_OPEN: "WeakKeyDictionary[Session, dict[int, Any]]" = WeakKeyDictionary()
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
        about = self.open(torch.get_num_threads()).get_modelmeta().custom_metadata_map
        self.width = int(about["width"])
        self.wordpieces = Wordpieces(**json.loads(about["wordpieces"]))

    def run(self, inputs: Sequence[Pieces]) -> Iterator[Pass]:
        """Yield the inputs' vectors.

        Each has a pass of its own: a pass shares its int8 scales, so texts would affect each other.
        """
        threads = torch.get_num_threads()
        # A short pass keeps few threads busy, so many inputs take a thread each.
        workers = threads if len(inputs) >= 2 * threads else 1
        session = self.open(threads // workers)
        names = [argument.name for argument in session.get_inputs()]

        def encode(row: int) -> Pass:
            ids, types = inputs[row]
            values = {"ids": ids, "types": types or [0] * len(ids)}
            feed = {name: numpy.array([values[name]], "int64") for name in names}
            return Pass.of_one(row, torch.from_numpy(session.run(None, feed)[0][0]))

        # No pool outlives a yield, so none is open at a fork, and few vectors wait in memory.
        for rows in minibatch(range(len(inputs)), _PASSES_A_THREAD * workers):
            with ThreadPoolExecutor(workers) as pool:
                passes = list((pool.map if workers > 1 else map)(encode, rows))
            yield from passes

    def open(self, threads: int) -> Any:
        sessions = _OPEN.setdefault(self, {})
        if threads not in sessions:
            runtime = import_runtime()
            options = runtime.SessionOptions()
            options.intra_op_num_threads = threads
            options.log_severity_level = 4  # Errors are raised too.
            # Idle threads would take the cores from the heads, which run next in torch.
            options.add_session_config_entry("session.force_spinning_stop", "1")
            sessions[threads] = runtime.InferenceSession(
                self._model,
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # Slower than its two parts.
            )
        return sessions[threads]
