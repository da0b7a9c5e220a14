"""As `sitecustomize`, this stops and logs a Python process's every use of another address."""

import os
import sys
from pathlib import Path

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def _check(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        if not isinstance(arguments[1], tuple):
            return
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    allowed = host in _LOOPBACK
    with Path(os.environ["LOOPBACK_LOG"]).open("a") as log:
        log.write(f"{'allowed' if allowed else 'blocked'} {event} {host!r} {sys.argv[0]}\n")
    if not allowed:
        raise PermissionError(f"{host!r} is not the loopback interface")


sys.addaudithook(_check)
