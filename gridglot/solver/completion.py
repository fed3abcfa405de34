"""Finishing an answer whose digits are all there, by a search for its other layers."""

from gridglot.schema import Board, Puzzle, Solution, Violation
from gridglot.schema.solution import Layer
from gridglot.solver.search import Search, SearchBudget, searched_layers
from gridglot.verification import Report, Verdict, check_solution


def completed_report(puzzle: Puzzle, solution: Solution, budget: SearchBudget) -> Report:
    report = check_solution(puzzle, solution)
    lacking = _missing_layers(puzzle, solution)
    if report.verdict != Verdict.INCOMPLETE or not lacking:
        return report
    if "digits" in lacking:
        return _amended(report, note="Nothing was searched for, since the digits are not finished.")
    what = " and ".join(lacking)
    search = Search(puzzle, budget, start=solution)
    finished = search.find(1)
    if not search.solutions and not finished:
        return _amended(report, note=f"Time ran out in the search for the {what}.")
    if not search.solutions:
        fault = Violation(rule="completion", cells=(), message=f"No choice of {what} fits this answer")
        return _amended(report, verdict=Verdict.INVALID, violations=(fault,), missing=())
    found: dict[str, object] = {layer: getattr(search.solutions[0], layer) for layer in lacking}
    # Several may fit, so one that differs from the stored answer is no fault of the solver's digits.
    key = puzzle.solution and puzzle.solution.model_copy(update=dict.fromkeys([*lacking, "colors"]))
    report = check_solution(puzzle.model_copy(update={"solution": key}), solution.model_copy(update=found))
    for layer in lacking:
        report = _amended(
            report, note=f"The search supplied the {layer}: {_layer_text(search.solutions[0], layer)}."
        )
    return report


def _missing_layers(puzzle: Puzzle, solution: Solution) -> list[Layer]:
    board, cells = Board.of(puzzle, solution), len(puzzle.grid.cells)
    return [
        layer
        for layer in searched_layers(puzzle)
        if (board.loop is None if layer == "loop" else len(getattr(board, layer)) < cells)
    ]


def _amended(report: Report, note: str = "", **changes: object) -> Report:
    return report.model_copy(update={"notes": (*report.notes, note) if note else report.notes, **changes})


def _layer_text(solution: Solution, layer: Layer) -> str:
    rows = solution.model_dump(mode="json")[layer]
    if layer == "loop":
        return " ".join(map("-".join, rows))
    gap = "," if any(len(entry or "") > 1 for row in rows for entry in row) else ""
    return " / ".join(gap.join(entry or "?" for entry in row) for row in rows)
