"""One loop, one path, and what follows from lines that cannot cross."""

from collections import defaultdict
from itertools import pairwise

from gridglot.schema import Cell
from gridglot.solver.graphs.network import Network
from gridglot.solver.logic import Literal

Arc = tuple[int, int, Literal]


def _arcs(network: Network) -> tuple[dict[Cell, int], list[Arc]]:
    """For CP-SAT's circuit: each link is taken one way or the other, and a cell that is left out leads to itself."""
    model = network.model
    place = {cell: index for index, cell in enumerate(network.members)}
    arcs = [(place[cell], place[cell], ~member) for cell, member in network.members.items()]
    for (one, other), link in network.links.items():
        there, back = model.flag(), model.flag()
        model.exactly_one([there, back, ~link])
        arcs += [(place[one], place[other], there), (place[other], place[one], back)]
    model.require_any(network.links.values())
    return place, arcs


def require_loop(network: Network) -> None:
    model, (_, arcs) = network.model, _arcs(network)
    if arcs:
        model.cp.add_circuit(arcs)
    for cell, links in network.near.items():
        model.add(sum(links.values()) == 2 * network.members[cell])
    if network.is_orthogonal and network.links:
        _colour_the_inside(network)


def require_path(network: Network) -> None:
    """A path is a loop through one more place, which joins its ends."""
    model, (place, arcs) = network.model, _arcs(network)
    for index in place.values():
        arcs += [(index, len(place), model.flag()), (len(place), index, model.flag())]
    if arcs:
        model.cp.add_circuit(arcs)


def _colour_the_inside(network: Network) -> None:
    """Implied, and a great help: a loop runs just where the inside meets the outside."""
    model = network.model
    rows, cols = ([cell[axis] for cell in network.members] for axis in (0, 1))
    # A square between four places is named by its top left one.
    inside: dict[tuple[int, int], Literal] = defaultdict(lambda: model.false)
    for row in range(min(rows), max(rows)):
        for col in range(min(cols), max(cols)):
            inside[row, col] = model.flag()
    for row in range(min(rows), max(rows) + 1):
        for col in range(min(cols), max(cols) + 1):
            here = Cell(row, col)
            for end, beside in ((Cell(row, col + 1), (row - 1, col)), (Cell(row + 1, col), (row, col - 1))):
                link = network.links.get((here, end), model.false)
                model.equate(inside[row, col], ~inside[beside], when=[link])
                model.equate(inside[row, col], inside[beside], when=[~link])


def degrees_suit(network: Network, *, closed: bool) -> list[Literal]:
    """What makes a network that is one piece a loop, or a path."""
    model, found, ends = network.model, [network.model.any_of(network.links.values())], []
    for cell, links in network.near.items():
        degree = sum(links.values())
        found.append(model.truth(degree <= 2, degree > 2))
        ends.append(model.all_of([network.members[cell], model.truth(degree < 2, degree >= 2)]))
    has_ends = model.any_of(ends)
    return [*found, ~has_ends if closed else has_ends]


def require_no_crossing(one: Network, other: Network) -> None:
    """Of two connected groups that fill the grid: no 2x2 is chequered, and the rim changes colour at most twice."""
    model, grid = one.model, one.model.grid
    if not (one.is_orthogonal and other.is_orthogonal):
        return
    member = defaultdict(lambda: model.false, one.members)
    for square in grid.squares():
        a, b, c, d = (member[cell] for cell in square)
        model.forbid(a, ~b, ~c, d)
        model.forbid(~a, b, c, ~d)
    if min(grid.rows, grid.cols) > 1 and not grid.holes:
        sides = (grid.row(1), grid.row(grid.rows), grid.column(1), grid.column(grid.cols))
        steps = [(member[a], member[b]) for side in sides for a, b in pairwise(side)]
        model.add(sum(model.any_of([model.all_of([a, ~b]), model.all_of([~a, b])]) for a, b in steps) <= 2)
