"""The file of corrections: our JSONL, with a line for each document that was edited or accepted."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from spacy_argmine import formats
from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph


class ReviewFile:
    """The file, locked against other reviews for the length of a `with` block."""

    def __init__(self, path: Path) -> None:
        self.path = path
        real = path.resolve()
        self._lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0)
        self._bookmark = real.with_name(f".{real.name}.place")
        self._stamp: tuple[int, int] | None = None

    def __enter__(self) -> Self:
        try:
            self._lock.acquire()
        except Timeout:
            remedy = "Use its page, stop it, or give -o another name."
            raise InputError(self.path, "another review is writing this", remedy) from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def read(self) -> list[Graph]:
        """Return what earlier reviews saved. A damaged file is refused, never replaced."""
        self._stamp = self._stamp_now()
        if not self._stamp or not self.path.stat().st_size:
            return []
        if formats.detect(self.path) != "jsonl":
            problem = "this file exists, and holds no corrections"
            raise InputError(self.path, problem, "Give -o another name.")
        return list(formats.read(self.path, format="jsonl"))

    def write(self, lines: Iterable[str]) -> None:
        """Replace the file in one step, and wait until the disk has it."""
        if self._stamp_now() not in (self._stamp, None):
            remedy = "Start the review again, to go on from what it holds now."
            raise InputError(self.path, "another program has changed this", remedy)
        with atomic_path(self.path) as draft, draft.open("wb") as file:
            file.writelines(f"{line}\n".encode() for line in lines)
            file.flush()
            os.fsync(file.fileno())
        self._stamp = self._stamp_now()

    @property
    def place(self) -> str | None:
        """The address of the document that was open last. Losing it costs no work."""
        with suppress(OSError, ValueError):
            return self._bookmark.read_text(encoding="utf-8")
        return None

    @place.setter
    def place(self, address: str) -> None:
        with suppress(OSError):
            self._bookmark.write_text(address, encoding="utf-8")

    def _stamp_now(self) -> tuple[int, int] | None:
        with suppress(FileNotFoundError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size
        return None
