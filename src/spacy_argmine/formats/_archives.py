"""Unpacking zip, tar and gzip files, within limits and never outside their folder."""

import bz2
import gzip
import lzma
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path, PurePosixPath, PureWindowsPath
from shutil import copyfileobj
from typing import IO, Any, cast

from spacy_argmine.errors import InputError

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
MAX_BYTES = 1 << 30
MAX_FILES = 100_000
MAX_NESTING = 3
# Annotations shrink some 10 to 50 times. Small archives are let off, whatever their ratio.
MAX_RATIO = 200
_ALWAYS_ALLOWED = 32 << 20
_UNPACK_IT = "If you trust it, unpack it yourself and give the folder."
_FETCH_IT = "Download or pack it again."
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7z": lzma.open,
}
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError)
# The name of a file in an archive, and its content. A link has none.
_Member = tuple[str, IO[bytes] | None]


@dataclass
class Allowance:
    """What an archive, with all the archives inside it, may still unpack to."""

    limit: int
    size: int = 0
    files: int = 0

    @classmethod
    def of(cls, archive: Path) -> "Allowance":
        return cls(min(MAX_BYTES, max(_ALWAYS_ALLOWED, MAX_RATIO * archive.stat().st_size)))

    def spend(self, size: int, name: str) -> None:
        self.size += size
        self.files += 1
        self.check(self.size, name)
        if self.files > MAX_FILES:
            raise InputError(name, f"the archive has more than {MAX_FILES:,} files", _UNPACK_IT)

    def check(self, size: int, name: str) -> None:
        if size > self.limit:
            problem = (
                f"the archive expands past its limit of {self.limit >> 20} MB ({MAX_RATIO} times "
                f"its size, but between {_ALWAYS_ALLOWED >> 20} and {MAX_BYTES >> 20} MB)"
            )
            raise InputError(name, problem, _UNPACK_IT)


def archive_suffix(name: str) -> str:
    return next((suffix for suffix in SUFFIXES if name.lower().endswith(suffix)), "")


def unpack(archive: Path, folder: Path, name: str, allowance: Allowance) -> list[str]:
    """Unpack the plain files of `archive`, which the user knows as `name`, into `folder`.

    Links are never made; their names are returned.
    """
    members = _zip_members if archive_suffix(archive.name) == ".zip" else _tar_members
    links = []
    try:
        for inside, content in members(archive, name, allowance):
            if content is None:
                links.append(inside)
                continue
            if (path := folder / inside).exists():
                raise InputError(name, f"it holds {inside!r} twice", "Pack it again.")
            path.parent.mkdir(parents=True, exist_ok=True)
            with content, path.open("wb") as file:
                copyfileobj(content, file)
    except (*_DAMAGE, NotImplementedError, UnicodeError) as error:
        reason = str(error).partition("\n")[0].rstrip(":")
        problem = f"the archive cannot be unpacked ({reason})"
        raise InputError(name, problem, _FETCH_IT) from None
    return links


def gunzip(packed: Path, copy: Path, name: str) -> None:
    """Unpack a single file, which the user knows as `name`, to `copy`."""
    try:
        with gzip.open(packed) as stream, copy.open("wb") as file:
            copyfileobj(_Bounded(stream, Allowance.of(packed), name), file)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(name, f"it cannot be unpacked ({error})", _FETCH_IT) from None


def _zip_members(archive: Path, name: str, allowance: Allowance) -> Iterator[_Member]:
    with zipfile.ZipFile(archive) as file:
        members = []
        # The index is checked whole before a byte is written. zipfile holds each member to it.
        for info in file.infolist():
            allowance.spend(info.file_size, name)
            if info.flag_bits & 1:
                raise InputError(name, "the archive needs a password", _UNPACK_IT)
            # zipfile inflates the other methods without a bound.
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(name, "the archive is not compressed with Deflate", _UNPACK_IT)
            inside = _inside(_zip_name(info), name)
            if not info.filename.endswith(("/", "\\")):
                members.append((inside, info))
        yield from ((inside, file.open(info)) for inside, info in members)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 names without the flag that says so."""
    try:
        return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _tar_members(archive: Path, name: str, allowance: Allowance) -> Iterator[_Member]:
    with archive.open("rb") as raw:
        magic = raw.read(3)
    with (
        _DECOMPRESSORS.get(magic, open)(archive, "rb") as stream,
        tarfile.open(fileobj=cast(IO[bytes], _Bounded(stream, allowance, name)), mode="r|") as file,
    ):
        for info in file:
            allowance.spend(info.size, name)
            inside = _inside(info.name, name)
            if info.isfile():
                yield inside, file.extractfile(info)
            elif not info.isdir():
                start = posixpath.dirname(inside) if info.issym() else ""
                _inside(posixpath.normpath(posixpath.join(start, info.linkname)), name)
                yield inside, None


@dataclass
class _Bounded:
    """A stream that stops at the limit, even inside an oversized tar header."""

    stream: BufferedIOBase
    allowance: Allowance
    name: str

    def read(self, size: int = -1) -> bytes:
        self.allowance.check(self.stream.tell(), self.name)
        return self.stream.read(size)


def _inside(member: str, name: str) -> str:
    path = PurePosixPath(member.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or PureWindowsPath(member).drive:
        problem = f"{member!r} points outside the archive's folder"
        raise InputError(name, problem, "Pack the files again, with relative names.")
    return str(path)
