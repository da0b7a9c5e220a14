"""The formats of tables, and reading or writing a file in any of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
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
from spacy_argmine.formats.texts.tables._grid import Merged, Records, grid_table
from spacy_argmine.formats.texts.tables._header import extent
from spacy_argmine.formats.texts.tables._json import json_table
from spacy_argmine.formats.texts.tables._results import WIDTHS, result_sheets
from spacy_argmine.formats.texts.tables._sheet import write_delimited, write_workbook
from spacy_argmine.formats.texts.tables._table import Cell, Table
from spacy_argmine.graph import Graph

_WRITTEN = ("csv", "tsv", "xlsx")


@dataclass(frozen=True)
class TableFormat(Format):
    """A format whose `table` function finds the rows and columns of a file."""

    table: Callable[[Source, Columns], Table] = field(kw_only=True)


def _format(name: str, suffixes: str, table: Callable[[Source, Columns], Table]) -> TableFormat:
    def write_results(graphs: Iterable[Graph], target: Target) -> None:
        with result_sheets(graphs) as sheets:
            _write(sheets, name, target)

    write = write_results if name in _WRITTEN else None
    return TableFormat(name, tuple(suffixes.split()), write=write, is_view=True, table=table)


def _write(sheets: Mapping[str, Iterable[Sequence[Cell]]], format: str, target: Target) -> None:
    if format == "xlsx":
        write_workbook(sheets, target.path, WIDTHS, target._report, target.name)
    else:
        write_delimited(sheets["propositions"], target.path, "," if format == "csv" else "\t")


def _delimited(source: Source, columns: Columns) -> Table:
    records = partial(read_delimited, dialect=find_dialect(source))
    return grid_table(source, records, columns.named)


def _workbook(source: Source, columns: Columns) -> Table:
    records, merged = _sheet(source, columns.sheet)
    return grid_table(source, records, columns.named, merged)


def _sheet(source: Source, name: str | None) -> tuple[Records, Merged]:
    rows, merged = extract(source, "workbook", *filter(None, [name])), Merged()
    for line, _, errors, above in rows():
        merged |= {line: dict(above)} if above else {}
        if errors:
            source.repaired(
                "error in a cell, read as the words typed in it or else as it shows", line
            )
    return lambda _: ((line, cells) for line, cells, _, _ in rows()), merged


FORMATS = (
    _format("csv", ".csv", _delimited),
    _format("tsv", ".tsv .tab", _delimited),
    _format("xlsx", ".xlsx", _workbook),
    _format("xls", ".xls .xlsm .xlsb .ods", _workbook),
    _format("json", ".json .jsonl .ndjson", lambda s, c: json_table(s, c.is_thread)),
)


def read_table(
    path: str | PathLike[str],
    named: Sequence[str] = (),
    *,
    sheet: str | None = None,
    report: Report | None = None,
) -> Table:
    """Open a table by its suffix. The columns that are `named` help to find its header."""
    format, source = _open(Path(path), report)
    return format.table(source, Columns(keep=named, sheet=sheet))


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
    elif format.name in ("csv", "tsv"):
        rows = [cells for _, cells in read_delimited(source, find_dialect(source))]
    else:
        records, merged = _sheet(source, sheet)
        rows = []
        for line, cells in records(source):
            known = dict(enumerate(cells)) | (merged.get(line, {}) if cells else {})
            rows.append([known.get(n, "") for n in range(max(known, default=-1) + 1)])
    width = max(map(extent, rows), default=0)
    filled = ([*row, *[""] * width][:width] for row in rows if extent(row))
    return [[source.mended(with_plain_line_ends(cell)) for cell in row] for row in filled]


def is_table(path: str | PathLike[str]) -> bool:
    """Whether the suffix is that of a table."""
    return bool(by_suffix(Path(path).name, FORMATS))


def _open(path: Path, report: Report | None) -> tuple[TableFormat, Source]:
    if not path.is_file():
        raise InputError(path, "there is no such file", "Check the path.")
    if not (fitting := by_suffix(path.name, FORMATS)):
        raise InputError(path, "this is no table", "Save it as csv, tsv, xlsx, json or jsonl.")
    return fitting[0], Source(path, str(path), path.stem, Reading(report or Report()))


def write_table(
    rows: Iterable[Sequence[Cell]], path: str | PathLike[str], report: Report | None = None
) -> None:
    """Write a header and rows as csv, tsv or xlsx, by the suffix. No cell becomes a formula."""
    if (format := Path(path).suffix.lower().lstrip(".")) not in _WRITTEN:
        raise InputError(path, "this names no table", "End the name in .csv, .tsv or .xlsx.")
    with atomic_path(Path(path)) as draft:
        _write({"propositions": rows}, format, Target(draft, str(path), "en", report or Report()))
