"""Keeping clear of cuDNN's attention, which makes a plan for each new shape of input."""

import threading

import torch


class _WithoutCudnn:
    """Torch's switch is the whole process's, so only the last thread to leave puts it back."""

    def __init__(self) -> None:
        self._lock, self._inside, self._was_on = threading.Lock(), 0, False

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._was_on = torch.backends.cuda.cudnn_sdp_enabled()
                torch.backends.cuda.enable_cudnn_sdp(False)
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                torch.backends.cuda.enable_cudnn_sdp(self._was_on)


WITHOUT_CUDNN = _WithoutCudnn()
