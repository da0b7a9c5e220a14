"""Running batches on Ray Data: on a cluster, or on a private Ray that stays on loopback."""

import json
import logging
import os
import secrets
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any
from unittest.mock import patch

from spacy.util import import_file

from spacy_argmine.analysis._pipeline import Batch, Finished, Outcome, Pipeline, Predictor
from spacy_argmine.errors import ArgmineError

LOCAL = "local"

# Before raising this, read what the new version's processes bind and whom they contact.
_KNOWN_VERSION = "2.61."
_ALWAYS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_DATA_USAGE_DISABLED": "1",
    # Or a thread of Ray Data that outlives the shutdown starts a new Ray, with Ray's defaults.
    "RAY_ENABLE_AUTO_CONNECT": "0",
    # Or, under `uv run`, Ray uploads the working folder and installs packages.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}
_RETRIES_AFTER_A_CRASH = 2


class RayRunner:
    """`address` is `local`, `auto` or `HOST:PORT`. By default there is a worker for each CPU."""

    def __init__(self, address: str, workers: int | None = None) -> None:
        if not (find_spec("ray") and find_spec("pyarrow")):
            raise ArgmineError('--ray needs Ray Data: pip install "spacy-argmine[ray]"')
        if address not in (LOCAL, "auto") and ("://" in address or ":" not in address):
            raise ArgmineError(
                f"{address!r} is no address for Ray Data. Use local, or run the command on a "
                "machine of the cluster with auto or the head's HOST:PORT."
            )
        self._address, self._workers = address, workers

    def __call__(self, pipeline: Pipeline, batches: Iterable[Batch]) -> Finished:
        with connection(self._address, self._workers):
            import pyarrow
            import ray

            # A block for each batch: Ray never regroups texts, and spills waiting blocks to disk.
            blocks: list[Any] = [
                ray.put(pyarrow.table({"batch": [json.dumps(batch)]})) for batch in batches
            ]
            workers = self._workers or max(1, int(ray.cluster_resources().get("CPU", 1)))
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
                    outcomes = [Outcome(*outcome) for outcome in json.loads(row["outcomes"])]
                    yield Batch(*json.loads(row["batch"])), outcomes
            except ray.exceptions.RayError as error:
                reason = str(error).strip().rpartition("\n")[2]
                raise ArgmineError(f"Ray gave up: {reason} Run again to resume.") from error


class _Worker:
    def __init__(self, pipeline: Pipeline, fingerprint: str) -> None:
        # Ray would start an actor that raises here again and again, so the error is sent home.
        self._error = ""
        try:
            if pipeline.is_package:
                pipeline = Pipeline.find(pipeline.name, pipeline.code)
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
        outcomes = ["" if self._error else json.dumps(self._predict(t)) for t in tasks]
        return {"batch": batches, "outcomes": outcomes, "error": [self._error] * len(batches)}


@contextmanager
def connection(address: str, workers: int | None) -> Iterator[None]:
    # Ray reads these when it is imported, and its processes inherit them.
    with patch.dict(os.environ, _environment(address), clear=True):
        import ray
        from ray._private import auto_init_hook

        if auto_init_hook.enable_auto_connect:
            raise ArgmineError("Ray was imported before its settings. Keep it out of --code files.")
        quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
        try:
            if address == LOCAL:
                _start_on_loopback(workers, quiet)
            else:
                ray.init(address, **quiet)
        except ConnectionError as error:
            remedy = "Check the address, or use --ray local."
            raise ArgmineError(f"No Ray cluster answers at {address}. {remedy}") from error
        try:
            context = ray.data.DataContext.get_current()
            context.enable_progress_bars = False
            # The detectors ask the dashboard, and a long text is no hung task.
            context.issue_detectors_config.detectors = []
            context.execution_no_progress_timeout_s = -1
            logging.getLogger("ray.data").setLevel(logging.CRITICAL)
            yield
        finally:
            ray.shutdown()


def _environment(address: str) -> dict[str, str]:
    if address != LOCAL:
        return {**os.environ, **_ALWAYS}
    # Settings that were meant for a cluster may name other hosts.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name == "RAY_TMPDIR" or not name.startswith(("RAY_", "TPU_"))
    }
    private = {
        # Despite its name, this decides on every system whether Ray may leave loopback.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        # Ray runs any code that reaches its ports, which other users of the machine can.
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(),
    }
    return inherited | _ALWAYS | private


def _start_on_loopback(workers: int | None, options: dict[str, Any]) -> None:
    import ray
    from ray._private import node, ray_constants

    if not ray.__version__.startswith(_KNOWN_VERSION) or ray_constants.ENABLE_RAY_CLUSTER:
        raise ArgmineError(
            f"Ray {ray.__version__} cannot be kept to this machine. "
            'Install the version that fits: pip install "spacy-argmine[ray]"'
        )
    # The API server asks cloud metadata services where it runs, even with the dashboard and the
    # statistics off. No setting stops that, and Ray Data does not need the server.
    with patch.object(node.Node, "start_api_server"):
        # On finding a TPU, Ray would ask Google's metadata service about it.
        ray.init(LOCAL, num_cpus=workers, resources={"TPU": 0}, include_dashboard=False, **options)
