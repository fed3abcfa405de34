"""One job over many rows: on all cores, in the rows' order, in constant memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

from gridglot.api.converting import Conversion, convert
from gridglot.api.verifying import verify
from gridglot.batch.rows import Row
from gridglot.plugins import load_plugin, loaded_plugins
from gridglot.schema.base import OMIT_EMPTY, OMIT_NONE, Model
from gridglot.schema.errors import GridglotError, excerpt
from gridglot.verification import Report

_CHUNK_ROWS = 32
_CHUNK_CHARACTERS = 500_000
_CHUNKS_A_WORKER = 4  # waiting, so that one slow chunk does not leave the other workers idle


class RowResult(Model):
    """What became of one row. It has one of `conversion`, `report` and `error`."""

    line: int
    id: Annotated[str, OMIT_EMPTY] = ""
    conversion: Annotated[Conversion | None, OMIT_NONE] = None
    report: Annotated[Report | None, OMIT_NONE] = None
    error: Annotated[str, OMIT_EMPTY] = ""


Job = Callable[[Row], RowResult]


def convert_row(row: Row, to: str, **options: Any) -> RowResult:
    return RowResult(line=row.line, id=row.id, conversion=convert(row.puzzle, to, **options))


def verify_row(row: Row, **options: Any) -> RowResult:
    if row.solution is not None and not row.solution.strip():
        raise GridglotError("the row has no solution")  # the link's own must not pass for the row's
    report = verify(row.puzzle, row.solution, **options)
    notes = (*report.notes, "The link's own solution was checked.") if row.solution is None else report.notes
    # A report remembers its puzzle, which is too heavy to send back from a worker.
    return RowResult(line=row.line, id=row.id, report=Report(**dict(report) | {"notes": notes}))


def run_batch(rows: Iterable[Row], job: Job, workers: int | None = None) -> Generator[RowResult, None, None]:
    """The result of a picklable job for each row. A row that fails gives an `error` and stops nothing."""
    workers = workers or _cores()
    chunks = _chunks(rows)
    first = list(islice(chunks, 2))
    if workers == 1 or len(first) < 2:
        for chunk in chain(first, chunks):
            yield from _run_chunk(job, chunk)
        return
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(loaded_plugins(),))
    waiting: deque[Future[list[RowResult]]] = deque()
    try:
        for chunk in chain(first, chunks):
            waiting.append(pool.submit(_run_chunk, job, chunk))
            while waiting and (waiting[0].done() or len(waiting) > _CHUNKS_A_WORKER * workers):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenExecutor:
        raise GridglotError("a worker process died, perhaps for lack of memory; try fewer jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    size = 0
    for row in rows:
        chunk.append(row)
        size += len(row.puzzle) + len(row.solution or "")
        if len(chunk) == _CHUNK_ROWS or size > _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _start_worker(plugins: tuple[Path, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for path in plugins:
        load_plugin(path)


def _run_chunk(job: Job, rows: list[Row]) -> list[RowResult]:
    return [_run_row(job, row) for row in rows]


def _run_row(job: Job, row: Row) -> RowResult:
    try:
        return RowResult(line=row.line, id=row.id, error=row.error) if row.error else job(row)
    except GridglotError as error:
        problem = str(error)
    except Exception as error:  # a fault of ours or of a plugin must not cost the other rows
        problem = f"internal error: {excerpt(repr(error), 200)}"
    return RowResult(line=row.line, id=row.id, error=problem)
