"""One job over many rows: on all cores, in the rows' order, in constant memory.

Each worker has a pipe of its own. The standard library's pools share a queue, and can hang if a worker is killed,
which is the only way to stop a long search at once.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import cast

from gridglot.batch.jobs import RowResult, row_result
from gridglot.batch.rows import Row
from gridglot.plugins import load_plugin, loaded_plugins
from gridglot.schema.errors import GridglotError, excerpt

_CHUNK_ROWS = 32
_CHUNK_CHARACTERS = 500_000
_CHUNKS_A_WORKER = 4  # done and waiting their turn, so that one slow chunk does not leave the others idle

Job = Callable[[Row], RowResult]


def run_batch(rows: Iterable[Row], job: Job, workers: int | None = None) -> Generator[RowResult, None, None]:
    """The result of a picklable job for each row. A row that fails gives an `error` and stops nothing."""
    workers = workers or _cores()
    chunks = _chunks(rows)
    first = list(islice(chunks, workers))
    if len(first) < 2:
        yield from (_run_row(job, row) for chunk in chain(first, chunks) for row in chunk)
        return
    with ExitStack() as stack:
        pipes = [_start_worker(job, stack) for _ in first]
        yield from _in_order(chain(first, chunks), pipes)


def _in_order(chunks: Iterator[list[Row]], idle: list[Connection]) -> Iterator[RowResult]:
    most_ahead = _CHUNKS_A_WORKER * len(idle)
    busy: dict[Connection, int] = {}
    done: dict[int, list[RowResult]] = {}
    sent = given = 0
    while True:
        while idle and sent - given < most_ahead and (chunk := next(chunks, None)):
            pipe = idle.pop()
            with suppress(ConnectionError):  # reading from it shows that the worker has died
                pipe.send(chunk)
            busy[pipe], sent = sent, sent + 1
        if given in done:
            yield from done.pop(given)
            given += 1
        elif not busy:
            return
        else:
            for pipe in cast(list[Connection], wait(list(busy))):
                done[busy.pop(pipe)] = _received(pipe)
                idle.append(pipe)


def _received(pipe: Connection) -> list[RowResult]:
    try:
        return cast(list[RowResult], pipe.recv())
    except (EOFError, OSError):
        raise GridglotError("a worker process died, perhaps for lack of memory; try fewer jobs") from None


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


def _start_worker(job: Job, stack: ExitStack) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_work, args=(theirs, job, loaded_plugins()), daemon=True)
    process.start()
    theirs.close()
    stack.enter_context(ours)
    stack.callback(process.join)
    stack.callback(process.kill)
    return ours


def _work(pipe: Connection, job: Job, plugins: tuple[Path, ...]) -> None:
    # Ctrl-C is the parent's to handle, and so is cleaning up after the other signals.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and callable(signal.getsignal(number := getattr(signal, name))):
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, daemon=True).start()
    for path in plugins:
        load_plugin(path)
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send([_run_row(job, row) for row in pipe.recv()])


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_row(job: Job, row: Row) -> RowResult:
    try:
        return row_result(row, error=row.error, error_code="bad-row") if row.error else job(row)
    except GridglotError as error:
        return row_result(row, error=str(error), error_code=error.code)
    except Exception as error:  # a fault of ours or of a plugin must not cost the other rows
        return row_result(row, error=f"internal error: {excerpt(repr(error), 200)}", error_code="internal")
