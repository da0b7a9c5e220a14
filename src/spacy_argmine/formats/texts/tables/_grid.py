"""The table in a grid of cells, from a CSV file or a sheet, and the rows that do not fit it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._cells import GLANCE, count_words, is_statement, is_value
from spacy_argmine.formats.texts.isolated import MAX_COLUMNS
from spacy_argmine.formats.texts.tables._header import column_names, extent, find_header
from spacy_argmine.formats.texts.tables._table import Record, Row, Table

_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 200_000
_TOTAL = re.compile(r"(grand )?totals?:?|sum", re.I)


class Grid(NamedTuple):
    """A file's `records`. In a sheet, unlike a CSV file, none can be split in the wrong places.

    `merged` has, by line and column, the text of the cell above that a cell is merged with.
    """

    records: Callable[[Source], Iterable[Record]]
    merged: dict[int, dict[int, str]]
    is_sheet: bool


def grid_table(source: Source, grid: Grid, named: Collection[str]) -> Table:
    """The table below any titles. `named` are the columns that the user expects."""
    sample = _sample(grid.records(source.quietly()), source)
    start, end = find_header(sample, named)
    header, body = [cells for _, cells in sample[start:end]], [cells for _, cells in sample[end:]]
    widths = map(len, header) if header and not grid.is_sheet else map(extent, header + body)
    width = max(widths, default=0)
    columns, aliases = column_names([[*map(source.mended, r)] for r in header], width)
    keys = [c[0].strip() for c in body if extent(c) > 1 and (grid.is_sheet or len(c) >= width)]
    first_line = sample[end][0] if end < len(sample) else float("inf")
    layout = _Layout(grid, columns, header, first_line, _unlike([key for key in keys if key]))
    lines = " to ".join(dict.fromkeys(str(sample[n][0]) for n in (start, end - 1) if header))
    said = f"header on line{'s' * (len(header) > 1)} {lines}" if header else "no header"
    said += f", data from line {first_line}" if start and not header else ""
    return Table(source, columns, layout.rows, said, aliases)


class _Layout(NamedTuple):
    grid: Grid
    columns: list[str]
    header: list[list[str]]
    first_line: float
    is_stray: Callable[[str], bool]

    def rows(self, source: Source) -> Iterator[Row]:
        width, is_sheet = len(self.columns), self.grid.is_sheet
        for (line, cells), *rest in filter(None, self._pieces(source)):
            row, problem = Row.of(line, zip(self.columns, cells, strict=False)), None
            if row.cells and (above := self.grid.merged.get(line)):
                shared = {self.columns[n]: text for n, text in above.items() if n < width}
                row = Row(line, row.cells | shared, shared=tuple(shared))
            if rest and len(cells) >= width:
                # The rest of its last cell, or else a footer: the row itself may be whole.
                yield row
                problem = f"this line has too few cells, and may be the rest of line {line}"
                row = Row.of(rest[0][0], ())
            elif rest:
                lines = f"{line} {'and' if len(rest) == 1 else 'to'} {rest[-1][0]}"
                problem = f"lines {lines} have too few cells: a line break may lie outside quotes"
            elif extent(cells) > width and is_sheet:
                source.dropped("cell to the right of the table", line)
            elif extent(cells) > width:
                problem = f"the row has {extent(cells)} cells, and the table {width} columns"
            elif self.header and 0 < len(cells) < extent(self.header[0]) and not is_sheet:
                source.repaired("row with too few cells, read as if its last ones were empty", line)
            remedy = "Put its text in double quotes."
            yield row._replace(error=source.error(problem, remedy, row.line)) if problem else row

    def _pieces(self, source: Source) -> Iterator[list[Record]]:
        """The records of each row. Each waits for the next, which may be the rest of it."""
        held, width, after_gap = list[Record](), len(self.columns), False
        for line, cells in (r for r in self.grid.records(source) if r[0] >= self.first_line):
            filled = [cell for cell in cells if cell.strip()]
            # Exports that were joined repeat their header.
            if not filled or (cells in self.header and len(cells) > 1):
                after_gap = True
                yield [] if filled else [(line, [])]
                continue
            is_short = len(cells) < width and not self.grid.is_sheet
            is_stray = self.is_stray(cells[0])
            is_total = _TOTAL.fullmatch(filled[0].strip()) and all(map(is_value, filled[1:]))
            if is_short and is_stray and held and (len(held[0][1]) < width or not after_gap):
                held.append((line, cells))
            elif width > 1 and (is_total or (is_stray and len(filled) == 1)):
                source.dropped("title, note or total among the rows", line, filled[0][:60])
            else:
                yield held
                held = [(line, cells)]
            after_gap = False
        yield held


def _sample(records: Iterable[Record], source: Source) -> list[Record]:
    sample: list[Record] = []
    size = 0
    for line, cells in records:
        if extent(cells) > MAX_COLUMNS and not any(extent(c) > 1 for _, c in sample):
            problem = f"the row has more than the limit of {MAX_COLUMNS:,} columns"
            raise source.error(problem, "Remove those that you do not need.", line)
        if extent(cells):
            sample.append((line, cells[:MAX_COLUMNS]))
            size += len(cells) + sum(map(len, cells)) // GLANCE
        if len(sample) == _SAMPLE_ROWS or (size > _SAMPLE_CELLS and len(sample) > 4):
            break
    return sample


def _unlike(keys: list[str]) -> Callable[[str], bool]:
    """A test of whether a row's first cell is unlike these, the first cells of whole rows."""
    if not keys or any(map(is_statement, keys)):
        return lambda first: False
    are_values, most_words = all(map(is_value, keys)), max(map(count_words, keys))

    def is_stray(first: str) -> bool:
        is_unlike = are_values and bool(first.strip()) and not is_value(first)
        return is_unlike or count_words(first) > most_words + 1 or is_statement(first)

    return is_stray
