"""The server of a live page. It answers only to those who have the token in its address."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from secrets import compare_digest, token_urlsafe
from threading import Lock
from typing import Any, Self

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import ValidationError
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint

from spacy_argmine.errors import InputError
from spacy_argmine.server._guards import LOOPBACK, guarded_app
from spacy_argmine.server._serving import listen, run, url_of

# No other site may frame the page or learn its address, and no copy of it may stay behind.
_HEADERS = {
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NO_TOKEN = "Open the address that argmine review printed when it last started, with its token."


class LiveServer:
    """A port, open for the length of a `with` block. Enter it before any slow loading.

    The token is in no cookie, since browsers send those to every port of a machine.
    """

    def __init__(
        self, host: str = LOOPBACK, port: int = 0, allowed_hosts: Collection[str] = ()
    ) -> None:
        self.host, self.port, self.allowed_hosts = host, port, allowed_hosts
        self.token = token_urlsafe(24)
        self._tickets: set[str] = set()

    def __enter__(self) -> Self:
        self.listener = listen(self.host, self.port)
        return self

    def __exit__(self, *_: object) -> None:
        self.listener.close()

    @property
    def url(self) -> str:
        return f"{url_of(self.listener)}/?token={self.token}"

    def url_for_one_use(self) -> str:
        """Return an address to start a browser with. Other users can read a program's arguments."""
        self._tickets.add(ticket := token_urlsafe(24))
        return f"{url_of(self.listener)}/?ticket={ticket}"

    def app(self, max_body_bytes: int) -> FastAPI:
        """Create a `guarded_app` whose every route wants `?token=`."""
        app = guarded_app(max_body_bytes, self.host, self.allowed_hosts, openapi_url=None)
        # Behind the other guards, so that a foreign site cannot use up a ticket.
        app.user_middleware.append(Middleware(BaseHTTPMiddleware, dispatch=self._admit))
        return app

    def run(self, app: FastAPI) -> None:
        """Serve until Ctrl+C."""
        run(app, self.listener)

    async def _admit(self, request: Request, answer: RequestResponseEndpoint) -> Response:
        if compare_digest(request.query_params.get("token", "").encode(), self.token.encode()):
            response = await answer(request)
        elif (ticket := request.query_params.get("ticket")) in self._tickets:
            self._tickets.remove(ticket)
            response = RedirectResponse(f"/?token={self.token}")
        else:
            response = JSONResponse({"detail": _NO_TOKEN}, 403)
        response.headers.update(_HEADERS)
        return response


def in_turns(prepare: Callable[[], object] = lambda: None) -> Callable[[Any], Any]:
    """Return a decorator for the routes of one session, which then run one at a time."""
    lock = Lock()

    @contextmanager
    def turn() -> Iterator[None]:
        with lock:
            prepare()
            try:
                yield
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            except InputError as error:  # The change could not be saved.
                raise HTTPException(507, str(error)) from None

    return turn()
