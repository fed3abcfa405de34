"""Times pencilmark, in a Python that has it installed. It never fetches."""

import json
import multiprocessing
import signal
import sys
import time
from functools import partial
from multiprocessing.connection import Connection

import pencilmark
from pencilmark import sources

MOST_SECONDS = 2  # its solver cannot be interrupted, so the worker is ended and another takes over


def seconds(job: str, link: str, solution: str) -> float:
    call = partial(sources.load, link, fetch=False)
    if job == "verify":
        call = partial(pencilmark.solve, call() | {"numbers": solution})
    start = time.process_time()
    call()
    return time.process_time() - start


def work(job: str, cases: list[list[str]], results: Connection) -> None:
    for link, solution in cases:
        # A timer on CPU time would make the CPU clock move in steps of 4 ms.
        signal.setitimer(signal.ITIMER_REAL, MOST_SECONDS)
        try:
            results.send(seconds(job, link, solution))
        except Exception:
            results.send(None)


cases = json.load(sys.stdin)
times: list[float | None] = []
while len(times) < len(cases):
    results, sender = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.get_context("fork").Process(
        target=work, args=(sys.argv[1], cases[len(times) :], sender)
    )
    worker.start()
    sender.close()
    try:
        while len(times) < len(cases):
            times.append(results.recv())
    except EOFError:
        times.append(None)
    worker.join()
print(json.dumps(times))
