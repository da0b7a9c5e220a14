"""Running cells as Ray tasks."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from spacy_argmine._ray import check_address, connection
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._records import Cell, Record


def map_on_ray(
    work: Callable[[Cell], Record],
    on_crash: Callable[[Exception], Record],
    cells: Sequence[Cell],
    address: str,
    workers: int | None,
    on_gpu: bool,
) -> Iterator[tuple[Cell, Record]]:
    """Yield each cell with its record as it ends. At most `workers` run at once."""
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
        waiting, running = list(reversed(cells)), dict[Any, Cell]()
        while waiting or running:
            while waiting and len(running) < (workers or len(cells)):
                cell = waiting.pop()
                running[task.remote(cell)] = cell
            (finished,), _ = ray.wait(list(running))
            try:
                record = ray.get(finished)
            except ray.exceptions.RayError as error:
                record = on_crash(error)
            yield running.pop(finished), record
