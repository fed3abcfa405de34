"""Giving a puzzle an answer check before it is converted."""

from pathlib import Path

from gridglot.api.loading import LoadOptions, load
from gridglot.api.verifying import verify
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.verification import Verdict

_NO_SINGLE_SOLUTION = {
    "multiple": "the rules that were understood allow several",
    "none": "the rules that were understood allow none",
    "timeout": "the solver ran out of time",
}


def with_answer(
    source: Puzzle | str | Path, solution: Solution | str | Path | None, options: LoadOptions
) -> tuple[Puzzle, list[str]]:
    """The puzzle with this solution, or with its only one, and what is uncertain about that."""
    bare = load(source, **(options | {"with_solution": False}))
    answer = _only_solution(bare) if solution is None else solution
    report = verify(bare, answer, offline=options.get("offline", False), client=options.get("client"))
    if report.verdict is Verdict.INVALID:
        raise GridglotError(
            f"the solution to attach breaks a rule ({report.violations[0].message}); "
            "`gridglot verify` lists every fault"
        )
    warnings = [f"the attached solution is not finished: {missing}" for missing in report.missing]
    if report.unchecked:
        warnings.append(
            "the attached solution was not checked against every rule; `gridglot inspect` says why"
        )
    return bare.model_copy(update={"solution": report.solution}), warnings


def _only_solution(puzzle: Puzzle) -> Solution:
    from gridglot.api.solving import solve

    outcome = solve(puzzle)
    if outcome.status != "unique":
        raise GridglotError(
            f"no solution can be attached: {_NO_SINGLE_SOLUTION[outcome.status]}; `gridglot solve` says more"
        )
    return outcome.solutions[0]
