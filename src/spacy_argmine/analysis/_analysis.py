"""One analysis: take documents in, mine each distinct text once, and give the results back."""

import weakref
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tqdm import tqdm

from spacy_argmine.analysis._checkpoint import Checkpoint
from spacy_argmine.analysis._choice import PipelineChoice
from spacy_argmine.analysis._predictor import Prediction, task_of
from spacy_argmine.analysis._progress import Progress
from spacy_argmine.analysis._runners import Runner, run_here
from spacy_argmine.analysis._spool import Batch, Spool
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import NOTE, Document, Notify, is_placeholder, with_speakers
from spacy_argmine.graph import DistinctIds, Graph

_MAX_PROBLEMS_SHOWN = 20
NOT_ANALYSED = "not analysed: "


@dataclass
class Counts:
    """How many documents met each fate.

    Those `repeated` have the text of an earlier one, and those `renamed` its id. Those `kept`
    came with a graph, and were not analysed again.
    """

    documents: int = 0
    annotated: int = 0
    kept: int = 0
    renamed: int = 0
    empty: int = 0
    failed: int = 0
    repeated: int = 0

    @property
    def analysed(self) -> int:
        return self.documents - self.kept - self.empty - self.failed


class Analysis(Sequence[Graph]):
    """The graph of each document, on disk. A text is analysed when its graph is first needed."""

    def __init__(
        self,
        pipeline: PipelineChoice,
        notify: Notify,
        output: Path | None,
        batch_size: int = 32,
        runner: Runner = run_here,
        least_certain_first: bool = False,
    ) -> None:
        self.counts = Counts()
        self.least_certain_first = least_certain_first
        self._pipeline, self._notify, self._runner = pipeline, notify, runner
        self._output, self._batch_size = output, batch_size
        self._spool = Spool()
        weakref.finalize(self, self._spool.close)
        self._first_problem = ""

    def __len__(self) -> int:
        return self.counts.documents

    def __iter__(self) -> Iterator[Graph]:
        with closing(self._work()) as steps:
            for number in self._order:
                while self._is_waiting(number):
                    next(steps)
                yield self._result(number)
        self._check_something_is_left()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if self._is_waiting(number := self._order[index]):
            self._finish()
        self._check_something_is_left()
        return self._result(number)

    def __repr__(self) -> str:
        return f"<Analysis of {len(self):,} documents>"

    def originals(self) -> Iterator[Graph]:
        """Yield the documents as they were read, in the order of the results."""
        return (self._spool.document(number).graph for number in self._order)

    def add(
        self,
        documents: Iterable[Document],
        *,
        keep_propositions: bool = False,
        keeps: Callable[[Graph], bool] = lambda graph: False,
    ) -> None:
        """Take in all documents, so that faults show before the slow part, and its length too.

        A graph that it `keeps` is not analysed again.
        """
        counts, ids = self.counts, DistinctIds()
        for document in tqdm(documents, "Reading", unit=" documents", leave=False, disable=None):
            counts.documents += 1
            graph, place, problem = document
            wanted = graph.id or str(counts.documents)
            graph = replace(graph, id=ids(wanted))
            counts.renamed += graph.id != wanted
            counts.annotated += "propositions" in graph.layers
            task = None
            if problem:
                self._fail(place, problem)
            elif _is_empty(graph):
                counts.empty += 1
            elif graph.layers and keeps(graph):
                counts.kept += 1
            else:
                task = task_of(graph, keep_propositions)
            self._spool.add(Document(graph, place, problem), task)
        counts.repeated = counts.analysed - len(self._spool.tasks)
        self._check_something_is_left()

    def check_annotated(self, option: str) -> None:
        """Refuse an `option` that needs annotated propositions, if no document has any."""
        if not self.counts.annotated:
            raise ArgmineError(f"{option} needs annotated propositions, and the input has none.")
        if bare := len(self) - self.counts.annotated:
            self._notify(f"No propositions are annotated in {bare:,} of {len(self):,} documents.")

    @contextmanager
    def resumable(self, keep: bool = False) -> Iterator[None]:
        """Analyse everything. Beside an output, it stays saved until the block ends well."""
        if not (self._output and self._spool.tasks):
            self._finish()
            yield
            return
        with Checkpoint(self._output, self._pipeline.fingerprint(), keep) as checkpoint:
            self._resume(checkpoint)
            self._finish(checkpoint)
            yield

    @cached_property
    def _order(self) -> Sequence[int]:
        if not self.least_certain_first:
            return range(len(self))
        self._finish()
        known = [task and task.certainty for task in self._spool.task_of]
        return sorted(range(len(self)), key=lambda n: (known[n] is None, known[n] or 0))

    def _is_waiting(self, number: int) -> bool:
        task = self._spool.task_of[number]
        return task is not None and not task.is_done

    def _finish(self, checkpoint: Checkpoint | None = None) -> None:
        for _ in self._work(checkpoint):
            pass
        self._check_something_is_left()

    def _work(self, checkpoint: Checkpoint | None = None) -> Generator[None, None, None]:
        """Analyse a batch at each step."""
        tasks = self._spool.tasks
        if all(task.is_done for task in tasks.values()):
            return
        batches = self._spool.waiting(self._batch_size)
        with (
            closing(Progress(self._notify, tasks.values())) as progress,
            closing(self._runner(self._pipeline, batches)) as finished,
        ):
            for batch, predictions in finished:
                if checkpoint:
                    checkpoint.save(batch, predictions)
                self._settle(batch, predictions)
                progress.advance([tasks[key] for key in batch.keys])
                yield

    def _resume(self, checkpoint: Checkpoint) -> None:
        """Take over an earlier run's batches."""
        saved, found, done = checkpoint.store.count(), 0, 0
        for batch in self._spool.waiting(self._batch_size) if saved else ():
            if predictions := checkpoint.load(batch):
                self._settle(batch, predictions)
                found, done = found + 1, done + len(predictions)
        if found < saved and done < len(self._spool.tasks):
            self._notify("The inputs, options or pipeline changed since: redoing that part.")
        if found:
            self._notify(f"Resuming with {done:,} of {len(self._spool.tasks):,} texts done.")

    def _settle(self, batch: Batch, predictions: list[Prediction]) -> None:
        self._spool.settle(batch, predictions)
        for key, prediction in zip(batch.keys, predictions, strict=True):
            if prediction.error:
                for number in self._spool.tasks[key].documents:
                    self._fail(self._spool.document(number).place, prediction.error)

    def _fail(self, place: str, problem: str) -> None:
        self.counts.failed += 1
        self._first_problem = self._first_problem or f"{place}: {problem}"
        if self.counts.failed <= _MAX_PROBLEMS_SHOWN:
            self._notify(f"Not analysed: {place}: {problem}")
        elif self.counts.failed == _MAX_PROBLEMS_SHOWN + 1:
            self._notify("More documents fail. The output says why for each.")

    def _check_something_is_left(self) -> None:
        counts = self.counts
        if not counts.documents:
            raise ArgmineError("The input holds no texts, tables or annotations.")
        if counts.failed and counts.failed + counts.empty == counts.documents:
            raise ArgmineError(f"Nothing could be analysed. {self._first_problem}")

    def _result(self, number: int) -> Graph:
        (given, _, problem), task = self._spool.document(number), self._spool.task_of[number]
        if task is None and not problem and not _is_empty(given):
            return given
        found = self._spool.prediction(task) if task else Prediction(error=problem)
        meta = dict(given.meta)
        if found.data:
            # The input may be the output of a run in which this document failed.
            if str(meta.get(NOTE)).startswith(NOT_ANALYSED):
                del meta[NOTE]
        elif found.error:
            meta[NOTE] = NOT_ANALYSED + found.error
        else:
            meta[NOTE] = "the text holds no answer" if given.text.strip() else "the text is empty"
        graph = found.graph(given.text)
        return with_speakers(
            replace(graph, id=given.id, group=given.group, meta=meta, assembled=given.assembled)
        )


def _is_empty(graph: Graph) -> bool:
    return not graph.text.strip() or (not graph.layers and is_placeholder(graph.text))
