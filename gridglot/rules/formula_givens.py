"""The printed numbers that formulas take as clues."""

from itertools import chain

from gridglot.rules.formula import FormulaRule
from gridglot.schema import Cells, Puzzle

_MADE_OF_GIVENS = ("number", "numbered-arrow", "room")


def givens_in_no_mark(puzzle: Puzzle) -> Cells:
    """The givens that are not the label of any mark that a formula is about."""
    formulas = (rule for rule in puzzle.rules if isinstance(rule, FormulaRule))
    marks = (mark for rule in formulas for mark in chain(rule.marks, *rule.groups.values()))
    read = {(cell, mark.label) for mark in marks if mark.kind in _MADE_OF_GIVENS for cell in mark.cells}
    return tuple(sorted(cell for cell, given in puzzle.givens.items() if (cell, str(given)) not in read))
