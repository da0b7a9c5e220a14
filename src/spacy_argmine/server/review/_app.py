"""The review page's routes, and starting its server."""

from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, Literal

from fastapi import FastAPI, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ValidationError

from spacy_argmine._privacy import as_private_as
from spacy_argmine.analysis import choose_writer, mine
from spacy_argmine.display import review_page
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Texts, classify
from spacy_argmine.server._live import LiveServer
from spacy_argmine.server.review._file import ReviewFile
from spacy_argmine.server.review._session import ACTIONS, Document, Session

_MAX_BODY_BYTES = 100_000


class _Place(BaseModel):
    address: str
    tab: str = ""


class _Change(_Place):
    revision: str
    action: Literal[ACTIONS]  # type: ignore[valid-type]
    arguments: dict[str, Any] = {}


def serve_review(
    texts: Texts,
    output: Path,
    server: LiveServer,
    on_ready: Callable[[Session], None],
    *,
    pipeline: str | None = None,
    gpu_id: str = "-1",
    code: Sequence[Path] = (),
) -> Session:
    """Serve the review page until Ctrl+C, and return the review as it was left.

    Args:
        texts: Saved results, annotations or raw texts.
        output: The JSONL file of corrections. If it exists, the review goes on from it.
        server: The open port.
        on_ready: Is called once the documents are there.
        pipeline: Mines the raw texts; by default, one that knows each text's language. Its results
            are kept beside `output` for the next start.
        gpu_id: A GPU's number, `auto`, or -1 for the CPU.
        code: The files that register its components. A change in them mines the texts again.
    """
    if output.suffix.lower() != ".jsonl":
        raise InputError(output, "corrections are saved as JSONL", "End the name in .jsonl.")
    file = ReviewFile(output)
    for path in (output, file.removed):
        choose_writer(path, None, [classify(given) for given in texts.inputs])
    with as_private_as(texts.inputs, output, file.removed), file:
        with mine(
            texts, pipeline, output=output, code=code, gpu_id=gpu_id, keep_checkpoint=True
        ) as mined:
            graphs = [graph for graph in mined if graph.text.strip()]
        if not graphs:
            raise ArgmineError("There is nothing to review: every text is empty.")
        session = Session(graphs, file, texts.notify)
        on_ready(session)
        server.run(review_app(session, server))
    return session


def review_app(session: Session, server: LiveServer) -> FastAPI:
    """Create the app that serves a session's page and takes its changes."""
    app = server.app(_MAX_BODY_BYTES)
    lock = Lock()

    def find(address: str) -> Document:
        if address not in session.documents:
            raise HTTPException(404, f"This review has no document {address!r}. Reload the page.")
        return session.documents[address]

    @app.get("/")
    def page() -> HTMLResponse:
        with lock:
            rows = (document.row for document in session.documents.values())
            return HTMLResponse(review_page(rows, session.summary()))

    @app.get("/statuses")
    def statuses() -> dict[str, str]:
        with lock:
            return session.statuses()

    @app.post("/open")
    def open_document(place: _Place) -> dict[str, Any]:
        with lock:
            document = find(place.address)
            session.file.place = document.address
            return session.view(document, place.tab)

    @app.post("/change")
    def change(change: _Change) -> dict[str, Any]:
        with lock:
            document = find(change.address)
            if change.revision != document.revision:
                raise HTTPException(409, "This document was changed in another tab.")
            try:
                outcome = session.change(document, change.action, change.arguments, change.tab)
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            except InputError as error:
                raise HTTPException(507, str(error)) from None
            return session.view(document, change.tab) | outcome

    return app
