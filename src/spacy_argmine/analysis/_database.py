"""SQLite, with its failures as errors that users can act on."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy_argmine.errors import ArgmineError


class Database:
    """A connection whose failures `explain` turns into our errors. Keep queries to SQLite 3.8."""

    def __init__(self, path: Path | str, explain: Callable[[Exception], ArgmineError]) -> None:
        self._explain = explain
        with self._explained():
            self._db = sqlite3.connect(path, 0, isolation_level=None, check_same_thread=False)

    def close(self) -> None:
        self._db.close()

    def rows(self, query: str, *values: object) -> Iterator[Any]:
        with self._explained():
            # `yield from` would close the cursor with this generator, maybe after the database.
            for row in self._db.execute(query, values):  # noqa: UP028
                yield row

    def run(self, query: str, *values: object) -> Any:
        """Execute a statement, and return its first row or None."""
        return next(iter(list(self.rows(query, *values))), None)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._explain(error) from error
