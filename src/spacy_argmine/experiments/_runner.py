"""Running cells, and putting on record how each came about."""

import gc
import os
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import torch
from spacy.util import import_file
from thinc.api import get_torch_default_device

from spacy_argmine._wording import counted
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._grid import STUDIES
from spacy_argmine.experiments._records import FAILED, Cell, Record, Store
from spacy_argmine.experiments._workers import failure, in_processes, on_ray
from spacy_argmine.experiments._workspace import Workspace
from spacy_argmine.models import activate_gpu

_LIBRARIES = "spacy-argmine", "spacy", "thinc", "torch", "transformers", "numpy"


def run_cells(
    cells: Sequence[Cell],
    store: Store,
    notify: Callable[[str], None],
    *,
    gpu_id: str = "auto",
    ray: str | None = None,
    workers: int | None = None,
    code: Sequence[Path] = (),
    threads: int | None = None,
) -> None:
    """Run the cells that are not done, `workers` at once. A failure is raised when all have run.

    `threads` takes the place of the grid's, and a cell counts as done whichever it ran with.
    """
    if threads and ray:
        raise ArgmineError("--threads is for a run without Ray. Set `threads` in the grid.")
    workspace = Workspace(store.folder, activate_gpu(gpu_id, notify), threads)
    left = [cell for cell in cells if state(cell, store, workspace) != "done"]
    notify(f"{counted(len(cells), 'cell')}, of which {len(left):,} to run, in {store.folder}")
    on_gpu = workspace.gpu_id >= 0
    # Ray shows a worker its own GPU only.
    device = 0 if ray and on_gpu else workspace.gpu_id
    work = partial(_run_on_worker, (Path.cwd(), store.folder, tuple(code), device, threads))
    if ray and left:
        records = on_ray(work, left, workers, ray, on_gpu)
    elif workers and workers > 1:
        records = in_processes(work, left, workers)
    else:
        records = ((cell, _run(cell, workspace)) for cell in left)
    failed = []
    for number, (cell, record) in enumerate(records, start=1):
        store.write(cell, record)
        if "error" in record:
            failed.append(store.path(cell, FAILED))
        result = f"failed: {record['error']}" if "error" in record else duration(record["seconds"])
        notify(f"[{number}/{len(left)}] {cell.name}: {result}")
    if failed:
        raise ArgmineError(
            f"{len(failed):,} of {counted(len(left), 'cell')} failed; the first one's trace is in "
            f"{failed[0]}. Put that right and run again: the others are kept."
        )


def state(cell: Cell, store: Store, workspace: Workspace) -> str:
    """Return "done" if the cell has a record for the data as it is; else "failed" or "to do"."""
    record = store.read(cell)
    with suppress(ArgmineError):  # A corpus that cannot be had fails its own cells, and no others.
        if record is not None and record["data"] == workspace.hashes(cell.config["corpora"]):
            return "done"
    return "failed" if store.path(cell, FAILED).exists() else "to do"


@contextmanager
def working_on(cell: Cell, workspace: Workspace) -> Iterator[int]:
    """Use the cell's number of threads, which decides the order of sums."""
    before, threads = torch.get_num_threads(), workspace.threads or cell.config.get("threads", 1)
    torch.set_num_threads(threads)
    try:
        yield threads
    finally:
        torch.set_num_threads(before)
        if workspace.gpu_id >= 0:
            gc.collect()  # A Thinc model holds cycles, and would keep its memory past its cell.


def duration(seconds: float) -> str:
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds:.0f} s"


def _run(cell: Cell, workspace: Workspace) -> Record:
    try:
        data, start = workspace.hashes(cell.config["corpora"]), time.perf_counter()
        with working_on(cell, workspace) as threads:
            result = getattr(STUDIES[cell.study][1], cell.kind)(cell.config, workspace)
    except Exception as error:  # One cell's failure, of whatever kind, must not stop the others.
        return failure(error)
    device = get_torch_default_device()
    machine = torch.cuda.get_device_name(device) if device.type == "cuda" else platform.machine()
    return {
        **vars(cell),
        "data": data,
        "versions": {"python": platform.python_version(), **{n: version(n) for n in _LIBRARIES}},
        "device": machine,
        "threads": threads,
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "seconds": round(time.perf_counter() - start, 2),
        **vars(result),
    }


def _run_on_worker(setup: tuple, cell: Cell) -> Record:
    return _run(cell, _set_up_worker(*setup))


@cache
def _set_up_worker(
    here: Path, folder: Path, code: tuple[Path, ...], gpu_id: int, threads: int | None
) -> Workspace:
    if here.is_dir():
        os.chdir(here)
    for path in code:
        import_file(path.stem, path)
    return Workspace(folder, activate_gpu(gpu_id), threads)
