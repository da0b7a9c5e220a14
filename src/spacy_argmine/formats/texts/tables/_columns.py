"""Choosing a table's columns, and making a document of each text cell."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy_argmine._wording import counted
from spacy_argmine.formats._document import MAX_CHARACTERS, NOTE, Document, Notify
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._cells import (
    GLANCE,
    ID_NAMES,
    PROSE_WORDS,
    as_id,
    count_words,
    is_text_name,
    is_value,
    plain_name,
)
from spacy_argmine.formats.texts._html import without_html
from spacy_argmine.formats.texts._struck import without_struck
from spacy_argmine.formats.texts.tables._posts import Thread, moderation_columns, rejection
from spacy_argmine.formats.texts.tables._table import Table, listed
from spacy_argmine.graph import Graph

_PROSE_SHARE = 0.1
_RARE_SHARE = 0.02
_MAX_VALUES = 200
_MAX_OFFERED = 12
_SELDOM_THE_TEXT = re.compile(
    r"\b(title|subject|name|address|organi[sz]ation|agent|url|link|files?|date|time|location)\b"
)


@dataclass(frozen=True)
class Columns:
    """What the user asked of every table.

    Only the columns to `keep` go to `meta`. For a `thread`, so do `REPLY_TO` and `AUTHOR`, from
    the columns `reply` and `author` or else from those with the usual names. With `whole_texts`,
    a table of our own results is refused.
    """

    text: Sequence[str] = ()
    id: str | None = None
    keep: Sequence[str] = ()
    sheet: str | None = None
    thread: bool = False
    reply: str | None = None
    author: str | None = None
    whole_texts: bool = False

    @property
    def is_thread(self) -> bool:
        return self.thread or bool(self.reply)

    @property
    def named(self) -> list[str]:
        return [*self.text, *self.keep, *filter(None, [self.id, self.reply, self.author])]


@dataclass
class _Profile:
    """The ends of a column's first distinct values, from `counted` of its `filled` cells."""

    values: set[str] = field(default_factory=set)
    counted: int = 0
    filled: int = 0

    def add(self, cell: str) -> None:
        self.filled += bool(cell := cell.strip())
        if cell and len(self.values) < _MAX_VALUES:
            self.values.add(cell[:GLANCE] + cell[GLANCE:][-1:])
            self.counted += 1

    @property
    def is_prose(self) -> bool:
        prose = sum(count_words(value) >= PROSE_WORDS for value in self.values)
        return prose > _PROSE_SHARE * len(self.values)

    @property
    def is_choice(self) -> bool:
        """Whether it holds the few answers to a closed question, however wordy they are."""
        is_written = any(len(value) > GLANCE or value[-1] in ".!" for value in self.values)
        return 2 * len(self.values) <= self.counted and len(self.values) < 30 and not is_written


def table_documents(
    table: Table, wanted: Columns, prefix: str, notify: Notify, headings: list[str]
) -> Iterator[Document]:
    """Yield a document for each text cell, and tell `notify` which columns were taken.

    Rows without an id go by their number among the filled rows, after `prefix`. The text
    columns join `headings`, by their question where a second header row gives it.
    """
    source = table.source
    profiles, rows = _profile(table)
    kept = {column: table.find(column) for column in wanted.keep}
    texts = list(dict.fromkeys(map(table.find, wanted.text)))
    id_column = table.find(wanted.id) if wanted.id else None
    texts = texts or [_guess_text(table, profiles, id_column, list(kept.values()))]
    id_column = id_column or _guess_id(table, profiles, texts)
    questions = {column: alias for alias, column in reversed(list(table.aliases.items()))}
    headings += [h for h in (questions.get(c, c) for c in texts) if h not in headings]
    blank = f"{table.blank_rows:,} blank left out" if table.blank_rows else ""
    facts = [counted(rows, "row"), blank, table.layout, f"text from {listed(texts)}"]
    facts.append(f"ids from {listed([id_column])}" if id_column else "ids from row numbers")
    if unread := [c for c in table.columns if c not in texts and _is_open_question(c, profiles[c])]:
        facts.append(f"other prose in {listed(unread)}")
    others = [column for column in table.columns if column not in (id_column, *texts)]
    thread = Thread(table, wanted.reply, wanted.author) if wanted.is_thread else None
    if thread:
        facts.append(f"parents from {thread.reply!r}")
        facts.append(thread.author and f"authors from {thread.author!r}")
    used = (*kept.values(), *unread, *((thread.reply, thread.author) if thread else ()))
    spare = [c for c in others if c not in used and profiles[c].filled]
    more = f" and {len(spare) - _MAX_OFFERED:,} more" if len(spare) > _MAX_OFFERED else ""
    offer = f" Not kept: {listed(spare[:_MAX_OFFERED])}{more}." if spare else ""
    notify(f"{source.name}: {', '.join(filter(None, facts))}.{offer}")
    verdicts = moderation_columns(others)
    for number, row in enumerate(table.rows(), 1):
        id_ = (id_column and as_id(row.cells[id_column])) or f"{prefix}{number}"
        if verdict := rejection(row.cells, verdicts):
            source.dropped("row that moderators rejected", row.line, verdict)
            continue
        if row.error:
            yield Document.broken(id_, source.name, row.error)
            continue
        meta = {
            f"{k} (input)" if k == NOTE else k: source.mended(row.cells[c]) for k, c in kept.items()
        }
        meta |= thread.meta(row.cells, id_, "" if id_column else prefix) if thread else {}
        for column in (column for column in texts if column not in row.shared):
            text = _text_of(row.cells[column], source, row.line)
            graph = Graph(text, id=f"{id_}:{column}" if len(texts) > 1 else id_, meta=meta)
            yield Document(graph, f"{source.name}, {table.unit} {row.line}")


def _text_of(cell: str, source: Source, line: int) -> str:
    if len(cell) > 2 * MAX_CHARACTERS:
        return cell
    if (text := without_html(cell)) != cell:
        source.repaired("HTML in a cell, read as the text that it shows", line)
    return source.mended(without_struck(text, source, line), line)


def _profile(table: Table) -> tuple[dict[str, _Profile], int]:
    """Each column's profile, and the number of rows. Prose may start only far down a column."""
    profiles: dict[str, _Profile] = defaultdict(_Profile)
    rows, error = 0, None
    for row in table.rows():
        rows += 1
        error = error or row.error
        for column, cell in row.cells.items() if not row.error else ():
            profiles[column].add(cell)
    if error and not any(profile.values for profile in profiles.values()):
        raise error
    if not rows:
        problem = "the table has a header and no rows" if table.columns else "the table is empty"
        raise table.source.error(problem, "Check the file.")
    return profiles, rows


def _guess_id(table: Table, profiles: dict[str, _Profile], texts: list[str]) -> str | None:
    names = {plain_name(c): c for c in reversed(table.columns) if c not in texts}
    for rank, name in enumerate(ID_NAMES):
        if column := names.get(name):
            profile = profiles[column]
            is_distinct = 2 * len(profile.values) > profile.counted and not profile.is_prose
            if rank < 3 or is_distinct:
                return column
    return None


def _guess_text(
    table: Table, profiles: dict[str, _Profile], id_column: str | None, kept: list[str]
) -> str:
    """The one column of prose. Titles and closed questions count only if there is no other."""
    free = [c for c in table.columns if c != id_column and plain_name(c).split()[-1:] != ["id"]]
    free = [column for column in free if column not in kept] or free
    filled = [column for column in free if profiles[column].values]
    named = [column for column in filled if is_text_name(column)]
    wordy = [c for c in named if any(count_words(value) > 2 for value in profiles[c].values)]
    prose = [column for column in filled if profiles[column].is_prose or column in wordy]
    open_ = [column for column in prose if not profiles[column].is_choice]
    likely = [c for c in open_ if c in wordy or _is_open_question(c, profiles[c])]
    # Beside a column that is called the text, a rare remark is no second question.
    most = max((profiles[column].filled for column in likely if column in named), default=0)
    likely = [column for column in likely if profiles[column].filled > most * _RARE_SHARE]
    candidates = likely or named or open_ or prose or list(filter(is_text_name, free))
    # Dates and numbers are no text, even where nothing else is left.
    written = [column for column in filled if not all(map(is_value, profiles[column].values))]
    if len(possible := candidates or (written if filled else free)) == 1:
        return possible[0]
    problem = f"the text could be in {listed(possible)}" if candidates else "no column has prose"
    raise table.choice(problem, "Choose one or more with --text-column, by name or number.")


def _is_open_question(column: str, profile: _Profile) -> bool:
    name = plain_name(column)
    is_asked_for = re.match(r"what is your (\w+ )?(name|organi[sz]ation|address)\b", name)
    is_detail = is_asked_for or (len(name.split()) <= 3 and _SELDOM_THE_TEXT.search(name))
    return profile.is_prose and not (profile.is_choice or is_detail)
