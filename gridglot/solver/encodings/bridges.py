"""Arrows that carry a digit across the grid."""

from itertools import combinations

from gridglot.rules import bridges
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import Model


@encodes(bridges.ArrowRepeat)
def arrow_repeat(rule: bridges.ArrowRepeat, model: Model) -> None:
    for digit, on_arrow in model.choices(rule.cell).items():
        model.imply(on_arrow, model.holds(rule.target(digit), digit))


@encodes(bridges.DiagonalRepeats)
def diagonal_repeats(rule: bridges.DiagonalRepeats, model: Model) -> None:
    arrows = model.board.rules_of(bridges.ArrowRepeat)
    for digit in model.grid.digits:
        model.check_deadline()
        spanned = {frozenset((arrow.cell, arrow.target(digit))) for arrow in arrows}
        for diagonal in bridges.all_diagonals(model.grid):
            for one, other in combinations(diagonal, 2):
                if frozenset((one, other)) not in spanned:
                    model.forbid(model.holds(one, digit), model.holds(other, digit))


@encodes(bridges.ArrowDigits)
def arrow_digits(rule: bridges.ArrowDigits, model: Model) -> None:
    cells = [arrow.cell for arrow in model.board.rules_of(bridges.ArrowRepeat)]
    for digit in rule.needed(model.grid):
        model.require(model.contains(cells, digit))
