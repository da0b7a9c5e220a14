"""Choosing a table's columns, and making a document of each text cell."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy_argmine.errors import InputError
from spacy_argmine.formats._document import NOTE, Document, Notify, place_of
from spacy_argmine.formats.tables._table import ID_NAMES, TEXT_NAMES, ChoiceError, Row, Table, fold
from spacy_argmine.graph import Graph

# Scripts without spaces have about two characters to a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\s\u0e00-\u0eff\u3040-\u9fff]+")
_PROSE_WORDS = 5
_PROSE_SHARE = 0.1


@dataclass(frozen=True)
class Columns:
    """What the user asked of every table.

    With `groups` and nothing to `keep`, the columns that sort rows into groups go to `meta`.
    """

    text: Sequence[str] = ()
    id: str | None = None
    keep: Sequence[str] = ()
    sheet: str | None = None
    groups: bool = True

    @property
    def named(self) -> list[str]:
        return [*self.text, *self.keep, *([self.id] if self.id else [])]


def meta_key(column: str) -> str:
    """Where a carried column goes in `Graph.meta`."""
    return f"{column} (input)" if column == NOTE else column


def table_documents(
    table: Table, wanted: Columns, name: str, prefix: str, notify: Notify
) -> Iterator[Document]:
    """Rows without an id go by their number among the filled rows, after `prefix`."""
    if not table.columns:
        error = next((row.error for row in table.rows() if row.error), None)
        raise error or InputError(name, "the table is empty", "Check the file.")
    if not any(map(_is_filled, table.rows())):
        raise InputError(name, "the table has a header and no rows", "Check the file.")
    kept = {meta_key(column): table.find(column) for column in wanted.keep}
    id_column = table.find(wanted.id) if wanted.id else _guess_id(table)
    texts = list(dict.fromkeys(table.find(column) for column in wanted.text))
    texts = texts or [_guess_text(table, name, id_column, list(kept.values()))]
    filled = blank = 0
    for row in table.rows():
        if not _is_filled(row):
            blank += 1
            continue
        filled += 1
        id_ = (row.cells.get(id_column, "").strip() if id_column else "") or f"{prefix}{filled}"
        if row.error:
            yield Document.broken(id_, name, row.error)
            continue
        meta = {key: row.cells.get(column, "") for key, column in kept.items()}
        for column in texts:
            cell_id = f"{id_}:{column}" if len(texts) > 1 else id_
            graph = Graph(row.cells.get(column, ""), id=cell_id, meta=meta)
            yield Document(graph, place_of(name, row.line))
    facts = [
        f"{filled:,} {'row' if filled == 1 else 'rows'}",
        f"{blank:,} blank left out" if blank else "",
        table.layout,
        f"text from {_listed(texts)}",
        f"ids from {id_column!r}" if id_column else "ids from row numbers",
    ]
    notify(f"{name}: {', '.join(filter(None, facts))}.")


def _is_filled(row: Row) -> bool:
    return bool(row.error) or any(map(str.strip, row.cells.values()))


def _guess_id(table: Table) -> str | None:
    return next((column for column in table.columns if fold(column) in ID_NAMES), None)


def _guess_text(table: Table, name: str, id_column: str | None, kept: list[str]) -> str:
    """The one column of prose. All rows count: a second one may be filled only far down."""
    filled: Counter[str] = Counter()
    prose: Counter[str] = Counter()
    for row in table.rows():
        for column, cell in row.cells.items():
            filled[column] += bool(cell.strip())
            prose[column] += len(_WORD.findall(cell[:200])) >= _PROSE_WORDS
    free = [column for column in table.columns if column != id_column]
    free = [column for column in free if column not in kept] or free
    candidates = [
        column
        for column in free
        if prose[column] > _PROSE_SHARE * filled[column] or fold(column) in TEXT_NAMES
    ]
    candidates = [column for column in candidates if filled[column]] or candidates
    possible = candidates or [column for column in free if filled[column]] or free
    if len(possible) == 1:
        return possible[0]
    problem = f"the text could be in {_listed(possible)}" if candidates else "no column has prose"
    remedy = f"Choose one or more with --text-column. The columns are {_listed(table.columns)}."
    raise ChoiceError(name, problem, remedy)


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(map(repr, columns))
