"""What the benchmarks share."""

import gc
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridglot import GridglotError

GRIDGLOT = (sys.executable, "-m", "gridglot")
TIMES = 10
MOST_GROWTH = 15  # linear growth, with room for noise and for a sort

# A child's peak memory starts at its parent's, so a small process stands between this one and the command.
_METER = """
import json, os, subprocess, sys, time
start = time.monotonic()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
cpu = usage.ru_utime + usage.ru_stime
print(json.dumps([time.monotonic() - start, cpu, megabytes, os.waitstatus_to_exitcode(status)]))
"""


class Case(NamedTuple):
    format: str
    link: str
    solution: str


class Options(NamedTuple):
    peers: Path | None
    sample: int
    batch_rows: int


class Figure(NamedTuple):
    what: str
    result: str
    met: bool | None = None  # None where there is no target, or no peer to measure it by

    def __str__(self) -> str:
        return f"{ {True: 'ok', False: 'SHORT', None: ''}[self.met]:6}{self.what}: {self.result}"


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # of the largest process, workers included
    exit_code: int
    message: str


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float
    is_over_a_limit: bool

    def __str__(self) -> str:
        return f"{self.milliseconds:.1f} ms, {self.megabytes:.2f} MB" + ", refused" * self.is_over_a_limit


def cost(job: Callable[[], object]) -> Cost:
    """The least CPU time of three runs, and the peak of Python's memory. A refusal is a result too."""

    def run() -> tuple[float, bool]:
        start, is_over_a_limit = time.process_time(), False
        try:
            job()
        except GridglotError as error:
            is_over_a_limit = "limit" in str(error)
        return time.process_time() - start, is_over_a_limit

    gc.freeze()  # or the collector would go through the benchmark's own puzzles too
    seconds, is_over_a_limit = min(run() for _ in range(3))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(1000 * seconds, peak / 1e6, is_over_a_limit)


def cpu_seconds(call: Callable[[], object]) -> float | None:
    """None if the input is refused."""
    start = time.process_time()
    try:
        call()
    except GridglotError:
        return None
    return time.process_time() - start


@cache
def _bytecode_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def run_process(command: Sequence[str | Path]) -> Usage:
    """Bytecode is cached, as in any installed package, so run a command once before timing it."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _bytecode_folder().name}
    done = subprocess.run(
        [sys.executable, "-c", _METER, *command], env=environment, capture_output=True, text=True, check=True
    )
    wall, cpu, megabytes, exit_code = json.loads(done.stdout)
    return Usage(wall, cpu, megabytes, exit_code, done.stderr.strip().rpartition("\n")[2])
