"""Finding the header of a grid of cells: below any titles, and maybe over several rows."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count, zip_longest

from spacy_argmine.formats.texts._cells import (
    ID_NAMES,
    fold,
    is_known_name,
    is_prompt,
    is_sentence,
    is_statement,
    is_value,
    plain_name,
    shape,
)
from spacy_argmine.formats.texts.tables._table import Record

_MAX_TITLE_ROWS = 50
# What SurveyMonkey writes below a question that has one column.
_FILLERS = ("response", "open-ended response")


def extent(cells: Sequence[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1].strip()), 0)


def find_header(sample: list[Record], named: Collection[str]) -> tuple[int, int]:
    """The range of the header's rows among a table's first filled rows. It is empty, and at the
    first row of data, if there is no header. `named` are columns that the user expects.
    """
    grid, start, most = _Grid(sample), 0, 0.0
    for index in range(min(len(sample), _MAX_TITLE_ROWS)):
        if (weight := grid.weight(index)) > most and not grid.is_inside(index):
            start, most = index, weight
            if grid.is_heading(index):
                break
        elif grid.ends_the_search(index):
            break
    start = start if most or not sample else grid.first_data(index)
    end = grid.header_end(start) if most else start
    wanted = {fold(name) for name in named if not name.isdecimal()}
    if not wanted <= {fold(cell) for row in grid.rows[start:end] for cell in row}:
        for index, row in enumerate(grid.rows[:_MAX_TITLE_ROWS]):
            others = [cell for cell in row if fold(cell) not in wanted]
            may_be = index <= start or not (any(map(is_statement, others)) or grid.is_data(index))
            if may_be and wanted <= set(map(fold, row)):
                return index, grid.header_end(index)
    return start, end


def column_names(header: list[list[str]], width: int) -> tuple[list[str], dict[str, str]]:
    """Distinct names, and their aliases. A column that has no name goes by its number."""
    names: dict[str, None] = {}
    aliases: dict[str, str] = {}
    group = ""
    copies: dict[str, Iterator[int]] = {}
    for index in range(width):
        upper, lower = _label(header, 0, index), _label(header, 1, index)
        lower = "" if fold(lower) in _FILLERS else lower
        # A question over several columns stands only above the first.
        group = upper or group
        name = upper or (f"{group} - {lower}" if group and lower else lower) or str(index + 1)
        unique = name
        while unique in names:
            unique = f"{name} ({next(copies.setdefault(name, count(2)))})"
        names[unique] = None
        if lower:
            aliases |= {lower: unique, f"{group} - {lower}": unique}
    return list(names), aliases


def _label(header: list[list[str]], row: int, column: int) -> str:
    is_there = row < len(header) and column < len(header[row])
    return " ".join(header[row][column].split()) if is_there else ""


class _Grid:
    """A table's first filled rows, and their usual `width`. Each `spans` some lines of the file."""

    def __init__(self, sample: list[Record]) -> None:
        self.lines = [line for line, _ in sample]
        self.rows = [[cell.strip() for cell in cells[: extent(cells)]] for _, cells in sample]
        self.spans = [sum(cell.count("\n") for cell in cells) + 1 for _, cells in sample]
        widths = Counter(map(len, self.rows[-(len(sample) + 1) // 2 :]))
        self.width = max(widths, key=lambda width: (width > 1, widths[width], width), default=0)

    def weight(self, index: int) -> float:
        """How much speaks for a row as the header. Nothing does for a title or for data."""
        row = self.rows[index]
        above_values = (row[n] for n in self._value_columns(index) if n < len(row))
        has_contrast = any(cell and not is_value(cell) for cell in above_values)
        filled = sum(map(bool, row))
        is_named = any(
            is_known_name(cell) and cell not in self._below(index, n) for n, cell in enumerate(row)
        )
        # pandas heads a single column with its name alone, beside the index.
        is_series = is_named and len(row) >= max(2, self.width)
        is_title = filled == 1 and not is_series and (self.width > 1 or row[0].startswith("# "))
        is_data = self.is_data(index) and not (_has_id(row) and has_contrast)
        is_labelled = is_named or has_contrast or any(map(is_prompt, row))
        is_data |= len(row) == 1 and fold(row[0]) in ("yes", "no", "ok", "n/a")
        if is_title or is_data or (any(map(is_statement, row)) and not is_labelled):
            return 0
        # Titles and details of the export, such as "Name: Pool survey", stand apart from the table.
        is_detail = len(row) <= 2 and self._starts_a_block(index + 1) and not self.is_heading(index)
        fullness = min(1, (filled + len(row)) / (2 * self.width))
        is_named |= self.is_heading(index) and any(map(_is_a_question, row))
        return fullness * (1 + is_named + 0.25 * self._starts_a_block(index)) / (1 + is_detail)

    def ends_the_search(self, index: int) -> bool:
        """Whether a row that is no header shows that the data have begun."""
        row = self.rows[index]
        if self.width == 1:
            below = self.rows[index + 1][0] if index + 1 < len(self.rows) else ""
            is_headed = index == 0 and is_known_name(below)
            may_be_title = index < 3 and (self._is_gap(index + 1) or not is_sentence(row[0]))
            is_headed |= may_be_title and _is_a_question(below)
            return not (row[0].startswith("# ") or is_headed or self._starts_a_block(index + 1))
        is_whole = len(row) >= self.width and sum(map(bool, row)) > 1
        return is_whole and (self.width > 2 or any(map(is_statement, row)) or self._recurs(index))

    def is_heading(self, index: int) -> bool:
        """Whether a row plainly heads the table: it asks a question, or names its only column."""
        row = self.rows[index]
        if self.width == len(row) == 1:
            return is_prompt(row[0]) or is_known_name(row[0])
        return self.width == sum(map(bool, row)) and any(map(_is_a_question, row))

    def is_inside(self, index: int) -> bool:
        """Whether a row is one of the data above it, though it may say "Comment"."""
        above = self.rows[self._block_start(index) : index]
        whole = [row for row in above if len(row) >= self.width > 1]
        is_last = index > 0 and index + 2 > len(self.rows) - bool(whole)
        cells = {cell for cell in enumerate(self.rows[index]) if cell[1]}
        is_like = any(cells & set(enumerate(row)) for row in whole if row != self.rows[index])
        return is_last or is_like

    def header_end(self, start: int) -> int:
        """The index of the first row below the header that starts at `start`."""
        # Qualtrics puts the questions below their codes, and then a row of JSON.
        for index, row in enumerate(self.rows[start + 1 : start + 3], start + 1):
            if any(cell.startswith('{"ImportId"') for cell in row):
                return index + 1
        return start + 1 + (start + 1 < len(self.rows) and self._is_second_header(start))

    def is_data(self, index: int) -> bool:
        """Whether a cell is of a kind with the values below it, or most cells come again."""
        row, again = self.rows[index], 0
        for column, cell in enumerate(row):
            below = self._below(index, column)
            is_plain = not any(map(str.isalpha, cell))
            if is_value(cell) and (
                2 * sum(shape(other) == shape(cell) for other in below) > len(below)
                or (is_plain and (not below or 2 * sum(map(is_value, below)) > len(below)))
            ):
                return True
            again += cell in below
        return len(row) > 1 and 2 * again > len(row)

    def first_data(self, index: int) -> int:
        """The start of a table without a header, in which the row at `index` is data."""
        # Unlike titles, data come again or in longer runs. A blank row among them drops none.
        data = (n for n in range(index) if self._recurs(n) or n - self._block_start(n) > 1)
        return self._block_start(next(data, index))

    def _recurs(self, index: int) -> bool:
        later = {cell for row in self.rows[index + 1 : index + 21] for cell in enumerate(row)}
        is_header = len(row := self.rows[index]) > 1 and any(map(is_known_name, row))
        words = {cell for cell in enumerate(row) if cell[1] and not is_value(cell[1])}
        return not is_header and bool(words & later)

    def _block_start(self, index: int) -> int:
        """The first row after the gap or the `#` above this one."""
        while index > 0 and not (self._is_gap(index) or self.rows[index - 1][0].startswith("# ")):
            index -= 1
        return index

    def _below(self, index: int, column: int) -> list[str]:
        """The next filled cells of a column, less those of a repeated header."""
        rows = (row for row in self.rows[index + 1 : index + 21] if row != self.rows[index])
        return [row[column] for row in rows if column < len(row) and row[column]]

    def _value_columns(self, index: int) -> list[int]:
        columns = (self._below(index, column) for column in range(self.width))
        return [n for n, below in enumerate(columns) if 2 * sum(map(is_value, below)) > len(below)]

    def _starts_a_block(self, index: int) -> bool:
        return self._is_gap(index) and not self._is_gap(index + 1) and index + 1 < len(self.rows)

    def _is_gap(self, index: int) -> bool:
        """Whether blank lines stand above this row."""
        is_inside = 0 < index < len(self.rows)
        return is_inside and self.lines[index] > self.lines[index - 1] + self.spans[index - 1]

    def _is_second_header(self, start: int) -> bool:
        """Whether the row below a header holds its questions, units or parts, and no data."""
        pairs = list(zip_longest(self.rows[start], self.rows[start + 1], fillvalue=""))
        if any(fold(lower) == _FILLERS[1] for _, lower in pairs):
            return True
        values = [pairs[n] for n in self._value_columns(start + 1) if n < len(pairs)]
        if not values or self.is_data(start + 1) or any(is_value(lower) for _, lower in values):
            return False
        # The names again as people spell them, such as "Start Date" below "StartDate".
        if any(_is_respelled(upper, lower) for upper, lower in values):
            return True
        lowers = [lower for _, lower in pairs if lower]
        is_units = len(lowers) == sum(bool(lower) for _, lower in values)
        has_parts = any(lower and not upper for upper, lower in pairs) and _has_id(self.rows[start])
        is_sparse = not any(lower for _, lower in values)
        has_filler = is_sparse and any(fold(lower) in _FILLERS for lower in lowers)
        return (is_units or has_parts or has_filler) and not any(map(is_statement, lowers))


def _is_a_question(cell: str) -> bool:
    """Whether a survey asks it, and not one who answers."""
    return is_prompt(cell) and bool(re.search(r"\b(your?|should)\b", cell, re.I))


def _has_id(row: list[str]) -> bool:
    return any(plain_name(cell) in ID_NAMES for cell in row)


def _is_respelled(upper: str, lower: str) -> bool:
    names = plain_name(upper), plain_name(lower)
    return bool(lower) and (names[1] in ID_NAMES or len({n.replace(" ", "") for n in names}) == 1)
