"""What can be reached from one cell."""

from functools import cache

from gridglot.schema import Cell
from gridglot.solver.graphs.network import Network
from gridglot.solver.logic import Expression, Literal


def small_area(network: Network, source: Cell, most_cells: int) -> dict[Cell, Literal]:
    """Whether each cell is joined to `source`, whose area is known to have at most so many cells."""
    model, fewest = network.model, network.fewest_steps(source)

    def within(cell: Cell, steps: int) -> Literal:
        spare = steps - fewest[cell]
        if spare < 0:
            return model.false
        # Between neighbours on a chessboard the colour changes, so a detour takes two steps.
        return reached(cell, steps - spare % 2 if network.is_orthogonal else steps)

    @cache
    def reached(cell: Cell, steps: int) -> Literal:
        model.check_deadline()
        if cell == source:
            return network.members[source]
        ways = [(within(near, steps - 1), link) for near, link in network.near[cell].items()]
        if network.of_cells:
            return model.all_of([network.members[cell], model.any_of(came for came, _ in ways)])
        return model.any_of(model.all_of(way) for way in ways)

    area = {cell: within(cell, most_cells - 1) for cell, steps in fewest.items() if steps < most_cells}
    _close(network, area)
    return area


def any_area(network: Network, source: Cell, most_cells: int) -> dict[Cell, Literal]:
    """The same for an area that may be large."""
    model = network.model
    area = {cell: model.flag() for cell, steps in network.fewest_steps(source).items() if steps < most_cells}
    area[source] = network.members[source]
    _close(network, area)
    network.lead_to_roots({cell: model.true if cell == source else ~area[cell] for cell in area}, most_cells)
    return area


def _close(network: Network, area: dict[Cell, Literal]) -> None:
    """What is linked to the area is in it."""
    model = network.model
    for cell, inside in area.items():
        model.require(network.members[cell], when=[inside])
        for near, link in network.near[cell].items():
            joins = network.members[near] if network.of_cells else link
            model.require(area.get(near, model.false), when=[inside, joins])


def distances(network: Network, source: Cell) -> dict[Cell, Expression]:
    """The fewest steps to each cell, or the number of cells where there is no way."""
    model, far = network.model, len(network.members)
    steps = {cell: model.cp.new_int_var(int(cell != source), far, "") for cell in network.members}
    for cell, own in steps.items():
        model.check_deadline()
        if cell == source:
            model.add(own == far - far * network.members[source])
            continue
        ways = []
        for near, link in network.near[cell].items():
            model.add(own <= steps[near] + 1, when=[link])
            ways.append(model.all_of([link, model.truth(own > steps[near], own <= steps[near])]))
        model.add(own == far, when=[~way for way in ways])
    return steps
