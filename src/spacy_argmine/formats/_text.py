"""Decoding text files as people save them. Line ends stay as they are: offsets count them."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from bs4.dammit import EncodingDetector, UnicodeDammit

from spacy_argmine.errors import InputError

BOM = "\ufeff"
MAX_LINE_CHARACTERS = 32_000_000
_SAMPLE_BYTES = 1 << 24
# Binary data, and UTF-8 that a bad byte makes pass for Windows-1252.
_BINARY, _MISREAD = re.compile(r"\0.\0.\0"), re.compile("Ã[\xa0-\xbf]|â€")
# Files that declare it are in Windows-1252.
_LATIN = "iso-8859-1"
# It warns of a damaged file, of which our own error says more.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(data: bytes) -> str:
    """The text of any bytes, with a replacement character for each fault."""
    return data.decode(_encoding_of(data) or "utf-8", errors="replace").lstrip(BOM)


def read_head(path: Path) -> str:
    """The start of any file as text, good enough to tell its format by."""
    return decode(_first_bytes(path, 1 << 16))


@contextmanager
def open_text(path: Path, name: str, *, keep_bom: bool = False) -> Iterator[TextIO]:
    """Open the file that users know as `name`: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        sample = _first_bytes(path, _SAMPLE_BYTES)
    except OSError as error:
        raise InputError(name, f"it cannot be read ({error.strerror})", "Check it.") from None
    if (encoding := _encoding_of(sample)) is None:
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


def _encoding_of(data: bytes) -> str | None:
    """The encoding that a file states or that fits it. None if it is binary or damaged."""
    expected = ["utf-8", "cp1252"]
    if _BINARY.search(data[:1000].decode("latin-1")):
        expected = ["utf-16be" if data[:1000:2].count(0) > data[1:1000:2].count(0) else "utf-16le"]
    elif (declared := EncodingDetector.find_declared_encoding(data[:100])) and declared != _LATIN:
        expected.insert(1, declared)
    # A byte order mark is seen only in four bytes or more.
    found = UnicodeDammit(data.ljust(4), user_encodings=expected)
    encoding, text = found.original_encoding, found.unicode_markup or ""
    marked = found.detector.sniffed_encoding
    is_guessed = encoding not in ([marked] if marked else expected)
    is_misread = _BINARY.search(text) or (encoding == "cp1252" and _MISREAD.search(text))
    return None if is_guessed or is_misread or found.contains_replacement_characters else encoding


def _first_bytes(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(size + 4096)
    # A sample must not end inside a character.
    ends = (end for end in range(size, len(data), 4) if data[end - 1] < 0x80)
    return data[: next(ends, None)]


def _undecodable(path: Path, name: str) -> InputError:
    line = 1
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        while (chunk := file.read(1 << 20)) and not (fault := re.search("[\0\ufffd]", chunk)):
            line += chunk.count("\n")
    line += chunk.count("\n", 0, fault.start()) if chunk and fault else 0
    problem = (
        "this line is not valid UTF-8, and the file is not valid UTF-16 or Windows-1252 either: "
        "it is binary, damaged or in another encoding"
    )
    return InputError(name, problem, "Save it as UTF-8 text.", line)
