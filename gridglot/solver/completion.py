"""Finishing an answer whose digits are all there, by a search for its other layers."""

from gridglot.schema import Board, Puzzle, Solution, Violation
from gridglot.schema.entries import LayerEntries
from gridglot.schema.layers import layer_words
from gridglot.solver.search import Search, SearchBudget, searched_layers
from gridglot.verification import Report, Verdict, check_solution, lined_up


def completed_report(puzzle: Puzzle, solution: Solution, budget: SearchBudget) -> Report:
    report = check_solution(puzzle, solution)
    if report.verdict != Verdict.INCOMPLETE:
        return report
    solution = lined_up(puzzle, solution)
    if not (lacking := _missing_layers(puzzle, solution)):
        return report
    if "digits" in lacking:
        return _amended(report, note="Nothing was searched for, since the digits are not finished.")
    what = " and ".join(map(layer_words, lacking))
    search = Search(puzzle, budget, start=solution)
    finished = search.find(1)
    if not search.solutions and not finished:
        return _amended(report, note=f"Time ran out in the search for the {what}.")
    if not search.solutions:
        fault = Violation(rule="completion", cells=(), message=f"No choice of {what} fits this answer")
        return _amended(report, verdict=Verdict.INVALID, violations=(fault,), missing=())
    found = {name: layer for name, layer in search.solutions[0].all_layers().items() if name in lacking}
    # Several may fit, so one that differs from the stored answer is no fault of the solver's digits.
    key = puzzle.solution and lined_up(puzzle, puzzle.solution).with_layers(dict.fromkeys(lacking))
    report = check_solution(puzzle.model_copy(update={"solution": key}), solution.with_layers(found))
    for name, layer in found.items():
        report = _amended(report, note=f"The search supplied the {layer_words(name)}: {_layer_text(layer)}.")
    return report


def _missing_layers(puzzle: Puzzle, solution: Solution) -> list[str]:
    board, held = Board.of(puzzle, solution), solution.all_layers()

    def is_finished(name: str) -> bool:
        if board.spec(name).is_hidden:
            return False
        if board.spec(name).is_lines:
            return name in held and not held[name].undecided
        return len(board.entries(name)) == len(puzzle.grid.cells)

    return [name for name in searched_layers(puzzle) if not is_finished(name)]


def _amended(report: Report, note: str = "", **changes: object) -> Report:
    return report.model_copy(update={"notes": (*report.notes, note) if note else report.notes, **changes})


def _layer_text(layer: LayerEntries) -> str:
    if layer.type == "unknown":
        return ", ".join(
            f"{number} for {place}" if place else str(number) for place, number in layer.values.items()
        )
    if layer.spec.is_lines:
        return " ".join(f"{one}-{other}" for one, other in layer.lines) or "no lines"
    rows = [[_sign(entry) for entry in row] for row in layer.rows or ()]
    gap = "," if any(len(sign) > 1 for row in rows for sign in row) else ""
    return " / ".join(map(gap.join, rows))


def _sign(entry: object) -> str:
    if isinstance(entry, bool):
        return "#" if entry else "."
    return "?" if entry is None else str(entry)
