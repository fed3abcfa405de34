"""Regions that the solver finds."""

from collections.abc import Iterable
from itertools import combinations, permutations

from gridglot.rules import regions
from gridglot.rules.families import OFFSETS
from gridglot.schema import Cell
from gridglot.schema.cells import ORTHOGONAL, Offset
from gridglot.solver.constraints import lead_to_roots
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.logic import Expression
from gridglot.solver.model import Model

# Cells up to this many steps apart get a literal of their own for sharing a region.
NEAR = 3


@encodes(regions.ChaosConstruction)
def chaos_construction(rule: regions.ChaosConstruction, model: Model) -> None:
    cells, digits = model.grid.cells, model.grid.digits
    members_of = [dict(zip(cells, flags, strict=True)) for flags in zip(*model.regions.values(), strict=True)]
    for members in members_of:
        model.add(sum(members.values()) == len(digits))
        for digit in digits:
            model.check_deadline()
            model.cp.add_exactly_one(
                [model.all_of([flag, model.holds(c, digit)]) for c, flag in members.items()]
            )
    # These two loops state only what is implied, in forms that prune early.
    for one, other in combinations(cells, 2):
        model.check_deadline()
        distance = abs(one.row - other.row) + abs(one.col - other.col)
        if distance >= len(digits):
            for members in members_of:
                model.forbid(members[one], members[other])
        elif distance <= NEAR and not model.differ([one, other]):
            for digit in digits:
                model.forbid(model.together(one, other), model.holds(one, digit), model.holds(other, digit))
    for square in model.grid.squares():
        for a, b, c in permutations(square, 3):
            if a < c:
                model.require(model.together(a, c), when=[model.together(a, b), model.together(b, c)])
    # Each region has one cell with the first digit, which serves as its root.
    roots = {cell: model.holds(cell, digits[0]) for cell in cells}
    lead_to_roots(model, roots, model.together, len(digits))


@encodes(regions.RegionMoveSum)
def region_move_sum(rule: regions.RegionMoveSum, model: Model) -> None:
    joined = {cell: model.together(rule.cell, cell) for cell in rule.reached(model.grid)}
    model.add(model.digit(rule.cell) == sum(model.digit_if(cell, flag) for cell, flag in joined.items()))
    if model.regions_are_houses:
        used = {
            digit: model.any_of(
                model.all_of([flag, model.holds(cell, digit)]) for cell, flag in joined.items()
            )
            for digit in model.grid.digits
        }
        model.add(model.digit(rule.cell) == sum(digit * flag for digit, flag in used.items()))
        model.add(sum(joined.values()) == sum(used.values()))


def _seen(model: Model, cell: Cell, ways: Iterable[Offset]) -> Expression:
    """How many cells of its own region run on from a cell."""
    seen = []
    for way in ways:
        in_sight, near = model.true, cell
        while (near := near.shifted(way)) in model.grid:
            in_sight = model.all_of([in_sight, model.together(near.shifted(way, -1), near)])
            seen.append(in_sight)
    return sum(seen)


@encodes(regions.RegionSight)
def region_sight(rule: regions.RegionSight, model: Model) -> None:
    model.add(model.digit(rule.cell) == 1 + _seen(model, rule.cell, ORTHOGONAL))


@encodes(regions.ChaosArrow)
def chaos_arrow(rule: regions.ChaosArrow, model: Model) -> None:
    model.add(
        model.digit(rule.cell) == rule.offset + _seen(model, rule.cell, [OFFSETS[arm] for arm in rule.arms])
    )


@encodes(regions.ChaosCount)
def chaos_count(rule: regions.ChaosCount, model: Model) -> None:
    counted = rule.counted_cells(model.grid)
    model.add(model.digit(rule.cell) == sum(model.together(rule.cell, cell) for cell in counted))


@encodes(regions.RegionEdge)
def region_edge(rule: regions.RegionEdge, model: Model) -> None:
    joined = model.together(*rule.cells)
    model.require(joined if rule.same else ~joined)
