"""What the models have worked out, so that a summary resumes, and is counted again in seconds."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from spacy_argmine.errors import InputError

CACHE_NAME = ".argmine-summary-cache"

_CHUNK = 256
_SECONDS_TO_WAIT = 60


class Cache:
    """Results by a hash of the model and its input. It holds no text. No `path` means memory."""

    def __init__(self, path: Path | None = None) -> None:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._db = sqlite3.connect(path or ":memory:", timeout=_SECONDS_TO_WAIT)
            self._db.execute("CREATE TABLE IF NOT EXISTS results (key PRIMARY KEY, value)")
        except sqlite3.DatabaseError as error:
            remedy = "Delete it, or give -o a folder that you can write to."
            raise InputError(str(path), f"the cache cannot be used ({error})", remedy) from error

    def close(self) -> None:
        self._db.close()

    def get(self, model: str, inputs: Iterable[str]) -> dict[str, bytes]:
        """Return the results that are known."""
        query = "SELECT value FROM results WHERE key = ?"
        rows = ((x, self._db.execute(query, (_key(model, x),)).fetchone()) for x in inputs)
        return {x: row[0] for x, row in rows if row}

    def put(self, model: str, results: Mapping[str, bytes]) -> None:
        with self._db:
            rows = ((_key(model, x), value) for x, value in results.items())
            self._db.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)

    def through(
        self,
        model: str,
        inputs: Sequence[str],
        compute: Callable[[list[str]], Iterable[bytes]],
        label: str,
    ) -> list[bytes]:
        """Return each input's result. What is unknown is computed, and saved chunk by chunk."""
        known = self.get(model, set(inputs))
        # Sorted, because the last digits of a result depend on what shares its batch.
        missing = sorted(set(inputs) - known.keys(), key=lambda x: (len(x), x))
        with closing(
            tqdm(desc=label, total=len(missing), leave=False, disable=None, delay=1)
        ) as bar:
            for start in range(0, len(missing), _CHUNK):
                chunk = missing[start : start + _CHUNK]
                results = dict(zip(chunk, compute(chunk), strict=True))
                self.put(model, results)
                known |= results
                bar.update(len(chunk))
        return [known[x] for x in inputs]


def _key(model: str, input_: str) -> bytes:
    data = f"{model}\0{input_}".encode(errors="surrogatepass")
    return hashlib.blake2b(data, digest_size=16).digest()
