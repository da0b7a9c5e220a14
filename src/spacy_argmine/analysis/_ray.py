"""Running batches on Ray Data."""

import json
import logging
import warnings
from collections.abc import Iterable
from functools import partial
from typing import Any

from spacy.util import import_file

from spacy_argmine._ray import check_address, connection
from spacy_argmine.analysis._pipeline import (
    Batch,
    Finished,
    Pipeline,
    Prediction,
    Predictor,
    Runner,
    run_here,
)
from spacy_argmine.errors import ArgmineError
from spacy_argmine.ready import NAMES

_RETRIES_AFTER_A_CRASH = 2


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


def _run_on_ray(
    address: str, workers: int | None, pipeline: Pipeline, batches: Iterable[Batch]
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
            fn_constructor_args=(pipeline, pipeline.fingerprint()),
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
        except ray.exceptions.RayError as error:
            reason = str(error).strip().rpartition("\n")[2]
            raise ArgmineError(f"Ray gave up: {reason} Run again to resume.") from error


class _Worker:
    def __init__(self, pipeline: Pipeline, fingerprint: str) -> None:
        # Ray would start an actor that raises here again and again, so the error is sent home.
        self._error = ""
        try:
            # Unlike a folder, what is installed may lie elsewhere on this machine.
            if pipeline.is_package or pipeline.name in NAMES:
                pipeline = Pipeline.find(pipeline.name, pipeline.code, pipeline.recall_bias)
            if pipeline.fingerprint() != fingerprint:
                raise ArgmineError(
                    f"{pipeline.folder} is missing or differs, or a library has another version. "
                    "Install the same on every machine."
                )
            for path in pipeline.code:
                import_file(path.stem, path)
            self._predict = Predictor(pipeline)
        except (ArgmineError, OSError, ImportError) as error:
            self._error = str(error)

    def __call__(self, block: Any) -> dict[str, list[str]]:
        batches = block["batch"].to_pylist()
        tasks = (Batch(*json.loads(batch)).tasks for batch in batches)
        predictions = ["" if self._error else json.dumps(self._predict(t)) for t in tasks]
        return {"batch": batches, "predictions": predictions, "error": [self._error] * len(batches)}


def _configure_data() -> None:
    import ray

    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    # The detectors ask the dashboard, and a long text is no hung task.
    context.issue_detectors_config.detectors = []
    context.execution_no_progress_timeout_s = -1
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
