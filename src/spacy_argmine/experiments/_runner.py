"""Running one cell, and putting on record how it came about."""

import gc
import platform
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

import torch
from thinc.api import get_torch_default_device

from spacy_argmine.experiments._cell import Cell
from spacy_argmine.experiments._grid import STUDIES, in_a_line
from spacy_argmine.experiments._materials import Materials
from spacy_argmine.experiments._store import Record, Store
from spacy_argmine.sampling import stored_in

_LIBRARIES = "spacy-argmine spacy thinc torch transformers numpy"


class Attempt(NamedTuple):
    """A cell with its record, or with the `error` in a line and its `trace`."""

    cell: Cell
    record: Record | None = None
    predictions: Sequence[Any] = ()
    error: str = ""
    trace: str = ""

    def save(self, store: Store) -> None:
        if self.record is None:
            store.write_failure(self.cell, self.trace)
        else:
            store.write(self.cell, self.record, list(self.predictions))


def attempt(cell: Cell, materials: Materials) -> Attempt:
    try:
        data, start = materials.hashes(cell.config["corpora"]), time.perf_counter()
        with working_on(cell, materials):
            outcome = STUDIES[cell.study].run(cell, materials)
    except Exception as error:  # One cell's failure, of whatever kind, must not stop the others.
        return Attempt(cell, error=in_a_line(error), trace=traceback.format_exc())
    record = {
        **vars(cell),
        "data": data,
        "versions": _versions(),
        "device": _device(),
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "seconds": round(time.perf_counter() - start, 2),
        "details": outcome.details,
        "scores": outcome.scores,
    }
    return Attempt(cell, record, outcome.predictions)


@contextmanager
def working_on(cell: Cell, materials: Materials) -> Iterator[None]:
    """The thread count is part of a cell, since it changes the order of sums."""
    threads = torch.get_num_threads()
    torch.set_num_threads(cell.config.get("threads", 1))
    try:
        with stored_in(materials.cache_folder / "embeddings"):
            yield
    finally:
        torch.set_num_threads(threads)
        if get_torch_default_device().type != "cpu":
            gc.collect()  # A Thinc model holds cycles, and would keep its memory past its cell.


@cache
def _versions() -> dict[str, str]:
    return {"python": platform.python_version(), **{n: version(n) for n in _LIBRARIES.split()}}


def _device() -> str:
    device = get_torch_default_device()
    return torch.cuda.get_device_name(device) if device.type == "cuda" else platform.machine()
