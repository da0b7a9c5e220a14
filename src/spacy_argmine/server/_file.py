"""A file that a live page saves its changes in."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import InputError


class LockedFile:
    """The file, locked against other reviews for the length of a `with` block. Read it inside."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(self.hidden("lock"), timeout=0)
        self._stamp: tuple[int, int] | None = None

    def __enter__(self) -> Self:
        try:
            self._lock.acquire()
        except Timeout:
            remedy = "Use its page, or stop it."
            raise InputError(self.path, "another review is writing this", remedy) from None
        self._stamp = self._stamp_now()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def hidden(self, suffix: str) -> Path:
        """Return the place of a hidden file that belongs to this one."""
        real = self.path.resolve()
        return real.with_name(f".{real.name}.{suffix}")

    def write(self, lines: Iterable[str]) -> None:
        """Replace the file in one step, and wait until the disk has it.

        Raises:
            InputError: The file is as it was. The message gives the cause and the remedy.
        """
        if self._stamp_now() not in (self._stamp, None):
            remedy = "Start the review again, to go on from what it holds now."
            raise InputError(self.path, "another program has changed this", remedy)
        try:
            with atomic_path(self.path) as draft, draft.open("wb") as file:
                file.writelines(f"{line}\n".encode() for line in lines)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            problem = f"this cannot be written: {error.strerror or error}"
            raise InputError(self.path, problem, "Put that right, and try again.") from error
        self._stamp = self._stamp_now()

    def _stamp_now(self) -> tuple[int, int] | None:
        with suppress(FileNotFoundError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size
        return None
