"""What both servers share: whom they answer, and what they refuse.

Every refusal is `{"detail": "A sentence that names the cause."}`.
"""

import json
import socket
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from spacy_argmine.errors import ArgmineError

LOOPBACK = "127.0.0.1"

_FAULTS_NAMED = 3
_UNPARSED = {
    UnicodeDecodeError: "The body is not UTF-8.",
    RecursionError: "The body is nested too deeply.",
}


def guarded_app(
    max_body_bytes: int,
    host: str = LOOPBACK,
    allowed_hosts: Collection[str] = (),
    docs_url: str | None = None,
    **settings: Any,
) -> FastAPI:
    """Create an app that refuses foreign, malformed and oversized requests.

    On loopback it answers to loopback names and the `allowed_hosts`; on another `host` also to
    any IP address and to this machine's name. A route's `ArgmineError` becomes a 422.
    """
    make: Callable[..., FastAPI] = FastAPIOffline if docs_url else FastAPI
    telemetry = dict.fromkeys(("tracing", "metrics", "logs", "auto_configure"), False)
    app = make(docs_url=docs_url, redoc_url=None, telemetry=telemetry, **settings)
    # The guard sees a declared length first; this counts a body that declares none.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=max_body_bytes)
    names = {name.lower() for name in (host, *allowed_hosts)}
    app.add_middleware(_Guard, names, not _is_loopback(host), max_body_bytes)

    @app.exception_handler(HTTPException)
    async def explain_status(request: Request, error: HTTPException) -> Response:
        detail = _UNPARSED.get(type(error.__cause__), error.detail)
        if error.status_code == 413 and detail == "Content Too Large":
            detail = _too_large(max_body_bytes)
        return _refusal(error.status_code, detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def explain_body(request: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes) and error.body:
            return _refusal(415, "Send the body as JSON, with Content-Type: application/json.")
        return _refusal(422, " ".join(map(_describe, error.errors()[:_FAULTS_NAMED])))

    @app.exception_handler(ArgmineError)
    async def explain_error(request: Request, error: ArgmineError) -> Response:
        return _refusal(422, str(error))

    return app


@dataclass
class _Guard:
    """Refuses a request on its headers alone, before any of the body is read.

    Any website can make a browser call a local port: under the site's own Origin, or, by pointing
    its name at this machine (DNS rebinding), under its own Host.
    """

    app: ASGIApp
    names: set[str]
    public: bool
    max_body_bytes: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._check(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)

    def _check(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._answers_to(host):
            return _refusal(400, f"This server does not answer to the Host {host!r}.")
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            return _refusal(403, f"This server takes no requests from the Origin {origin!r}.")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > self.max_body_bytes:
            return _refusal(413, _too_large(self.max_body_bytes))
        return None

    def _answers_to(self, host: str) -> bool:
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            if name in self.names or _is_loopback(name):
                return True
            return self.public and (name == socket.gethostname().lower() or bool(ip_address(name)))
        return False


def _is_loopback(name: str) -> bool:
    with suppress(ValueError):
        return name == "localhost" or ip_address(name).is_loopback
    return False


def _too_large(limit: int) -> str:
    return f"The body is larger than the limit of {limit:,} bytes."


def _describe(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']} at character {fault['loc'][-1]}."
    return f"{'.'.join(map(str, fault['loc']))[:200]}: {fault['msg'].rstrip('.')}."


def _refusal(status: int, detail: Any, headers: Mapping[str, str] | None = None) -> Response:
    # Escaped to ASCII, since the detail may quote a lone surrogate.
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")
