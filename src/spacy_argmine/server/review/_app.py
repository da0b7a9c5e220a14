"""The review page's routes, and starting its server."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

from fastapi import FastAPI, HTTPException
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from spacy_argmine._privacy import as_private_as
from spacy_argmine.analysis import choose_writer, mine
from spacy_argmine.display import review_page
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Texts, classify
from spacy_argmine.server._live import LiveServer, in_turns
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

    It goes on from the corrections in `output`. Raw texts are mined once, and kept beside it.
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
    app, in_turn = server.app(_MAX_BODY_BYTES), in_turns()

    def find(address: str) -> Document:
        if address not in session.documents:
            raise HTTPException(404, f"This review has no document {address!r}. Reload the page.")
        return session.documents[address]

    @app.get("/")
    @in_turn
    def page() -> HTMLResponse:
        rows = (document.row for document in session.documents.values())
        return HTMLResponse(review_page(rows, session.summary()))

    app.get("/statuses")(in_turn(session.statuses))

    @app.post("/open")
    @in_turn
    def open_document(place: _Place) -> dict[str, Any]:
        session.file.place = find(place.address).address
        return session.view(place.address, place.tab)

    @app.post("/change")
    @in_turn
    def change(change: _Change) -> dict[str, Any]:
        document = find(change.address)
        if change.revision != document.revision:
            raise HTTPException(409, "This document was changed in another tab.")
        outcome = session.change(document, change.action, change.arguments, change.tab)
        return session.view(change.address, change.tab) | outcome

    return app
