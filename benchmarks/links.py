"""The CPU time of one link. Each is timed once, so that no cache can help."""

import json
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import gridglot
from benchmarks.measuring import Case, Figure, Options, cpu_seconds

_DRIVERS = Path(__file__).parent / "peers"
_WARM_UP = 100  # other links go first, untimed: they take the imports and the compilation

Times = list[float | None]
load = partial(gridglot.load, offline=True)


def beside_peers(cases: list[Case], options: Options) -> Iterator[Figure]:
    def some(format: str) -> list[Case]:
        links = [case for case in cases if case.format == format and case.link.startswith("http")]
        return links[: _WARM_UP + options.sample]

    for format in ("fpuzzles", "sudokupad"):
        ours = _times(some(format), load)
        yield _compared(
            f"load {format}", ours, "pencilmark", _pencilmark("load", some(format), options), 1 / 4
        )
    yield _compared("load penpa", _times(some("penpa"), load))
    yield _compared("penpa to sudokupad", _times(some("penpa"), partial(gridglot.convert, to="sudokupad")))
    yield _compared(
        "sudokupad to fpuzzles", _times(some("sudokupad"), partial(gridglot.convert, to="fpuzzles"))
    )
    ours = _times(some("fpuzzles"), partial(gridglot.convert, to="penpa"))
    yield _compared(
        "fpuzzles to penpa", ours, "sudoku-formats", _sudoku_formats(some("fpuzzles"), options), 3
    )

    solved = [case for case in cases if len(case.solution) == 81 and case.solution.isdigit()]
    solved = solved[: _WARM_UP + options.sample]
    ours = [_verify_seconds(case) for case in solved]
    # pencilmark has no checker, so it is given the whole grid as givens to solve.
    yield _compared("verify", ours, "pencilmark", _pencilmark("verify", solved, options), 1 / 200)


def _times(cases: list[Case], job: Callable[[str], object]) -> Times:
    return [cpu_seconds(partial(job, case.link)) for case in cases]


def _verify_seconds(case: Case) -> float | None:
    try:
        puzzle = load(case.link)
    except gridglot.GridglotError:
        return None
    return cpu_seconds(lambda: gridglot.verify(puzzle, case.solution))


def _pencilmark(job: str, cases: list[Case], options: Options) -> Times | None:
    if not options.peers:
        return None
    return _peer_times([options.peers / "venv/bin/python", _DRIVERS / "pencilmark_times.py", job], cases)


def _sudoku_formats(cases: list[Case], options: Options) -> Times | None:
    if not options.peers:
        return None
    # With its compiler on threads of its own, Node's CPU time would count work that no link waits for.
    return _peer_times(
        ["node", "--single-threaded", _DRIVERS / "sudoku_formats_times.js", options.peers.resolve()], cases
    )


def _peer_times(command: list[str | Path], cases: list[Case]) -> Times:
    """A driver reads [link, solution] pairs as JSON, and its last line is their times, null for a refusal."""
    pairs = json.dumps([(case.link, case.solution) for case in cases])
    output = subprocess.run(command, input=pairs, stdout=subprocess.PIPE, text=True, check=True).stdout
    times: Times = json.loads(output.splitlines()[-1])
    return times


def _compared(
    what: str, ours: Times, peer: str = "", theirs: Times | None = None, most: float | None = None
) -> Figure:
    """Medians over the links that both take."""
    timed = list(zip(ours, theirs or ours, strict=True))[min(_WARM_UP, len(ours) // 3) :]
    pairs = [(a, b) for a, b in timed if a is not None and b is not None]
    if not pairs:
        return Figure(what, "too few links")
    our_ms, their_ms = (1000 * median(times) for times in zip(*pairs, strict=True))
    result = f"{our_ms:.2f} ms on {len(pairs)} links"
    if not theirs:
        return Figure(what, result)
    result += f"; {peer} {their_ms:.2f} ms; ratio {our_ms / their_ms:.3g}"
    if most is None:
        return Figure(what, result)
    return Figure(what, f"{result} (at most {most:.3g})", our_ms <= most * their_ms)
