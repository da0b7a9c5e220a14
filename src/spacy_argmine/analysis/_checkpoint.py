"""The finished batches of a run, in a file beside its output, from which it resumes."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from spacy_argmine.analysis._pipeline import Batch, Outcome
from spacy_argmine.errors import InputError

_APPLICATION_ID = int.from_bytes(b"ArgM")


class Checkpoint:
    """Outcomes are filed under the pipeline's fingerprint and the batch's whole content.

    So whatever changed since, in the inputs, the options or the pipeline, is not found again.
    """

    def __init__(self, output: Path, fingerprint: str) -> None:
        output = output.resolve()
        self.path = output.with_name(f".{output.name}.resume")
        self._fingerprint = fingerprint
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch()
        self._db = sqlite3.connect(self.path, timeout=0, isolation_level=None)
        try:
            self._claim()
        except sqlite3.DatabaseError as error:
            self._db.close()
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                remedy = "Wait for it, or give -o another name."
                raise InputError(output, "another run is writing this", remedy) from error
            problem = f"no run can resume from this file ({error})"
            raise InputError(self.path, problem, "Move or delete it to start again.") from error

    def _claim(self) -> None:
        # The lock lasts as long as the connection, and the system lifts it if we are killed.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._db.execute("BEGIN EXCLUSIVE")
        if not self._db.execute("SELECT 1 FROM sqlite_master").fetchall():
            self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._db.execute(
                "CREATE TABLE batches (pipeline, digest, outcomes, PRIMARY KEY (pipeline, digest))"
            )
        elif self._db.execute("PRAGMA application_id").fetchall() != [(_APPLICATION_ID,)]:
            raise sqlite3.DatabaseError("another program wrote it")
        self._db.execute("COMMIT")

    def counts(self) -> tuple[int, int]:
        """The number of saved batches of this pipeline, and of others."""
        query = "SELECT count(*), total(pipeline = ?) FROM batches"
        everyone, own = self._db.execute(query, (self._fingerprint,)).fetchone()
        return int(own), everyone - int(own)

    def load(self, batch: Batch) -> list[Outcome] | None:
        query = "SELECT outcomes FROM batches WHERE pipeline = ? AND digest = ?"
        row = self._db.execute(query, (self._fingerprint, batch.digest)).fetchone()
        return [Outcome(*outcome) for outcome in json.loads(row[0])] if row else None

    def save(self, batch: Batch, outcomes: Sequence[Outcome]) -> None:
        # A failure may have been the machine's, such as a lack of memory: try it again next time.
        if not any(outcome.error for outcome in outcomes):
            row = (self._fingerprint, batch.digest, json.dumps(outcomes))
            self._db.execute("INSERT OR REPLACE INTO batches VALUES (?, ?, ?)", row)

    def close(self, *, keep: bool) -> None:
        keep = keep and any(self.counts())
        self._db.close()
        if not keep:
            self.path.unlink(missing_ok=True)
