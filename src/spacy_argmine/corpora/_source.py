"""Recognising a corpus's data files in an archive or folder, whatever lies around them."""

import hashlib
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

MAX_DATA_BYTES = 256 * 2**20
_MAX_NESTING = 2
_DAMAGE = tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError

Files = dict[str, bytes]
_Members = Iterator[tuple[PurePosixPath, IO[bytes]]]


class WrongDataError(Exception):
    """An archive or folder that does not hold the corpus. The message says what it is instead."""


@dataclass(frozen=True)
class Source:
    """Where a corpus comes from, and how to know it.

    `pattern` matches the end of a data file's path, and its first group is the name that the
    file is hashed and unpacked under. So `sha256` holds for any archive of the same data.
    `saved_as` are the names of the usual downloads; the first is that of `url`, which is a page
    for the user to visit where the source is `by_hand`. `other_sha256` is that of an edition
    that differs in its bytes but reads the same.
    """

    name: str
    url: str
    saved_as: Sequence[str]
    pattern: str
    sha256: str
    inner_zips: Sequence[str] = ()
    by_hand: bool = False
    other_sha256: str | None = None


def content_hash(files: Mapping[str, bytes]) -> str:
    """Hash what `sha256sum` prints for these files, in the order of their names."""
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def verified_files(source: Source, path: Path) -> Files:
    """Read the data files in `path`, by name. Nothing is unpacked to disk before it is verified."""
    pattern = re.compile(f"(?:^|/)(?:{source.pattern})$", re.ASCII)
    copies: dict[str, Files] = defaultdict(dict)  # By folder: an archive may hold other editions.
    room = MAX_DATA_BYTES
    try:
        for name, file in _opened(_members(path), source.inner_zips, _MAX_NESTING):
            if match := pattern.search(str(name)):
                data = copies[str(name)[: match.start(1)]][match[1]] = _read(file, room)
                room -= len(data)
    except PermissionError as error:
        raise WrongDataError("may not be read") from error
    except (*_DAMAGE, OSError, RuntimeError) as error:  # The last is zipfile's, for a password.
        raise WrongDataError("is damaged, or is no zip or tar archive") from error
    for files in copies.values():
        if content_hash(files) in (source.sha256, source.other_sha256):
            return files
    if copies:
        raise WrongDataError("has missing or changed files (its content hash differs)")
    raise WrongDataError(f"holds none of the files of {source.name}")


def _members(path: Path) -> _Members:
    if path.is_dir():
        for child in sorted(filter(Path.is_file, path.rglob("*"))):
            with child.open("rb") as file:
                yield PurePosixPath(*child.relative_to(path.parent).parts), file
    elif tarfile.is_tarfile(path):
        with tarfile.open(path, "r:*") as archive:
            for member in archive:
                if member.isfile() and (stream := archive.extractfile(member)):
                    yield PurePosixPath(member.name), stream
    else:
        yield from _zip_members(path, PurePosixPath())


def _zip_members(file: Path | IO[bytes], folder: PurePosixPath) -> _Members:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            with archive.open(member) as stream:
                yield folder / member.filename, stream


def _opened(members: _Members, inner_zips: Sequence[str], depth: int) -> _Members:
    """Yield the members, with the named zips as if they had been unpacked where they lie."""
    for name, file in members:
        if depth and name.name in inner_zips:
            inner = _zip_members(io.BytesIO(_read(file, MAX_DATA_BYTES)), name.parent)
            yield from _opened(inner, inner_zips, depth - 1)
        else:
            yield name, file


def _read(file: IO[bytes], limit: int) -> bytes:
    data = bytearray()
    while chunk := file.read(2**20):
        data += chunk
        if len(data) > limit:
            raise WrongDataError(f"expands to more than {MAX_DATA_BYTES:,} bytes of data")
    return bytes(data)
