"""The operations as FastAPI routes under /v1."""

from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from gridglot.schema.errors import GridglotError, fault_problem
from gridglot.server.bodies import SearchRequest
from gridglot.server.calls import RequestError, refusal
from gridglot.server.operations import GET_ROUTES, POST_ROUTES, Operations
from gridglot.server.replies import JSON, PNG, SVG, Refusal, Reply
from gridglot.server.runner import Runner

_REFUSALS = {
    400: "The JSON, the puzzle or the solution cannot be used.",
    413: "The body is over the limit.",
    415: "The body is not JSON.",
    422: "A field is missing, unknown or of the wrong type.",
}
_SEARCH_REFUSALS = {403: "Solving is switched off.", 429: "Too many searches are running."}


def build_router() -> APIRouter:
    router, operations = APIRouter(prefix="/v1", route_class=_Route), Operations()
    for name in POST_ROUTES:
        operation = getattr(operations, name)
        types = get_type_hints(operation)
        responses = _documented(
            _REFUSALS | (_SEARCH_REFUSALS if issubclass(types["body"], SearchRequest) else {})
        )
        options: dict[str, Any] = {}
        if types["return"] is Reply:
            responses[200] = {"content": {SVG: {}, PNG: {}}}
            options = {"response_model": None, "response_class": Response}
        router.post(f"/{name}", responses=responses, **options)(operation)
    for name in GET_ROUTES:
        operation = getattr(operations, name)
        has_query = len(get_type_hints(operation)) > 1
        router.get(f"/{name}", responses=_documented({422: _REFUSALS[422]} if has_query else {}))(operation)
    return router


def _documented(causes: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Refusal, "description": cause} for status, cause in causes.items()}


class _Route(APIRoute):
    """FastAPI would parse a body on the event loop, where a large one delays every other request."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle_get = super().get_route_handler()

        async def handle(request: Request) -> Response:
            runner: Runner = request.app.state.runner
            try:
                if request.method != "POST":
                    return await handle_get(request)
                reply = await runner.reply(self.name, await _body(request, runner.max_body), request)
            except RequestValidationError as error:
                fault = error.errors()[0]
                reply = refusal(RequestError(422, f"{fault['loc'][-1]}: {fault_problem(fault)}"))
            except GridglotError as error:
                reply = refusal(error)
            headers = {"Retry-After": "1"} if reply.status == 429 else None
            return Response(reply.content, reply.status, headers, reply.media_type)

        return handle


async def _body(request: Request, limit: int) -> bytes:
    # Starlette's RequestBodyLimitMiddleware replies in plain text. Clients expect JSON that names the limit.
    too_large = RequestError(413, f"the body is over the limit of {limit:,} bytes; use a smaller puzzle")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise too_large
    # A form on another site can post anything but this type without the browser asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
        raise RequestError(415, "the body must be JSON; send it with Content-Type: application/json")
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > limit:
                raise too_large
    except ClientDisconnect:
        raise GridglotError("the client hung up") from None
    return bytes(data)
