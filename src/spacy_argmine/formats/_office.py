"""What Word and Excel files share: a zip of XML parts, and the ways in which it breaks."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from spacy_argmine.errors import ArgmineError, InputError

_MEGABYTE = 1 << 20
# XML parsers raise SyntaxError; openpyxl raises the others on parts that it does not expect.
_DAMAGE = (BadZipFile, zlib.error, EOFError, SyntaxError, LookupError, ValueError, TypeError)


@contextmanager
def office_file(path: Path, kind: str, max_megabytes: int) -> Iterator[ZipFile]:
    """Open the zip. Damage that shows inside the block becomes an `InputError`."""
    try:
        with ZipFile(path) as archive:
            parts = (part for part in archive.infolist() if "/media/" not in part.filename)
            if sum(part.file_size for part in parts) > max_megabytes * _MEGABYTE:
                problem = f"it unpacks to more than the limit of {max_megabytes:,} MB"
                raise InputError(path, problem, "Split it into several files.")
            yield archive
    except ArgmineError:
        raise
    except (*_DAMAGE, RuntimeError) as error:
        problem = f"this is no {kind} file, or it is damaged or has a password"
        raise InputError(path, problem, f"Save it again as {kind}, without a password.") from error
