"""What a grid will take. Timing a few steps of each model also fetches it."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from numpy.random import default_rng

from spacy_argmine.experiments._cell import Cell
from spacy_argmine.experiments._grid import STUDIES
from spacy_argmine.experiments._learner import Learner, Workload
from spacy_argmine.experiments._materials import Materials
from spacy_argmine.experiments._runner import working_on
from spacy_argmine.experiments._store import Store
from spacy_argmine.sampling import DEFAULT_ENCODER, fetch

_TIMED_BATCHES = 2


class _Pace(NamedTuple):
    """Seconds for one example."""

    training: float
    prediction: float


def state(cell: Cell, store: Store, materials: Materials) -> str:
    """A cell is "done" if it has a record for the data as it is now; else "failed" or "to do"."""
    record = store.read(cell)
    if record is not None and record["data"] == materials.hashes(cell.config["corpora"]):
        return "done"
    return "failed" if store.failure_path(cell).exists() else "to do"


def estimate(cell: Cell, materials: Materials) -> float | None:
    """A training cell's seconds on this machine if no epoch is spared, once caches are filled."""
    materials.hashes(cell.config["corpora"])
    for encoder in _sentence_encoders(cell.config):
        materials.once(["fetched", encoder], partial(fetch, encoder))
    if cell.kind != "training":
        return None
    load, settings = STUDIES[cell.study].workload(cell, materials), cell.config["training"]
    like = [cell.config["model"], settings, cell.config["train"], cell.axes.get("units")]
    pace = materials.once(["pace", like], lambda: _pace(cell, load, materials))
    most = (settings["max_steps"] or math.inf) * settings["batch_size"]
    trained = min(load.epoch * settings["epochs"], most)
    checks = math.ceil(trained / load.epoch) if settings["patience"] else 0
    return trained * pace.training + (checks * load.dev + load.test) * pace.prediction


def _pace(cell: Cell, load: Workload, materials: Materials) -> _Pace:
    count = _TIMED_BATCHES * cell.config["training"]["batch_size"]
    items = [load.sample[i] for i in default_rng(0).integers(len(load.sample), size=count)]
    with working_on(cell, materials):
        learner = Learner(cell.config, 2, items)
        batches = [items[i::_TIMED_BATCHES] for i in range(_TIMED_BATCHES)]
        learner.update(batches[0])  # The first step sets up the optimizer.
        training = _seconds(lambda: list(map(learner.update, batches)))
        prediction = _seconds(lambda: learner.scores(item.query for item in items))
    return _Pace(training / count, prediction / count)


def _seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _sentence_encoders(block: Any) -> Iterator[str]:
    """Those of the similarity samplers in a config, however deep they lie in mixtures."""
    if isinstance(block, Mapping):
        if block.get("@samplers") == "argmine.SimilaritySampler.v1" or "stsb" in block:
            yield block.get("encoder", DEFAULT_ENCODER)
        for value in block.values():
            yield from _sentence_encoders(value)


def duration(seconds: float) -> str:
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds:.0f} s"
