"""Shading."""

from itertools import pairwise

from gridglot.rules import shading
from gridglot.schema.cells import KING
from gridglot.solver.constraints import connected
from gridglot.solver.encodings.registry import encodes
from gridglot.solver.logic import Literal
from gridglot.solver.model import Model


def _one_area(model: Model, shaded: bool) -> None:
    connected(
        model, {cell: model.shaded(cell) if shaded else ~model.shaded(cell) for cell in model.grid.cells}
    )


@encodes(shading.ShadingConnected)
def shading_connected(rule: shading.ShadingConnected, model: Model) -> None:
    _one_area(model, rule.shaded)


@encodes(shading.YinYang)
def yin_yang(rule: shading.YinYang, model: Model) -> None:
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


@encodes(shading.StillLife)
def still_life(rule: shading.StillLife, model: Model) -> None:
    for cell in (*model.grid.cells, *rule.outer_ring(model.grid)):
        alive, crowd = model.shaded(cell), sum(map(model.shaded, model.grid.around(cell, KING)))
        model.add(crowd >= 2, when=[alive])
        model.add(crowd <= 3, when=[alive])
        model.add(crowd != 3, when=[~alive])


@encodes(shading.NeighbourCount)
def neighbour_count(rule: shading.NeighbourCount, model: Model) -> None:
    cells, own = rule.counted_cells(model.grid), model.shaded(rule.cell)
    positions = 8 + rule.includes_self if rule.beyond_edge else len(cells)
    shaded = sum(map(model.shaded, cells))
    counts_shaded: Literal = {"same": own, "other": ~own, "shaded": model.true, "unshaded": model.false}[
        rule.state
    ]
    model.add(model.digit(rule.cell) == shaded, when=[counts_shaded])
    model.add(model.digit(rule.cell) == positions - shaded, when=[~counts_shaded])
