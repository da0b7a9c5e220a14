"""The cells of a CSV or TSV file, whatever its delimiter."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from spacy_argmine.formats._source import Source
from spacy_argmine.formats._text import MAX_LINE_CHARACTERS, bounded_lines
from spacy_argmine.formats.texts._cells import count_words, is_known_name, is_sentence, is_value
from spacy_argmine.formats.texts.tables._table import Record

# A tie goes to the earlier one, which is less likely to be part of the prose.
_DELIMITERS = "\t;|,"
_NO_DELIMITER = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(?!")(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# A table that was copied from a chat keeps the fence around it.
_FENCE = re.compile(r"```\w*")
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 1_000_000
_MAX_ROW_PARTS = 2_000_000
_MAX_LINES_READ_AGAIN = 500_000


class Dialect(NamedTuple):
    """How cells are written. It is `spaced` if a space follows each delimiter."""

    delimiter: str
    spaced: bool = False
    escape: str | None = None


def find_dialect(source: Source) -> Dialect:
    """The file's dialect. CleverCSV chooses among the marks that are not just punctuation."""
    source = source.quietly()
    head = source.head()
    if hint := _EXCEL_HINT.match(head):
        return _dialect_for(hint[1], source, head)
    dialects = [_dialect_for(mark, source, head) for mark in _DELIMITERS if mark in head]
    samples = {dialect: _sample(source, dialect) for dialect in dialects}
    dialects = [dialect for dialect, rows in samples.items() if _makes_a_table(rows, dialect)]
    dialects = [dialect for dialect in dialects if _is_named(samples[dialect])] or dialects
    dialects = [dialect for dialect in dialects if not dialect.spaced] or dialects
    if len(dialects) > 1:
        from clevercsv import Detector, Error

        with suppress(Error):
            found = Detector().detect(head[:20_000], delimiters=[d.delimiter for d in dialects])
            dialects.sort(key=lambda dialect: not found or dialect.delimiter != found.delimiter)
    return dialects[0] if dialects else Dialect(_NO_DELIMITER)


def read_delimited(source: Source, dialect: Dialect) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_CHARACTERS))
    with source.open() as file:
        lines = bounded_lines(file, source.name)
        for line, cells in _Parser(lines, dialect, source):
            is_hint = line == 1 and _EXCEL_HINT.match(dialect.delimiter.join(cells) + "\n")
            if not (is_hint or (len(cells) == 1 and _FENCE.fullmatch(cells[0]))):
                yield line, cells


class _Parser:
    """A strict CSV parser, in which a stray quote cannot swallow the rows after it."""

    def __init__(self, lines: Iterable[str], dialect: Dialect, source: Source) -> None:
        self._lines, self._dialect, self._source = iter(lines), dialect, source
        self._again: deque[str] = deque()
        self._taken: list[str] = []
        self._number, self._read_again = 1, 0

    def __iter__(self) -> Iterator[Record]:
        delimiter, spaced, escape = self._dialect
        options = {"delimiter": delimiter, "skipinitialspace": spaced, "escapechar": escape}
        while True:
            try:
                cells = next(csv.reader(self._feed(), strict=True, **options), None)  # type: ignore[arg-type]
            except csv.Error:
                if (cells := self._recover()) is None:
                    continue
            if cells is None:
                return
            yield self._number, cells
            self._number += len(self._taken)
            self._taken.clear()

    def _feed(self) -> Iterator[str]:
        size = delimiters = 0
        while line := self._again.popleft() if self._again else next(self._lines, ""):
            self._taken.append(line)
            size, delimiters = size + len(line), delimiters + line.count(self._dialect.delimiter)
            if size > MAX_LINE_CHARACTERS or max(delimiters, len(self._taken)) > _MAX_ROW_PARTS:
                problem = (
                    f"the row is past the limit of {MAX_LINE_CHARACTERS:,} characters, "
                    f"or of {_MAX_ROW_PARTS:,} lines or delimiters"
                )
                remedy = "Shorten it, or close a quote that is left open."
                raise self._source.error(problem, remedy, self._number)
            yield line

    def _recover(self) -> list[str] | None:
        """The cells of a line whose quotes do not add up, or None to parse it once more."""
        taken, end = self._taken, re.escape(self._dialect.delimiter)
        self._read_again += len(taken) - 1
        if self._read_again > _MAX_LINES_READ_AGAIN:
            raise self._source.error("a quote is never closed", "Close it.", self._number)
        # People type a space after a closing quote.
        if (trimmed := re.sub(rf'" ++(?={end}|[\r\n]|\Z)', '"', taken[-1])) != taken[-1]:
            self._again.extendleft([trimmed, *reversed(taken[:-1])])
            taken.clear()
            return None
        self._again.extendleft(reversed(taken[1:]))
        del taken[1:]
        self._source.repaired("quotes that do not add up, read as part of the text", self._number)
        # Only a cell that is quoted whole loses its quotes, though it may have bare ones inside.
        gap = " *+" if self._dialect.spaced else ""
        cell = (
            rf'{gap}(?:"((?:[^"]++|"")*+)"|"([^"]*+(?:"[^"]*+"[^"]*+){{1,9}}?)"|([^{end}]*+)){end}'
        )
        cells = re.finditer(cell, taken[0].rstrip("\r\n") + self._dialect.delimiter)
        return [
            (found[1] or "").replace('""', '"') or found[2] or found[3] or "" for found in cells
        ]


def _sample(source: Source, dialect: Dialect) -> list[list[str]]:
    rows, size = [], 0
    for _, cells in read_delimited(source, dialect):
        size += sum(map(len, cells)) + len(cells) + 1
        if any(map(str.strip, cells)):
            rows.append(cells)
        if len(rows) == _SAMPLE_ROWS or (size > _SAMPLE_CHARACTERS and len(rows) > 2):
            break
    return rows


def _dialect_for(delimiter: str, source: Source, head: str) -> Dialect:
    is_escaped = re.search(rf'\\"[^"{re.escape(delimiter)}\r\n]', head) and '""' not in head
    dialect = Dialect(delimiter, escape="\\" if is_escaped else None)
    if delimiter in "\t " or f"{delimiter} " not in head:
        return dialect
    split = [cells for cells in _sample(source, dialect) if len(cells) > 1]
    # A quote after a space opens no cell, so the text in it has come apart.
    is_torn = any(cell.startswith(' "') and cell.count('"') % 2 for row in split for cell in row)
    has_spaces = sum(cells[1].startswith(" ") for cells in split) > len(split) / 2
    return dialect._replace(spaced=is_torn or has_spaces)


def _makes_a_table(rows: list[list[str]], dialect: Dialect) -> bool:
    split = [cells for cells in rows if len(cells) > 1]
    if not split or _is_named(rows):
        return bool(split)
    width, count = Counter(map(len, split)).most_common(1)[0]
    is_one_name = len(rows[0]) == 1 and is_known_name(rows[0][0])
    if is_one_name and (dialect.spaced or count < max(3, len(rows) - 1)):
        return False
    columns = zip(*(cells for cells in split if len(cells) == width), strict=True)
    has_values = count > 1 and any(all(map(is_value, column[1:])) for column in columns)
    if dialect.spaced and not has_values:
        # Punctuation has a space after it too. Only a first row of labels speaks against that.
        is_short = len(rows[0]) == width and all(count_words(cell) <= 2 for cell in rows[0])
        return is_short and not is_sentence(" ".join(rows[0]))
    below_titles = len(rows) - rows.index(split[0])
    return len(split) > len(rows) / 2 or (below_titles > 1 and count > below_titles / 2)


def _is_named(rows: list[list[str]]) -> bool:
    """Whether a row near the top has a usual name of a column, and the width of those below."""
    for index, row in enumerate(rows[:20]):
        if len(row) > 1 and any(map(is_known_name, row)) and not any(map(is_sentence, row)):
            alike = [len(other) == len(row) for other in rows[index + 1 :]]
            return index == 0 or 2 * sum(alike) > len(alike)
    return False
