"""Giving a puzzle an answer check before it is converted."""

from pathlib import Path
from typing import TYPE_CHECKING

from gridglot.reading.puzzles import LoadOptions
from gridglot.reading.solutions import read_solution
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.verification import Verdict, check_solution

if TYPE_CHECKING:
    from gridglot.solver.results import Outcome

_NO_SINGLE_SOLUTION = {
    "multiple": "the rules that were understood allow several",
    "none": "the rules that were understood allow none",
    "timeout": "the solver ran out of time",
}


def with_answer(
    bare: Puzzle, answer: Solution | str | Path, options: LoadOptions
) -> tuple[Puzzle, list[str]]:
    """The puzzle with this solution, and what is uncertain about that."""
    offline, client = options.get("offline", False), options.get("client")
    report = check_solution(bare, read_solution(answer, bare, offline=offline, client=client))
    if report.verdict is Verdict.INVALID:
        raise GridglotError(
            f"the solution to attach breaks a rule ({report.violations[0].message}); "
            "verify it to see every fault"
        )
    warnings = [f"the attached solution is not finished: {missing}" for missing in report.missing]
    if report.unchecked:
        warnings.append(
            "the attached solution was not checked against every rule, since not all of them are understood"
        )
    return bare.model_copy(update={"solution": report.solution}), warnings


def only_solution(outcome: "Outcome") -> Solution:
    if outcome.status != "unique":
        raise GridglotError(
            f"no solution can be attached: {_NO_SINGLE_SOLUTION[outcome.status]}; solve the puzzle to see more"
        )
    return outcome.solutions[0]
