"""A table as rows with named cells, whatever file it came from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_argmine.errors import InputError
from spacy_argmine.formats._document import ChoiceError, with_plain_line_ends
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._cells import fold

Cell = str | int | float | None
# The number of a record's first line, and its cells.
Record = tuple[int, list[str]]


class Row(NamedTuple):
    """The cells by column, with an empty one for each that is missing. An `error` voids them.

    The cells of the `shared` columns are merged with those above, and repeat them.
    """

    line: int
    cells: dict[str, str]
    error: InputError | None = None
    shared: tuple[str, ...] = ()

    @classmethod
    def of(cls, line: int, cells: Iterable[tuple[str, str]]) -> "Row":
        return cls(line, defaultdict(str, {k: with_plain_line_ends(cell) for k, cell in cells}))

    @classmethod
    def broken(cls, line: int, error: InputError) -> "Row":
        return cls(line, defaultdict(str), error)


@dataclass
class Table:
    """The columns of a file, and the means to `read` its rows.

    `layout` tells the user how it was understood, and `aliases` are further names of columns,
    such as the question below a code. Rows are counted in `unit`s.
    """

    source: Source
    columns: Sequence[str]
    read: Callable[[Source], Iterator[Row]]
    layout: str = ""
    aliases: Mapping[str, str] = field(default_factory=dict)
    unit: str = "line"
    blank_rows: int = 0

    def rows(self) -> Iterator[Row]:
        """The filled rows, read anew. Only the first pass reports what it repairs."""
        source, self.source, self.blank_rows = self.source, self.source.quietly(), 0
        for row in self.read(source):
            if row.error or any(map(str.strip, row.cells.values())):
                yield row
            else:
                self.blank_rows += 1

    def find(self, name: str) -> str:
        """The column of this name in any letter case, or else of this number."""
        names = {str(number): column for number, column in enumerate(self.columns, 1)}
        names |= {fold(alias): column for alias, column in self.aliases.items()}
        names |= {fold(column): column for column in reversed(self.columns)}
        if column := name if name in self.columns else names.get(fold(name)):
            return column
        raise self.choice(f"there is no column {name!r}")

    def choice(self, problem: str, remedy: str = "") -> ChoiceError:
        remedy = f"{remedy} The columns are {listed(self.columns)}.".strip()
        return ChoiceError(self.source.name, problem, remedy)


def listed(columns: Iterable[str]) -> str:
    return ", ".join(repr(c if len(c) <= 300 else f"{c[:300]}…") for c in columns)
