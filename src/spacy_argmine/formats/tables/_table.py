"""Tables as rows with named cells: finding the header of a grid, and the keys of JSONL."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, dropwhile, islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy_argmine.errors import InputError
from spacy_argmine.formats._document import with_plain_line_ends
from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._text import BOM, open_text
from spacy_argmine.formats.tables._delimited import Record

TEXT_NAMES = frozenset(
    name + plural
    for name in ("text", "comment", "response", "answer", "content", "essay", "review", "message")
    for plural in ("", "s")
) | {"body", "feedback"}
ID_NAMES = ("id", "document_id", "doc_id")

_SAMPLE_ROWS = 200
_MAX_TITLE_ROWS = 20
_NUMBER_OR_DATE = re.compile(r"[-+]?\d[\d.,:/ TZ+-]*")


class ChoiceError(InputError):
    """A table leaves a choice open, which an option settles."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    error: InputError | None = None


@dataclass(frozen=True)
class Table:
    """`rows` reads the file anew at each call. `layout` tells the user how it was understood."""

    columns: Sequence[str]
    rows: Callable[[], Iterator[Row]]
    layout: str = ""
    name: str = ""

    def find(self, column: str) -> str:
        """The column of this name, in any letter case."""
        for candidate in (*filter(column.__eq__, self.columns), *self.columns):
            if fold(candidate) == fold(column):
                return candidate
        remedy = f"The columns are {', '.join(map(repr, self.columns))}."
        raise ChoiceError(self.name, f"there is no column {column!r}", remedy)


def fold(name: str) -> str:
    return " ".join(name.casefold().split())


def grid_table(
    records: Callable[[], Iterator[Record]], path: Path, named: Collection[str], *, ragged: bool
) -> Table:
    """The table in a grid of cells. `named` are columns that the user expects in its header.

    Unless the grid may be `ragged`, a row that is wider than the header was split wrongly.
    """
    sample = list(islice((r for r in records() if _extent(r[1])), _SAMPLE_ROWS))
    header_line, header = _find_header(sample, {fold(name) for name in named})
    width = max((_extent(cells) for line, cells in sample if line >= header_line), default=0)
    columns = _names(header, width if ragged or not header else len(header))

    def rows() -> Iterator[Row]:
        for line, cells in records():
            # Exports that were joined repeat their header.
            if line <= header_line or (cells == header and len(header) > 1):
                continue
            error = None
            if not ragged and _extent(cells) > len(columns):
                problem = (
                    f"the row has {_extent(cells)} cells, and the table {len(columns)} columns"
                )
                error = InputError(path, problem, "Put its text in double quotes.", line)
            values = map(with_plain_line_ends, cells)
            yield Row(line, dict(zip(columns, values, strict=False)), error)

    return Table(
        columns, rows, f"header on line {header_line}" if header else "no header", str(path)
    )


def _find_header(sample: list[Record], named: set[str]) -> Record:
    """The header, below any title; line 0 and no cells if the table has none."""
    widths = Counter(_extent(cells) for _, cells in sample)
    # A title is narrower than the table. So is a row whose last answers are missing.
    usual = max(widths, key=lambda width: (width > 1, widths[width], width), default=0)
    top = sample[:_MAX_TITLE_ROWS]
    for line, cells in top:
        if named and named <= set(map(fold, cells)):
            return line, cells
    for line, cells in top:
        names = set(map(fold, filter(str.strip, cells)))
        if len(names) >= min(usual, 2) and not names.isdisjoint({*TEXT_NAMES, *ID_NAMES}):
            return line, cells
        if any(map(_is_sentence, cells)) and _extent(cells) >= usual > 1:
            break
    candidates = [record for record in dropwhile(_is_remark, top) if _extent(record[1]) >= usual]
    for index, (line, cells) in enumerate(candidates):
        if any(map(_is_sentence, cells)):
            break
        if any(_NUMBER_OR_DATE.fullmatch(cell.strip()) for cell in cells):
            # This is data, or a line such as "Exported, 2026-03-01" that a gap sets apart.
            if not _gap_follows(candidates, index):
                break
        elif not _is_title(candidates, index):
            return line, cells
    return 0, []


def _is_remark(record: Record) -> bool:
    _, cells = record
    return _extent(cells) == 1 and cells[0].startswith("# ")


def _gap_follows(rows: list[Record], index: int) -> bool:
    return index + 1 < len(rows) and rows[index + 1][0] > rows[index][0] + 1


def _is_title(rows: list[Record], index: int) -> bool:
    """Whether a gap sets this row apart from a row of short labels, which is then the header."""
    if not _gap_follows(rows, index):
        return False
    labels = [cell.strip() for cell in rows[index + 1][1]]
    return all(len(label.split()) <= 2 and label[-1:].isalpha() for label in labels)


def _is_sentence(cell: str) -> bool:
    # A header may be a survey's question, but is seldom a statement.
    return cell.rstrip().endswith((".", "!", "。")) and len(cell.split()) > 2


def _extent(cells: list[str]) -> int:
    return max((number for number, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _names(header: list[str], width: int) -> list[str]:
    """Distinct names. A column that has none goes by its number."""
    names: dict[str, None] = {}
    for index in range(width):
        name = " ".join(header[index].split()) if index < len(header) else ""
        unique = name = name or str(index + 1)
        copies = count(2)
        while unique in names:
            unique = f"{name} ({next(copies)})"
        names[unique] = None
    return list(names)


def jsonl_table(path: Path) -> Table:
    """Each line is a row. The key `b` inside the key `a` is the column `a.b`."""

    def rows() -> Iterator[Row]:
        with open_text(path) as file:
            for number, line in enumerate(file, 1):
                line = line.lstrip(BOM).strip()
                try:
                    value = parse_json(line, path, number) if line else {}
                    if not isinstance(value, dict | str):
                        remedy = 'Write it as {"text": "..."}.'
                        raise InputError(path, "the line is no JSON object", remedy, number)
                except InputError as error:
                    yield Row(number, {}, error)
                else:
                    cells = _flatten(value if isinstance(value, dict) else {"text": value})
                    yield Row(number, dict(cells))

    return Table(list({name: None for row in rows() for name in row.cells}), rows, name=str(path))


def _flatten(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        elif isinstance(value, str):
            yield prefix + key, with_plain_line_ends(value)
        else:
            yield prefix + key, "" if value is None else json.dumps(value, ensure_ascii=False)
