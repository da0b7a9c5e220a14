"""One analysis: take documents in, mine each distinct text once, and give the results back."""

import json
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tqdm import tqdm

from spacy_argmine.analysis._batches import Batch, Batches, Finished
from spacy_argmine.analysis._choice import PipelineChoice
from spacy_argmine.analysis._predictor import Prediction, task_of
from spacy_argmine.analysis._runners import Runner, run_here
from spacy_argmine.analysis._store import Store, checkpoint
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import NOTE, Texts, is_placeholder, with_speakers
from spacy_argmine.graph import DistinctIds, Graph, decode, encode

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
    """The graph of each document, on disk. A text is analysed when its graph is first needed.

    All `texts` are read at once, so that faults show before the slow part, and its length too.
    A graph that it `keeps` is not analysed again. It is an error if every document fails, unless
    they are only a part of what the user gave (`is_part`).
    """

    def __init__(
        self,
        pipeline: PipelineChoice,
        texts: Texts,
        keeps: Callable[[Graph], bool],
        keep_propositions: bool = False,
        least_certain_first: bool = False,
        batch_size: int = 32,
        runner: Runner = run_here,
        is_part: bool = False,
    ) -> None:
        self._pipeline, self._notify, self._runner = pipeline, texts.notify, runner
        self._keep_propositions, self._is_ranked = keep_propositions, least_certain_first
        self._store, self._batches = Store(), Batches(batch_size)
        self._is_part, self._first_problem = is_part, ""
        weakref.finalize(self, self._store.close)
        self.counts = counts = Counts()
        ids = DistinctIds()
        documents = tqdm(texts, "Reading", unit=" documents", leave=False, disable=None)
        for number, (given, place, problem) in enumerate(documents):
            wanted = given.id or str(number + 1)
            graph = replace(given, id=ids(wanted))
            self._put("document", number, {"graph": encode(graph), "place": place})
            counts.documents += 1
            counts.renamed += graph.id != wanted
            counts.annotated += "propositions" in graph.layers
            if problem or _is_empty(graph):
                counts.empty += not problem
                self._settle([number], Prediction(error=problem))
            elif graph.layers and keeps(graph):
                counts.kept += 1
                self._put("prediction", number, ())
            else:
                self._batches.add(number, task_of(graph, keep_propositions))
        if not counts.documents:
            raise ArgmineError("The input holds no texts, tables or annotations.")
        counts.repeated = counts.analysed - len(self._batches.tasks)
        self._check_something_is_left()

    def __len__(self) -> int:
        return self.counts.documents

    def __iter__(self) -> Iterator[Graph]:
        with closing(self._work()) as steps:
            for number in self._order:
                while not (result := self._result(number)):
                    next(steps)
                yield result

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if not (result := self._result(self._order[index])):
            self._finish()
        return result or self[index]

    def __repr__(self) -> str:
        return f"<Analysis of {len(self):,} documents>"

    def originals(self) -> Iterator[Graph]:
        """Yield the documents as they were read, in the order of the results."""
        return map(self._original, self._order)

    @contextmanager
    def resumable(self, output: Path | None, keep: bool = False) -> Iterator[None]:
        """Analyse everything. Beside an output, it stays saved until the block ends well.

        Predictions lack their texts, and are filed under the pipeline's fingerprint and a whole
        batch. So whatever changed since, in inputs, options or pipeline, is not found again.
        """
        if not (output and (total := len(self._batches.tasks))):
            self._finish()
            yield
            return
        kind = self._pipeline.fingerprint()
        with checkpoint(output, keep) as saved:
            unused = saved.count()
            for batch in self._batches.waiting():
                for data in saved.get(kind, [batch.key]).values():
                    self._settle_batch(batch, [Prediction(*values) for values in json.loads(data)])
                    unused -= 1
            if unused and self._batches.waiting():
                self._notify("The inputs, options or pipeline changed since: redoing that part.")
            if done := self._batches.done:
                self._notify(f"Resuming with {done:,} of {total:,} texts done.")
            for batch, predictions in self._work():
                if all(found.data or found.refused for found in predictions):
                    saved.put(kind, {batch.key: json.dumps(predictions).encode()})
            yield

    @cached_property
    def _order(self) -> Sequence[int]:
        if not self._is_ranked:
            return range(len(self))
        self._finish()
        known = [Prediction(*self._get("prediction", n)).certainty for n in range(len(self))]
        return sorted(range(len(self)), key=lambda n: (known[n] is None, known[n] or 0))

    def _finish(self) -> None:
        for _ in self._work():
            pass

    def _work(self) -> Finished:
        """Analyse a batch at each step."""
        if not (waiting := self._batches.waiting()):
            return
        # Another loop over the results may get to a batch first.
        batches = (batch for batch in waiting if not batch.is_done)
        with closing(self._runner(self._pipeline, batches, self._tasks)) as finished:
            for batch, predictions in self._batches.progress(finished, self._notify):
                self._settle_batch(batch, predictions)
                yield batch, predictions

    def _tasks(self, batch: Batch) -> list[Graph]:
        return [task_of(self._original(own[0]), self._keep_propositions) for own in batch.tasks]

    def _settle_batch(self, batch: Batch, predictions: list[Prediction]) -> None:
        for numbers, prediction in zip(batch.tasks, predictions, strict=True):
            self._settle(numbers, prediction)
        batch.is_done = True
        self._check_something_is_left()

    def _settle(self, numbers: Iterable[int], prediction: Prediction) -> None:
        for number in numbers:
            self._put("prediction", number, prediction)
            if prediction.error:
                self._fail(self._get("document", number)["place"], prediction.error)

    def _fail(self, place: str, problem: str) -> None:
        self.counts.failed += 1
        self._first_problem = self._first_problem or f"{place}: {problem}"
        if self.counts.failed <= _MAX_PROBLEMS_SHOWN:
            self._notify(f"Not analysed: {place}: {problem}")
        elif self.counts.failed == _MAX_PROBLEMS_SHOWN + 1:
            self._notify("More documents fail. The output says why for each.")

    def _check_something_is_left(self) -> None:
        counts = self.counts
        if not self._is_part and counts.failed and counts.failed + counts.empty == counts.documents:
            raise ArgmineError(f"Nothing could be analysed. {self._first_problem}")

    def _result(self, number: int) -> Graph | None:
        """Return the document's graph, or None while it waits. A kept one has no prediction."""
        if (values := self._get("prediction", number)) is None:
            return None
        given = self._original(number)
        return _with_prediction(given, Prediction(*values)) if values else given

    def _original(self, number: int) -> Graph:
        return decode(self._get("document", number)["graph"])

    def _put(self, kind: str, number: int, value: object) -> None:
        self._store.put(kind, {str(number): json.dumps(value).encode()})

    def _get(self, kind: str, number: int) -> Any:
        return json.loads(self._store.get(kind, [str(number)]).get(str(number), "null"))


def _with_prediction(given: Graph, found: Prediction) -> Graph:
    meta = dict(given.meta)
    if found.error:
        meta[NOTE] = NOT_ANALYSED + found.error
    elif not found.data:
        meta[NOTE] = "the text holds no answer" if given.text.strip() else "the text is empty"
    elif str(meta.get(NOTE)).startswith(NOT_ANALYSED):
        # The input is the output of a run in which this document failed.
        del meta[NOTE]
    graph = found.graph(given.text)
    return with_speakers(
        replace(graph, id=given.id, group=given.group, meta=meta, assembled=given.assembled)
    )


def _is_empty(graph: Graph) -> bool:
    return not graph.text.strip() or (not graph.layers and is_placeholder(graph.text))
