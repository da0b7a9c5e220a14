"""A summary under review: saving each change, undoing it, and keeping tabs from crossing."""

from collections import deque
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from pydantic import validate_call
from pydantic_core import to_json

from spacy_argmine.errors import ArgmineError
from spacy_argmine.keypoints import EDITS, FEWEST_VERDICTS, Counter, Editor, Summary
from spacy_argmine.server._file import LockedFile

ACTIONS = (*EDITS, "undo", "redo")
_STEPS_KEPT = 200


class ConflictError(ArgmineError):
    """A tab asked for a change on the strength of something that is no longer so."""


class _Step(NamedTuple):
    """A change, the tab that made it, and the summary on its other side."""

    summary: Summary
    message: str
    focus: str | None
    tab: str


class Session:
    """Each saved summary has a revision, and a tab names the one that it shows.

    It is for one thread at a time.
    """

    def __init__(self, summary: Summary, file: LockedFile, counter: Counter) -> None:
        self.file, self._counter = file, counter
        self.revision, self._summaries = 0, {0: summary}
        self._past: deque[_Step] = deque(maxlen=_STEPS_KEPT)
        self._future: deque[_Step] = deque()

    @property
    def summary(self) -> Summary:
        return self._summaries[self.revision]

    def editor(self) -> Editor:
        return Editor(self.summary, self._counter)

    def status(self) -> dict[str, Any]:
        """Return what a page needs beside the summary."""
        return {
            "file": self.file.path.name,
            "fewest": FEWEST_VERDICTS,
            "revision": self.revision,
            "undo": self._past[-1].message if self._past else None,
            "redo": self._future[-1].message if self._future else None,
        }

    def news(self, revision: int, checking: str | None) -> dict[str, Any]:
        """Return what differs from that revision, and the comment to check for a point."""
        seen, points = self._summaries.get(revision), self.summary.key_points
        known = {point.id: point for point in seen.key_points} if seen else {}
        changed = [replace(point, scores={}) for point in points if known.get(point.id) != point]
        data = replace(self.summary, key_points=changed, documents=[]).to_dict()
        order = [point.id for point in points]
        asked = self.editor().asked(checking) if checking in order and checking else None
        return self.status() | {
            "changed": data["key_points"],
            "order": order,
            "themes": data["themes"],
            "filler": data["filler"],
            "checking": checking,
            "asked": asked and asdict(asked),
        }

    def change(
        self, action: str, arguments: dict[str, Any], revision: int, tab: str
    ) -> tuple[str, str | None]:
        """Carry out one of the `ACTIONS` and save it, or else change nothing.

        Returns:
            What was done, and the id of the point or theme to show.
        """
        if action in ("undo", "redo"):
            return self._step(action, revision, tab)
        self._refuse_if_stale(revision, [*map(arguments.get, ("id", "into", "add", "remove"))])
        summary, message, focus = validate_call(getattr(self.editor(), action))(**arguments)
        self._past.append(_Step(self._save(summary), message, focus, tab))
        self._future.clear()
        return f"{message}.", focus

    def _step(self, action: str, revision: int, tab: str) -> tuple[str, str | None]:
        past, future = self._past, self._future
        source, sink = (past, future) if action == "undo" else (future, past)
        if not source:
            raise ArgmineError(f"There is nothing to {action}.")
        step = source[-1]
        if step.tab != tab or revision != self.revision:
            raise ConflictError(f"Only the tab that did it can {action} this: {step.message}.")
        sink.append(step._replace(summary=self._save(step.summary)))
        source.pop()
        return f"{'Undone' if action == 'undo' else 'Redone'}: {step.message}.", step.focus

    def _refuse_if_stale(self, revision: int, ids: list[Any]) -> None:
        """A tab that is behind may still change whatever it shows rightly."""
        seen = self._summaries.get(revision)
        if not seen or _definitions(seen, ids) != _definitions(self.summary, ids):
            raise ConflictError("Another tab has changed this. Look at it again, as it is now.")

    def _save(self, summary: Summary) -> Summary:
        """Write the summary, take it on, and return the one before it."""
        self.file.write([to_json(summary.to_dict(), indent=1).decode()])
        before = self.summary
        self.revision += 1
        self._summaries[self.revision] = summary
        self._summaries.pop(self.revision - _STEPS_KEPT, None)
        return before


def _definitions(summary: Summary, ids: list[Any]) -> dict[str, object]:
    themes = {t.id: (t.text, {p.id for p in t.key_points}) for t in summary.themes if t.id in ids}
    return themes | {
        p.id: (p.text, p.counted, p.verdicts) for p in summary.key_points if p.id in ids
    }
