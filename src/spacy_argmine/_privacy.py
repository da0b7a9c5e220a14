"""Keeping what a command writes as private as its input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from glob import escape
from pathlib import Path
from stat import S_IMODE, S_IRGRP, S_IROTH, S_IRWXG, S_IRWXO, S_ISGID


@contextmanager
def as_private_as(inputs: Iterable[object], *outputs: Path) -> Iterator[None]:
    """Inside the block, no file is made that someone could read who cannot read `inputs`.

    Outputs that an earlier run left, and their hidden files, are closed to such people too. An
    input that is no path is skipped. This sets the umask, which all threads share.
    """
    real = [output.resolve() for output in outputs]
    # Unlike that of Path, this function does not fail on a text that is too long for a name.
    paths = (x for x in inputs if isinstance(x, str | os.PathLike) and os.path.exists(x))  # noqa: PTH110
    closed = _closed_to(map(Path, paths), real[0].parent) if real else 0
    hidden = (path for x in real for path in x.parent.glob(f".{escape(x.name)}.*"))
    _close(filter(Path.is_file, [*real, *hidden]), closed)
    before = os.umask(0o077)
    os.umask(before | closed)
    try:
        yield
    finally:
        os.umask(before)
    # Only now is a folder known to be ours, and not one that the user shares with others.
    _close(filter(Path.is_dir, real), closed)


def _close(paths: Iterable[Path], closed: int) -> None:
    for path in paths:
        # Not every file system has modes.
        with suppress(OSError):
            path.chmod(S_IMODE(path.stat().st_mode) & ~closed)


def _closed_to(sources: Iterable[Path], folder: Path) -> int:
    """Return the bits of a mode that would open a file in `folder` to more people."""
    closed = 0
    paths = (path for source in sources for path in (source, *source.rglob("*")))
    for status in (path.stat() for path in paths if path.exists()):
        closed |= 0o022 & ~status.st_mode
        if not status.st_mode & S_IROTH:
            closed |= S_IRWXO
            if not status.st_mode & S_IRGRP or status.st_gid != _group_of_new_files(folder):
                closed |= S_IRWXG
    return closed


def _group_of_new_files(folder: Path) -> int:
    inherits = folder.exists() and folder.stat().st_mode & S_ISGID
    return folder.stat().st_gid if inherits else os.getegid()
