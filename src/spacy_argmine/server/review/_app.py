"""The review page's routes, and starting its server."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, Literal

from fastapi import FastAPI, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ValidationError

from spacy_argmine.analysis import DEFAULT_PIPELINE, choose_writer, mine
from spacy_argmine.display import review_page
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Texts, classify
from spacy_argmine.server._guards import LOOPBACK, guarded_app, listen, run, url_of
from spacy_argmine.server.review._file import ReviewFile
from spacy_argmine.server.review._session import ACTIONS, Document, Session

_MAX_BODY_BYTES = 100_000
# No other site may frame the page and steer clicks to it, and no copy of it may go stale.
_PAGE_HEADERS = {"X-Frame-Options": "DENY", "Cache-Control": "no-store"}


class _Place(BaseModel):
    address: str


class _Change(_Place):
    revision: str
    action: Literal[ACTIONS]  # type: ignore[valid-type]
    arguments: dict[str, Any] = {}


def serve_review(
    texts: Texts,
    output: Path,
    on_ready: Callable[[str, Session], None],
    *,
    pipeline: str = DEFAULT_PIPELINE,
    code: Sequence[Path] = (),
    host: str = LOOPBACK,
    port: int = 0,
    allowed_hosts: Collection[str] = (),
) -> Session:
    """Serve the review page until Ctrl+C, and return the review as it was left.

    Args:
        texts: Saved results, annotations or raw texts.
        output: The JSONL file of corrections. If it exists, the review goes on from it.
        on_ready: Is called with the page's address once the documents are there.
        pipeline: Mines the raw texts. Its results are kept beside `output` for the next start.
        code: The files that register its components. A change in them mines the texts again.
        host: The address to listen on.
        port: The port to listen on; 0 takes a free one.
        allowed_hosts: Further names under which the page is opened.
    """
    if output.suffix.lower() != ".jsonl":
        raise InputError(output, "corrections are saved as JSONL", "End the name in .jsonl.")
    choose_writer(output, None, [classify(given) for given in texts.inputs])
    with ReviewFile(output) as file, listen(host, port) as listener:
        with mine(texts, pipeline, output=output, code=code, keep_checkpoint=True) as graphs:
            session = Session((graph for graph in graphs if graph.text.strip()), file)
        if not session.documents:
            raise ArgmineError("There is nothing to review: every text is empty.")
        on_ready(url_of(listener), session)
        run(review_app(session, host, allowed_hosts), listener)
    return session


def review_app(
    session: Session, host: str = LOOPBACK, allowed_hosts: Collection[str] = ()
) -> FastAPI:
    """Create the app that serves a session's page and takes its changes."""
    app = guarded_app(
        max_body_bytes=_MAX_BODY_BYTES, host=host, allowed_hosts=allowed_hosts, openapi_url=None
    )
    lock = Lock()

    def find(address: str) -> Document:
        if address not in session.documents:
            raise HTTPException(404, f"This review has no document {address!r}. Reload the page.")
        return session.documents[address]

    @app.get("/")
    def page() -> HTMLResponse:
        with lock:
            rows = (document.row for document in session.documents.values())
            return HTMLResponse(review_page(rows, session.summary()), headers=_PAGE_HEADERS)

    @app.get("/statuses")
    def statuses() -> dict[str, str]:
        with lock:
            return session.statuses()

    @app.post("/open")
    def open_document(place: _Place) -> dict[str, Any]:
        with lock:
            document = find(place.address)
            session.file.place = document.address
            return session.view(document)

    @app.post("/change")
    def change(change: _Change) -> dict[str, Any]:
        with lock:
            document = find(change.address)
            if change.revision != document.revision:
                raise HTTPException(409, "This document was changed in another tab.")
            try:
                selected = session.change(document, change.action, change.arguments)
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            except InputError as error:
                raise HTTPException(507, str(error)) from None
            except OSError as error:
                problem = f"{session.file.path} cannot be written: {error.strerror or error}."
                raise HTTPException(507, f"{problem} Put that right, and try again.") from None
            return {**session.view(document), "selected": selected}

    return app
