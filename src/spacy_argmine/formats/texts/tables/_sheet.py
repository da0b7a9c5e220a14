"""Writing rows as CSV, TSV or XLSX, so that a spreadsheet takes no cell for a formula."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from spacy_argmine._markup import defused
from spacy_argmine.formats._report import Report
from spacy_argmine.formats.texts.isolated import MAX_SHEET_ROWS
from spacy_argmine.formats.texts.tables._table import Cell

_XLSX_MAX_CELL = 32_767
_LONG_CELLS = "Long cells"


def write_delimited(rows: Iterable[Sequence[Cell]], path: Path, delimiter: str) -> None:
    # Excel takes a file without a byte order mark for cp1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # All text is quoted, so that another program's delimiter starts no cell inside it.
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([defused(cell) for cell in row] for row in rows)


def write_workbook(
    sheets: Mapping[str, Iterable[Sequence[Cell]]],
    path: Path,
    widths: Mapping[str, int],
    report: Report | None = None,
    name: str | None = None,
) -> None:
    """Write each sheet's header and rows. `widths` are those of columns, by their heading.

    Rows past a sheet's end go on in another, and so does the text that a cell cannot hold.
    A `Share` shows as a percentage. `name` is what the user calls a `path` that is a draft.
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    options = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    try:
        with Workbook(path, options) as book:
            # A fixed date makes the same results the same file.
            book.set_properties({"created": datetime(2000, 1, 1)})
            writer = _Writer(book, widths)
            for title, rows in sheets.items():
                writer.fill(title, iter(rows))
            if writer.rests:
                writer.fill(_LONG_CELLS, iter([("Cell", "Continued"), *writer.rests]))
    except FileCreateError as error:
        # It wraps the error of a full disk.
        raise error.args[0] from None
    kind = f"the end of a cell of more than {_XLSX_MAX_CELL:,} characters (see {_LONG_CELLS!r})"
    for place in dict(writer.rests):
        (report or Report()).add("lost", kind, name or path, detail=place)


class Share(float):
    """A number that a workbook shows as a percentage."""

    shown = "0.0%"


class Rough(float):
    """An estimate, which stays a number and does not look exact."""

    shown = '"about "#,##0'


class RoughShare(float):
    shown = '"about "0%'


class _Writer:
    """Fills a workbook. `rests` are the places and further pieces of cells that were too long."""

    def __init__(self, book: Any, widths: Mapping[str, int]) -> None:
        self.rests: list[tuple[str, str]] = []
        self._book, self._widths = book, {"Continued": 120, **widths}
        self._plain = book.add_format({"valign": "top", "text_wrap": True})
        self._styles: dict[type, Any] = {
            kind: book.add_format({"valign": "top", "num_format": kind.shown})
            for kind in (Share, Rough, RoughShare)
        }
        self._heading = book.add_format(
            {"bold": True, "bottom": 1, "bg_color": "#E8F0FC", "text_wrap": True}
        )

    def fill(self, title: str, rows: Iterator[Sequence[Cell]]) -> None:
        header = next(rows)
        for part in count(1):
            sheet = self._book.add_worksheet(title if part == 1 else f"{title} {part}")
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(header):
                sheet.set_column(column, column, self._widths.get(str(name), 16))
            for number, row in enumerate(chain([header], islice(rows, MAX_SHEET_ROWS - 1))):
                self._write_row(sheet, number, row)
            sheet.autofilter(0, 0, number, len(header) - 1)
            if (following := next(rows, None)) is None:
                return
            rows = chain([following], rows)

    def _write_row(self, sheet: Any, number: int, row: Sequence[Cell]) -> None:
        from xlsxwriter.utility import xl_rowcol_to_cell

        for column, cell in enumerate(row):
            if isinstance(cell, str) and (cut := _cut_to_fit(cell)) != cell:
                place = f"{sheet.name}!{xl_rowcol_to_cell(number, column)}"
                rest = cell[len(cut) - 1 :]
                size = _XLSX_MAX_CELL // 2
                self.rests += [(place, rest[n : n + size]) for n in range(0, len(rest), size)]
                cell = cut
            style = self._styles.get(type(cell), self._plain)
            _write_cell(sheet, number, column, cell, style if number else self._heading)


def _cut_to_fit(text: str) -> str:
    """As much of the text as a cell holds. Excel counts UTF-16 units."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _XLSX_MAX_CELL:
        return text
    return units[: 2 * _XLSX_MAX_CELL - 2].decode("utf-16-le", "ignore") + "…"


def _write_cell(sheet: Any, row: int, column: int, cell: Cell, style: Any) -> None:
    """Write a number or a text, which never becomes a formula or a link."""
    if not isinstance(cell, str):
        if cell is not None:
            sheet.write_number(row, column, cell, style)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would take this for its own XML, and write it unescaped. It wants three parts.
        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:], style)
    elif cell:
        sheet.write_string(row, column, cell, style)
