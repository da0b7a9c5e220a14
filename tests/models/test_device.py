"""Choosing a device, with the hardware mocked."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import torch
from thinc import compat

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models import _device, activate_gpu, same_device


@pytest.fixture
def machine(monkeypatch):
    """Sets up a machine, and returns the list of the devices that were then activated."""

    def make(gpus=2, cuda="12.8", cupy=True, usable=True, mps=False, now="cpu"):
        used = []
        monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
        monkeypatch.setattr(torch.version, "cuda", cuda)
        monkeypatch.setattr(compat, "has_cupy", cupy)
        monkeypatch.setattr(compat, "has_cupy_gpu", cupy and usable)
        monkeypatch.setattr(compat, "has_torch_mps_gpu", mps)
        monkeypatch.setattr(_device, "get_current_ops", lambda: SimpleNamespace(device_type=now))
        monkeypatch.setattr(_device, "require_gpu", used.append)
        monkeypatch.setattr(_device, "require_cpu", lambda: used.append("cpu"))
        return used

    return make


@pytest.mark.parametrize(
    ("hardware", "choice", "gpu_id", "activated"),
    [
        ({}, "auto", 0, [0]),
        ({}, 1, 1, [1]),
        ({}, "-1", -1, []),
        ({"now": "gpu"}, -1, -1, ["cpu"]),
        ({"gpus": 0}, "auto", -1, []),
        ({"gpus": 0, "cupy": False, "mps": True}, "auto", -1, []),
        ({"gpus": 0, "cupy": False, "mps": True}, "0", 0, [0]),
    ],
)
def test_the_chosen_device_is_the_one_used(machine, hardware, choice, gpu_id, activated):
    used = machine(**hardware)
    assert activate_gpu(choice, pytest.fail) == gpu_id
    assert used == activated


@pytest.mark.parametrize(
    ("hardware", "advice"),
    [
        ({"cupy": False}, "pip install cupy-cuda12x"),
        ({"cupy": False, "cuda": "13.0"}, "pip install cupy-cuda13x"),
        ({"usable": False}, "uninstall that"),
        ({"cupy": False, "cuda": None}, "ROCm"),
    ],
)
def test_the_advice_follows_torchs_cuda(machine, hardware, advice):
    used, said = machine(**hardware), []
    assert activate_gpu("auto", said.append) == -1
    assert advice in said[0]
    with pytest.raises(ArgmineError, match=advice):
        activate_gpu(0, said.append)
    assert not used


@pytest.mark.parametrize(("device", "activated"), [("cuda:1", [1]), ("mps", [0]), ("cpu", [])])
def test_a_new_thread_takes_the_device_of_its_maker(machine, monkeypatch, device, activated):
    used = machine()
    monkeypatch.setattr(_device, "get_torch_default_device", lambda: torch.device(device))
    with ThreadPoolExecutor(1, initializer=same_device()) as pool:
        assert pool.submit(used.copy).result() == activated
