"""Choosing between the CPU and a GPU."""

import warnings
from collections.abc import Callable
from functools import partial

import torch
from thinc import compat
from thinc.api import get_current_ops, get_torch_default_device, require_cpu, require_gpu

from spacy_argmine.errors import ArgmineError


def activate_gpu(choice: int | str, notify: Callable[[str], None] = warnings.warn) -> int:
    """Put new models on the GPU of this id, or for -1 on the CPU. Returns the id.

    `auto` takes the first usable CUDA device. Apple's GPU is taken only as 0.
    """
    choice = str(choice)
    if choice != "auto" and not choice.removeprefix("-").isdecimal():
        raise ArgmineError(f"--gpu-id is {choice!r}. Give auto, a GPU's number, or -1 for the CPU.")
    cuda = torch.cuda.device_count()
    count = cuda or int(compat.has_torch_mps_gpu)
    lacks_cupy = cuda and not compat.has_cupy_gpu
    automatic = 0 if cuda and not lacks_cupy else -1
    gpu_id = automatic if choice == "auto" else max(int(choice), -1)
    if gpu_id >= count:
        seen = f"torch {torch.__version__} sees {count}"
        raise ArgmineError(f"there is no GPU {gpu_id}: {seen}. Give --gpu-id auto.")
    if lacks_cupy and gpu_id >= 0:
        raise ArgmineError(f"GPU {gpu_id} is there, but {_cupy_advice()}")
    if lacks_cupy and choice == "auto":
        notify(f"There is a GPU, but {_cupy_advice()}")
    if gpu_id >= 0:
        require_gpu(gpu_id)
    elif get_current_ops().device_type != "cpu":
        require_cpu()
    return gpu_id


def same_device() -> Callable[[], int]:
    """Return a function that activates this thread's device in another, which starts on the CPU."""
    device = get_torch_default_device()
    return partial(activate_gpu, -1 if device.type == "cpu" else device.index or 0)


def _cupy_advice() -> str:
    if not torch.version.cuda:
        return "Thinc needs CuPy to use it. Install CuPy's build for your ROCm."
    major = torch.version.cuda.partition(".")[0]
    replace = "The installed one does not see it: uninstall that. " if compat.has_cupy else ""
    return (
        f"Thinc needs CuPy to use it. {replace}Your torch is built for CUDA {major}, so run "
        f"`pip install cupy-cuda{major}x`."
    )
