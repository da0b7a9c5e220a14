"""Unpacking a single file that gzip compressed, within the limits of any archive."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.errors import InputError
from spacy_argmine.formats._archives import Allowance


@contextmanager
def gunzipped(path: Path, name: str) -> Iterator[Path]:
    """Yield the unpacked copy of the file that users know as `name`."""
    allowance = Allowance.of(path)
    with scratch_folder() as folder:
        # What is compressed twice must not go round again.
        copy = folder / re.sub(r"(?i)\.gz\Z", "_gz", path.stem)
        try:
            with gzip.open(path) as packed, copy.open("wb") as file:
                while chunk := packed.read(1 << 20):
                    allowance.check(file.tell() + len(chunk), name)
                    file.write(chunk)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            problem = f"it cannot be unpacked ({error})"
            raise InputError(name, problem, "Download or pack it again.") from None
        yield copy
