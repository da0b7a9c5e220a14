"""The one database: what models have worked out, and what waits for them."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock

from tqdm import tqdm

from spacy_argmine.errors import ArgmineError, InputError

_CHUNK = 256
_SECONDS_TO_WAIT = 60
_OWNER_ONLY = 0o600
_TABLE = "CREATE TABLE IF NOT EXISTS results (key PRIMARY KEY, value)"
_NO_ACCESS = "Make it and its folder writable, or give -o another folder."
# By the start of SQLite's name for the error.
_FAULTS = {
    ("SQLITE_BUSY",): ("another run is writing this", "Wait for it, or give -o another name."),
    ("SQLITE_FULL", "SQLITE_IOERR"): (
        "the progress cannot be saved",
        "Free some space on its disk, and repeat the command to resume.",
    ),
    ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM"): ("this cannot be written", _NO_ACCESS),
}
_DAMAGED = ("no run can resume from this file", "Move or delete it to start again.")


class Store:
    """Bytes, filed under a hash of their `kind`, such as a model's fingerprint, and of a key.

    Only its owner can read the file. With no `path` it is a temporary one, which goes even if we
    are killed. An `exclusive` store refuses other runs while it is open. Threads may share it.
    """

    def __init__(self, path: Path | None = None, *, exclusive: bool = False) -> None:
        self._path, self._lock = path, Lock()
        if path:
            _create_privately(path)
        with self._explained():
            wait = 0 if exclusive else _SECONDS_TO_WAIT
            self._db = sqlite3.connect(path or "", wait, check_same_thread=False)
        # The lock lasts as long as the connection.
        lock = "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;" if exclusive else ""
        try:
            with self._explained(), self._db:
                self._db.executescript(f"{lock} {_TABLE}")
        except ArgmineError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def count(self) -> int:
        with self._explained():
            return self._db.execute("SELECT count(*) FROM results").fetchone()[0]

    def get(self, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
        """Return the values that are known. A damaged one is not."""
        found = {}
        with self._explained():
            for key in keys:
                digest = _digest(kind, key)
                query = "SELECT value FROM results WHERE key = ?"
                (value,) = self._db.execute(query, (digest,)).fetchone() or (None,)
                if isinstance(value, bytes) and value == _sealed(digest, value[:-4]):
                    found[key] = value[:-4]
        return found

    def put(self, kind: str, values: Mapping[str, bytes]) -> None:
        digests = (_digest(kind, key) for key in values)
        rows = [(d, _sealed(d, value)) for d, value in zip(digests, values.values(), strict=True)]
        with self._explained(), self._db:
            self._db.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)

    def through(
        self,
        kind: str,
        keys: Sequence[str],
        compute: Callable[[list[str]], Iterable[bytes]],
        label: str,
    ) -> list[bytes]:
        """Return each key's value. What is unknown is computed, and saved chunk by chunk."""
        known = self.get(kind, set(keys))
        # Sorted, because the last digits of a result depend on what shares its batch.
        missing = sorted(set(keys) - known.keys(), key=lambda key: (len(key), key))
        with tqdm(desc=label, total=len(missing), leave=False, disable=None, delay=1) as bar:
            for start in range(0, len(missing), _CHUNK):
                chunk = missing[start : start + _CHUNK]
                values = dict(zip(chunk, compute(chunk), strict=True))
                self.put(kind, values)
                known |= values
                bar.update(len(chunk))
        return [known[key] for key in keys]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Let one thread use the database, and say what its faults mean."""
        try:
            with self._lock:
                yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if not self._path:
                raise ArgmineError(
                    f"The texts cannot be kept in the temporary folder ({error}). "
                    "Free some space there, or set TMPDIR to a folder on another disk."
                ) from error
            name = getattr(error, "sqlite_errorname", "")
            faults = (fault for names, fault in _FAULTS.items() if name.startswith(names))
            problem, remedy = next(faults, _DAMAGED)
            raise InputError(self._path, f"{problem} ({error})", remedy) from error


@contextmanager
def checkpoint(output: Path, keep: bool) -> Iterator[Store]:
    """Open a run's store beside its output. It stays after an error, or if it is to `keep`."""
    path = output.resolve().with_name(f".{output.resolve().name}.resume")
    store, stays = Store(path, exclusive=True), True
    try:
        yield store
        stays = keep
    finally:
        with closing(store), suppress(InputError):
            stays = stays and store.count() > 0
        if not stays:
            path.unlink(missing_ok=True)


def _create_privately(path: Path) -> None:
    """SQLite gives its journal the same mode."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDONLY, _OWNER_ONLY))
    except PermissionError as error:
        raise InputError(path, f"this cannot be written ({error.strerror})", _NO_ACCESS) from error
    # Not every file system has modes.
    with suppress(OSError):
        path.chmod(path.stat().st_mode & ~0o077)


def _digest(kind: str, key: str) -> bytes:
    return hashlib.blake2b(f"{kind}\0{key}".encode(errors="surrogatepass"), digest_size=16).digest()


def _sealed(digest: bytes, value: bytes) -> bytes:
    """Add a checksum, which shows damage that SQLite cannot see."""
    return value + zlib.crc32(digest + value).to_bytes(4)
