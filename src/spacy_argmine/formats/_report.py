"""The record of everything that reading or writing did not carry over as it stood."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, NamedTuple

Action = Literal["skipped", "dropped", "repaired", "lost", "ignored"]


class Note(NamedTuple):
    """`kind` is a short phrase that all like cases share; `detail` tells this one apart."""

    action: Action
    kind: str
    path: str
    line: int | None = None
    detail: str = ""


@dataclass
class Report:
    """Broken input that was `skipped`, annotations `dropped` or `repaired` in reading, files
    `ignored` because they hold no annotations, and what was `lost` in writing. `files` counts
    the annotation files that were found, by format.
    """

    notes: list[Note] = field(default_factory=list)
    files: Counter[str] = field(default_factory=Counter)

    def add(
        self,
        action: Action,
        kind: str,
        path: str | PathLike[str],
        line: int | None = None,
        detail: str = "",
    ) -> None:
        self.notes.append(Note(action, kind, str(path), line, detail))

    def by_kind(self) -> dict[tuple[Action, str], list[Note]]:
        """The notes of each action and kind, in the order of first appearance."""
        groups: dict[tuple[Action, str], list[Note]] = {}
        for note in self.notes:
            groups.setdefault((note.action, note.kind), []).append(note)
        return groups

    def __iter__(self) -> Iterator[Note]:
        return iter(self.notes)
