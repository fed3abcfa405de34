"""Taking a request in: its size, its JSON, and a refusal that names the cause."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from gridglot.formats.safe_json import parse_json
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.server.bodies import Refusal
from gridglot.server.work import Work


def _refusals(causes: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Refusal, "description": cause} for status, cause in causes.items()}


REFUSALS = _refusals(
    {
        400: "The JSON, the puzzle or the solution cannot be used.",
        413: "The body is over the cap.",
        415: "The body is not JSON.",
        422: "A field is missing, unknown or of the wrong type.",
    }
)
SEARCH_REFUSALS = REFUSALS | _refusals(
    {403: "Solving is switched off.", 429: "Too many searches are running."}
)


def work_of(request: Request) -> Work:
    work: Work = request.app.state.work
    return work


class CappedRequest(Request):
    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            self._body = await self._read_within_cap()
        return self._body

    async def _read_within_cap(self) -> bytes:
        cap = work_of(self).max_body
        too_large = HTTPException(413, f"the body is over the limit of {cap:,} bytes; use a smaller puzzle")
        declared = self.headers.get("content-length", "")
        if declared.isdecimal() and float(declared) > cap:
            raise too_large
        # A form on another site can post anything but this type without the browser asking first.
        if self.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise HTTPException(415, "the body must be JSON; send it with Content-Type: application/json")
        data = bytearray()
        async for chunk in self.stream():
            data += chunk
            if len(data) > cap:
                raise too_large
        return bytes(data)

    async def json(self) -> Any:
        data = await self.body()
        try:
            return parse_json(_utf8(data), "the body")
        except GridglotError as error:
            raise HTTPException(400, str(error)) from None


def _utf8(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise GridglotError(f"the body is not UTF-8 at byte {error.start}; send it as UTF-8") from None


class CappedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def capped(request: Request) -> Response:
            try:
                return await handle(CappedRequest(request.scope, request.receive))
            except GridglotError as error:
                return JSONResponse({"detail": str(error)}, 400)
            except RequestValidationError as error:
                return JSONResponse({"detail": _field_faults(error)}, 422)

        return capped


def _field_faults(error: RequestValidationError) -> str:
    """The first fault of each field, without the values, which may be huge."""
    faults: dict[str, str] = {}
    for fault in error.errors()[:20]:
        field = ".".join(str(part) for part in fault["loc"][1:2]) or "the body"
        faults.setdefault(excerpt(field), fault["msg"])
    return "; ".join(f"{field}: {problem}" for field, problem in faults.items())
