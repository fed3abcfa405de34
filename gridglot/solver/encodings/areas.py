"""Areas, for which a search needs more than the rule: what follows from it, in forms that prune early."""

from itertools import combinations, permutations

from gridglot import rules
from gridglot.schema.cells import ORTHOGONAL
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.graphs.network import Network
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
    links = {pair: model.together(*pair) for pair in model.grid.pairs(ORTHOGONAL)}
    Network(model, dict.fromkeys(cells, model.true), links).lead_to_roots(roots, len(digits))
