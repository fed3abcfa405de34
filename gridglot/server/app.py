"""The endpoints and the page, put together as one app."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridglot.server.replies import Health
from gridglot.server.routes import build_router
from gridglot.server.runner import Runner

_PAGE = Path(__file__).with_name("page")
# Puzzle text is untrusted. If any of it were ever taken for markup, it could load and run nothing.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
        " base-uri 'none'; form-action 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def build_app(runner: Runner, cors_origins: list[str]) -> FastAPI:
    app = FastAPI(
        title="gridglot",
        version=version("gridglot"),
        summary="Convert puzzle links between f-puzzles, SudokuPad and Penpa+, and check solutions.",
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # both of these pages load their scripts from another site
        redoc_url=None,
    )
    app.state.runner = runner
    app.include_router(build_router())
    app.mount("/page", StaticFiles(directory=_PAGE))

    @app.get("/health")
    async def health() -> Health:
        """It answers even while every thread is busy."""
        return Health(status="ok", version=app.version)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html")

    app.add_middleware(_WithHeaders)
    if cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=[origin.rstrip("/") for origin in cors_origins],
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After"],
        )
    return app


class _WithHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self.app(scope, receive, send_with_headers)
