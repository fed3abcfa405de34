"""A report that gives away no clue which the fog still hides."""

from gridglot.schema import Cell, Puzzle, Rule, Solution, Violation
from gridglot.schema.cells import KING
from gridglot.schema.entries import by_cell
from gridglot.verification.answers import Answer
from gridglot.verification.faults import faults_of
from gridglot.verification.report import Report, Unchecked

_HIDDEN_FAULT = Violation(rule="fog", cells=(), message="Something that the fog still hides is broken")
_HIDDEN_CLUES = Unchecked(what="Some clues under the fog", why="they could not be checked")
_FAULTS_OF_NO_CLUE = frozenset({"answer-key", "digits", "layer"})
_BROKEN_KEY = "The link's own answer breaks a rule as gridglot read it, so it is not used as an answer key."


def fogged_cells(puzzle: Puzzle, solution: Solution) -> frozenset[Cell]:
    """The cells that a solver who entered this answer still cannot see.

    A digit lifts fog if it is the stored answer's. With no stored answer any digit does, as in SudokuPad.
    """
    fog, grid = puzzle.fog, puzzle.grid
    if fog is None:
        return frozenset()
    key = by_cell(grid, puzzle.solution.digits) if puzzle.solution else {}
    entered = by_cell(grid, solution.digits)
    right = {cell for cell, digit in entered.items() if not key or key.get(cell) == digit}
    clear = set(fog.lit)
    if fog.triggers is None:
        # A given that is in view lifts no fog, although a solution file repeats it.
        for cell in right.difference(puzzle.givens):
            clear.update((cell, *grid.around(cell, KING)))
    else:
        clear.update(right.difference(puzzle.givens))
        clear.update(cell for each in fog.triggers if right.issuperset(each.cells) for cell in each.clears)
    return grid.cell_set - clear


def under_fog(report: Report) -> Report:
    """The same verdict, with whatever speaks of a hidden clue put into words that name no place."""
    puzzle, solution = report.puzzle, report.solution
    if puzzle is None or solution is None or not (fogged := fogged_cells(puzzle, solution)):
        return report
    board = Answer.of(puzzle, solution).board
    hidden_rules = [rule for rule in puzzle.rules if _is_hidden(rule, fogged)]
    secret = set(faults_of(hidden_rules, board))
    hidden_givens = fogged.intersection(puzzle.givens)
    without_clues = {rule.kind for rule in puzzle.rules if type(rule).is_classic_rule} | _FAULTS_OF_NO_CLUE

    def gives_away(fault: Violation) -> bool:
        places = hidden_givens if fault.rule in without_clues else fogged
        return fault in secret or not places.isdisjoint(fault.cells)

    violations = (_HIDDEN_FAULT if gives_away(fault) else fault for fault in report.violations)
    unchecked = (
        entry.model_copy(update={"standard": None}) if fogged.isdisjoint(entry.cells) else _HIDDEN_CLUES
        for entry in report.unchecked
    )
    quoted = report.key_faults[0].message if report.key_faults else None
    changes = {
        "violations": tuple(dict.fromkeys(violations)),
        "unchecked": tuple(dict.fromkeys(unchecked)),
        "notes": tuple(_BROKEN_KEY if quoted and quoted in note else note for note in report.notes),
        "key_faults": (),
        "fogged": tuple(sorted(fogged)),
    }
    if report.missing and hidden_givens:  # the list of empty cells would leave out the hidden givens
        changes["missing"] = ("The answer is not finished.",)
    return report.model_copy(update=changes)


def _is_hidden(rule: Rule, fogged: frozenset[Cell]) -> bool:
    """Whether any of its clue lies under the fog. The grid's own borders show through it."""
    cells = () if type(rule).is_classic_rule else rule.named_cells()
    return not fogged.isdisjoint(cells)
