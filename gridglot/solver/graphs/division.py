"""All the areas of a network at once: a tree spans each, from its first cell."""

from collections.abc import Mapping

from gridglot.schema import Cell
from gridglot.solver.graphs.network import Network
from gridglot.solver.logic import Expression, Literal


class Division:
    """No area has more than `most_cells`. Each cell's label is the place of its area's first cell."""

    def __init__(self, network: Network, most_cells: int) -> None:
        self._network = network
        model = self._model = network.model
        self._labels: dict[Cell, Expression] = {}
        self.firsts: dict[Cell, Literal] = {}
        heads = {}
        for place, cell in enumerate(sorted(network.members)):
            label = self._labels[cell] = model.cp.new_int_var(0, place, "")
            heads[cell] = model.truth(label == place, label < place)
            self.firsts[cell] = model.all_of([heads[cell], network.members[cell]])
        for (one, other), link in network.links.items():
            model.add(self._labels[one] == self._labels[other], when=[link])
        _, self._parents = network.lead_to_roots(heads, most_cells)

    def joined(self, one: Cell, other: Cell) -> Literal:
        """Of two different cells."""
        one, other = sorted((one, other))
        first, second = self._labels[one], self._labels[other]
        return self._model.shared(
            (self, one, other), lambda: self._model.truth(first == second, first != second)
        )

    def part_unlinked_neighbours(self) -> None:
        model, links = self._model, self._network.links
        for (one, other), link in links.items():
            model.add(self._labels[one] != self._labels[other], when=[~link])
        # Implied, and quicker to see: no border ends in the middle of a region.
        for a, b, c, d in model.grid.squares():
            sides = [links[pair] for pair in ((a, b), (a, c), (b, d), (c, d))]
            for place, side in enumerate(sides):
                model.require(side, when=sides[:place] + sides[place + 1 :])

    def totals(self, amounts: Mapping[Cell, Expression], low: int, high: int) -> dict[Cell, Expression]:
        """For each cell, the sum of the amounts in its area. That of any part of an area is from `low` to `high`."""
        model, network = self._model, self._network
        totals = {cell: model.cp.new_int_var(low, high, "") for cell in amounts}
        # What a cell and all below it in the tree add up to.
        below = {cell: model.cp.new_int_var(low, high, "") for cell in amounts}
        for cell, amount in amounts.items():
            model.check_deadline()
            member = network.members[cell]
            passed_up = [
                model.only_if(self._parents[near, cell], below[near], low, high)
                for near in network.near[cell]
            ]
            model.add(below[cell] == amount + sum(passed_up), when=[member])
            model.add(totals[cell] == below[cell], when=[self.firsts[cell]])
            if low == 0:
                model.add(totals[cell] >= below[cell])
            for part in (totals[cell], below[cell]):
                model.add(part == 0, when=[~member])
        for (one, other), link in network.links.items():
            model.add(totals[one] == totals[other], when=[link])
        return totals
