"""The routes of a summary's live page, and starting its server."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, Literal
from urllib.parse import quote

from fastapi import Body, FastAPI, HTTPException, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ValidationError

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.display import summary_page
from spacy_argmine.errors import InputError
from spacy_argmine.keypoints import Counter, Summary
from spacy_argmine.models import same_device
from spacy_argmine.server._file import LockedFile
from spacy_argmine.server._live import LiveServer
from spacy_argmine.server.summary._session import ACTIONS, ConflictError, Session

_MAX_BODY_BYTES = 20_000


class _Seen(BaseModel):
    revision: int
    checking: str | None = None


class _Change(_Seen):
    tab: str
    action: Literal[ACTIONS]  # type: ignore[valid-type]
    arguments: dict[str, Any] = {}


def serve_summary(path: Path, server: LiveServer, on_ready: Callable[[], None]) -> Summary:
    """Serve a summary's page until Ctrl+C, saving each change in `path`, and return the summary."""
    with LockedFile(path) as file:
        summary = Summary.load(path)
        with Counter(summary, path.parent) as counter:
            session = Session(summary, file, counter)
            on_ready()
            server.run(summary_app(session, server))
    return session.summary


def summary_app(session: Session, server: LiveServer) -> FastAPI:
    """Create the app that serves a session's page and takes its changes."""
    app, lock, use_device = server.app(_MAX_BODY_BYTES), Lock(), same_device()

    @contextmanager
    def turn() -> Iterator[None]:
        with lock:
            use_device()
            try:
                yield
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            except ConflictError as error:
                raise HTTPException(409, str(error)) from None
            except InputError as error:
                raise HTTPException(507, str(error)) from None

    @app.get("/")
    def page() -> HTMLResponse:
        with turn():
            html = summary_page(session.summary.to_dict(), session=session.status())
            return HTMLResponse(html.encode(errors="replace"))

    @app.post("/state")
    def state(seen: _Seen) -> dict[str, Any]:
        with turn():
            return session.news(seen.revision, seen.checking)

    @app.post("/change")
    def change(asked: _Change) -> dict[str, Any]:
        with turn():
            message, focus = session.change(
                asked.action, asked.arguments, asked.revision, asked.tab
            )
            return session.news(asked.revision, asked.checking) | {
                "message": message,
                "focus": focus,
            }

    @app.post("/narrower")
    def narrower(id: str = Body(embed=True)) -> list[str]:
        with turn():
            return session.editor().narrower(id)

    @app.get("/download/{suffix}")
    def download(suffix: Literal["html", "xlsx", "docx"]) -> Response:
        name = f"{session.file.path.stem}.{suffix}"
        with turn(), scratch_folder() as folder:
            session.summary.save(folder / name)
            headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
            return Response((folder / name).read_bytes(), 200, headers, "application/octet-stream")

    return app
