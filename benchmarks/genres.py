"""Prove the 10 x 10 puzzle of each genre unique, within ten seconds each.

python -m benchmarks.genres [GENRE...]
"""

import sys
import time
from pathlib import Path

import gridglot
from benchmarks.measuring import Figure
from gridglot.recognition.rulesets.lookup import genre_names

_PUZZLES = Path(__file__).parent.parent / "fixtures" / "genres"
_MOST_SECONDS = 10
# Longer than the target, so that a miss is measured too.
_TIMEOUT = 60


def proof(genre: str) -> Figure:
    """CPU time from the link to the proof, on one thread. The solution must be the link's own."""
    start = time.process_time()
    puzzle = gridglot.load(_PUZZLES / f"{genre}.txt", ruleset=genre)
    outcome = gridglot.solve(puzzle, timeout=_TIMEOUT)
    seconds = time.process_time() - start
    is_right = outcome.proven and bool(gridglot.verify(puzzle, outcome.solutions[0]).matches_key)
    return Figure(genre, f"{outcome.status} in {seconds:.2f} s", is_right and seconds <= _MOST_SECONDS)


def main() -> int:
    met = True
    for genre in sys.argv[1:] or genre_names():
        figure = proof(genre)
        print(figure, flush=True)
        met &= bool(figure.met)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
