"""The routes of `argmine serve`."""

import asyncio
import json
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, File, HTTPException, Response, UploadFile
from fastapi.responses import JSONResponse, RedirectResponse

import spacy_argmine
from spacy_argmine import ready
from spacy_argmine.analysis import Pipeline, Prediction, Predictor, deserialise, serialise, task_of
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import XaifUpdate, check_size
from spacy_argmine.graph import Graph, encode
from spacy_argmine.server._guards import LOOPBACK, guarded_app, listen, run, url_of
from spacy_argmine.server.service._admission import Queue, QueuedRoute
from spacy_argmine.server.service._batching import Batcher
from spacy_argmine.server.service._schemas import Document, Health, Pairs, Refusal
from spacy_argmine.stance import Stance, relate

Predict = Callable[[list[str]], Sequence[Prediction]]
Relate = Callable[[list[tuple[str, str]]], Sequence[Stance]]

_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": Refusal, "description": "The body or its text is past the limit."},
    422: {"model": Refusal, "description": "The body is not what the route takes."},
    503: {"model": Refusal, "description": "The queue is full, or the model cannot be loaded."},
}


@dataclass(frozen=True)
class Limits:
    """How many requests the service holds at once, and how much text each may have."""

    queue: int = 128
    characters: int = 100_000

    @property
    def body_bytes(self) -> int:
        # JSON may spend twelve bytes on a character, and xAIF has each text three times over.
        return 20 * self.characters + 10_000

    def check(self, characters: int) -> int:
        if characters > self.characters:
            detail = f"The text has {characters:,} characters; the limit is {self.characters:,}."
            raise HTTPException(413, f"{detail} Split it, or serve with a higher --max-characters.")
        return characters


def serve(
    pipeline: Pipeline,
    on_ready: Callable[[str], None],
    *,
    relate_pipeline: str | None,
    limits: Limits,
    host: str,
    port: int,
    allowed_hosts: Collection[str],
) -> None:
    """Serve a pipeline until Ctrl+C. `on_ready` is called with the address once it has loaded."""
    with listen(host, port) as listener:
        predict, judge = Predictor(pipeline), partial(relate, pipeline=None)
        if relate_pipeline:
            judge = partial(relate, pipeline=ready.load(relate_pipeline))
            judge([("It has", "a pair model.")])
        app = service_app(predict, judge, pipeline.name, limits, host, allowed_hosts)
        on_ready(url_of(listener))
        run(app, listener)


def service_app(
    predict: Predict,
    judge: Relate,
    name: str,
    limits: Limits,
    host: str = LOOPBACK,
    allowed_hosts: Collection[str] = (),
) -> FastAPI:
    """Create the app. `predict` answers /analyze and /xaif, and `judge` answers /relate."""
    version = spacy_argmine.__version__
    app = guarded_app(
        max_body_bytes=limits.body_bytes,
        host=host,
        allowed_hosts=allowed_hosts,
        title="spacy-argmine",
        summary=spacy_argmine.__doc__,
        version=version,
        docs_url="/docs",
    )
    app.state.queue = queue = Queue(limits.queue)
    app.include_router(_model_routes(Batcher(predict), Batcher(judge), limits))

    @app.get("/health")
    @app.get("/xaif", summary="The call with which oAMF waits for a module")
    async def health() -> Health:
        """Answer as soon as the pipeline has loaded, and also while the queue is full."""
        return Health(version=version, pipeline=name, queued=queue.held)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    return app


def _model_routes(
    predict: Batcher[str, Prediction], judge: Batcher[tuple[str, str], Stance], limits: Limits
) -> APIRouter:
    routes = APIRouter(route_class=QueuedRoute, responses=_REFUSALS)
    # Parsed JSON is many times its size. So one file is open at a time, and none while it waits.
    parser = ThreadPoolExecutor(1, "argmine-xaif")

    async def mine(given: Graph) -> Graph:
        characters = limits.check(len(given.text))
        check_size(given.text, "body")
        task = serialise(task_of(given, keep_propositions=True))
        (found,) = await predict([task], characters)
        if found.graph is None:
            raise HTTPException(500, f"This text was not analysed: {found.error}")
        return deserialise(found.graph)

    @routes.post("/analyze", response_description="The graph, as a line of our JSONL holds it.")
    async def analyze(body: Document) -> JSONResponse:
        """Map the claims, propositions and links of a text. Offsets count Unicode code points."""
        return JSONResponse(encode(replace(await mine(Graph(body.text)), id=body.id)))

    @routes.post("/relate", summary="Relate")
    async def relate_pairs(body: Pairs) -> list[Stance]:
        """Say for each pair whether its first text supports or attacks its second, or neither."""
        characters = limits.check(sum(len(text) for pair in body.pairs for text in pair))
        try:
            return await judge(body.pairs, characters)
        except ArgmineError as error:  # The pairs are checked, so the model did not load.
            raise HTTPException(503, str(error)) from None

    @routes.post("/xaif", summary="An oAMF module", response_description="The whole xAIF.")
    async def xaif(file: Annotated[UploadFile, File(description="xAIF, as JSON.")]) -> Response:
        """Add propositions and links to a text or to turns, or links to given propositions."""
        content, in_turn = await file.read(), asyncio.get_running_loop().run_in_executor
        found = await mine(await in_turn(parser, lambda: XaifUpdate(content).graph))
        updated = await in_turn(parser, lambda: json.dumps(XaifUpdate(content).add(found)))
        return Response(updated, media_type="application/json")

    return routes
