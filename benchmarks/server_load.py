"""Put concurrent clients on a server of our own, on loopback, and report its rate and memory.

    python benchmarks/server_load.py [--clients 50] [--seconds 60]

Each client keeps one connection and goes round convert, verify, inspect and render on the featured puzzles.
Every answer is compared with the first one to the same request. Memory is read from /proc, so it needs Linux.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path

Job = tuple[str, bytes, bytes]  # a path, a body, and the answer to expect
SAMPLES = 6


def ask(connection: HTTPConnection, path: str, body: bytes | None = None) -> bytes:
    connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    answer = response.read()
    if response.status != 200:
        raise HTTPException(f"{path} answered {response.status}: {answer[:200]!r}")
    return answer


def make_jobs(port: int) -> list[Job]:
    connection, jobs = HTTPConnection("127.0.0.1", port, timeout=60), []
    for example in json.loads(ask(connection, "/v1/examples")):
        requests = [
            *(("convert", {"to": to}) for to in ("fpuzzles", "sudokupad", "penpa")),
            *(("verify", {"solution": example[which]}) for which in ("right", "wrong")),
            ("inspect", {}),
            ("render", {}),
        ]
        for name, fields in requests:
            body = json.dumps({"input": example["input"], **fields}).encode()
            jobs.append((f"/v1/{name}", body, ask(connection, f"/v1/{name}", body)))
    connection.close()
    return jobs


def client(port: int, jobs: list[Job], first: int, end: float) -> tuple[list[float], int]:
    """The time that each request took, and how many went wrong."""
    connection, times, errors = HTTPConnection("127.0.0.1", port, timeout=60), [], 0
    for path, body, expected in islice(cycle(jobs), first, None):
        if (start := time.monotonic()) >= end:
            break
        try:
            errors += ask(connection, path, body) != expected
        except (OSError, HTTPException):
            errors += 1
            connection.close()
        times.append(time.monotonic() - start)
    connection.close()
    return times, errors


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def measure(pid: int, port: int, clients: int, seconds: float) -> int:
    jobs, memory = make_jobs(port), []
    start, cpu_before = time.monotonic(), cpu_seconds(pid)
    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(client, port, jobs, first, start + seconds) for first in range(clients)]
        for _ in range(SAMPLES):
            time.sleep(seconds / SAMPLES)
            memory.append(megabytes(pid))
    elapsed, cpu = time.monotonic() - start, cpu_seconds(pid) - cpu_before
    times = [spent for one in running for spent in one.result()[0]]
    errors = sum(one.result()[1] for one in running)
    cuts = statistics.quantiles(times, n=100)
    print(f"{len(times):,} requests from {clients} clients in {elapsed:.0f} s, with {errors} errors")
    print(
        f"{len(times) / elapsed:.0f} requests a second; {1000 * cpu / len(times):.1f} ms of server CPU each"
    )
    print(f"waiting: median {1000 * cuts[49]:.0f} ms, 99th percentile {1000 * cuts[98]:.0f} ms")
    print(f"memory every {seconds / SAMPLES:.0f} s, in MB:", *(f"{size:.1f}" for size in memory))
    return 1 if errors else 0


@contextmanager
def own_server() -> Iterator[tuple[int, int]]:
    """Its process id and its port."""
    command = [sys.executable, "-c", "from gridglot.server import serve; serve(port=0)"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor(1) as log:
        try:
            assert server.stderr
            if not (address := re.search(r":(\d+)/", server.stderr.readline())):
                sys.exit(f"the server did not start: {server.stderr.read()}")
            log.submit(server.stderr.read)  # a full pipe would stall it
            yield server.pid, int(address[1])
        finally:
            server.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with own_server() as (pid, port):
        return measure(pid, port, options.clients, options.seconds)


if __name__ == "__main__":
    sys.exit(main())
