"""Solving a puzzle, finishing an answer, and the pre-publication check."""

from pathlib import Path
from typing import Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.reading.solutions import SolutionSource, graded
from gridglot.schema import Puzzle
from gridglot.solver.outcomes import OnProgress, check_puzzle, solve_puzzle, start_budget
from gridglot.solver.results import Checkup, Outcome, Progress
from gridglot.verification import Report

__all__ = ["Checkup", "OnProgress", "Outcome", "Progress", "check", "complete", "solve"]


def solve(
    source: Puzzle | str | Path,
    *,
    timeout: float = 30,
    on_progress: OnProgress | None = None,
    workers: int | None = None,
    **options: Unpack[LoadOptions],
) -> Outcome:
    """Whether a puzzle has no solution, one or several. Its stored answer plays no part in the search.

    `timeout` is in seconds. `on_progress` is called about ten times a second, in the calling thread; an
    exception from it ends the search, as KeyboardInterrupt does. `workers` is the number of threads.
    """
    budget = start_budget(timeout, on_progress, workers)
    return solve_puzzle(load(source, **options), budget)


def complete(
    source: Puzzle | str | Path,
    solution: SolutionSource | None = None,
    *,
    alphabet: str | None = None,
    last_wins: bool = False,
    timeout: float = 30,
    on_progress: OnProgress | None = None,
    workers: int | None = None,
    **options: Unpack[LoadOptions],
) -> Report:
    """Like `verify`, but searches for any shading, regions or loop that the answer lacks.

    What it finds is in the report's `solution` and notes. If nothing fits, the verdict is invalid.
    """
    budget = start_budget(timeout, on_progress, workers)
    from gridglot.solver.completion import completed_report

    return graded(
        source,
        solution,
        lambda puzzle, answer, _: completed_report(puzzle, answer, budget),
        options,
        alphabet=alphabet,
        last_wins=last_wins,
    )


def check(
    source: Puzzle | str | Path,
    *,
    timeout: float = 30,
    on_progress: OnProgress | None = None,
    workers: int | None = None,
    **options: Unpack[LoadOptions],
) -> Checkup:
    """The pre-publication check. With no solution, the time that is left goes to finding clues that clash."""
    budget = start_budget(timeout, on_progress, workers)
    return check_puzzle(load(source, **options), budget)
