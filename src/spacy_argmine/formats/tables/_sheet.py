"""Writing rows as CSV, TSV or XLSX, so that a spreadsheet takes no cell for a formula."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from spacy_argmine._markup import defused
from spacy_argmine.formats._source import Target
from spacy_argmine.formats.tables._results import WIDTHS
from spacy_argmine.formats.tables._table import Cell
from spacy_argmine.graph import Graph

_XLSX_MAX_ROWS = 1_048_576
_XLSX_MAX_CELL = 32_767


def write_delimited(rows: Iterable[Sequence[Cell]], target: Target, delimiter: str) -> None:
    # Excel takes a file without a byte order mark for cp1252.
    with target.path.open("w", encoding="utf-8-sig", newline="") as file:
        # All text is quoted, so that another program's delimiter starts no cell inside it.
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([defused(cell) for cell in row] for row in rows)


@contextmanager
def open_workbook(path: Path) -> Iterator[Any]:
    """Yield an XlsxWriter workbook, whose rows must be written in order."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    options = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    try:
        with Workbook(path, options) as book:
            # A fixed date makes the same results the same file.
            book.set_properties({"created": datetime(2000, 1, 1)})
            yield book
    except FileCreateError as error:
        # It wraps the error of a full disk.
        raise error.args[0] from None


def write_xlsx(rows: Iterable[Sequence[Cell]], target: Target) -> None:
    rows = iter(rows)
    header = next(rows)
    with open_workbook(target.path) as book:
        style = book.add_format({"text_wrap": True, "valign": "top"})
        sheet, number = _add_sheet(book, header), 0
        for row in rows:
            if (number := number + 1) == _XLSX_MAX_ROWS:
                sheet, number = _add_sheet(book, header), 1
            for column, cell in enumerate(row):
                if isinstance(cell, str) and (cut := cut_to_fit(cell)) != cell:
                    kind = f"the end of a cell of more than {_XLSX_MAX_CELL:,} characters"
                    target.lost(kind, Graph("", id=str(row[0])))
                    cell = cut
                write_cell(sheet, number, column, cell, style)
            sheet.autofilter(0, 0, number, len(header) - 1)


def cut_to_fit(text: str) -> str:
    """As much of the text as a cell holds. Excel counts UTF-16 units."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _XLSX_MAX_CELL:
        return text
    return units[: 2 * _XLSX_MAX_CELL - 2].decode("utf-16-le", "ignore") + "…"


def _add_sheet(book: Any, header: Sequence[Cell]) -> Any:
    number = len(book.worksheets()) + 1
    sheet = book.add_worksheet("propositions" if number == 1 else f"propositions {number}")
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    for column, name in enumerate(header):
        sheet.set_column(column, column, WIDTHS.get(str(name), 20))
        write_cell(sheet, 0, column, name, bold)
    return sheet


def write_cell(sheet: Any, row: int, column: int, cell: Cell, style: Any) -> None:
    """Write a number or a text, which never becomes a formula or a link."""
    if not isinstance(cell, str):
        if cell is not None:
            sheet.write_number(row, column, cell, style)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would take this for its own XML, and write it unescaped. It wants three parts.
        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:], style)
    elif cell:
        sheet.write_string(row, column, cell, style)
