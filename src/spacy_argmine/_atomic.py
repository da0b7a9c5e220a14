"""Writing files and folders so that a failure leaves the old ones whole, and a kill no litter."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from spacy_argmine.errors import InputError

_PREFIX = ".argmine-"


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield an unused path; the file or folder made there replaces `target` on success.

    An existing folder is replaced whole, so the caller must first know that it is ours.
    """
    name, target = str(target), target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(target.parent) as scratch:
        draft = scratch / target.name
        try:
            yield draft
        except OSError as error:
            # A failed write names no file, or the draft, which the user has never heard of.
            if error.errno and str(error.filename or draft).startswith(str(draft)):
                error.filename = name
            raise
        # A file that its owner has made private stays so. Not every file system has modes.
        if draft.is_dir() == target.is_dir():
            with suppress(OSError):
                shutil.copymode(target, draft)
        if draft.is_dir() and target.is_dir():
            aside = scratch.with_name("previous")
            aside.mkdir()
            target.rename(aside / target.name)
        draft.replace(target)


def check_writable(output: Path) -> None:
    """Refuse, before any long work, a file or folder that could not be put in place."""
    remedy = "Give -o a place where you can write."
    try:
        target = output.resolve()
        with scratch_folder(next(filter(Path.exists, target.parents), target)) as scratch:
            (scratch / target.name).write_bytes(b"\0")
    except OSError as error:
        raise InputError(output, f"it cannot be written ({error.strerror})", remedy) from error
    if target.is_dir() and (os.path.ismount(target) or not os.access(target, os.W_OK)):
        raise InputError(
            output, "this folder is read-only or a mount, so it cannot be replaced", remedy
        )


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Yield a temporary folder, and remove those that killed runs left in the same `parent`."""
    from filelock import FileLock

    parent = parent or Path(tempfile.gettempdir())
    for other in parent.glob(f"{_PREFIX}*/work"):
        # The system frees the lock of a process that was killed. A timeout is an OSError.
        with suppress(OSError):
            if not other.parent.is_symlink():
                with FileLock(other.with_name("lock"), timeout=0):
                    pass
                _remove(other.parent)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    try:
        with FileLock(folder / "lock"):
            (folder / "work").mkdir()
            yield folder / "work"
    finally:
        _remove(folder)


def _remove(folder: Path) -> None:
    """Put back an old folder that was moved aside and never replaced, and delete the rest."""
    for previous in folder.glob("previous/*"):
        with suppress(FileNotFoundError):
            if not folder.with_name(previous.name).exists():
                previous.rename(folder.with_name(previous.name))
    shutil.rmtree(folder, ignore_errors=True)
