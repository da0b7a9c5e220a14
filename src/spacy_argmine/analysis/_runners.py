"""Running batches here, or on Ray Data."""

import json
import logging
import warnings
from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import Any

from spacy.util import import_file

from spacy_argmine._ray import check_address, connection
from spacy_argmine.analysis._choice import PipelineChoice
from spacy_argmine.analysis._predictor import Prediction, Predictor
from spacy_argmine.analysis._spool import Batch
from spacy_argmine.errors import ArgmineError

# Batches with their predictions, in any order.
Finished = Generator[tuple[Batch, list[Prediction]], None, None]
Runner = Callable[[PipelineChoice, Iterable[Batch]], Finished]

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


def run_here(choice: PipelineChoice, batches: Iterable[Batch]) -> Finished:
    predict = Predictor(choice)
    for batch in batches:
        yield batch, predict(batch.graphs())


def _run_on_ray(
    address: str, workers: int | None, choice: PipelineChoice, batches: Iterable[Batch]
) -> Finished:
    with connection(address, workers):
        import pyarrow
        import ray

        _configure_data()
        # A block for each batch: Ray never regroups texts, and spills waiting blocks to disk.
        blocks: list[Any] = [
            ray.put(pyarrow.table({"batch": [json.dumps(batch)]})) for batch in batches
        ]
        workers = workers or max(1, int(ray.cluster_resources().get("CPU", 1)))
        # Nothing else keeps Ray from trying a batch that kills its worker for ever.
        warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
        dataset = ray.data.from_arrow_refs(blocks).map_batches(
            _Worker,
            fn_constructor_args=(choice, choice.fingerprint()),
            compute=ray.data.ActorPoolStrategy(size=min(workers, len(blocks))),
            batch_size=None,
            batch_format="pyarrow",
            num_cpus=1,
            max_task_retries=_RETRIES_AFTER_A_CRASH,
        )
        try:
            for row in dataset.iter_rows():
                if row["error"]:
                    raise ArgmineError(f"On a Ray worker: {row['error']}")
                predictions = [Prediction(*values) for values in json.loads(row["predictions"])]
                yield Batch(*json.loads(row["batch"])), predictions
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
        self._predict: Predictor | None = None

    def __call__(self, block: Any) -> dict[str, list[str]]:
        (batch,) = block["batch"].to_pylist()
        # Ray would start an actor that raises again and again, so the error is sent home.
        try:
            self._predict = self._predict or self._start()
            predictions, error = json.dumps(self._predict(Batch(*json.loads(batch)).graphs())), ""
        except (ArgmineError, OSError, ImportError) as fault:
            predictions, error = "", str(fault)
        return {"batch": [batch], "predictions": [predictions], "error": [error]}

    def _start(self) -> Predictor:
        if self._choice.fingerprint() != self._fingerprint:
            raise ArgmineError(
                "the pipeline differs, or a library has another version. "
                "Install the same on every machine."
            )
        for path in self._choice.code:
            import_file(path.stem, path)
        return Predictor(self._choice)


def _configure_data() -> None:
    import ray

    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    # The detectors ask the dashboard, and a long text is no hung task.
    context.issue_detectors_config.detectors = []
    context.execution_no_progress_timeout_s = _HOURS_WITHOUT_PROGRESS * 3600
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
