"""A run's documents and results, in a temporary database, so that memory does not grow."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_argmine.analysis._document import Document
from spacy_argmine.analysis._pipeline import Batch, Outcome, deserialise, serialise
from spacy_argmine.graph import Graph

# Long texts gain nothing from company, and a batch is the work that an interruption loses.
_BATCH_CHARACTERS = 20_000

_SCHEMA = """
PRAGMA temp_store = FILE;
PRAGMA journal_mode = OFF;
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, task INTEGER, place TEXT, problem TEXT, graph TEXT
);
CREATE TABLE ids (id TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID;
CREATE TABLE tasks (number INTEGER PRIMARY KEY, digest BLOB UNIQUE, size INTEGER, graph TEXT);
CREATE TABLE outcomes (task INTEGER PRIMARY KEY, certainty REAL, error TEXT, graph TEXT);
CREATE INDEX documents_by_task ON documents (task);
"""


class Entry(NamedTuple):
    """A document, and the number of its task unless there is nothing to analyse."""

    document: Document
    task: int | None


class Spool:
    def __init__(self) -> None:
        # SQLite keeps a database without a name on disk, and it goes even if we are killed.
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def unique_id(self, id_: str) -> str:
        """`id_` itself the first time, and then `id_#2`, `id_#3`."""
        query = "INSERT INTO ids VALUES (?, 1) ON CONFLICT DO UPDATE SET uses = uses + 1"
        self._db.execute(query, (id_,))
        (uses,) = self._db.execute("SELECT uses FROM ids WHERE id = ?", (id_,)).fetchone()
        return id_ if uses == 1 else self.unique_id(f"{id_}#{uses}")

    def add(self, document: Document, task: Graph | None) -> None:
        number = None
        if task is not None:
            data = serialise(task)
            digest = hashlib.sha256(data.encode()).digest()
            query = "INSERT OR IGNORE INTO tasks VALUES (NULL, ?, ?, ?)"
            self._db.execute(query, (digest, len(task.text), data))
            query = "SELECT number FROM tasks WHERE digest = ?"
            (number,) = self._db.execute(query, (digest,)).fetchone()
        graph, place, problem = document
        row = (number, place.encode(errors="replace").decode(), problem, serialise(graph))
        self._db.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", row)

    def totals(self) -> tuple[int, int]:
        """The number of distinct tasks, and the length of their texts."""
        count, size = self._db.execute("SELECT count(*), total(size) FROM tasks").fetchone()
        return count, int(size)

    def batches(self, limit: int) -> Iterator[Batch]:
        """The tasks, cut by their order and lengths alone.

        An encoder's floats depend a little on a text's neighbours in its batch, so every way of
        running must see the same batches.
        """
        batch = Batch([], [], 0)
        query = "SELECT number, size, graph FROM tasks ORDER BY number"
        for number, size, task in self._db.execute(query):
            full = len(batch.tasks) == limit or batch.size + size > _BATCH_CHARACTERS
            if batch.tasks and full:
                yield batch
                batch = Batch([], [], 0)
            batch = Batch([*batch.numbers, number], [*batch.tasks, task], batch.size + size)
        if batch.tasks:
            yield batch

    def settle(self, batch: Batch, outcomes: Sequence[Outcome]) -> None:
        pairs = zip(batch.numbers, outcomes, strict=True)
        rows = ((number, o.certainty, o.error, o.graph) for number, o in pairs)
        self._db.executemany("INSERT INTO outcomes VALUES (?, ?, ?, ?)", rows)

    def outcome(self, task: int) -> Outcome | None:
        query = "SELECT graph, certainty, error FROM outcomes WHERE task = ?"
        row = self._db.execute(query, (task,)).fetchone()
        return Outcome(*row) if row else None

    def places(self, task: int) -> Iterator[str]:
        query = "SELECT place FROM documents WHERE task = ? ORDER BY number"
        return (place for (place,) in self._db.execute(query, (task,)))

    def entries(self, least_certain_first: bool = False) -> Iterator[Entry]:
        query = "SELECT d.graph, place, problem, task FROM documents d"
        if least_certain_first:
            query += " LEFT JOIN outcomes USING (task) ORDER BY certainty NULLS LAST, number"
        else:
            query += " ORDER BY number"
        for graph, place, problem, task in self._db.execute(query):
            yield Entry(Document(deserialise(graph), place, problem), task)
