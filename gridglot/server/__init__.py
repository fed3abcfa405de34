"""The HTTP API and the web page. They need the server extra."""

import logging
import socket
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from gridglot.schema.errors import GridglotError, excerpt

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["create_app", "serve"]


def create_app(
    *,
    short_links: bool = False,
    cors_origins: Sequence[str] = (),
    max_body: int = 4_000_000,
    max_solve_seconds: float = 30,
    max_solves: int = 2,
) -> "FastAPI":
    """An ASGI app, to run or to mount in another.

    `short_links` lets requests make the server fetch short links. `cors_origins` are the sites whose pages
    may call it, or "*". `max_body` is in bytes. At most `max_solves` searches run at once; 0 allows none.
    """
    _require("fastapi")
    from gridglot.server.app import build_app
    from gridglot.server.operations import Operations
    from gridglot.server.runner import Runner

    if not (max_body > 0 and max_solve_seconds > 0 and max_solves >= 0):
        raise GridglotError(
            "the limits on body size and solver time must be above 0, and that on searches 0 or more"
        )
    origins = [cors_origins] if isinstance(cors_origins, str) else list(cors_origins)
    return build_app(Runner(Operations(short_links, max_solve_seconds), max_body, max_solves), origins)


def serve(host: str = "127.0.0.1", port: int = 8000, **settings: Any) -> None:
    """Run the app until it is interrupted. Port 0 is any free one. The keywords are those of `create_app`."""
    _require("uvicorn")
    import uvicorn

    app = create_app(**settings)
    server = uvicorn.Server(uvicorn.Config(app, access_log=False))
    app.state.runner.is_stopping = lambda: server.should_exit  # so that Ctrl-C need not wait for a search
    with _listening(host, port) as listener:
        shown = f"[{host}]" if ":" in host else host
        logging.getLogger("uvicorn.error").info("Serving on http://%s:%d/", shown, listener.getsockname()[1])
        server.run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise GridglotError(
            f"cannot listen on {excerpt(host)} port {port}: {cause}; choose another host or port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise GridglotError(
            f"the server needs {package}, from the [server] extra; install it with: pip install fastapi uvicorn"
        )
