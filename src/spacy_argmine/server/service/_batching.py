"""Running parallel requests through a model together, on one thread."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from threading import Condition
from typing import Any, Generic, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")
# A model may call this between its steps. It raises once no one waits for the results.
Check = Callable[[], None]

# The longest wait for company, as a share of the last batch's time, and in seconds.
_SHARE_TO_WAIT, _SECONDS_TO_WAIT = 0.2, 0.1


@dataclass
class _Job:
    items: list[Any] = field(default_factory=list)
    size: int = 0
    future: Future = field(default_factory=Future)
    is_wanted: bool = True


class Batcher(Generic[In, Out]):
    """Calls `predict` on whatever arrived during its last call. A lone request never waits.

    The sizes of a batch's items add up to at most `room`, unless it has only one. `prepare` is
    called on the model's thread, before all else.
    """

    def __init__(
        self,
        predict: Callable[[list[In], Check], Iterable[Out]],
        room: int,
        prepare: Callable[[], object],
    ) -> None:
        self._predict, self._room = predict, room
        self._waiting: deque[_Job] = deque()
        self._running: list[_Job] = []
        self._arrival = Condition()
        self._worker = ThreadPoolExecutor(1, "argmine-model", prepare)

    @property
    def abandoned(self) -> int:
        """How many requests the model still works on, though their clients have left."""
        return sum(not (job.is_wanted or job.future.done()) for job in self._running)

    async def __call__(self, items: Sequence[In], sizes: Sequence[int]) -> list[Out]:
        """Return a result for each item.

        A long request queues for each of its batches anew. So others get their turns between
        them, and the rest is dropped if the call is cancelled.
        """
        jobs: list[_Job] = []
        for item, size in zip(items, sizes, strict=True):
            if not jobs or jobs[-1].size + size > self._room:
                jobs.append(_Job())
            jobs[-1].items.append(item)
            jobs[-1].size += size
        results = []
        for job in jobs:
            with self._arrival:
                self._waiting.append(job)
                self._arrival.notify()
            self._worker.submit(self._run_batch)
            try:
                results += await asyncio.wrap_future(job.future)
            finally:
                job.is_wanted = False
                if job.future.cancel():
                    job.items.clear()
        return results

    def _run_batch(self) -> None:
        if not (jobs := self._take_batch()):
            return

        def check() -> None:
            if not any(job.is_wanted for job in jobs):
                raise CancelledError

        self._running, start = jobs, time.monotonic()
        try:
            items = [item for job in jobs for item in job.items]
            results = iter(list(self._predict(items, check)))
        except Exception as error:  # It is raised again in each request.
            for job in jobs:
                job.future.set_exception(error)
        else:
            clients = len(jobs) + len(self._waiting)
            for job in jobs:
                job.future.set_result(list(islice(results, len(job.items))))
            # Clients that were answered often ask again. The first would get a batch to itself.
            seconds = min(_SHARE_TO_WAIT * (time.monotonic() - start), _SECONDS_TO_WAIT)
            with self._arrival:
                self._arrival.wait_for(lambda: len(self._waiting) >= clients, seconds)
        self._running = []

    def _take_batch(self) -> list[_Job]:
        jobs: list[_Job] = []
        size = 0
        while self._waiting and not (jobs and size + self._waiting[0].size > self._room):
            if (job := self._waiting.popleft()).future.set_running_or_notify_cancel():
                jobs.append(job)
                size += job.size
        return jobs
