"""What a search comes to. OR-Tools is imported only once a search starts."""

from collections.abc import Callable, Container, Sequence
from importlib import import_module
from itertools import combinations
from time import monotonic
from typing import TYPE_CHECKING

from gridglot.schema import GridglotError, Puzzle, Rule, Solution
from gridglot.solver.checkup import findings
from gridglot.solver.results import Checkup, Outcome, Progress, Stage, Status
from gridglot.verification import Unchecked, Verdict, check_solution
from gridglot.verification.answers import Answer

if TYPE_CHECKING:
    from gridglot.solver.search import SearchBudget

OnProgress = Callable[[Progress], object]
MOST_WORKERS = 64
# Each further doubt about a reading doubles the searches that a proof takes.
_MOST_DOUBTS = 3


def start_budget(timeout: float, on_progress: OnProgress | None, workers: int | None) -> "SearchBudget":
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


def solve_puzzle(puzzle: Puzzle, budget: "SearchBudget") -> Outcome:
    from gridglot.solver.search import Search

    search = Search(puzzle, budget)
    finished, found = search.find(2), search.solutions
    reports = search.reports or [check_solution(puzzle.model_copy(update={"solution": None}), Solution())]
    unchecked = reports[0].unchecked
    status = _status(len(found), finished=finished)
    differences = {}
    if status == Status.MULTIPLE:
        differences = Answer.of(puzzle, found[0]).differences(Answer.of(puzzle, found[1]))
    misread, doubts = _misread(puzzle), _other_readings(puzzle)
    could_be_proven = status != Status.TIMEOUT and not (unchecked or misread)
    if doubts and could_be_proven and _holds_in_every_reading(puzzle, found, budget):
        doubts = ()
    return Outcome(
        status=status,
        solutions=tuple(found),
        differences={layer: tuple(cells) for layer, cells in differences.items()},
        unchecked=tuple(item.model_copy(update={"standard": None}) for item in unchecked) + doubts + misread,
        misread=bool(misread),
        notes=puzzle.notes,
    )


def _status(solutions: int, *, finished: bool) -> Status:
    if solutions > 1:
        return Status.MULTIPLE
    if not finished:
        return Status.TIMEOUT
    return Status.UNIQUE if solutions else Status.NONE


def _misread(puzzle: Puzzle) -> tuple[Unchecked, ...]:
    """If all that the stored answer breaks are rules that we inferred, the search may have had the wrong rules."""
    report = check_solution(puzzle, puzzle.solution) if puzzle.solution else None
    if report is None or not report.key_faults or report.verdict == Verdict.INVALID:
        return ()
    fault = report.key_faults[0]
    why = f"the link's own answer breaks it ({fault.message}), so either that reading or the answer is wrong"
    return (Unchecked(what=f"Our reading of the rule {fault.rule}", why=why, cells=fault.cells),)


def _other_solution(puzzle: Puzzle, outcome: Outcome) -> Solution | None:
    """Of several solutions, one that is not the stored answer."""
    if outcome.status != Status.MULTIPLE:
        return None
    first, second = outcome.solutions
    key = puzzle.solution and Answer.of(puzzle, puzzle.solution)
    return first if key and not Answer.of(puzzle, second).differences(key) else second


def _other_readings(puzzle: Puzzle) -> tuple[Unchecked, ...]:
    doubts = [(rule.title, reading.when) for rule in puzzle.rules for reading in rule.other_readings]
    return tuple(
        Unchecked(what=title, why=f"the search took its likeliest reading, and the result may differ {when}")
        for title, when in dict.fromkeys(doubts)
    )


def _holds_in_every_reading(puzzle: Puzzle, found: Sequence[Solution], budget: "SearchBudget") -> bool:
    """Whether the result of a finished search stays the same, however the doubtful clues are read."""
    from gridglot.solver.search import Search

    puzzle = puzzle.model_copy(update={"solution": None})
    if any(check_solution(puzzle, solution).unchecked for solution in found):
        return False
    if len(found) > 1:
        return True
    doubts = sorted({reading.when for rule in puzzle.rules for reading in rule.other_readings})
    if len(doubts) > _MOST_DOUBTS:
        return False
    for size in range(1, len(doubts) + 1):
        for chosen in combinations(doubts, size):
            # What was found obeys this reading too, so any further solution is a new one.
            search = Search(_read_otherwise(puzzle, chosen), budget)
            if not search.find(len(found) + 1) or len(search.solutions) != len(found):
                return False
    return True


def _read_otherwise(puzzle: Puzzle, chosen: Container[str]) -> Puzzle:
    rules: list[Rule] = []
    for rule in puzzle.rules:
        reading = next((reading for reading in rule.other_readings if reading.when in chosen), None)
        rules += reading.rules if reading and not rule.suspended else [rule]
    return puzzle.model_copy(update={"rules": tuple(rules)})


def check_puzzle(puzzle: Puzzle, budget: "SearchBudget") -> Checkup:
    from gridglot.solver.clashes import find_clash
    from gridglot.solver.completion import completed_report

    # No link can hold regions, so a stored answer is judged with whatever layers complete it.
    answer = completed_report(puzzle, puzzle.solution, budget) if puzzle.solution else None
    outcome = solve_puzzle(puzzle, budget)
    clash = find_clash(puzzle, budget) if outcome.status == Status.NONE else ()
    return Checkup(
        findings=tuple(findings(puzzle, outcome, answer)),
        outcome=outcome,
        answer=answer,
        clash=clash,
        other_solution=_other_solution(puzzle, outcome),
    )
