"""Writing files and folders so that a failure leaves the old ones whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield an unused path; the file or folder made there replaces `target` on success.

    An existing folder is replaced whole, so the caller must first know that it is ours.
    """
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".argmine-", dir=target.parent))
    draft, previous = scratch / target.name, scratch / f"{target.name}.previous"
    try:
        yield draft
        if draft.is_dir() and target.is_dir():
            target.rename(previous)
        draft.replace(target)
    finally:
        if previous.exists() and not target.exists():
            previous.rename(target)
        shutil.rmtree(scratch, ignore_errors=True)
