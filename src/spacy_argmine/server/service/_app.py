"""The routes of `argmine serve`."""

import asyncio
import json
import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

from fastapi import FastAPI, File, HTTPException, Response, UploadFile
from fastapi.responses import JSONResponse, RedirectResponse

import spacy_argmine
from spacy_argmine.analysis import NOT_ANALYSED, PipelineChoice, Prediction, Predictor
from spacy_argmine.analysis.relating import Relater, Stance
from spacy_argmine.formats import NOTE, XaifUpdate
from spacy_argmine.graph import Graph, encode
from spacy_argmine.server._guards import LOOPBACK, guarded_app
from spacy_argmine.server._serving import listen, run, url_of
from spacy_argmine.server.service._admission import QueuedRoute
from spacy_argmine.server.service._models import Limits, Models
from spacy_argmine.server.service._schemas import Health, Pairs, Refusal, Texts

_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": Refusal, "description": "The body, its text or its work is past the limit."},
    422: {"model": Refusal, "description": "The body is not what the route or the model takes."},
    503: {"model": Refusal, "description": "The queue is full, or the model cannot run."},
}


def serve(
    choice: PipelineChoice,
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
        predict = Predictor(choice)
        predict.load(choice.names[0])
        models = Models(predict, Relater(relate_pipeline).stances, limits, choice.activate_device)
        app = service_app(models, ", ".join(choice.names), host, allowed_hosts)
        on_ready(url_of(listener))
        run(app, listener)
    if models.abandoned:
        # Python would wait for the model's thread, which nothing can stop inside a library.
        os._exit(0)


def service_app(
    models: Models, name: str, host: str = LOOPBACK, allowed_hosts: Collection[str] = ()
) -> FastAPI:
    version = spacy_argmine.__version__
    about: dict[str, Any] = {"title": "spacy-argmine", "summary": spacy_argmine.__doc__}
    app = guarded_app(
        models.limits.body_bytes, host, allowed_hosts, "/docs", version=version, **about
    )
    app.state.places, app.state.held = models.limits.queue, 0

    @app.get("/health")
    @app.get("/xaif", summary="The call with which oAMF waits for a module")
    async def health() -> Health:
        """Answer as soon as the pipeline has loaded, and also while the queue is full."""
        return Health(version=version, pipeline=name, queued=app.state.held + models.abandoned)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    # From here on, each route takes a place in the queue.
    app.router.route_class, app.router.responses = QueuedRoute, _REFUSALS
    # Parsed JSON is many times its size. So one file is open at a time, and none while it waits.
    parser = ThreadPoolExecutor(1, "argmine-xaif")

    async def mine_one(given: Graph) -> Prediction:
        (found,) = await models.mine([given])
        if found.error:
            status = 422 if found.refused else 500
            raise HTTPException(status, f"This text was not analysed: {found.error}")
        return found

    @app.post("/analyze", response_description="Each graph, as a line of our JSONL holds it.")
    async def analyze(body: Texts) -> JSONResponse:
        """Map a `text`, or a list of `texts`. Offsets count Unicode code points."""
        if body.text is not None:
            return JSONResponse(_answer(await mine_one(Graph(body.text)), body.text, body.id))
        texts = body.texts or []
        return JSONResponse(list(map(_answer, await models.mine(list(map(Graph, texts))), texts)))

    @app.post("/relate", summary="Relate")
    async def relate_pairs(body: Pairs) -> list[Stance]:
        """Say for each pair whether its first text supports or attacks its second, or neither."""
        return await models.relate(body.pairs)

    @app.post("/xaif", summary="An oAMF module", response_description="The whole xAIF.")
    async def xaif(file: Annotated[UploadFile, File(description="xAIF, as JSON.")]) -> Response:
        """Add propositions and links to a text or to turns, or links to given propositions."""
        content, in_turn = await file.read(), asyncio.get_running_loop().run_in_executor
        given = await in_turn(parser, lambda: XaifUpdate(content).graph)
        found = (await mine_one(given)).graph(given.text)
        updated = await in_turn(parser, lambda: json.dumps(XaifUpdate(content).add(found)))
        return Response(updated, media_type="application/json")

    return app


def _answer(found: Prediction, text: str, id_: str | None = None) -> dict[str, Any]:
    data = found.data or encode(Graph(text, meta={NOTE: f"{NOT_ANALYSED}{found.error}"}))
    return {**data, "text": text, **({} if id_ is None else {"id": id_})}
