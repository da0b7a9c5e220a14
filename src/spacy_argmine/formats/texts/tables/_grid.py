"""The table in a grid of cells, from a CSV file or a sheet, and the rows that do not fit it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._cells import GLANCE, count_words, is_statement, is_value
from spacy_argmine.formats.texts.isolated import MAX_COLUMNS
from spacy_argmine.formats.texts.tables._header import column_names, extent, find_header
from spacy_argmine.formats.texts.tables._table import Record, Row, Table

_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 200_000
_TOTAL = re.compile(r"(grand )?totals?:?|sum", re.I)
_QUOTE_IT = "Put its text in double quotes."


Records = Callable[[Source], Iterable[Record]]
# By line and column, the text of the cell above that a cell is merged with.
Merged = dict[int, dict[int, str]]


def grid_table(
    source: Source, records: Records, named: Collection[str], merged: Merged | None = None
) -> Table:
    """The table of a sheet, which has `merged`, or else of a CSV file. `named` are expected."""
    is_sheet = merged is not None
    sample = _sample(source, records)
    start, end = find_header(sample, named)
    header, body = [cells for _, cells in sample[start:end]], [cells for _, cells in sample[end:]]
    if header and not is_sheet:
        width = max(map(len, header))
    else:
        width = max(map(extent, header + body), default=0)
    columns, aliases = column_names([[*map(source.mended, r)] for r in header], width)
    keys = [c[0].strip() for c in body if extent(c) > 1 and (is_sheet or len(c) >= width)]
    first_line = sample[end][0] if end < len(sample) else float("inf")
    layout = _Layout(columns, header, [key for key in keys if key], is_sheet)

    def read(source: Source) -> Iterator[Row]:
        for row in layout.rows(source, (r for r in records(source) if r[0] >= first_line)):
            above = merged.get(row.line, {}) if merged and row.cells else {}
            shared = {columns[n]: text for n, text in above.items() if n < len(columns)}
            row.cells.update(shared)
            yield row._replace(shared=tuple(shared)) if shared else row

    lines = " to ".join(dict.fromkeys(str(sample[n][0]) for n in (start, end - 1) if header))
    said = f"header on line{'s' * (len(header) > 1)} {lines}" if header else "no header"
    said += f", data from line {first_line}" if start and not header else ""
    return Table(source, columns, read, said, aliases)


def _sample(source: Source, records: Records) -> list[Record]:
    sample: list[Record] = []
    size = 0
    for line, cells in records(source.quietly()):
        if extent(cells) > MAX_COLUMNS and not any(extent(c) > 1 for _, c in sample):
            problem = f"the row has more than the limit of {MAX_COLUMNS:,} columns"
            raise source.error(problem, "Remove those that you do not need.", line)
        if extent(cells):
            sample.append((line, cells[:MAX_COLUMNS]))
            size += len(cells) + sum(map(len, cells)) // GLANCE
        if len(sample) == _SAMPLE_ROWS or (size > _SAMPLE_CELLS and len(sample) > 4):
            break
    return sample


@dataclass
class _Layout:
    """What a table's rows look like. `keys` are the first cells of some whole rows.

    In a sheet, unlike a CSV file, a row cannot have been split in the wrong places.
    """

    columns: list[str]
    header: list[list[str]]
    keys: list[str]
    is_sheet: bool

    def __post_init__(self) -> None:
        self._has_prose_first = not self.keys or any(map(is_statement, self.keys))
        self._has_values_first = all(map(is_value, self.keys))
        self._most_words = max(map(count_words, self.keys), default=0)

    def rows(self, source: Source, records: Iterable[Record]) -> Iterator[Row]:
        """Yield the rows. Each waits for the next record, which may be the rest of it."""
        held: list[Record] = []
        after_gap = False
        for line, cells in records:
            filled = [cell for cell in cells if cell.strip()]
            # Exports that were joined repeat their header.
            if not filled or (cells in self.header and len(cells) > 1):
                after_gap = True
                if not filled:
                    yield Row.of(line, ())
                continue
            is_short = len(cells) < len(self.columns) and not self.is_sheet
            is_stray = self._is_stray(cells[0])
            is_cut = bool(held) and not self.is_sheet and len(held[0][1]) < len(self.columns)
            if is_short and is_stray and held and (is_cut or not after_gap):
                held.append((line, cells))
            elif self._is_remark(filled, is_stray):
                source.dropped("title, note or total among the rows", line, filled[0][:60])
            else:
                yield from self._settled(source, held)
                held = [(line, cells)]
            after_gap = False
        yield from self._settled(source, held)

    def _is_stray(self, first: str) -> bool:
        """Whether a row's first cell is unlike those of the other rows."""
        if self._has_prose_first or not first.strip():
            return False
        is_unlike = self._has_values_first and not is_value(first)
        return is_unlike or count_words(first) > self._most_words + 1 or is_statement(first)

    def _is_remark(self, filled: list[str], is_stray: bool) -> bool:
        is_total = _TOTAL.fullmatch(filled[0].strip()) and all(map(is_value, filled[1:]))
        return len(self.columns) > 1 and bool(is_total or (is_stray and len(filled) == 1))

    def _settled(self, source: Source, held: list[Record]) -> Iterator[Row]:
        """The row that these records make. More than one are the pieces of a broken row."""
        if not held:
            return
        (line, cells), width = held[0], len(self.columns)
        row, problem = Row.of(line, zip(self.columns, cells, strict=False)), None
        if len(held) > 1 and len(cells) >= width:
            # The rest of its last cell, or else a footer: the row itself may be whole.
            yield row
            line, row = held[1][0], Row.of(held[1][0], ())
            problem = f"this line has too few cells, and may be the rest of line {held[0][0]}"
        elif len(held) > 1:
            lines = f"{line} {'and' if len(held) == 2 else 'to'} {held[-1][0]}"
            problem = f"lines {lines} have too few cells: a line break may lie outside quotes"
        elif extent(cells) > width and self.is_sheet:
            source.dropped("cell to the right of the table", line)
        elif extent(cells) > width:
            problem = f"the row has {extent(cells)} cells, and the table {width} columns"
        elif len(cells) < extent(self.header[0] if self.header else cells) and not self.is_sheet:
            source.repaired("row with too few cells, read as if its last ones were empty", line)
        yield row._replace(error=source.error(problem, _QUOTE_IT, line)) if problem else row
