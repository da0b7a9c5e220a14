"""A run's documents and results, in a temporary store, so that only their numbers take memory."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_argmine.analysis._predictor import Prediction, deserialise, serialise
from spacy_argmine.analysis._store import Store
from spacy_argmine.formats import Document
from spacy_argmine.graph import Graph, decode, encode

# Long texts gain nothing from company, and a batch is the work that an interruption loses.
_BATCH_CHARACTERS = 20_000


class Batch(NamedTuple):
    """The serialised graphs to analyse together, and the key of each."""

    keys: list[str]
    tasks: list[str]

    def graphs(self) -> list[Graph]:
        return list(map(deserialise, self.tasks))


@dataclass(slots=True)
class Task:
    """A distinct text: its length, the numbers of the documents that have it, and its state."""

    key: str
    size: int
    documents: list[int] = field(default_factory=list)
    is_done: bool = False
    certainty: float | None = None


class Spool:
    """Documents, the distinct tasks that they give, and each task's prediction."""

    def __init__(self) -> None:
        self.tasks: dict[str, Task] = {}
        # A document with nothing to analyse has None.
        self.task_of: list[Task | None] = []
        self._store = Store()

    def close(self) -> None:
        self._store.close()

    def add(self, document: Document, graph: Graph | None) -> None:
        """Keep a document, and the `graph` that the pipeline is to see of it."""
        number, task = len(self.task_of), None
        if graph is not None:
            data = serialise(graph).encode()
            key = hashlib.blake2b(data, digest_size=16).hexdigest()
            task = self.tasks.setdefault(key, Task(key, len(graph.text)))
            task.documents.append(number)
            self._store.put("task", {key: data})
        self.task_of.append(task)
        row = [encode(document.graph), document.place, document.problem]
        self._store.put("document", {str(number): json.dumps(row).encode()})

    def document(self, number: int) -> Document:
        graph, place, problem = json.loads(self._read("document", str(number)))
        return Document(decode(graph), place, problem)

    def waiting(self, limit: int) -> Iterator[Batch]:
        """Yield the batches that are not done. They are cut by the tasks' order and lengths alone.

        An encoder's floats depend a little on a text's neighbours in its batch, so every way of
        running must see the same batches.
        """
        groups, size = list[list[Task]](), 0
        for task in self.tasks.values():
            size += task.size
            if not groups or len(groups[-1]) == limit or size > _BATCH_CHARACTERS:
                groups.append([])
                size = task.size
            groups[-1].append(task)
        for group in groups:
            if not group[0].is_done:
                keys = [task.key for task in group]
                yield Batch(keys, [self._read("task", key).decode() for key in keys])

    def settle(self, batch: Batch, predictions: Sequence[Prediction]) -> None:
        for key, prediction in zip(batch.keys, predictions, strict=True):
            self._store.put("prediction", {key: json.dumps(prediction).encode()})
            self.tasks[key].is_done, self.tasks[key].certainty = True, prediction.certainty

    def prediction(self, task: Task) -> Prediction:
        return Prediction(*json.loads(self._read("prediction", task.key)))

    def _read(self, kind: str, key: str) -> bytes:
        return self._store.get(kind, [key])[key]
