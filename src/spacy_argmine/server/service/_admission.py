"""The bounded queue: how many requests the service holds at once, and for how long."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from spacy_argmine.errors import OUT_OF_MEMORY, lacks_memory

_BODY_SECONDS = 30
_CLIENT_LEFT = 499


class QueuedRoute(APIRoute):
    """A route that takes one of the `places` in the app's state before it reads the body.

    That bounds the memory of all requests together. One whose client leaves gives its place up.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer = super().get_route_handler()

        async def handler(request: Request) -> Response:
            state = request.app.state
            if state.held >= state.places:
                detail = f"The queue is full, with {state.places:,} requests. Try again shortly."
                raise HTTPException(503, detail, {"Retry-After": "1"})
            state.held += 1
            try:
                await _read_body(request)
                return await _unless_the_client_leaves(answer(request), request)
            except ClientDisconnect:
                return Response(status_code=_CLIENT_LEFT)
            except Exception as error:
                if lacks_memory(error):
                    raise HTTPException(503, f"On the server, {OUT_OF_MEMORY}") from None
                raise
            finally:
                state.held -= 1

        return handler


async def _read_body(request: Request) -> None:
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            await request.body()
    except TimeoutError:
        raise HTTPException(408, f"The body did not arrive in {_BODY_SECONDS} seconds.") from None


async def _unless_the_client_leaves(
    answer: Coroutine[Any, Any, Response], request: Request
) -> Response:
    # After the body, the only message that can come is that the client has left.
    answering, leaving = asyncio.ensure_future(answer), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not answering.done():
            raise ClientDisconnect
        return answering.result()
    finally:
        answering.cancel()
        leaving.cancel()
