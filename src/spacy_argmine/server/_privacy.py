"""Keeping what a review writes as private as its input."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import escape
from pathlib import Path
from stat import S_IMODE, S_IRGRP, S_IROTH, S_IRWXG, S_IRWXO, S_ISGID


@contextmanager
def as_private_as(source: Path, *outputs: Path) -> Iterator[None]:
    """Inside the block, no file is made that someone could read who cannot read `source`.

    Outputs that an earlier review left, and their hidden files, are closed to such people too.
    """
    real = [output.resolve() for output in outputs]
    closed = _closed_to(source, real[0].parent)
    for output in real:
        for path in (output, *output.parent.glob(f".{escape(output.name)}.*")):
            # It may not exist, and not every file system has modes.
            with suppress(OSError):
                path.chmod(S_IMODE(path.stat().st_mode) & ~closed)
    before = os.umask(closed)
    os.umask(before | closed)
    try:
        yield
    finally:
        os.umask(before)


def _closed_to(source: Path, folder: Path) -> int:
    """Return the bits of a mode that would open a file in `folder` to more people."""
    closed = 0
    for status in (path.stat() for path in (source, *source.rglob("*")) if path.exists()):
        closed |= 0o022 & ~status.st_mode
        if not status.st_mode & S_IROTH:
            closed |= S_IRWXO
            if not status.st_mode & S_IRGRP or status.st_gid != _group_of_new_files(folder):
                closed |= S_IRWXG
    return closed


def _group_of_new_files(folder: Path) -> int:
    inherits = folder.exists() and folder.stat().st_mode & S_ISGID
    return folder.stat().st_gid if inherits else os.getegid()
