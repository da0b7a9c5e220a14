"""ONNX Runtime sessions that follow torch's threads, survive a fork, and report to nobody."""

import json
import os
import threading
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
_PIECES_TO_REOPEN = 4096  # They take a few times as long as opening a session does.
# Kept apart from their owners, which can then be pickled.
_OPEN: "WeakKeyDictionary[Session, _Slot]" = WeakKeyDictionary()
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
        about = self._open([])[0].get_modelmeta().custom_metadata_map
        self.width = int(about["width"])
        self.wordpieces = Wordpieces(**json.loads(about["wordpieces"]))

    def run(self, inputs: Sequence[Pieces]) -> Iterator[Pass]:
        """Yield the inputs' vectors.

        Each has a pass of its own: a pass shares its int8 scales, so texts would affect each other.
        """
        session, workers = self._open(inputs)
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

    def _open(self, inputs: Sequence[Pieces]) -> tuple[Any, int]:
        """Return the ONNX session, and how many of these inputs it should run at a time.

        A short pass keeps few threads busy, so many inputs take a thread each. A session has its
        threads for good and its own copy of the weights, so the one is replaced when that pays.
        """
        threads, slot = torch.get_num_threads(), _OPEN.setdefault(self, _Slot())
        wanted = 1 if len(inputs) >= 2 * threads else threads
        with slot.lock:
            slot.unsuited += sum(len(pieces.ids) for pieces in inputs)
            if slot.threads not in (1, threads) or (
                slot.threads != wanted and slot.unsuited >= _PIECES_TO_REOPEN
            ):
                slot.session, slot.threads = None, 0  # Freed before the next is made.
                slot.session, slot.threads = _start(self._model, wanted), wanted
            if slot.threads == wanted:
                slot.unsuited = 0
            return slot.session, threads // slot.threads


class _Slot:
    """An open session. `unsuited` counts the pieces on end that other threads would have suited."""

    def __init__(self) -> None:
        self.lock, self.threads, self.unsuited = threading.Lock(), 0, 0
        self.session: Any = None


def _start(model: Path | bytes, threads: int) -> Any:
    runtime = import_runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # Errors are raised too.
    # Idle threads would take the cores from the heads, which run next in torch.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # That fusion is slower than its two parts.
    return runtime.InferenceSession(
        model, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
