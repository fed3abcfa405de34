"""The routes as the static site runs them, in Pyodide."""

from functools import lru_cache

from gridglot.schema import Puzzle
from gridglot.server import calls
from gridglot.server.bodies import PuzzleRequest
from gridglot.server.operations import Operations


class _OneUser(Operations):
    """The page asks about one puzzle at every keystroke, and reading it is most of the work."""

    def _puzzle(self, body: PuzzleRequest) -> Puzzle:
        return _read(body.model_dump_json(include=set(PuzzleRequest.model_fields)))


@lru_cache(maxsize=4)
def _read(request: str) -> Puzzle:
    return Operations()._puzzle(PuzzleRequest.model_validate_json(request))


def respond(route: str, body: str = "") -> tuple[int, str | bytes]:
    """The status and content of a route's reply."""
    reply = calls.call(route, body, _OneUser())
    return reply.status, reply.content
