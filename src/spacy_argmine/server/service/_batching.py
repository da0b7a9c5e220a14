"""Running parallel requests through a model together, on one thread."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

_BATCH_ITEMS = 32
# A short request waits for its whole batch, so a long one goes alone.
_BATCH_CHARACTERS = 50_000


class _Job(NamedTuple):
    items: Sequence
    characters: int
    future: Future


class Batcher(Generic[In, Out]):
    """Calls `predict` on whatever arrived during its last call. A lone request never waits."""

    def __init__(self, predict: Callable[[list[In]], Sequence[Out]]) -> None:
        self._predict = predict
        self._waiting: deque[_Job] = deque()
        self._worker = ThreadPoolExecutor(1, "argmine-model")

    async def __call__(self, items: Sequence[In], characters: int) -> list[Out]:
        """Return a result for each item. A call that is cancelled before its turn is dropped."""
        future: Future[list[Out]] = Future()
        # Held in a list of its own, so that a cancelled job lets go of its texts at once.
        job = _Job(held := list(items), characters, future)
        future.add_done_callback(lambda _: held.clear())
        self._waiting.append(job)
        self._worker.submit(self._run_batch)
        return await asyncio.wrap_future(future)

    def _run_batch(self) -> None:
        if not (jobs := self._take_batch()):
            return
        try:
            results = iter(self._predict([item for job in jobs for item in job.items]))
        except Exception as error:  # It is raised again in each request.
            for job in jobs:
                job.future.set_exception(error)
        else:
            for job in jobs:
                job.future.set_result(list(islice(results, len(job.items))))

    def _take_batch(self) -> list[_Job]:
        jobs: list[_Job] = []
        items = characters = 0
        while self._waiting:
            job = self._waiting[0]
            is_full = items >= _BATCH_ITEMS or characters + job.characters > _BATCH_CHARACTERS
            if jobs and is_full:
                break
            if self._waiting.popleft().future.set_running_or_notify_cancel():
                jobs.append(job)
                items, characters = items + len(job.items), characters + job.characters
        return jobs
