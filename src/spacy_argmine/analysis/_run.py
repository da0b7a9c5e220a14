"""One run: take documents in, analyse each distinct text once, and give the results back."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from tqdm import tqdm

from spacy_argmine.analysis._checkpoint import Checkpoint
from spacy_argmine.analysis._document import NOTE, Document, Notify, check_size
from spacy_argmine.analysis._pipeline import (
    Batch,
    Finished,
    Outcome,
    Pipeline,
    deserialise,
    run_here,
    task_of,
)
from spacy_argmine.analysis._progress import Progress
from spacy_argmine.analysis._spool import Spool
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph

Runner = Callable[[Pipeline, Iterable[Batch]], Finished]

_MAX_PROBLEMS_SHOWN = 20
_NOT_ANALYSED = "not analysed: "


@dataclass
class Counts:
    """Numbers of documents. Those `repeated` have the text of an earlier one."""

    documents: int = 0
    annotated: int = 0
    renamed: int = 0
    empty: int = 0
    failed: int = 0
    repeated: int = 0


class Run:
    """With an `output`, finished batches are saved until the `with` block ends without error."""

    def __init__(
        self,
        pipeline: Pipeline,
        notify: Notify,
        *,
        output: Path | None = None,
        batch_size: int = 32,
        runner: Runner = run_here,
    ) -> None:
        self.counts = Counts()
        self._pipeline, self._notify, self._runner = pipeline, notify, runner
        self._output, self._batch_size = output, batch_size
        self._spool = Spool()
        self._checkpoint: Checkpoint | None = None
        self._first_problem = ""
        self._steps = self._work()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with closing(self._spool):
            self._steps.close()
            if self._checkpoint:
                self._checkpoint.close(keep=error is not None)

    def add(self, documents: Iterable[Document], *, keep_propositions: bool = False) -> None:
        """Take in all documents, so that faults show before the slow part, and its length too."""
        for document in tqdm(documents, "Reading", unit=" documents", leave=False, disable=None):
            self.counts.documents += 1
            graph, place, problem = _within_limits(document)
            wanted = graph.id or str(self.counts.documents)
            graph = replace(graph, id=self._spool.unique_id(wanted))
            self.counts.renamed += graph.id != wanted
            self.counts.annotated += "propositions" in graph.layers
            task = None
            if problem:
                self._fail(place, problem)
            elif graph.text.strip():
                task = task_of(graph, keep_propositions)
            else:
                self.counts.empty += 1
            self._spool.add(Document(graph, place, problem), task)
        waiting = self.counts.documents - self.counts.empty - self.counts.failed
        self.counts.repeated = waiting - self._spool.totals()[0]
        self._check_something_is_left()

    def finish(self) -> None:
        """Analyse whatever is not analysed yet."""
        for _ in self._steps:
            pass
        self._check_something_is_left()

    def results(self, least_certain_first: bool = False) -> Iterator[Graph]:
        """A graph for every document; in the order of the input, each as soon as it is ready."""
        if least_certain_first or self._output:
            self.finish()
        for document, task in self._spool.entries(least_certain_first):
            outcome = None
            while task is not None and (outcome := self._spool.outcome(task)) is None:
                next(self._steps)
            yield _result(document, outcome)

    def originals(self, least_certain_first: bool = False) -> Iterator[Graph]:
        """The documents as they were read, in the order of `results`."""
        return (entry.document.graph for entry in self._spool.entries(least_certain_first))

    def _work(self) -> Generator[None, None, None]:
        """Analyse a batch at each step."""
        total, total_size = self._spool.totals()
        done, done_size = self._resume(total)
        if done == total:
            return
        batches = self._spool.batches(self._batch_size)
        pending = (b for b in batches if self._spool.outcome(b.numbers[0]) is None)
        with (
            closing(Progress(self._notify, total, done, total_size, done_size)) as progress,
            closing(self._runner(self._pipeline, pending)) as finished,
        ):
            for batch, outcomes in finished:
                if self._checkpoint:
                    self._checkpoint.save(batch, outcomes)
                self._spool.settle(batch, outcomes)
                for number, outcome in zip(batch.numbers, outcomes, strict=True):
                    if outcome.error:
                        for place in self._spool.places(number):
                            self._fail(place, outcome.error)
                progress.advance(len(outcomes), batch.size)
                yield

    def _resume(self, total: int) -> tuple[int, int]:
        """Take over an earlier run's batches. Returns their number of texts, and their length."""
        if self._output is None:
            return 0, 0
        self._checkpoint = Checkpoint(self._output, self._pipeline.fingerprint())
        saved, of_others = self._checkpoint.counts()
        if of_others and not saved:
            self._notify("The pipeline changed since the interrupted run: starting again.")
        done: Counter[str] = Counter()
        for batch in self._spool.batches(self._batch_size) if saved else ():
            if outcomes := self._checkpoint.load(batch):
                self._spool.settle(batch, outcomes)
                done.update(batches=1, texts=len(outcomes), size=batch.size)
        if done["batches"] < saved:
            self._notify("Inputs or options changed since the interrupted run: redoing that part.")
        if done:
            self._notify(f"Resuming with {done['texts']:,} of {total:,} texts done.")
        return done["texts"], done["size"]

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


def _within_limits(document: Document) -> Document:
    graph, place, _ = document
    try:
        check_size(graph.text, place)
    except InputError as error:
        problem = Document.broken("", place, error).problem
        return Document(Graph("", id=graph.id, meta=graph.meta), place, problem)
    return document


def _result(document: Document, outcome: Outcome | None) -> Graph:
    given = document.graph
    if outcome and outcome.graph:
        graph, meta = deserialise(outcome.graph), dict(given.meta)
        # The input may be the output of a run in which this document failed.
        if str(meta.get(NOTE)).startswith(_NOT_ANALYSED):
            del meta[NOTE]
    else:
        problem = document.problem or (outcome.error if outcome else None)
        note = _NOT_ANALYSED + problem if problem else "the text is empty"
        graph, meta = Graph(given.text), {**given.meta, NOTE: note}
    return replace(graph, id=given.id, group=given.group, assembled=given.assembled, meta=meta)
