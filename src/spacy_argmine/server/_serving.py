"""Listening on a port, and answering there until Ctrl+C."""

import asyncio
import errno
import gc
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from spacy_argmine.errors import ArgmineError

_SECONDS_FOR_HEADERS = 10
_SECONDS_TO_FINISH = 1


def listen(host: str, port: int) -> socket.socket:
    """Open the server's socket; port 0 takes a free one. Do this before any slow loading."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        message = f"Cannot listen on {host}, port {port}: {error}. Check the host and the port."
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop the program that has it, or use another --port."
        raise ArgmineError(message) from error


def url_of(listener: socket.socket) -> str:
    """Return the address at which a browser on this machine reaches the socket."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: ASGIApp) -> uvicorn.Server:
    quiet: dict[str, Any] = {"log_level": "warning", "access_log": False, "server_header": False}
    return uvicorn.Server(uvicorn.Config(app, http=_Connection, ws="none", **quiet))


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serve on a socket from `listen` until Ctrl+C."""
    # Or a collection walks through all that was loaded, and stalls every request meanwhile.
    gc.freeze()
    with listener, suppress(KeyboardInterrupt):
        server_for(app).run([listener])


class _Connection(H11Protocol):
    """Uvicorn waits without end for a request's headers, and at a shutdown for its answer.

    Its httptools protocol is hardly faster, and sets no bound on the size of the headers.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # asyncio does this only for sockets of its own. Without it, a body waits 40 ms.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._expect_request()

    def on_response_complete(self) -> None:
        self._expect_request()
        super().on_response_complete()

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(_SECONDS_TO_FINISH, self.transport.abort)

    def _expect_request(self) -> None:
        last = self.cycle

        def close_unless_asked() -> None:
            if self.cycle is last:
                self.transport.close()

        self.loop.call_later(_SECONDS_FOR_HEADERS, close_unless_asked)
