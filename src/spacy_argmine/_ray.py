"""Connecting to Ray: to a cluster, or to a private Ray that stays on loopback."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any
from unittest.mock import patch

from spacy_argmine.errors import ArgmineError

LOCAL = "local"

_log = logging.getLogger(__name__)
# Long enough for a cluster to add a machine.
_MINUTES_FOR_A_CPU = 5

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


def check_address(address: str) -> None:
    """It must be `local`, `auto` or `HOST:PORT`, and Ray must be installed."""
    if not (find_spec("ray") and find_spec("pyarrow")):
        raise ArgmineError('--ray needs Ray Data: pip install "spacy-argmine[ray]"')
    if address not in (LOCAL, "auto") and ("://" in address or ":" not in address):
        raise ArgmineError(
            f"{address!r} is no address for Ray Data. Use local, or run the command on a "
            "machine of the cluster with auto or the head's HOST:PORT."
        )


@contextmanager
def connection(address: str, cpus: int | None) -> Iterator[None]:
    # Ray reads these when it is imported, and its processes inherit them.
    with patch.dict(os.environ, _environment(address), clear=True):
        import ray
        from ray._private import auto_init_hook

        if auto_init_hook.enable_auto_connect:
            raise ArgmineError("Ray was imported before its settings. Keep it out of --code files.")
        quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
        try:
            if address == LOCAL:
                _start_on_loopback(cpus, quiet)
            else:
                ray.init(address, **quiet)
        except ConnectionError as error:
            remedy = "Check the address, or use --ray local."
            raise ArgmineError(f"No Ray cluster answers at {address}. {remedy}") from error
        try:
            if address != LOCAL:
                _wait_for_a_cpu()
            yield
        finally:
            ray.shutdown()


def _wait_for_a_cpu() -> None:
    """Ray itself would wait for ever. Asking for one also makes a cluster scale up."""
    import ray

    if not ray.available_resources().get("CPU"):
        _log.warning("Waiting up to %d minutes for a free CPU.", _MINUTES_FOR_A_CPU)
    probe = ray.remote(num_cpus=1)(lambda: None).remote()
    if not ray.wait([probe], timeout=60 * _MINUTES_FOR_A_CPU)[0]:
        raise ArgmineError(
            f"The Ray cluster had no free CPU for {_MINUTES_FOR_A_CPU} minutes. "
            "Free one and repeat the command, or use --ray local."
        )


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


def _start_on_loopback(cpus: int | None, options: dict[str, Any]) -> None:
    import ray
    from ray._private import node, ray_constants

    if not ray.__version__.startswith(_KNOWN_VERSION) or ray_constants.ENABLE_RAY_CLUSTER:
        raise ArgmineError(
            f"Ray {ray.__version__} cannot be kept to this machine. "
            'Install the version that fits: pip install "spacy-argmine[ray]"'
        )
    # The API server asks cloud metadata services where it runs, even with the dashboard and the
    # statistics off. No setting stops that, and we do not need the server.
    with patch.object(node.Node, "start_api_server"):
        # On finding a TPU, Ray would ask Google's metadata service about it.
        ray.init(LOCAL, num_cpus=cpus, resources={"TPU": 0}, include_dashboard=False, **options)
