"""Running operations off the event loop, and within the server's limits."""

import threading
from collections.abc import Callable
from dataclasses import replace

import anyio
from fastapi import Request

from gridglot.api.solving import Progress
from gridglot.schema import GridglotError
from gridglot.server import calls
from gridglot.server.bodies import PuzzleRequest, SearchRequest
from gridglot.server.operations import Operations
from gridglot.server.replies import Reply

_THREADS = 8  # more would share one interpreter lock, and only add memory


class Runner:
    def __init__(self, operations: Operations, max_body: int, max_solves: int) -> None:
        self.operations = operations
        self.max_body = max_body
        self.max_solves = max_solves
        self.is_stopping: Callable[[], bool] = lambda: False
        self._threads = anyio.CapacityLimiter(_THREADS)
        self._solves = threading.BoundedSemaphore(max_solves)

    async def reply(self, route: str, data: bytes, request: Request) -> Reply:
        def reply_unless_search() -> Reply | SearchRequest:
            body = calls.parse_body(route, data)
            if isinstance(body, SearchRequest) and body.searches:
                return body
            return calls.run(route, body, self.operations)

        result = await anyio.to_thread.run_sync(reply_unless_search, limiter=self._threads)
        return result if isinstance(result, Reply) else await self._search(route, result, request)

    async def _search(self, route: str, body: PuzzleRequest, request: Request) -> Reply:
        """Run the solver in a thread of its own. It is stopped if the client hangs up."""
        if not self.max_solves:
            raise calls.RequestError(403, "solving is switched off on this server")
        if not self._solves.acquire(blocking=False):
            problem = (
                f"the server is running {self.max_solves} searches, which is its limit; try again shortly"
            )
            raise calls.RequestError(429, problem)
        abandoned = threading.Event()

        def on_progress(progress: Progress) -> None:
            if self.is_stopping():
                raise calls.RequestError(503, "the server is shutting down; try again later")
            if abandoned.is_set() or anyio.from_thread.run(request.is_disconnected):
                raise GridglotError("the client hung up")

        operations = replace(self.operations, on_progress=on_progress)
        try:
            return await anyio.to_thread.run_sync(
                calls.run, route, body, operations, limiter=anyio.CapacityLimiter(1)
            )
        finally:
            abandoned.set()
            self._solves.release()
