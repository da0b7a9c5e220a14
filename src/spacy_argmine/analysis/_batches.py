"""The distinct texts of a run in batches, and how many of them are done."""

from collections.abc import Generator
from dataclasses import dataclass, field
from hashlib import blake2b
from time import monotonic

from tqdm import tqdm

from spacy_argmine.analysis._predictor import Prediction, serialise
from spacy_argmine.formats import Notify
from spacy_argmine.graph import Graph

# Long texts gain nothing from company, and a batch is the work that an interruption loses.
_BATCH_CHARACTERS = 20_000
_BAR = "{percentage:3.0f}%|{bar}| {desc}"
_SECONDS_BETWEEN_LINES = 30


@dataclass
class Batch:
    """For each of its tasks, the numbers of the documents that give it. `key` joins their keys."""

    tasks: list[list[int]] = field(default_factory=list)
    key: str = ""
    size: int = 0
    is_done: bool = False


# Batches with their predictions, in any order.
Finished = Generator[tuple[Batch, list[Prediction]], None, None]


class Batches:
    """Batches are cut by the tasks' order and lengths alone.

    An encoder's floats depend a little on a text's neighbours in its batch, so every way of
    running must see the same batches.
    """

    def __init__(self, limit: int) -> None:
        self.tasks: dict[str, list[int]] = {}
        self._limit, self._all = limit, list[Batch]()

    def add(self, number: int, task: Graph) -> None:
        key = blake2b(serialise(task).encode(), digest_size=16).hexdigest()
        if key not in self.tasks:
            last, size = self._all[-1] if self._all else None, len(task.text)
            if not last or len(last.tasks) == self._limit or last.size + size > _BATCH_CHARACTERS:
                self._all.append(last := Batch())
            last.tasks.append(self.tasks.setdefault(key, []))
            last.key += key
            last.size += size
        self.tasks[key].append(number)

    def waiting(self) -> list[Batch]:
        return [batch for batch in self._all if not batch.is_done]

    @property
    def done(self) -> int:
        return sum(len(batch.tasks) for batch in self._all if batch.is_done)

    def progress(self, finished: Finished, notify: Notify) -> Finished:
        """Pass them on, with a bar in a terminal, and a line now and then in a log."""
        done, size, size_done = self.done, sum(batch.size for batch in self.waiting()), 0
        start = last_line = monotonic()
        with tqdm(total=size, bar_format=_BAR, leave=False, disable=None) as bar:
            for batch, predictions in finished:
                done, size_done, now = done + len(batch.tasks), size_done + batch.size, monotonic()
                left = (now - start) * (size - size_done) / size_done
                times = f"{bar.format_interval(now - start)} gone, {bar.format_interval(left)} left"
                line = f"{done:,} of {len(self.tasks):,} texts, {times}"
                if not bar.disable:
                    bar.set_description_str(line, refresh=False)
                    bar.update(batch.size)
                elif left and now - last_line >= _SECONDS_BETWEEN_LINES:
                    last_line = now
                    notify(f"{line}.")
                yield batch, predictions
