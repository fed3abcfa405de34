"""Rules of the whole grid, whose formula takes longer to ground than it is worth."""

from itertools import combinations

from gridglot import rules
from gridglot.rules.bridges import all_diagonals
from gridglot.rules.houses import House
from gridglot.rules.pairs import NegativeRule, taxicab_ring
from gridglot.rules.patterns import SquareGroups
from gridglot.schema import Rule
from gridglot.schema.cells import KING, KNIGHT
from gridglot.solver.constraints import allow_pairs, distinct
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import SolverModel


@encodes(rules.Givens, rules.DigitSet)
def always_in_force(rule: Rule, model: SolverModel) -> None:
    """Every search fixes its givens, and a cell has literals for the grid's digits alone."""


@encodes(rules.Rows, rules.Columns, rules.Boxes)
def main_houses(rule: House, model: SolverModel) -> None:
    """Nearly every puzzle has these, and grounding them would be a fifth of an easy search."""
    for house in rule.houses(model.board):
        distinct(model, house)


@encodes(rules.AntiTaxicab)
def anti_taxicab(rule: rules.AntiTaxicab, model: SolverModel) -> None:
    grid = model.grid
    for digit in grid.digits:
        model.check_deadline()
        if 0 < digit < grid.rows + grid.cols:
            holds = {cell: model.holds(cell, digit) for cell in grid.cells}
            model.forbid_pairs((holds[one], holds[other]) for one, other in grid.pairs(taxicab_ring(digit)))


@encodes(
    rules.Nonconsecutive, rules.NegativeDifference, rules.NegativeRatio, rules.AllKropki, rules.NegativeXV
)
def unmarked_edges(rule: NegativeRule, model: SolverModel) -> None:
    def allows(first: int, second: int) -> bool:
        return not rule.bans(first, second)

    for one, other in rule.pairs(model.board):
        allow_pairs(model, model.choices(one), model.choices(other), allows, allows)


@encodes(rules.GlobalEntropy, rules.GlobalModular)
def square_groups(rule: SquareGroups, model: SolverModel) -> None:
    for group in rule.digit_groups():
        model.check_deadline()
        is_in = {cell: model.among(cell, group) for cell in model.grid.cells}
        for square in model.grid.squares():
            model.require_any([is_in[cell] for cell in square])


@encodes(rules.DiagonalRepeats)
def diagonal_repeats(rule: rules.DiagonalRepeats, model: SolverModel) -> None:
    arrows = model.board.rules_of(rules.ArrowRepeat)
    for digit in model.grid.digits:
        model.check_deadline()
        spanned = {frozenset((arrow.cell, arrow.target(digit))) for arrow in arrows}
        for diagonal in all_diagonals(model.grid):
            for one, other in combinations(diagonal, 2):
                if frozenset((one, other)) not in spanned:
                    model.forbid(model.holds(one, digit), model.holds(other, digit))


@encodes(rules.AntiKnight, rules.AntiKing)
def chess_moves(rule: rules.AntiKnight | rules.AntiKing, model: SolverModel) -> None:
    grid = model.grid
    # Any two cells of a 2x2 block are a king's move apart.
    groups = (
        grid.pairs(KNIGHT) if isinstance(rule, rules.AntiKnight) else (*grid.squares(), *grid.pairs(KING))
    )
    for group in groups:
        model.note_house(group)
    for group in groups:
        model.check_deadline()
        distinct(model, group)
