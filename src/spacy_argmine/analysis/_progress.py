"""How far the analysis is: a bar in a terminal, and a line now and then in a log."""

from collections.abc import Collection
from time import monotonic

from tqdm import tqdm

from spacy_argmine.analysis._spool import Task
from spacy_argmine.formats import Notify

_BAR = "{percentage:3.0f}%|{bar}| {desc}"
_SECONDS_BETWEEN_LINES = 30


class Progress:
    """Shows the texts done and the time left, which follows from their length."""

    def __init__(self, notify: Notify, tasks: Collection[Task]) -> None:
        before = [task.size for task in tasks if task.is_done]
        total, size = len(tasks), sum(task.size for task in tasks)
        done, done_size = len(before), sum(before)
        self._notify, self._total, self._done = notify, total, done
        self._size_left, self._size_here = size - done_size, 0
        self._start = self._last_line = monotonic()
        label = f"{done:,} of {total:,} texts"
        self._bar = tqdm(
            total=size, initial=done_size, desc=label, bar_format=_BAR, leave=False, disable=None
        )

    def advance(self, tasks: Collection[Task]) -> None:
        size = sum(task.size for task in tasks)
        self._done += len(tasks)
        self._size_here += size
        self._size_left -= size
        now = monotonic()
        gone = now - self._start
        left = gone * self._size_left / self._size_here
        times = f"{tqdm.format_interval(gone)} gone, {tqdm.format_interval(left)} left"
        line = f"{self._done:,} of {self._total:,} texts, {times}"
        if not self._bar.disable:
            self._bar.set_description_str(line, refresh=False)
            self._bar.update(size)
        elif self._size_left and now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = now
            self._notify(f"{line}.")

    def close(self) -> None:
        self._bar.close()
