"""The cells of a CSV or TSV file, whatever its delimiter and encoding."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from spacy_argmine.formats._text import open_text

# The number of a record's first line, and its cells.
Record = tuple[int, list[str]]

# A tie goes to the earlier one, which is less likely to be part of the prose.
_DELIMITERS = "\t;|,"
_NO_DELIMITER = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_SAMPLE_LINES = 1000
_MAX_CELL = 1 << 24


def read_delimited(path: Path) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    with open_text(path) as file:
        sample = list(islice(file, _SAMPLE_LINES))
        if sample and (hint := _EXCEL_HINT.fullmatch(sample[0])):
            yield from _records(chain(sample[1:], file), hint[1], first_line=2)
        else:
            yield from _records(chain(sample, file), _find_delimiter(sample))


def _records(lines: Iterable[str], delimiter: str, first_line: int = 1) -> Iterator[Record]:
    """Parse strictly, so that a stray quote cannot swallow the rows after it."""
    lines, number = iter(lines), first_line
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, strict=True), None)
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = _split_literally(taken[0].rstrip("\r\n"), delimiter)
        if cells is None:
            return
        yield number, cells
        number += len(taken)
        taken.clear()


def _split_literally(line: str, delimiter: str) -> list[str]:
    """Split a line whose quotes do not add up. Only a cell that is quoted whole loses them."""
    end = re.escape(delimiter)
    cells = re.findall(rf'(?:"((?:[^"]|"")*)"|([^{end}]*)){end}', line + delimiter)
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]


def _find_delimiter(sample: list[str]) -> str:
    # csv.Sniffer is misled by a title, by prose and by line breaks in cells.
    fits = {delimiter: _fit(sample, delimiter) for delimiter in _DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] else _NO_DELIMITER


def _fit(sample: list[str], delimiter: str) -> float:
    """The share of rows that have the usual number of cells, if that is more than one."""
    rows = [cells for _, cells in _records(sample, delimiter) if "".join(cells).strip()]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    split = [cells for cells in rows if len(cells) > 1]
    # Punctuation has a space after it; a delimiter seldom has.
    spaced = sum(all(cell[:1] == " " for cell in cells[1:]) for cells in split)
    if delimiter != "\t" and spaced > len(split) / 2:
        labelled = len(rows[0]) == width and all(len(cell.split()) <= 2 for cell in rows[0])
        return count / len(rows) / 2 if labelled else 0
    is_throughout = len(split) > len(rows) / 2 or all(len(c) > 1 for c in rows[-max(2, count) :])
    return count / len(rows) if is_throughout else 0
