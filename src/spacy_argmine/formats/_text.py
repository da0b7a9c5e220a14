"""Decoding text files as people save them. Line ends stay as they are: offsets count them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from spacy_argmine.errors import InputError

BOM = "\ufeff"
MAX_LINE_CHARACTERS = 32_000_000
_SAMPLE_BYTES = 1 << 24
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# XML may be in any encoding that it declares. Those that it often declares wrongly do not count.
_DECLARATION = re.compile(rb"<\?xml[^>]{,80}encoding=.(?!utf|iso-8859-1\b|us-ascii)", re.I)
# Bytes that decode without an error, but are binary data or a damaged UTF-8 file.
_GARBLED = {"utf-8": rb"\0.\0.\0", "cp1252": rb"\0.\0.\0|\xc3[\xa0-\xbf]|\xe2\x80"}


def decode(data: bytes, size: int = _SAMPLE_BYTES) -> str:
    """The text of any bytes, judged by the first `size`. Each fault becomes U+FFFD."""
    return data.decode(_encoding_of(data, size), errors="replace").lstrip(BOM)


def read_head(path: Path, size: int = 1 << 16) -> str:
    """The start of any file as text, good enough to tell its format by."""
    return decode(_sample(path, size), size)


@contextmanager
def open_text(path: Path, name: str, *, keep_bom: bool = False) -> Iterator[TextIO]:
    """Open the file that users know as `name`: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        sample = _sample(path, _SAMPLE_BYTES)
    except OSError as error:
        raise InputError(name, f"it cannot be read ({error.strerror})", "Check it.") from None
    encoding = _encoding_of(sample, _SAMPLE_BYTES)
    if encoding in _GARBLED and re.search(_GARBLED[encoding], sample):
        raise _undecodable(path, name)
    with path.open(encoding=encoding, newline="") as file:
        try:
            if not keep_bom and file.read(1) != BOM:
                file.seek(0)
            yield file
        except UnicodeDecodeError:
            raise _undecodable(path, name) from None


def bounded_lines(file: TextIO, name: str) -> Iterator[str]:
    """The lines of a file, without ever holding the whole of one that is past the limit."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            problem = f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
            raise InputError(name, problem, "Shorten or remove it.", number)
        # Files that were joined with `cat` keep a byte order mark at each seam.
        yield line.lstrip(BOM) or "\n"


def _encoding_of(data: bytes, size: int) -> str:
    """The encoding that chardet finds, as a codec that keeps the byte order mark."""
    allowed = None if _DECLARATION.match(data) else _ENCODINGS
    found = chardet.detect(data, max_bytes=size, include_encodings=allowed, compat_names=False)
    name = found["encoding"]
    if name in ("utf-16", "utf-32"):
        return f"{name}-{'le' if data[0] == 0xFF else 'be'}"
    # A control character can make chardet name no encoding, or call plain ASCII Windows-1252.
    if name is None or name in ("ascii", "utf-8-sig") or (name == "cp1252" and data.isascii()):
        return "utf-8"
    return name


def _sample(path: Path, size: int) -> bytes:
    """One byte more than `size` tells chardet that the last character may be cut."""
    with path.open("rb") as file:
        return file.read(size + 1)


def _undecodable(path: Path, name: str) -> InputError:
    """The error for a file that is no text, with the first line that is not UTF-8."""
    line = 1
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        while chunk := file.read(1 << 20):
            sound = re.split("[\0\ufffd]", chunk, maxsplit=1)[0]
            line += sound.count("\n")
            if sound != chunk:
                break
    problem = (
        "this line is not valid UTF-8, and the file is not valid UTF-16 or Windows-1252 either: "
        "it is binary, damaged or in another encoding"
    )
    return InputError(name, problem, "Save it as UTF-8 text.", line)
