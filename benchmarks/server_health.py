"""How long /health takes while a server of our own, on loopback, works on the costliest requests that it allows."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import Any

from benchmarks.measuring import Case, Figure, Options
from benchmarks.server_load import ask, own_server
from gridglot.formats.lz import compress

_LONGEST_WAIT = 1  # seconds
_PAUSE = 0.02
_SIDE = 100


def _requests() -> Iterator[tuple[str, str, dict[str, Any]]]:
    """A route, what makes the request costly, and its body."""
    grid = {"rows": _SIDE, "cols": _SIDE}
    rules = [{"kind": kind} for kind in ("rows", "columns", "anti-king", "anti-knight")]
    ruled = {"input": {"grid": grid, "rules": rules}}
    ones = {"solution": ("1 " * _SIDE + "\n") * _SIDE}
    marks = [{"center": [n % 99 + 0.5, n // 999 + 0.3], "text": "x"} for n in range(99_000)]
    link = "https://sudokupad.app/scl" + compress(
        json.dumps({"cells": [[{}] * _SIDE] * _SIDE, "overlays": marks})
    )
    drawn = {"input": link}
    veil = {"kind": "rectangle", "center": (2, 2), "width": 46, "height": 46, "fill": "#ff000080"}
    veiled = {"input": {"grid": {"rows": 4, "cols": 4}, "drawing": [veil] * 20}}
    wordy = {"input": {"size": 9, "grid": [[{}] * 9] * 9, "ruleset": "Digits in a cage differ. " * 70_000}}
    searched = {"input": {"grid": {"rows": 46, "cols": 46}, "rules": rules}, "timeout": 3}
    small = {"input": "1..4..1..1..4..1"}

    yield "convert", "99,000 shapes", drawn | {"to": "sudokupad"}
    yield "convert", "900,000 lists", {"input": {"cells": [[]] * 900_000}, "to": "json"}
    yield "edit", "99,000 shapes", drawn | {"to": "json", "title": "Large"}
    yield "diff", "99,000 shapes twice", drawn | {"other": link}
    yield "inspect", "1,750,000 characters of rules", wordy
    yield "describe", "99,000 shapes", drawn
    yield "template", "99,000 shapes", drawn
    yield "verify", "100 x 100 cells, all wrong", ruled | ones
    yield "verify", "a reply of 2,000,000 characters", small | {"solution": "1 2, " * 400_000}
    yield "code", "100 x 100 cells", ruled | ones | {"recipe": "rows 1-100"}
    yield "render", "an SVG of 99,000 shapes", drawn
    yield "render", "the largest PNG", veiled | {"format": "png", "scale": 20}
    yield "solve", "46 x 46 cells, for 3 s", searched
    yield "check", "46 x 46 cells, for 3 s", searched


def health(cases: list[Case], options: Options) -> Iterator[Figure]:
    with own_server() as (_, port), ThreadPoolExecutor(1) as client:
        watcher = HTTPConnection("127.0.0.1", port, timeout=600)
        for route, what, body in _requests():
            start, waits = time.monotonic(), []
            status = client.submit(_post, port, route, json.dumps(body, separators=(",", ":")))
            while not (waits and status.done()):
                asked = time.monotonic()
                ask(watcher, "/health")
                waits.append(time.monotonic() - asked)
                time.sleep(_PAUSE)
            result = (
                f"{status.result()} after {time.monotonic() - start:.1f} s; /health within {max(waits):.2f} s"
            )
            yield Figure(f"{route}, {what}", result, max(waits) <= _LONGEST_WAIT and status.result() < 500)


def _post(port: int, route: str, body: str) -> int:
    connection = HTTPConnection("127.0.0.1", port, timeout=600)
    connection.request("POST", f"/v1/{route}", body, {"Content-Type": "application/json"})
    with connection.getresponse() as response:
        response.read()
    connection.close()
    return response.status
