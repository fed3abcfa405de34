"""From a request's JSON text to its reply, without a web framework."""

from typing import get_type_hints

from pydantic import ValidationError
from pydantic_core import to_json

from gridglot.formats.safe_json import parse_json
from gridglot.schema.errors import GridglotError, excerpt, fault_problem
from gridglot.server.bodies import PuzzleRequest
from gridglot.server.operations import GET_ROUTES, POST_ROUTES, Operations
from gridglot.server.replies import Refusal, Reply

_MOST_FAULTS = 20


class RequestError(GridglotError):
    """A refusal with an HTTP status other than 400."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message, code="bad-request")
        self.status = status


def call(route: str, body: str | bytes = "", operations: Operations | None = None) -> Reply:
    """What /v1/`route` replies. A GET route takes no body."""
    operations = operations or Operations()
    try:
        if route in GET_ROUTES:
            return Reply(to_json(getattr(operations, route)()).decode())
        if route not in POST_ROUTES:
            raise RequestError(404, f"there is no route {excerpt(route)!r}")
        return run(route, parse_body(route, body), operations)
    except GridglotError as error:
        return refusal(error)


def parse_body(route: str, body: str | bytes) -> PuzzleRequest:
    try:
        text = body if isinstance(body, str) else body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise GridglotError(f"the body is not UTF-8 at byte {error.start}; send it as UTF-8") from None
    model: type[PuzzleRequest] = get_type_hints(getattr(Operations, route))["body"]
    try:
        return model.model_validate(parse_json(text, "the body") if text else None)
    except ValidationError as error:
        raise RequestError(422, _field_faults(error)) from None


def run(route: str, body: PuzzleRequest, operations: Operations) -> Reply:
    result = getattr(operations, route)(body)
    return result if isinstance(result, Reply) else Reply(result.model_dump_json())


def refusal(error: GridglotError) -> Reply:
    status = error.status if isinstance(error, RequestError) else 400
    return Reply(Refusal(detail=str(error), code=error.code).model_dump_json(), status=status)


def _field_faults(error: ValidationError) -> str:
    """The first fault of each field, without the values, which may be huge."""
    faults: dict[str, str] = {}
    for fault in error.errors(include_url=False, include_input=False)[:_MOST_FAULTS]:
        field = str(fault["loc"][0]) if fault["loc"] else "the body"
        faults.setdefault(excerpt(field), fault_problem(fault))
    return "; ".join(f"{field}: {problem}" for field, problem in faults.items())
