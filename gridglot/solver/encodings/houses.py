"""Houses, and the rules on where digits lie across the whole grid."""

from itertools import combinations, pairwise

from gridglot.rules import houses, patterns
from gridglot.rules.checks import main_houses
from gridglot.schema import Cells, Rule
from gridglot.solver.constraints import connected, distinct
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import Model


@encodes(houses.Givens, houses.DigitSet)
def always_in_force(rule: Rule, model: Model) -> None:
    """Every search fixes its givens, and a cell has literals for the grid's digits alone."""


@encodes(
    houses.Rows,
    houses.Columns,
    houses.Boxes,
    houses.Diagonal,
    houses.ExtraRegion,
    houses.Windoku,
    houses.DisjointGroups,
)
def no_repeats(rule: houses.House, model: Model) -> None:
    for house in rule.houses(model.board):
        distinct(model, house)


@encodes(houses.SameDigitSet)
def same_digit_set(rule: houses.SameDigitSet, model: Model) -> None:
    for one, other in pairwise(rule.largest_houses(model.board)):
        for digit in model.grid.digits:
            model.equate(model.contains(one, digit), model.contains(other, digit))


@encodes(houses.Doppelganger)
def doppelganger(rule: houses.Doppelganger, model: Model) -> None:
    digits = model.grid.digits
    every_house: list[Cells] = []
    for family in main_houses(model.board).values():
        every_house += family
        for house in family:
            model.require(model.contains(house, 0))
            model.cp.add_exactly_one([~model.contains(house, digit) for digit in digits])
        for digit in digits:
            model.cp.add_at_most_one([~model.contains(house, digit) for house in family])
    for one, other in combinations(every_house, 2):
        for cell in sorted(set(one).intersection(other)):
            for digit in digits:
                either = [model.contains(one, digit), model.contains(other, digit)]
                model.require_any(either, when=[model.holds(cell, 0)])


@encodes(patterns.GlobalEntropy, patterns.GlobalModular, patterns.GlobalGroups)
def square_groups(rule: patterns.SquareGroups, model: Model) -> None:
    for square in model.grid.squares():
        for group in rule.digit_groups():
            model.require_any([model.among(cell, group) for cell in square])


@encodes(patterns.DutchFlatmates)
def dutch_flatmates(rule: patterns.DutchFlatmates, model: Model) -> None:
    for cell in model.grid.cells:
        mates = [model.holds(cell.shifted((-1, 0)), 1), model.holds(cell.shifted((1, 0)), 9)]
        model.require_any(mates, when=[model.holds(cell, 5)])


@encodes(patterns.ConnectedValues)
def connected_values(rule: patterns.ConnectedValues, model: Model) -> None:
    members = {cell: model.among(cell, rule.digits) for cell in model.grid.cells}
    connected(model, members)
    if rule.size is not None:
        model.add(sum(members.values()) == rule.size)
