"""Choosing between the CPU and a GPU."""

from collections.abc import Callable

import torch
from thinc.api import require_gpu
from thinc.compat import has_cupy_gpu

from spacy_argmine.errors import ArgmineError

_NEEDS_CUPY = "Thinc needs CuPy to use it: pip install '.[gpu]' in a clone of spacy-argmine."


def activate_gpu(choice: str, say: Callable[[str], None]) -> int:
    """The id of the GPU now in use, or -1. `choice` is `auto`, a GPU's id, or -1 for the CPU."""
    if choice != "auto" and not choice.removeprefix("-").isdecimal():
        raise ArgmineError(f"--gpu-id is {choice!r}. Give auto, a GPU's number, or -1 for the CPU.")
    count = torch.cuda.device_count()
    gpu_id = (0 if count and has_cupy_gpu else -1) if choice == "auto" else max(int(choice), -1)
    if gpu_id >= count:
        raise ArgmineError(f"there is no GPU {gpu_id}: torch sees {count}. Give --gpu-id auto.")
    if gpu_id >= 0 and not has_cupy_gpu:
        raise ArgmineError(f"GPU {gpu_id} is there, but {_NEEDS_CUPY}")
    if gpu_id >= 0:
        require_gpu(gpu_id)
    elif count and choice == "auto":
        say(f"There is a GPU, but {_NEEDS_CUPY}")
    return gpu_id
