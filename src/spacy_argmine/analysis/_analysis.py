"""One analysis: take documents in, mine each distinct text once, and give the results back."""

import weakref
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tqdm import tqdm

from spacy_argmine.analysis._checkpoint import Checkpoint
from spacy_argmine.analysis._pipeline import (
    Pipeline,
    Prediction,
    Runner,
    deserialise,
    run_here,
    task_of,
)
from spacy_argmine.analysis._progress import Progress
from spacy_argmine.analysis._spool import Entry, Spool
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import NOTE, Document, Notify, with_speakers
from spacy_argmine.graph import Graph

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
        pipeline: Pipeline,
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
            for entry in map(self._spool.entry, self._order):
                while self._is_waiting(entry):
                    next(steps)
                yield self._result(entry)
        self._check_something_is_left()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if self._is_waiting(entry := self._spool.entry(self._order[index])):
            self._finish()
        self._check_something_is_left()
        return self._result(entry)

    def __repr__(self) -> str:
        return f"<Analysis of {len(self):,} documents>"

    def originals(self) -> Iterator[Graph]:
        """Yield the documents as they were read, in the order of the results."""
        return (self._spool.entry(number).document.graph for number in self._order)

    def add(
        self,
        documents: Iterable[Document],
        *,
        keep_propositions: bool = False,
        keep_graphs: bool = False,
    ) -> None:
        """Take in all documents, so that faults show before the slow part, and its length too."""
        counts = self.counts
        for document in tqdm(documents, "Reading", unit=" documents", leave=False, disable=None):
            counts.documents += 1
            graph, place, problem = document
            wanted = graph.id or str(counts.documents)
            graph = replace(graph, id=self._spool.unique_id(wanted))
            counts.renamed += graph.id != wanted
            counts.annotated += "propositions" in graph.layers
            task = None
            if problem:
                self._fail(place, problem)
            elif not graph.text.strip():
                counts.empty += 1
            elif keep_graphs and graph.layers:
                counts.kept += 1
            else:
                task = task_of(graph, keep_propositions)
            self._spool.add(Document(graph, place, problem), task)
        counts.repeated = counts.analysed - self._spool.totals()[0]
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
        if not (self._output and self._spool.totals()[0]):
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
            return range(1, len(self) + 1)
        self._finish()
        return self._spool.least_certain_first()

    def _is_waiting(self, entry: Entry) -> bool:
        return entry.task is not None and self._spool.prediction(entry.task) is None

    def _finish(self, checkpoint: Checkpoint | None = None) -> None:
        for _ in self._work(checkpoint):
            pass
        self._check_something_is_left()

    def _work(self, checkpoint: Checkpoint | None = None) -> Generator[None, None, None]:
        """Analyse a batch at each step."""
        total, done = self._spool.totals(), self._spool.totals(done=True)
        if done == total:
            return
        batches = self._spool.batches(self._batch_size)
        pending = (b for b in batches if self._spool.prediction(b.numbers[0]) is None)
        with (
            closing(Progress(self._notify, total, done)) as progress,
            closing(self._runner(self._pipeline, pending)) as finished,
        ):
            for batch, predictions in finished:
                if checkpoint:
                    checkpoint.save(batch, predictions)
                self._spool.settle(batch, predictions)
                for number, prediction in zip(batch.numbers, predictions, strict=True):
                    if prediction.error:
                        for place in self._spool.places(number):
                            self._fail(place, prediction.error)
                progress.advance(len(predictions), batch.size)
                yield

    def _resume(self, checkpoint: Checkpoint) -> None:
        """Take over an earlier run's batches."""
        saved, of_others = checkpoint.counts()
        if of_others and not saved:
            self._notify("The pipeline changed since the interrupted run: starting again.")
        found = 0
        for batch in self._spool.batches(self._batch_size) if saved else ():
            if predictions := checkpoint.load(batch):
                self._spool.settle(batch, predictions)
                found += 1
        if found < saved:
            self._notify("Inputs or options changed since the interrupted run: redoing that part.")
        if found:
            (total, _), (done, _) = self._spool.totals(), self._spool.totals(done=True)
            self._notify(f"Resuming with {done:,} of {total:,} texts done.")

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

    def _result(self, entry: Entry) -> Graph:
        (given, _, problem), task = entry
        if task is None and not problem and given.text.strip():
            return given
        found = (task and self._spool.prediction(task)) or Prediction(None, error=problem)
        if found.graph:
            graph, meta = deserialise(found.graph), dict(given.meta)
            # The input may be the output of a run in which this document failed.
            if str(meta.get(NOTE)).startswith(NOT_ANALYSED):
                del meta[NOTE]
        else:
            note = NOT_ANALYSED + found.error if found.error else "the text is empty"
            graph, meta = Graph(given.text), {**given.meta, NOTE: note}
        graph = replace(graph, text=given.text, id=given.id, group=given.group, meta=meta)
        return with_speakers(replace(graph, assembled=given.assembled))
