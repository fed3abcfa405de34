"""Rules that follow pointers or rank lines, which a formula says at great length or not at all."""

from functools import partial
from itertools import combinations

from gridglot import rules
from gridglot.rules.outside import ranked_lines
from gridglot.schema import Cell, Cells
from gridglot.solver.constraints import unbroken_run
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.logic import Literal
from gridglot.solver.model import SolverModel


@encodes(rules.RenbanOrders)
def renban_orders(rule: rules.RenbanOrders, model: SolverModel) -> None:
    orders = {cell: model.shared(("order", cell), partial(_order, model, cell)) for cell in rule.cells}
    unbroken_run(model, list(orders.values()))
    # Different orders mean different cycles, and a row's cycles share its cells between them.
    for row in sorted({cell.row for cell in orders}):
        in_row = [flags for cell, flags in orders.items() if cell.row == row]
        model.add(sum(order * flag for flags in in_row for order, flag in flags.items()) <= model.grid.cols)


def _order(model: SolverModel, start: Cell) -> dict[int, Literal]:
    """How many pointers lead from a cell back to it. They must come back."""
    row = model.grid.row(start.row)
    order = model.one_of(range(1, len(row) + 1))
    at = {start: model.true}
    for length in order:
        model.check_deadline()
        ahead = {cell: order[length] if cell == start else model.flag() for cell in row}
        going = model.any_of(at.values())
        model.cp.add_exactly_one([~going, *ahead.values()])
        for source, here in at.items():
            for target, there in ahead.items():
                model.equate(there, model.holds(source, target.col), when=[here])
        at = {cell: flag for cell, flag in ahead.items() if cell != start}
    return order


@encodes(rules.FullRank)
def full_rank(rule: rules.FullRank, model: SolverModel) -> None:
    own, lines = rule.sight(model.grid), ranked_lines(model.grid)
    others = [line for line in lines if line != own]
    model.add(1 + sum(_smaller(model, line, own) for line in others) == rule.value)
    untied = {"any": [], "unclued": [(own, line) for line in others]}.get(rule.ties)
    for one, other in combinations([own, *others], 2) if untied is None else untied:
        model.require_any([_smaller(model, one, other), _smaller(model, other, one)])
    # In a Latin square each digit leads four lines.
    leader = (rule.value - 1) // 4
    if own in lines and all(map(model.is_full_house, lines)) and 0 <= leader < len(own):
        model.require(model.holds(own[0], model.grid.digits[leader]))


def _smaller(model: SolverModel, one: Cells, other: Cells) -> Literal:
    """Whether one line, read as a number, is smaller than another."""
    if len(one) != len(other) or not one:
        return model.true if len(one) < len(other) else model.false

    def make() -> Literal:
        model.check_deadline()
        tied = model.all_of([~_below(model, other[0], one[0]), _smaller(model, one[1:], other[1:])])
        return model.any_of([_below(model, one[0], other[0]), tied])

    return model.shared(("smaller", one, other), make)


def _below(model: SolverModel, one: Cell, other: Cell) -> Literal:
    x, y = model.digit(one), model.digit(other)
    return model.shared(("below", one, other), lambda: model.truth(x < y, x >= y))
