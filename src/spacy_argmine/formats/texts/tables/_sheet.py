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
# By its title, each sheet's header and rows.
Sheets = Mapping[str, Iterable[Sequence[Cell]]]


def write_delimited(rows: Iterable[Sequence[Cell]], path: Path, delimiter: str) -> None:
    # Excel takes a file without a byte order mark for cp1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # All text is quoted, so that another program's delimiter starts no cell inside it.
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([defused(cell) for cell in row] for row in rows)


def write_workbook(
    sheets: Sheets,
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
        """Write numbers, and texts that never become formulas or links."""
        for column, cell in enumerate(row):
            style = self._styles.get(type(cell), self._plain) if number else self._heading
            if isinstance(cell, str) and (text := self._fitted(cell, sheet.name, number, column)):
                if text.startswith("<r>") and text.endswith("</r>"):
                    # XlsxWriter would write this unescaped, as its own XML. It wants three parts.
                    sheet.write_rich_string(number, column, text[0], text[1], text[2:], style)
                else:
                    sheet.write_string(number, column, text, style)
            elif cell not in (None, ""):
                sheet.write_number(number, column, cell, style)

    def _fitted(self, text: str, title: str, row: int, column: int) -> str:
        """As much of the text as a cell holds. Excel counts UTF-16 units."""
        if len(units := text.encode("utf-16-le")) <= 2 * _XLSX_MAX_CELL:
            return text
        from xlsxwriter.utility import xl_rowcol_to_cell

        start = units[: 2 * _XLSX_MAX_CELL - 2].decode("utf-16-le", "ignore")
        place, size = f"{title}!{xl_rowcol_to_cell(row, column)}", _XLSX_MAX_CELL // 2
        self.rests += [(place, text[n : n + size]) for n in range(len(start), len(text), size)]
        return f"{start}…"
