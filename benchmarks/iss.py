"""Solves Interactive Sudoku Solver's own test puzzles with both solvers, and compares solutions and CPU time.

    python -m benchmarks.iss CHECKOUT

Each side goes from the text to two solutions, or to the proof that there are fewer, in one thread.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

import gridglot

_PEER = Path(__file__).parent / "peers" / "iss_solver.mjs"
_SLOWEST_SHOWN = 12


def run_peer(checkout: Path, job: str, texts: list[str] | None = None) -> Any:
    command = ["node", str(_PEER), str(checkout.resolve()), job]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True))


def _compared(text: str, theirs: list[list[int]], timeout: float) -> tuple[str, float]:
    """How our result stands to theirs, and our CPU seconds."""
    start = time.process_time()
    try:
        outcome = gridglot.solve(text, timeout=timeout, workers=1, offline=True)
    except gridglot.GridglotError as error:
        return f"refused: {error}", 0
    seconds = time.process_time() - start
    ours = [[digit for row in solution.digits for digit in row] for solution in outcome.solutions]
    if outcome.unchecked:
        return "not wholly read", seconds
    if outcome.status == "timeout":
        return "timed out", seconds
    agrees = len(ours) == len(theirs) and (len(ours) > 1 or ours == theirs)
    return "same" if agrees else f"DIFFERENT: {len(ours)} solutions against {len(theirs)}", seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path, help="a copy of sigh/Interactive-Sudoku-Solver")
    parser.add_argument("--collection", default="9x9", help='one of its groups of tests, or "all"')
    parser.add_argument("--name", default="", help="only the puzzles with this in their name")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each puzzle")
    arguments = parser.parse_args()
    puzzles = [
        puzzle
        for puzzle in run_peer(arguments.checkout, "puzzles")
        if arguments.collection in ("all", puzzle["collection"]) and arguments.name in puzzle["name"]
    ]
    if not puzzles:
        parser.error("no test puzzle has this collection and name")
    results = run_peer(arguments.checkout, "solve", [puzzle["text"] for puzzle in puzzles])
    gridglot.solve("." * 16)  # imports are no part of the time
    times, verdicts = [], []
    for puzzle, theirs in zip(puzzles, results, strict=True):
        verdict, seconds = _compared(puzzle["text"], theirs["solutions"], arguments.timeout)
        verdicts.append(verdict)
        if verdict != "same":
            print(f"{puzzle['name'][:60]}: {verdict}", flush=True)
        if verdict in ("same", "timed out"):
            times.append((seconds, theirs["seconds"], puzzle["name"][:60]))
    print(f"\nThe same solutions for {verdicts.count('same')} of {len(puzzles)} puzzles.")
    if times:
        ours, peer = median(row[0] for row in times), median(row[1] for row in times)
        print(
            f"Median of {len(times)}: {ours * 1000:.0f} ms against {peer * 1000:.0f} ms, {ours / peer:.1f} times."
        )
    for ours, peer, name in sorted(times, reverse=True)[:_SLOWEST_SHOWN]:
        print(f"{ours * 1000:8.0f} ms {peer * 1000:8.0f} ms  {name}")
    return int(any(verdict.startswith("DIFFERENT") for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())
