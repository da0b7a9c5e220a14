"""Running batches here, or on Ray Data."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from spacy.util import import_file

from spacy_argmine._ray import check_address, connection
from spacy_argmine.analysis._batches import Batch, Finished
from spacy_argmine.analysis._choice import PipelineChoice
from spacy_argmine.analysis._predictor import Predictor
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph

_TasksOf = Callable[[Batch], list[Graph]]
Runner = Callable[[PipelineChoice, Iterable[Batch], _TasksOf], Finished]

_RETRIES_AFTER_A_CRASH = 2
# Far longer than the longest text that we take needs.
_HOURS_WITHOUT_PROGRESS = 2


def choose_runner(address: str | None, workers: int | None, gpu_id: str) -> Runner:
    """Run here, or on Ray at `local`, `auto` or `HOST:PORT`, by default with a worker a CPU."""
    if not address:
        if workers:
            raise ArgmineError("--workers counts Ray's workers. Add --ray local or --ray ADDRESS.")
        return run_here
    if gpu_id != "-1":
        raise ArgmineError("Ray's workers run on the CPU. Leave out --gpu-id or --ray.")
    check_address(address)
    return partial(_run_on_ray, address, workers)


def run_here(choice: PipelineChoice, batches: Iterable[Batch], tasks: _TasksOf) -> Finished:
    predict = Predictor(choice)
    for batch in batches:
        yield batch, predict(tasks(batch))


def _run_on_ray(
    address: str, cpus: int | None, choice: PipelineChoice, given: Iterable[Batch], tasks: _TasksOf
) -> Finished:
    with connection(address, cpus):
        import pyarrow
        import ray

        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = False
        # The detectors ask the dashboard, and a long text is no hung task.
        context.issue_detectors_config.detectors = []
        context.execution_no_progress_timeout_s = _HOURS_WITHOUT_PROGRESS * 3600
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        # A block for each batch: Ray never regroups texts, and spills waiting blocks to disk.
        batches = list(given)
        rows = ({"number": [n], "tasks": [pickle.dumps(tasks(b))]} for n, b in enumerate(batches))
        blocks: list[Any] = [ray.put(pyarrow.table(row)) for row in rows]
        workers = cpus or max(1, int(ray.cluster_resources().get("CPU", 1)))
        # Nothing else keeps Ray from trying a batch that kills its worker for ever.
        warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
        dataset = ray.data.from_arrow_refs(blocks).map(
            _Worker,
            fn_constructor_args=(choice, choice.fingerprint()),
            compute=ray.data.ActorPoolStrategy(size=min(workers, len(blocks))),
            num_cpus=1,
            max_task_retries=_RETRIES_AFTER_A_CRASH,
        )
        try:
            for row in dataset.iter_rows():
                if isinstance(outcome := pickle.loads(row["outcome"]), str):
                    raise ArgmineError(f"On a Ray worker: {outcome}")
                yield batches[row["number"]], outcome
        except ray.data.exceptions.ExecutionTimeoutError as error:
            problem = f"Ray finished no text in {_HOURS_WITHOUT_PROGRESS} hours"
            raise ArgmineError(f"{problem}. Free some of its CPUs, and run again.") from error
        except ray.exceptions.RayError as error:
            is_memory = isinstance(error, ray.exceptions.OutOfMemoryError)
            reason = str(error).strip().rpartition("\n")[2]
            reason = "there is not enough memory. Give fewer --workers." if is_memory else reason
            raise ArgmineError(f"Ray gave up: {reason} Run again to resume.") from error


class _Worker:
    def __init__(self, choice: PipelineChoice, fingerprint: str) -> None:
        self._choice, self._fingerprint = choice, fingerprint

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        # Ray would start an actor that raises again and again, so the error is sent home.
        try:
            outcome: object = self._predict(pickle.loads(row["tasks"]))
        except (ArgmineError, OSError, ImportError) as fault:
            outcome = str(fault)
        return {"number": row["number"], "outcome": pickle.dumps(outcome)}

    @cached_property
    def _predict(self) -> Predictor:
        if self._choice.fingerprint() != self._fingerprint:
            raise ArgmineError(
                "the pipeline differs, or a library has another version. "
                "Install the same on every machine."
            )
        for path in self._choice.code:
            import_file(path.stem, path)
        return Predictor(self._choice)
