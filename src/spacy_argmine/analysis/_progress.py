"""How far the analysis is: a bar in a terminal, and a line now and then in a log."""

from time import monotonic

from tqdm import tqdm

from spacy_argmine.formats import Notify

_BAR = "{percentage:3.0f}%|{bar}| {desc}"
_SECONDS_BETWEEN_LINES = 30


class Progress:
    """Shows the texts done and the time left, which follows from their length."""

    def __init__(self, notify: Notify, whole: tuple[int, int], before: tuple[int, int]) -> None:
        """Start from `before`, of the `whole`. Each counts texts and characters."""
        (total, size), (done, done_size) = whole, before
        self._notify, self._total, self._done = notify, total, done
        self._size_left, self._size_here = size - done_size, 0
        self._start = self._last_line = monotonic()
        label = f"{done:,} of {total:,} texts"
        self._bar = tqdm(
            total=size, initial=done_size, desc=label, bar_format=_BAR, leave=False, disable=None
        )

    def advance(self, texts: int, size: int) -> None:
        self._done += texts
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
