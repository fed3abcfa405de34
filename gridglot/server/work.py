"""Library calls, run off the event loop and within the server's caps."""

import threading
from collections.abc import Callable
from typing import TypeVar

import anyio
from fastapi import HTTPException, Request

from gridglot.api.solving import OnProgress, Progress

T = TypeVar("T")

_THREADS = 8  # more would share one interpreter lock, and only add memory


class Work:
    def __init__(self, short_links: bool, max_body: int, max_solve_seconds: float, max_solves: int) -> None:
        self.short_links = short_links
        self.max_body = max_body
        self.max_solve_seconds = max_solve_seconds
        self.max_solves = max_solves
        self.is_stopping: Callable[[], bool] = lambda: False
        self._threads = anyio.CapacityLimiter(_THREADS)
        self._solves = threading.BoundedSemaphore(max_solves)

    async def run(self, call: Callable[[], T]) -> T:
        return await anyio.to_thread.run_sync(call, limiter=self._threads)

    async def search(
        self, request: Request, timeout: float | None, call: Callable[[float, OnProgress], T]
    ) -> T:
        """Run the solver in a thread of its own. It is stopped if the client hangs up."""
        if not self.max_solves:
            raise HTTPException(403, "solving is switched off on this server")
        if not self._solves.acquire(blocking=False):
            problem = (
                f"the server already runs {self.max_solves} searches, which is its cap; try again shortly"
            )
            raise HTTPException(429, problem, headers={"Retry-After": "1"})
        abandoned = threading.Event()
        seconds = min(timeout or self.max_solve_seconds, self.max_solve_seconds)

        def on_progress(progress: Progress) -> None:
            if self.is_stopping():
                raise HTTPException(503, "the server is shutting down; try again later")
            if abandoned.is_set() or anyio.from_thread.run(request.is_disconnected):
                raise HTTPException(400, "the client hung up")

        try:
            return await anyio.to_thread.run_sync(
                call, seconds, on_progress, limiter=anyio.CapacityLimiter(1)
            )
        finally:
            abandoned.set()
            self._solves.release()
