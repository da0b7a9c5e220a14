"""The finished batches of a run, in a file beside its output, from which it resumes."""

import json
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from spacy_argmine.analysis._database import Database
from spacy_argmine.analysis._pipeline import Batch, Prediction
from spacy_argmine.errors import InputError

_APPLICATION_ID = int.from_bytes(b"ArgM")


class Checkpoint:
    """Saved predictions, filed under the pipeline's fingerprint and the batch's whole content.

    So whatever changed since, in the inputs, the options or the pipeline, is not found again.
    The file goes when the `with` block ends without an error, unless it is to `keep`.
    """

    def __init__(self, output: Path, fingerprint: str, keep: bool = False) -> None:
        self._output, self._fingerprint, self._keep = output, fingerprint, keep
        self._path = output.resolve().with_name(f".{output.resolve().name}.resume")

    def __enter__(self) -> Self:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch()
        self._db = Database(self._path, self._explain)
        try:
            self._claim()
        except InputError:
            self._db.close()
            raise
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        keep = self._keep or error is not None
        with closing(self._db), suppress(InputError):
            keep = keep and any(self.counts())
        if not keep:
            self._path.unlink(missing_ok=True)

    def counts(self) -> tuple[int, int]:
        """Count the saved batches of this pipeline, and of others."""
        query = "SELECT count(*), total(pipeline = ?) FROM batches"
        everyone, own = self._db.run(query, self._fingerprint)
        return int(own), everyone - int(own)

    def load(self, batch: Batch) -> list[Prediction] | None:
        query = "SELECT outcomes FROM batches WHERE pipeline = ? AND digest = ?"
        # zlib's checksum shows damage that SQLite cannot see. Such a batch is done again.
        with suppress(zlib.error, TypeError):
            (data,) = self._db.run(query, self._fingerprint, batch.digest)
            return [Prediction(*values) for values in json.loads(zlib.decompress(data))]
        return None

    def save(self, batch: Batch, predictions: Sequence[Prediction]) -> None:
        # A failure may have been the machine's, such as a lack of memory: try it again next time.
        if not any(prediction.error for prediction in predictions):
            data = zlib.compress(json.dumps(predictions).encode())
            query = "INSERT OR REPLACE INTO batches VALUES (?, ?, ?)"
            self._db.run(query, self._fingerprint, batch.digest, data)

    def _claim(self) -> None:
        # The lock lasts as long as the connection, and the system lifts it if we are killed.
        self._db.run("PRAGMA locking_mode = EXCLUSIVE")
        self._db.run("BEGIN EXCLUSIVE")
        if not self._db.run("SELECT 1 FROM sqlite_master"):
            self._db.run(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._db.run(
                "CREATE TABLE batches (pipeline, digest, outcomes, PRIMARY KEY (pipeline, digest))"
            )
        elif self._db.run("PRAGMA application_id") != (_APPLICATION_ID,):
            raise self._explain(ValueError("another program wrote it"))
        self._db.run("COMMIT")

    def _explain(self, error: Exception) -> InputError:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_BUSY":
            remedy = "Wait for it, or give -o another name."
            return InputError(self._output, "another run is writing this", remedy)
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            remedy = "Free some space on its disk, and repeat the command to resume."
            return InputError(self._path, f"the progress cannot be saved ({error})", remedy)
        problem = f"no run can resume from this file ({error})"
        return InputError(self._path, problem, "Move or delete it to start again.")
