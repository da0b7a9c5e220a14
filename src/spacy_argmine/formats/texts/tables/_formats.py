"""The formats of tables, and reading or writing a file in any of them."""

from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import InputError
from spacy_argmine.formats._document import with_plain_line_ends
from spacy_argmine.formats._registry import Format, by_suffix
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._source import Reading, Source, Target
from spacy_argmine.formats.texts.isolated import extract
from spacy_argmine.formats.texts.tables._columns import Columns
from spacy_argmine.formats.texts.tables._delimited import find_dialect, read_delimited
from spacy_argmine.formats.texts.tables._grid import Grid, grid_table
from spacy_argmine.formats.texts.tables._header import extent
from spacy_argmine.formats.texts.tables._json import json_table
from spacy_argmine.formats.texts.tables._results import WIDTHS, result_sheets
from spacy_argmine.formats.texts.tables._sheet import Sheets, write_delimited, write_workbook
from spacy_argmine.formats.texts.tables._table import Cell, Table
from spacy_argmine.graph import Graph


def _write_results(format: str, graphs: Iterable[Graph], target: Target) -> None:
    with result_sheets(graphs) as sheets:
        _write(format, sheets, target.path, target._report, target.name)


_WRITTEN = {"csv": (".csv",), "tsv": (".tsv", ".tab"), "xlsx": (".xlsx",)}
FORMATS = (
    *(Format(n, s, write=partial(_write_results, n), is_view=True) for n, s in _WRITTEN.items()),
    Format("xls", (".xls", ".xlsm", ".xlsb", ".ods"), is_view=True),
    Format("json", (".json", ".jsonl", ".ndjson"), is_view=True),
)


def open_table(format: Format, source: Source, columns: Columns) -> Table:
    """The rows and columns of a file in one of the `FORMATS`."""
    if format.name == "json":
        return json_table(source, columns.is_thread)
    return grid_table(source, _grid(format, source, columns.sheet), columns.named)


def _grid(format: Format, source: Source, sheet: str | None) -> Grid:
    if format.name in ("csv", "tsv"):
        return Grid(partial(read_delimited, dialect=find_dialect(source)), {}, is_sheet=False)
    rows = extract(source, "workbook", *filter(None, [sheet]))
    merged: dict[int, dict[int, str]] = {}
    for line, _, errors, above in rows():
        merged |= {line: dict(above)} if above else {}
        if errors:
            kind = "error in a cell, read as the words typed in it or else as it shows"
            source.repaired(kind, line)
    return Grid(lambda _: ((line, cells) for line, cells, _, _ in rows()), merged, is_sheet=True)


def read_table(
    path: str | PathLike[str],
    named: Sequence[str] = (),
    *,
    sheet: str | None = None,
    format: str | None = None,
    report: Report | None = None,
) -> Table:
    """Open a table by its suffix or `format`. The `named` columns help to find its header."""
    return open_table(*_open(Path(path), report, format), Columns(keep=named, sheet=sheet))


def read_rows(
    path: str | PathLike[str], *, sheet: str | None = None, report: Report | None = None
) -> list[list[str]]:
    """A table's filled rows, equally wide, with no guess at a header. JSON's keys come first."""
    format, source = _open(Path(path), report)
    if format.name == "json":
        table = json_table(source)
        rows = [list(table.columns)]
        for row in table.rows():
            if row.error:
                raise row.error
            rows.append([row.cells[column] for column in table.columns])
    else:
        (records, merged, _), rows = _grid(format, source, sheet), []
        for line, cells in records(source):
            known = dict(enumerate(cells)) | (merged.get(line, {}) if cells else {})
            rows.append([known.get(n, "") for n in range(max(known, default=-1) + 1)])
    width = max(map(extent, rows), default=0)
    filled = ([*row, *[""] * width][:width] for row in rows if extent(row))
    return [[source.mended(with_plain_line_ends(cell)) for cell in row] for row in filled]


def is_table(path: str | PathLike[str], format: str | None = None) -> bool:
    """Whether the `format`, or else the suffix, is that of a table."""
    return bool(by_suffix(f".{format}" if format else Path(path).name, FORMATS))


def _open(path: Path, report: Report | None, format: str | None = None) -> tuple[Format, Source]:
    if not path.is_file():
        raise InputError(path, "there is no such file", "Check the path.")
    if not (fitting := by_suffix(f".{format}" if format else path.name, FORMATS)):
        raise InputError(path, "this is no table", "Save it as csv, tsv, xlsx, json or jsonl.")
    return fitting[0], Source(path, str(path), path.stem, Reading(report or Report()))


def write_table(
    rows: Iterable[Sequence[Cell]], path: str | PathLike[str], report: Report | None = None
) -> None:
    """Write a header and rows as csv, tsv or xlsx, by the suffix. No cell becomes a formula."""
    if (format := Path(path).suffix.lower().lstrip(".")) not in _WRITTEN:
        raise InputError(path, "this names no table", "End the name in .csv, .tsv or .xlsx.")
    with atomic_path(Path(path)) as draft:
        _write(format, {"propositions": rows}, draft, report, str(path))


def _write(format: str, sheets: Sheets, path: Path, report: Report | None, name: str) -> None:
    if format == "xlsx":
        write_workbook(sheets, path, WIDTHS, report, name)
    else:
        write_delimited(sheets["propositions"], path, "," if format == "csv" else "\t")
