"""Running cells as Ray tasks."""

import os
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from spacy.util import import_file

from spacy_argmine._ray import check_address, connection
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._cell import Cell
from spacy_argmine.experiments._grid import in_a_line
from spacy_argmine.experiments._materials import Materials
from spacy_argmine.experiments._runner import Attempt, attempt
from spacy_argmine.training import activate_gpu


@dataclass(frozen=True)
class RayRunner:
    """Workers send their records home, but read corpora and models from their own disks."""

    address: str
    workers: int | None
    cache_folder: Path
    code: Sequence[Path]
    on_gpu: bool

    def __call__(self, cells: Sequence[Cell]) -> Iterator[Attempt]:
        check_address(self.address)
        threads = max(cell.config.get("threads", 1) for cell in cells)
        cpus = (self.workers or max(1, (os.cpu_count() or 1) // threads)) * threads
        with connection(self.address, cpus):
            import ray

            if self.on_gpu and not ray.cluster_resources().get("GPU"):
                raise ArgmineError("Ray sees no GPU. Give --gpu-id -1, or add a node with one.")
            needs = {"num_cpus": threads, "num_gpus": int(self.on_gpu), "max_retries": 0}
            task: Any = ray.remote(**needs)(_work)
            waiting = list(reversed(cells))
            running: dict[Any, Cell] = {}
            while waiting or running:
                while waiting and len(running) < (self.workers or len(cells)):
                    cell = waiting.pop()
                    running[task.remote(self, Path.cwd(), cell)] = cell
                (finished,), _ = ray.wait(list(running))
                cell = running.pop(finished)
                try:
                    yield ray.get(finished)
                except ray.exceptions.RayError as error:
                    yield Attempt(cell, error=in_a_line(error), trace=traceback.format_exc())


def _work(runner: RayRunner, folder: Path, cell: Cell) -> Attempt:
    return attempt(cell, _set_up(folder, runner.cache_folder, tuple(runner.code), runner.on_gpu))


@cache
def _set_up(folder: Path, cache_folder: Path, code: tuple[Path, ...], on_gpu: bool) -> Materials:
    if folder.is_dir():
        os.chdir(folder)
    for path in code:
        import_file(path.stem, path)
    activate_gpu("0" if on_gpu else "-1", lambda _: None)  # Ray shows a worker its own GPU only.
    return Materials(cache_folder)
