"""The cells of one sheet of a workbook."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, time
from io import BufferedReader
from itertools import chain, islice, repeat
from pathlib import Path
from struct import unpack_from
from typing import Any, NamedTuple
from zipfile import ZipFile, is_zipfile

from defusedxml.ElementTree import fromstring, iterparse

MAX_SHEET_ROWS = 1_048_576
MAX_COLUMNS = 5_000
# Past the limit of a document, so that the caller still sees a text as too long.
_ENOUGH_CHARACTERS = 1_500_000
# The types of a binary workbook's records.
_SHEET, _ROW, _ERRORS, _MERGED = 156, 0, (3, 11), 176


class _Mark(NamedTuple):
    """A cell that spans several rows, or shows an error."""

    row: int
    column: int
    height: int = 1
    error: str = ""


def extract(path: str, name: str | None = None) -> Iterator[Any]:
    """For each row its number, its cells, whether one is an error, and those merged with above."""
    from python_calamine import CalamineWorkbook

    with Path(path).open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    titles, chosen = _choose_sheet(book, name)
    if len(chosen) != 1:
        problem = f"there is no sheet {name!r}" if name else "several sheets hold data"
        remedy = f"Choose one of {', '.join(map(repr, titles))} with --sheet."
        yield {"problem": problem, "remedy": remedy, "is_choice": True}
        return
    sheet = book.get_sheet_by_name(chosen[0])
    (top, left), (bottom, right) = sheet.start or (0, 0), sheet.end or (0, 0)
    if bottom >= MAX_SHEET_ROWS or right >= MAX_COLUMNS:
        yield {
            "problem": f"its cells reach row {bottom + 1:,} and column {right + 1:,}, past the "
            f"limit of {MAX_SHEET_ROWS:,} rows and {MAX_COLUMNS:,} columns",
            "remedy": "Clear the cells far below or to the right of the table.",
        }
        return
    marks: dict[int, list[_Mark]] = defaultdict(list)
    for mark in _marks(path, sheet):
        if mark.row < MAX_SHEET_ROWS and mark.column < MAX_COLUMNS:
            marks[mark.row].append(mark)
    # Calamine leaves some errors out of a sheet's extent.
    faulty = [row for row, own in marks.items() if any(mark.error for mark in own)]
    first, end = min([top, *faulty]), max(faulty, default=-1) + 1
    rows = chain(sheet.iter_rows(), repeat([], end - (bottom + 1 if sheet.end else 0)))
    spans: list[tuple[int, str, int]] = []
    for row, values in islice(enumerate(rows), first, None):
        cells, own = [""] * left + list(map(_as_text, values)), marks.pop(row, [])
        merged = spans = [span for span in spans if row < span[2]]
        for _, column, height, error in own:
            cells += [""] * (column + 1 - len(cells))
            cells[column] = error or cells[column]
            spans = [*spans, (column, cells[column], row + height)]
        while cells and not cells[-1]:
            cells.pop()
        yield row + 1, cells, any(mark.error for mark in own), [span[:2] for span in merged]


def _choose_sheet(book: Any, name: str | None) -> tuple[list[str], list[str]]:
    """The titles to choose from, and those that fit."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    titles = [sheet.name for sheet in sheets]
    if name is not None:
        return titles, [title for title in titles if title.casefold() == name.casefold()]
    visible = (sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)
    filled = [title for title in visible if book.get_sheet_by_name(title).start] or titles[:1]
    # The other sheets of our own results only add to the first.
    is_ours = filled[:1] == ["propositions"] and {*filled[1:]} <= {"Documents", "Long cells"}
    return filled, filled[:1] if is_ours else filled


def _as_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)[:_ENOUGH_CHARACTERS]


def _marks(path: str, sheet: Any) -> Iterator[_Mark]:
    """Merged cells and errors. Calamine shows no error, and no merged cell in .ods or .xlsb."""
    for (row, column), (last, _) in sheet.merged_cell_ranges or ():
        yield _Mark(row, column, last - row + 1)
    if not is_zipfile(path):
        yield from _xls_errors(path, sheet.name)
        return
    readers = {
        "content.xml": _ods_marks,
        "xl/workbook.xml": _xlsx_errors,
        "xl/workbook.bin": _xlsb_marks,
    }
    with ZipFile(path) as book:
        for part in readers.keys() & book.namelist():
            yield from readers[part](book, sheet.name)


def _xls_errors(path: str, title: str) -> Iterator[_Mark]:
    import xlrd

    options = {"on_demand": True, "ragged_rows": True, "ignore_workbook_corruption": True}
    sheet = xlrd.open_workbook(path, logfile=sys.stderr, **options).sheet_by_name(title)
    for row, cells in enumerate(sheet):
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                yield _Mark(row, column, error=_error_text(cell.value))


def _xlsx_errors(book: ZipFile, title: str) -> Iterator[_Mark]:
    sheets = fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    id_ = next(_attributes(sheet)["id"] for sheet in sheets if sheet.get("name") == title)
    part = _sheet_part(book, "xml", id_)
    # Parsing is slow, and few sheets need it.
    if not _holds(book, part, rb"""t=["']e["']"""):
        return
    for _, element in iterparse(book.open(part)):
        if element.get("t") == "e" and (
            place := re.fullmatch(r"([A-Z]+)(\d+)", element.get("r", ""))
        ):
            column = sum(26**n * (ord(letter) - 64) for n, letter in enumerate(place[1][::-1]))
            typed = _as_typed(element.findtext("{*}v", ""), element.findtext("{*}f", ""))
            yield _Mark(int(place[2]) - 1, column - 1, error=typed)
        elif element.tag.endswith("}row"):
            element.clear()


def _xlsb_marks(book: ZipFile, title: str) -> Iterator[_Mark]:
    ids, row = {}, 0
    for data in (data for kind, data in _records(book, "xl/workbook.bin") if kind == _SHEET):
        # After two numbers come its id and its title, each after its length.
        end = 12 + 2 * unpack_from("<I", data, 8)[0]
        size = 2 * int.from_bytes(data[end : end + 4], "little")
        ids[data[end + 4 :][:size].decode("utf-16-le")] = data[12:end].decode("utf-16-le")
    for kind, data in _records(book, _sheet_part(book, "bin", ids[title])):
        if kind == _ROW:
            (row,) = unpack_from("<I", data)
        elif kind in _ERRORS:
            column, _style, code = unpack_from("<IIB", data)
            yield _Mark(row, column, error=_error_text(code))
        elif kind == _MERGED:
            first, last, column = unpack_from("<III", data)
            yield _Mark(first, column, last - first + 1)


def _records(book: ZipFile, part: str) -> Iterator[tuple[int, bytes]]:
    """The type and content of each record. Its type and size have seven bits to a byte."""

    def number() -> int:
        (byte,) = file.read(1)
        return byte if byte < 128 else byte - 128 + 128 * number()

    with BufferedReader(book.open(part)) as file:  # type: ignore[type-var]
        while file.peek(1):
            yield number(), file.read(number())


def _sheet_part(book: ZipFile, suffix: str, id_: str) -> str:
    links = fromstring(book.read(f"xl/_rels/workbook.{suffix}.rels"))
    target = next(link.get("Target") for link in links if link.get("Id") == id_)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _error_text(code: int) -> str:
    from xlrd import error_text_from_code

    return error_text_from_code.get(code, "#N/A")


def _ods_marks(book: ZipFile, title: str) -> Iterator[_Mark]:
    if not _holds(book, "content.xml", rb'rows-spanned|value-type="error"'):
        return
    row, column, is_wanted = 0, 0, False
    for event, element in iterparse(book.open("content.xml"), ("start", "end")):
        tag, known = element.tag.rpartition("}")[2], _attributes(element)
        if (event, tag) == ("start", "table"):
            row, is_wanted = 0, known.get("name") == title
        elif (event, tag) == ("end", "table-row"):
            row, column = row + int(known.get("number-rows-repeated", 1)), 0
            element.clear()
        elif event == "end" and tag.endswith("table-cell"):
            formula, error = known.get("formula", "").partition("=")[2], ""
            if "error" in (value for key, value in element.items() if key.endswith("value-type")):
                error = _as_typed("".join(element.itertext()).strip(), formula)
            if is_wanted and (error or "number-rows-spanned" in known):
                yield _Mark(row, column, int(known.get("number-rows-spanned", 1)), error)
            column += int(known.get("number-columns-repeated", 1))


def _as_typed(error: str, formula: str) -> str:
    """An answer that starts with a dash or a plus is taken for a formula, which still holds it."""
    is_words = re.search(r"[^\W\d]{2} ", f"{formula} ") and not re.search(
        r"[A-Z]\(|[A-Z]\$?\d", formula
    )
    return formula if is_words and error.startswith(("#NAME", "Err:5")) else error


def _holds(book: ZipFile, part: str, sign: bytes) -> bool:
    with book.open(part) as file:
        chunks = iter(lambda: file.read(1 << 20), b"")
        return any(re.search(sign, chunk + file.peek(40)[:40]) for chunk in chunks)  # type: ignore[attr-defined]


def _attributes(element: Any) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}
