"""One test starts a real Ray, on loopback. In the others, `ray` is a mock."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import MagicMock

import pytest

from spacy_argmine._ray import connection
from spacy_argmine.analysis import PipelineChoice
from spacy_argmine.analysis._runners import _Worker, choose_runner
from spacy_argmine.errors import ArgmineError


@pytest.fixture
def ray(monkeypatch):
    mock = MagicMock(__version__="2.61.0")
    mock._private.auto_init_hook.enable_auto_connect = False
    mock._private.ray_constants.ENABLE_RAY_CLUSTER = False
    monkeypatch.setitem(sys.modules, "ray", mock)
    monkeypatch.setitem(sys.modules, "ray._private", mock._private)
    monkeypatch.setattr("spacy_argmine._ray.find_spec", lambda name: True)
    return mock


@pytest.mark.skipif(sys.platform == "win32", reason="Ray's port search binds every interface")
def test_two_workers_give_the_same_output_as_a_local_run(analyze, stand_in, stand_in_code, seen):
    texts = [f"Build bridge {n}. It saves {n * n} minutes." for n in range(60)]
    Path("in.csv").write_text("\n".join(["text", *texts, "POISON is here.", *texts[:3]]))
    command = ["in.csv", "--batch-size", "4", "--code", stand_in_code, "-o"]
    analyze(*command, "here.jsonl")
    seen()
    Path("guard").mkdir()
    shutil.copy(Path(__file__).with_name("loopback_only.py"), "guard/sitecustomize.py")
    on_ray = [*command, "ray.jsonl", "--ray", "local", "--workers", "2"]
    # The paths of Ray's sockets must be short.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        settings = {
            "RAY_TMPDIR": scratch,
            "PYTHONPATH": str(Path("guard").resolve()),
            "LOOPBACK_LOG": str(Path("sockets").resolve()),
            "STAND_IN_PROCESSES": "2",
        }
        result = subprocess.run(
            [sys.executable, "-m", "spacy_argmine", "analyze", stand_in, *on_ray],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=400,
        )
        assert result.returncode == 0, result.stderr
        (session,) = Path(scratch, "ray").glob("session_2*")
        logs = {path.name for path in (session / "logs").iterdir()}
    assert Path("ray.jsonl").read_bytes() == Path("here.jsonl").read_bytes()
    assert len({process for process, _ in seen()}) == 2
    assert result.stdout == "" and "Warning" not in result.stderr
    assert "line 62: the pipeline failed" in result.stderr
    assert "raylet.out" in logs and not logs & {"dashboard.log", "dashboard.out"}
    sockets = Path("sockets").read_text()
    assert "allowed" in sockets and "blocked" not in sockets


def test_a_local_ray_is_private_and_has_no_api_server(ray, monkeypatch):
    monkeypatch.setenv("RAY_REDIS_ADDRESS", "meant for a cluster")
    before, real = dict(os.environ), ray._private.node.Node.start_api_server
    ray.init.side_effect = lambda *_, **__: ray._private.node.Node.start_api_server()
    with connection("local", 2):
        assert "RAY_REDIS_ADDRESS" not in os.environ
        assert os.environ["RAY_AUTH_MODE"] == "token"
        for switch in ("ENABLE_AUTO_CONNECT", "ENABLE_WINDOWS_OR_OSX_CLUSTER"):
            assert os.environ[f"RAY_{switch}"] == "0"
    real.assert_not_called()
    assert ray.init.call_args.kwargs["resources"] == {"TPU": 0}
    ray.shutdown.assert_called_once()
    assert os.environ == before


def test_a_ray_that_may_not_stay_on_the_machine_is_not_started(ray):
    ray.__version__ = "2.62.0"
    with pytest.raises(ArgmineError, match="cannot be kept"), connection("local", 2):
        pass
    ray._private.auto_init_hook.enable_auto_connect = True
    with pytest.raises(ArgmineError, match="imported before"), connection("local", 2):
        pass
    ray.init.assert_not_called()


def test_a_cluster_that_does_not_answer_is_named(ray):
    ray.init.side_effect = ConnectionError
    with pytest.raises(ArgmineError, match="answers at auto"), connection("auto", None):
        pass


def test_a_cluster_with_no_free_cpu_is_not_waited_for_without_end(ray, caplog):
    ray.available_resources.return_value, ray.wait.return_value = {}, ([], ["probe"])
    with pytest.raises(ArgmineError, match="no free CPU"), connection("auto", None):
        pass
    assert ray.wait.call_args.kwargs["timeout"] == 300
    assert "Waiting up to 5 minutes" in caplog.text
    ray.shutdown.assert_called_once()


@pytest.mark.parametrize("address", ["ray://localhost:10001", "localhost"])
def test_a_wrong_address_is_refused(ray, address):
    with pytest.raises(ArgmineError, match="no address for Ray Data"):
        choose_runner(address, None, "-1")


def test_a_worker_with_another_pipeline_says_so(stand_in):
    worker = _Worker(PipelineChoice.find(str(stand_in)), "another fingerprint")
    row = worker({"number": 0, "tasks": pickle.dumps([])})
    assert "Install the same on every machine" in pickle.loads(row["outcome"])
