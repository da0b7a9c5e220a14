"""The back end of a summary's live page: it saves each change, and keeps tabs from crossing."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from fastapi import Body, FastAPI, HTTPException, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, validate_call
from pydantic_core import to_json

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.display import summary_page
from spacy_argmine.keypoints import EDITS, FEWEST_VERDICTS, Counter, Editor, Summary
from spacy_argmine.models import same_device
from spacy_argmine.server._file import LockedFile
from spacy_argmine.server._history import STEPS_KEPT, History, Step
from spacy_argmine.server._live import LiveServer, in_turns

_ACTIONS = (*EDITS, "undo", "redo")
_MAX_BODY_BYTES = 20_000
_STALE = "Another tab has changed this. Look at it again, as it is now."


class _Seen(BaseModel):
    revision: int
    checking: str | None = None


class _Change(_Seen):
    tab: str
    action: Literal[_ACTIONS]  # type: ignore[valid-type]
    arguments: dict[str, Any] = {}


class Session:
    """Each saved summary has a revision, and a tab names the one that it shows."""

    def __init__(self, summary: Summary, file: LockedFile, counter: Counter) -> None:
        self.summary, self.file, self._counter = summary, file, counter
        self.revision, self._summaries, self._history = 0, {0: summary}, History()

    def editor(self) -> Editor:
        return Editor(self.summary, self._counter)

    def status(self) -> dict[str, Any]:
        """Return what a page needs beside the summary."""
        steps = {action: step and step.message for action, step in self._history.nearest().items()}
        name = self.file.path.name
        return {"file": name, "fewest": FEWEST_VERDICTS, "revision": self.revision, **steps}

    def news(self, tab: _Seen) -> dict[str, Any]:
        """Return what differs from the tab's revision, and the comment to check for its point."""
        seen, points = self._summaries.get(tab.revision), self.summary.key_points
        known = {point.id: point for point in seen.key_points} if seen else {}
        changed = [replace(point, scores={}) for point in points if known.get(point.id) != point]
        data = replace(self.summary, key_points=changed, documents=[]).to_dict()
        order, checking = [point.id for point in points], tab.checking
        asked = self.editor().asked(checking) if checking in order and checking else None
        return self.status() | {
            "changed": data["key_points"],
            "order": order,
            "themes": data["themes"],
            "filler": data["filler"],
            "checking": checking,
            "asked": asked and asdict(asked),
        }

    def change(self, asked: _Change) -> dict[str, Any]:
        """Make a change and save it, or else change nothing. Say what to tell and to show."""
        action, arguments = asked.action, asked.arguments
        if action not in EDITS:
            if asked.revision != self.revision:
                raise HTTPException(409, _STALE)
            step = self._history.retrace(action, asked.tab, self._swap)
            verb = "Undone" if action == "undo" else "Redone"
            return {"message": f"{verb}: {step.message}.", "focus": step.focus}
        # A tab that is behind may still change whatever it shows rightly.
        seen = self._summaries.get(asked.revision)
        ids = [*map(arguments.get, ("id", "into", "add", "remove"))]
        if not seen or _definitions(seen, ids) != _definitions(self.summary, ids):
            raise HTTPException(409, _STALE)
        summary, message, focus = validate_call(getattr(self.editor(), action))(**arguments)
        self._history.add(Step(self._swap(summary), asked.tab, message, focus))
        return {"message": f"{message}.", "focus": focus}

    def _swap(self, summary: Summary) -> Summary:
        self.file.write([to_json(summary.to_dict(), indent=1).decode()])
        before, self.summary = self.summary, summary
        self.revision += 1
        self._summaries[self.revision] = summary
        self._summaries.pop(self.revision - STEPS_KEPT, None)
        return before


def serve_summary(path: Path, server: LiveServer, on_ready: Callable[[], None]) -> None:
    """Serve a summary's page until Ctrl+C, saving each change in `path`."""
    with LockedFile(path) as file, Counter(summary := Summary.load(path), path.parent) as counter:
        on_ready()
        server.run(summary_app(Session(summary, file, counter), server))


def summary_app(session: Session, server: LiveServer) -> FastAPI:
    app, in_turn = server.app(_MAX_BODY_BYTES), in_turns(same_device())

    @app.get("/")
    @in_turn
    def page() -> HTMLResponse:
        html = summary_page(session.summary.to_dict(), session=session.status())
        return HTMLResponse(html.encode(errors="replace"))

    @app.post("/state")
    @in_turn
    def state(seen: _Seen) -> dict[str, Any]:
        return session.news(seen)

    @app.post("/change")
    @in_turn
    def change(asked: _Change) -> dict[str, Any]:
        return session.change(asked) | session.news(asked)

    @app.post("/narrower")
    @in_turn
    def narrower(id: str = Body(embed=True)) -> list[str]:
        return session.editor().narrower(id)

    @app.get("/download/{suffix}")
    @in_turn
    def download(suffix: Literal["html", "xlsx", "docx"]) -> Response:
        name = f"{session.file.path.stem}.{suffix}"
        with scratch_folder() as folder:
            session.summary.save(folder / name)
            headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
            return Response((folder / name).read_bytes(), 200, headers, "application/octet-stream")

    return app


def _definitions(summary: Summary, ids: list[Any]) -> dict[str, object]:
    themes = {t.id: (t.text, {p.id for p in t.key_points}) for t in summary.themes if t.id in ids}
    points = {p.id: (p.text, p.counted, p.verdicts) for p in summary.key_points if p.id in ids}
    return {**themes, **points}
