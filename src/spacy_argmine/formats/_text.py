"""Decoding text files as people save them. Line ends stay as they are: offsets count them."""

import codecs
import re
from pathlib import Path
from typing import TextIO

from spacy_argmine.errors import InputError
from spacy_argmine.formats._report import Report

BOM = "\ufeff"
_CHUNK = 1 << 20
_SAVE_AS_UTF8 = "Save it as UTF-8 text."
# UTF-32 first: its little-endian mark starts with that of UTF-16.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)""")


def read_text(path: Path, report: Report | None = None, *, keep_bom: bool = False) -> str:
    with open_text(path, report, keep_bom=keep_bom) as file:
        return file.read()


def open_text(path: Path, report: Report | None = None, *, keep_bom: bool = False) -> TextIO:
    """Open UTF-8, UTF-16, UTF-32 or cp1252 text. The last is a guess, so it is reported."""
    encoding = find_encoding(path)
    if encoding == "cp1252" and report is not None:
        report.add("repaired", "not UTF-8, read as Windows-1252", path)
    file = path.open(encoding=encoding, newline="")
    if not keep_bom and file.read(1) != BOM:
        file.seek(0)
    return file


def read_head(path: Path, size: int = 1 << 16) -> str:
    """The start of any file as text, good enough to tell its format by."""
    with path.open("rb") as file:
        head = file.read(size)
    return head.decode(_evident_encoding(head) or "utf-8", errors="replace").lstrip(BOM)


def find_encoding(path: Path) -> str:
    """An encoding in which the whole file decodes."""
    with path.open("rb") as file:
        head = file.read(4096)
    evident = _evident_encoding(head)
    if evident is None and b"\0" in head and not _is_mostly_text(head):
        raise InputError(path, "this is a binary file, not text", _SAVE_AS_UTF8)
    encoding = evident or "utf-8"
    line = _first_bad_line(path, encoding)
    if line is None:
        return encoding
    # cp1252 decodes nearly anything, and would garble a UTF-8 file that has one bad byte.
    if evident is None and not _is_partly_utf8(path):
        legacy = _declared_encoding(head) or "cp1252"
        if _first_bad_line(path, legacy) is None:
            return legacy
    problem = f"this line is not valid {encoding.upper()}, and no other encoding fits the file"
    raise InputError(path, problem, _SAVE_AS_UTF8, line)


def _evident_encoding(head: bytes) -> str | None:
    for encoding in _MARKED:
        if head.startswith(BOM.encode(encoding)):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of every Latin letter.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) <= max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _declared_encoding(head: bytes) -> str | None:
    """What XML says of itself, unless editors often leave that claim on Windows-1252 text."""
    if not (declared := _DECLARATION.match(head)):
        return None
    try:
        name = codecs.lookup(declared[1].decode()).name
        is_legible = b"<?xml".decode(name) == "<?xml"
    except (LookupError, ValueError):
        return None
    return name if is_legible and name not in ("utf-8", "ascii", "iso8859-1") else None


def _is_mostly_text(head: bytes) -> bool:
    return sum(byte < 9 or 13 < byte < 32 for byte in head) <= max(1, len(head) // 100)


def _first_bad_line(path: Path, encoding: str) -> int | None:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    with path.open("rb") as file:
        try:
            while chunk := file.read(_CHUNK):
                line += decoder.decode(chunk).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            return line + error.object[: error.start].decode(encoding, "ignore").count("\n")
    return None


def _is_partly_utf8(path: Path) -> bool:
    """Whether well-formed sequences are too common to be accidents, as `ß“` in cp1252 is."""
    good = bad = 0
    with path.open(encoding="utf-8", errors="replace") as file:
        while chunk := file.read(_CHUNK):
            replaced = chunk.count("\ufffd")
            bad += replaced
            good += len(chunk) - len(chunk.encode("ascii", "ignore")) - replaced
    return good * 4 > bad
