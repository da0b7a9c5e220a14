"""Running several cells at once: in processes of this machine, or as Ray tasks."""

import math
import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack
from multiprocessing import get_context
from typing import Any

from spacy_argmine._ray import check_address, connection
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._grid import in_a_line
from spacy_argmine.experiments._records import Cell, Record

_Work = Callable[[Cell], Record]
_Ended = Iterator[tuple[Cell, Record]]


def failure(error: Exception) -> Record:
    """Return what stands for the record of a cell that raised this just now."""
    return {"error": in_a_line(error), "trace": traceback.format_exc()}


def in_processes(work: _Work, cells: Sequence[Cell], workers: int) -> _Ended:
    """Give each worker a pool of its own: in a shared one, a killed worker fails every cell."""
    latest: dict[ProcessPoolExecutor, Future] = {}
    spawn = get_context("spawn")  # CUDA does not survive a fork.

    def submit(cell: Cell) -> Future:
        idle = (pool for pool, last in latest.items() if last.done() and not last.exception())
        pool = next(idle, None) or pools.enter_context(ProcessPoolExecutor(1, spawn))
        latest[pool] = pool.submit(work, cell)
        return latest[pool]

    with ExitStack() as pools:
        yield from _as_they_end(submit, cells, workers)


def on_ray(
    work: _Work, cells: Sequence[Cell], workers: int | None, address: str, on_gpu: bool
) -> _Ended:
    check_address(address)
    threads = max(cell.config.get("threads", 1) for cell in cells)
    with connection(address, (workers or max(1, (os.cpu_count() or 1) // threads)) * threads):
        import ray

        gpus = ray.cluster_resources().get("GPU", 0)
        if on_gpu and not gpus:
            raise ArgmineError("Ray sees no GPU. Give --gpu-id -1, or add a node with one.")
        # More workers than cards share them.
        share = 1 / math.ceil((workers or 1) / gpus) if on_gpu else 0
        needs: Any = {"num_cpus": threads, "num_gpus": share, "max_retries": 0}
        task: Any = ray.remote(**needs)(lambda cell: work(cell))  # It takes no partial.
        yield from _as_they_end(lambda c: task.remote(c).future(), cells, workers or len(cells))


def _as_they_end(submit: Callable[[Cell], Future], cells: Sequence[Cell], workers: int) -> _Ended:
    waiting, running = list(reversed(cells)), dict[Future, Cell]()
    while waiting or running:
        while waiting and len(running) < workers:
            cell = waiting.pop()
            running[submit(cell)] = cell
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            try:
                record = future.result()
            except Exception as error:  # Its worker died, or could not start.
                record = failure(error)
            yield running.pop(future), record
