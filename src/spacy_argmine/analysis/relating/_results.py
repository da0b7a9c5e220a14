"""The answers for a user's file: a row for each text, and for a thread the sums by author."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from spacy_argmine._atomic import atomic_path
from spacy_argmine.analysis.relating._relate import Stance
from spacy_argmine.errors import InputError
from spacy_argmine.formats import Cell, Report, write_table, write_workbook

_AUTHOR_COLUMNS = ("author", "posts", "replies", "support", "attack", "supported", "attacked")

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl")
_RECEIVED = {"support": "supported", "attack": "attacked"}
_WIDTHS = {"source": 60, "target": 60, "note": 40}


@dataclass
class Row:
    """A text, what it is set against, and the answer. `kept` holds other columns of the input.

    In a thread, `post` holds `reply_to`, `author` and `parent_author`.
    """

    id: str
    source: str
    target: str
    kept: dict[str, Any]
    stance: Stance
    post: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        pair = {"id": self.id, **self.post, "source": self.source, "target": self.target}
        return pair | asdict(self.stance) | ({"kept": self.kept} if self.kept else {})


@dataclass(frozen=True)
class Related:
    """A row for each text of an input, in its order."""

    rows: list[Row]
    is_thread: bool

    @property
    def authors(self) -> list[dict[str, Any]]:
        """What each author wrote and received, with the most active first.

        A reply to one's own post is no agreement, and counts only as a post.
        """
        sums: dict[str, Counter[str | None]] = defaultdict(Counter)
        for row in self.rows if self.is_thread else ():
            author, other, label = row.post["author"], row.post["parent_author"], row.stance.label
            sums[author]["posts"] += 1
            if label and author != other:
                sums[author].update(["replies", label])
                sums[other][_RECEIVED.get(label)] += 1
        sums.pop("", None)
        return [
            {"author": author} | {column: counts[column] for column in _AUTHOR_COLUMNS[1:]}
            for author, counts in sorted(sums.items(), key=lambda item: -item[1]["posts"])
        ]

    def to_json(self) -> Any:
        rows = [row.to_json() for row in self.rows]
        return {"rows": rows, "authors": self.authors} if self.is_thread else rows

    def write(self, path: Path, report: Report) -> None:
        """Write the `files_of` this path."""
        suffix = path.suffix.lower()
        tables = {"Stances": self._cells()}
        if self.is_thread:
            tables["Authors"] = iter([_AUTHOR_COLUMNS, *(list(a.values()) for a in self.authors)])
        files = files_of(path, self.is_thread)
        if suffix == ".xlsx":
            with atomic_path(path) as draft:
                write_workbook(tables, draft, _WIDTHS, report, str(path))
        elif suffix == ".json":
            _write_lines([self.to_json()], path)
        elif suffix == ".jsonl":
            records = [row.to_json() for row in self.rows], self.authors
            for file, own in zip(files, records, strict=False):
                _write_lines(own, file)
        else:
            for file, cells in zip(files, tables.values(), strict=True):
                write_table(cells, file, report)

    def _cells(self) -> Iterator[Sequence[Cell]]:
        labels = next(list(row.stance.scores) for row in self.rows if row.stance.label)
        own = ["id", *self.rows[0].post, "source", "target", "label", *labels, "passage", "note"]
        kept = list({name: None for row in self.rows for name in row.kept})
        yield [*own, *(f"{name} (input)" if name in own else name for name in kept)]
        for row in self.rows:
            stance = row.stance
            yield [
                *(row.id, *row.post.values(), row.source, row.target, stance.label or ""),
                *(stance.scores.get(label, "") for label in labels),
                *(stance.passage if stance.passages > 1 else "", stance.note),
                *(str(row.kept.get(name, "")) for name in kept),
            ]


def files_of(path: Path, is_thread: bool) -> list[Path]:
    """Return an output's files. A format that holds one table has the authors beside it."""
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES or path.is_dir():
        raise InputError(path, "this names no table", f"End it in {', '.join(_SUFFIXES)}.")
    if is_thread and suffix not in (".xlsx", ".json"):
        return [path, path.with_stem(f"{path.stem}-authors")]
    return [path]


def _write_lines(records: Sequence[Any], path: Path) -> None:
    with atomic_path(path) as draft:
        draft.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
