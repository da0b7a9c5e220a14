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
        waiting = [task.size for task in tasks if not task.is_done]
        self._notify, self._total, self._done = notify, len(tasks), len(tasks) - len(waiting)
        self._size, self._size_done = sum(waiting), 0
        self._start = self._last_line = monotonic()
        self._bar = tqdm(total=self._size, bar_format=_BAR, leave=False, disable=None)

    def advance(self, tasks: Collection[Task]) -> None:
        size, now = sum(task.size for task in tasks), monotonic()
        self._done += len(tasks)
        self._size_done += size
        gone = now - self._start
        left = gone * (self._size - self._size_done) / self._size_done
        times = f"{tqdm.format_interval(gone)} gone, {tqdm.format_interval(left)} left"
        line = f"{self._done:,} of {self._total:,} texts, {times}"
        if not self._bar.disable:
            self._bar.set_description_str(line, refresh=False)
            self._bar.update(size)
        elif left and now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = now
            self._notify(f"{line}.")

    def close(self) -> None:
        self._bar.close()
