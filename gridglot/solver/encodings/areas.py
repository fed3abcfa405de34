"""Areas, for which a search needs more than the rule: what follows from it, in forms that prune early."""

from itertools import combinations, pairwise, permutations

from gridglot import rules
from gridglot.solver.constraints import connected, lead_to_roots
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.model import SolverModel

# Cells up to this many steps apart get a literal of their own for sharing a region.
NEAR = 3


@encodes(rules.ChaosConstruction)
def chaos_construction(rule: rules.ChaosConstruction, model: SolverModel) -> None:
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


def _one_area(model: SolverModel, shaded: bool) -> None:
    connected(
        model, {cell: model.shaded(cell) if shaded else ~model.shaded(cell) for cell in model.grid.cells}
    )


@encodes(rules.YinYang)
def yin_yang(rule: rules.YinYang, model: SolverModel) -> None:
    grid = model.grid
    _one_area(model, shaded=True)
    _one_area(model, shaded=False)
    for square in grid.squares():
        a, b, c, d = map(model.shaded, square)
        model.forbid(a, b, c, d)
        model.forbid(~a, ~b, ~c, ~d)
        # Two areas cannot cross, so no 2x2 is chequered and the rim changes colour at most twice.
        model.forbid(a, ~b, ~c, d)
        model.forbid(~a, b, c, ~d)
    if min(grid.rows, grid.cols) > 1 and not grid.holes:
        sides = (grid.row(1), grid.row(grid.rows), grid.column(1), grid.column(grid.cols))
        edges = [map(model.shaded, pair) for side in sides for pair in pairwise(side)]
        model.add(sum(model.truth(one != other, one == other) for one, other in edges) <= 2)
