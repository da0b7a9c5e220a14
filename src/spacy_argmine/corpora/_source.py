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
# zipfile raises RuntimeError for a password and for an unknown compression.
_UNREADABLE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
)

Files = dict[str, bytes]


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
    copies = _data_files(source, path)
    for files in copies:
        if content_hash(files) in (source.sha256, source.other_sha256):
            return files
    if not copies:
        raise WrongDataError(f"holds none of the files of {source.name}")
    raise WrongDataError("has missing or changed files (its content hash differs)")


def _data_files(source: Source, path: Path) -> list[Files]:
    """Read the files that match the source's pattern: one set for each folder that has some."""
    pattern = re.compile(f"(?:^|/)(?:{source.pattern})$", re.ASCII)
    copies: dict[str, Files] = defaultdict(dict)
    room = MAX_DATA_BYTES
    try:
        for name, file in _opened(_members(path), source.inner_zips, _MAX_NESTING):
            if match := pattern.search(name):
                data = _read(file, room)
                copies[name[: match.start(1)]][match[1]] = data
                room -= len(data)
    except _UNREADABLE as error:
        denied = isinstance(error, PermissionError)
        problem = "may not be read" if denied else "is damaged, or is no zip or tar archive"
        raise WrongDataError(problem) from error
    return list(copies.values())


_Members = Iterator[tuple[str, IO[bytes]]]


def _members(path: Path) -> _Members:
    if path.is_dir():
        for child in sorted(filter(Path.is_file, path.rglob("*"))):
            with child.open("rb") as file:
                yield child.relative_to(path.parent).as_posix(), file
    elif tarfile.is_tarfile(path):
        with tarfile.open(path, "r:*") as archive:
            for member in archive:
                if member.isfile() and (stream := archive.extractfile(member)):
                    yield member.name, stream
    else:
        yield from _zip_members(path, PurePosixPath())


def _zip_members(file: Path | IO[bytes], folder: PurePosixPath) -> _Members:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            with archive.open(member) as stream:
                yield str(folder / member.filename), stream


def _opened(members: _Members, inner_zips: Sequence[str], depth: int) -> _Members:
    """Yield the members, with the named zips as if they had been unpacked where they lie."""
    for name, file in members:
        if depth and (path := PurePosixPath(name)).name in inner_zips:
            inner = _zip_members(io.BytesIO(_read(file, MAX_DATA_BYTES)), path.parent)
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
