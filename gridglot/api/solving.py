"""Solving a puzzle, finishing an answer, and the look before publishing."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.reading.solutions import puzzle_and_answer
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.solver.checkup import findings
from gridglot.solver.results import Checkup, Clue, Finding, Outcome, Progress, Stage, Status
from gridglot.verification import Report, check_solution
from gridglot.verification.answers import Answer

if TYPE_CHECKING:
    from gridglot.solver.search import SearchBudget

__all__ = ["Checkup", "Clue", "Finding", "Outcome", "Progress", "Status", "check", "complete", "solve"]

OnProgress = Callable[[Progress], object]
MOST_WORKERS = 64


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
    budget = _budget(timeout, on_progress, workers)
    return _outcome(load(source, **options), budget)


def complete(
    source: Puzzle | str | Path,
    solution: Solution | str | Path | None = None,
    *,
    alphabet: str | None = None,
    timeout: float = 30,
    on_progress: OnProgress | None = None,
    workers: int | None = None,
    **options: Unpack[LoadOptions],
) -> Report:
    """Like `verify`, but searches for any shading, regions or loop that the answer lacks.

    What it finds is in the report's `solution` and notes. If nothing fits, the verdict is invalid.
    """
    budget = _budget(timeout, on_progress, workers)
    from gridglot.solver.completion import completed_report

    return completed_report(*puzzle_and_answer(source, solution, alphabet, options), budget)


def check(
    source: Puzzle | str | Path,
    *,
    timeout: float = 30,
    on_progress: OnProgress | None = None,
    workers: int | None = None,
    **options: Unpack[LoadOptions],
) -> Checkup:
    """The look before publishing. With no solution, the time that is left goes to finding clues that clash."""
    budget = _budget(timeout, on_progress, workers)
    from gridglot.solver.clashes import find_clash
    from gridglot.solver.completion import completed_report

    puzzle = load(source, **options)
    # No link can hold regions, so a stored answer is judged with whatever layers complete it.
    answer = completed_report(puzzle, puzzle.solution, budget) if puzzle.solution else None
    outcome = _outcome(puzzle, budget)
    clash = find_clash(puzzle, budget) if outcome.status == Status.NONE else ()
    return Checkup(
        findings=tuple(findings(puzzle, outcome, answer)), outcome=outcome, answer=answer, clash=clash
    )


def _budget(timeout: float, on_progress: OnProgress | None, workers: int | None) -> "SearchBudget":
    if not timeout > 0:
        raise GridglotError(f"the timeout must be a number of seconds above 0, not {timeout}")
    if workers is not None and not 1 <= workers <= MOST_WORKERS:
        raise GridglotError(f"the number of workers must be from 1 to {MOST_WORKERS}, not {workers}")
    try:
        import_module("ortools.sat.python.cp_model")
    except ImportError:
        raise GridglotError("solving needs the [solve] extra; install it with: pip install ortools") from None
    from gridglot.solver.search import SearchBudget

    start = monotonic()

    def tick(stage: Stage, solutions: int) -> None:
        if on_progress:
            on_progress(Progress(stage=stage, seconds=monotonic() - start, solutions=solutions))

    return SearchBudget(start + timeout, workers or 1, tick)


def _outcome(puzzle: Puzzle, budget: "SearchBudget") -> Outcome:
    from gridglot.solver.search import Search

    search = Search(puzzle, budget)
    finished, found = search.find(2), search.solutions
    unchecked = check_solution(
        puzzle.model_copy(update={"solution": None}), found[0] if found else Solution()
    ).unchecked
    differences = Answer.of(puzzle, found[0]).differences(Answer.of(puzzle, found[1])) if found[1:] else {}
    settled = (Status.NONE, Status.UNIQUE, Status.MULTIPLE)[len(found)]
    return Outcome(
        status=settled if finished or settled == Status.MULTIPLE else Status.TIMEOUT,
        solutions=tuple(found),
        differences={layer: tuple(cells) for layer, cells in differences.items()},
        unchecked=tuple(item.model_copy(update={"standard": None}) for item in unchecked),
    )
