"""A run's documents and results, in a temporary database, so that memory does not grow."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_argmine.analysis._database import Database
from spacy_argmine.analysis._pipeline import Batch, Prediction, deserialise, serialise
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import Document
from spacy_argmine.graph import Graph

# Long texts gain nothing from company, and a batch is the work that an interruption loses.
_BATCH_CHARACTERS = 20_000

_SCHEMA = """
PRAGMA temp_store = FILE
PRAGMA journal_mode = OFF
CREATE TABLE documents (number INTEGER PRIMARY KEY, task INTEGER, place, problem, graph)
CREATE TABLE ids (id TEXT PRIMARY KEY, uses INTEGER)
CREATE TABLE tasks (number INTEGER PRIMARY KEY, digest BLOB UNIQUE, size INTEGER, graph)
CREATE TABLE predictions (task INTEGER PRIMARY KEY, graph, certainty REAL, error)
CREATE INDEX documents_by_task ON documents (task)
BEGIN
"""


class Entry(NamedTuple):
    """A document, and the number of its task unless there is nothing to analyse."""

    document: Document
    task: int | None


class Spool:
    """Documents, the distinct tasks that they give, and each task's prediction."""

    def __init__(self) -> None:
        # SQLite keeps a database without a name on disk, and it goes even if we are killed.
        self._db = Database("", _explain)
        for statement in _SCHEMA.strip().splitlines():
            self._db.run(statement)

    def close(self) -> None:
        self._db.close()

    def unique_id(self, id_: str) -> str:
        """Return `id_` itself the first time, and then `id_#2`, `id_#3`."""
        (uses,) = self._db.run("SELECT uses + 1 FROM ids WHERE id = ?", id_) or (1,)
        self._db.run("INSERT OR REPLACE INTO ids VALUES (?, ?)", id_, uses)
        return id_ if uses == 1 else self.unique_id(f"{id_}#{uses}")

    def add(self, document: Document, task: Graph | None) -> None:
        number = None
        if task is not None:
            data = serialise(task)
            digest = hashlib.sha256(data.encode()).digest()
            query = "INSERT OR IGNORE INTO tasks VALUES (NULL, ?, ?, ?)"
            self._db.run(query, digest, len(task.text), data)
            (number,) = self._db.run("SELECT number FROM tasks WHERE digest = ?", digest)
        graph, place, problem = document
        row = (number, place.encode(errors="replace").decode(), problem, serialise(graph))
        self._db.run("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", *row)

    def totals(self, done: bool = False) -> tuple[int, int]:
        """Count the distinct tasks, or those `done`, and the characters of their texts."""
        only = "JOIN predictions ON task = number" if done else ""
        count, size = self._db.run(f"SELECT count(*), total(size) FROM tasks {only}")
        return count, int(size)

    def batches(self, limit: int) -> Iterator[Batch]:
        """Yield the tasks in batches, cut by their order and lengths alone.

        An encoder's floats depend a little on a text's neighbours in its batch, so every way of
        running must see the same batches.
        """
        batch = Batch([], [], 0)
        query = "SELECT number, size, graph FROM tasks ORDER BY number"
        for number, size, task in self._db.rows(query):
            full = len(batch.tasks) == limit or batch.size + size > _BATCH_CHARACTERS
            if batch.tasks and full:
                yield batch
                batch = Batch([], [], 0)
            batch = Batch([*batch.numbers, number], [*batch.tasks, task], batch.size + size)
        if batch.tasks:
            yield batch

    def settle(self, batch: Batch, predictions: Sequence[Prediction]) -> None:
        for number, prediction in zip(batch.numbers, predictions, strict=True):
            self._db.run(
                "INSERT OR REPLACE INTO predictions VALUES (?, ?, ?, ?)", number, *prediction
            )

    def prediction(self, task: int) -> Prediction | None:
        row = self._db.run("SELECT graph, certainty, error FROM predictions WHERE task = ?", task)
        return Prediction(*row) if row else None

    def places(self, task: int) -> Iterator[str]:
        query = "SELECT place FROM documents WHERE task = ? ORDER BY number"
        return (place for (place,) in self._db.rows(query, task))

    def entry(self, number: int) -> Entry:
        """Return a document by its number, which counts from 1."""
        query = "SELECT graph, place, problem, task FROM documents WHERE number = ?"
        graph, place, problem, task = self._db.run(query, number)
        return Entry(Document(deserialise(graph), place, problem), task)

    def least_certain_first(self) -> list[int]:
        """Return the documents' numbers in that order. Those with no scores come last."""
        query = """SELECT number FROM documents LEFT JOIN predictions USING (task)
            ORDER BY certainty IS NULL, certainty, number"""
        return [number for (number,) in self._db.rows(query)]


def _explain(error: Exception) -> ArgmineError:
    return ArgmineError(
        f"The texts cannot be kept in the temporary folder ({error}). "
        "Free some space there, or set TMPDIR to a folder on another disk."
    )
