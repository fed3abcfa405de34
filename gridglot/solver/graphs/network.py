"""Cells and the links between them, as literals."""

from collections.abc import Mapping, Sequence

from gridglot.schema import Cell, Pair
from gridglot.solver.logic import Expression, Literal
from gridglot.solver.model import SolverModel


class Network:
    """A link holds only between two members. `sure` lists cells that are members in every solution.

    With `of_cells`, any two neighbours that are members are linked.
    """

    def __init__(
        self,
        model: SolverModel,
        members: Mapping[Cell, Literal],
        links: Mapping[Pair, Literal],
        sure: Sequence[Cell] = (),
        *,
        of_cells: bool = False,
    ) -> None:
        self.model = model
        self.members = members
        self.links = links
        self.sure = sure
        self.of_cells = of_cells
        self.near: dict[Cell, dict[Cell, Literal]] = {cell: {} for cell in members}
        for (one, other), link in links.items():
            self.near[one][other] = self.near[other][one] = link
        self.is_orthogonal = all(abs(a.row - b.row) + abs(a.col - b.col) == 1 for a, b in links)

    def fewest_steps(self, source: Cell) -> dict[Cell, int]:
        """To each cell that could be reached if every link held."""
        steps, queue = {source: 0}, [source]
        for cell in queue:
            for near in self.near[cell]:
                if near not in steps:
                    steps[near] = steps[cell] + 1
                    queue.append(near)
        return steps

    def require_connected(self, when: Sequence[Literal] = ()) -> None:
        """The members are one area, or there are none."""
        model = self.model
        excused = ~model.all_of(when)
        # The root is the first member. It is fixed if a sure one comes first.
        order = dict.fromkeys([*self.sure[:1], *self.members])
        seen, exempt = model.false, {}
        for cell in order:
            exempt[cell] = model.any_of([excused, ~self.members[cell], ~seen])
            seen = model.true if cell in self.sure else model.any_of([seen, self.members[cell]])
        self.lead_to_roots(exempt, len(exempt))
        if self.of_cells and self.is_orthogonal and not when:
            self._bound_the_links()

    def _bound_the_links(self) -> None:
        """Implied: a tree takes one link fewer than there are cells, and each full 2x2 block takes one more."""
        model, members = self.model, self.members
        squares = [square for square in model.grid.squares() if members.keys() >= set(square)]
        blocks = [model.all_of([members[cell] for cell in square]) for square in squares]
        model.add(sum(self.links.values()) + 1 >= sum(members.values()) + sum(blocks))

    def lead_to_roots(
        self, exempt: Mapping[Cell, Literal], most_cells: int
    ) -> tuple[dict[Cell, Expression], dict[Pair, Literal]]:
        """Each cell that is not exempt is linked to a parent of smaller depth, so no group floats free.

        Returns the depths, and for each (cell, neighbour) whether that is its parent.
        """
        model = self.model
        depth = {cell: model.cp.new_int_var(0, max(most_cells - 1, 0), "") for cell in exempt}
        parents = {
            (cell, near): model.flag() for cell in exempt for near in self.near[cell] if near in exempt
        }
        for cell, is_exempt in exempt.items():
            model.check_deadline()
            options = {near: parents[cell, near] for near in self.near[cell] if near in exempt}
            model.exactly_one([is_exempt, *options.values()])
            model.add(depth[cell] == 0, when=[is_exempt])
            for near, is_parent in options.items():
                model.add(depth[cell] > depth[near], when=[is_parent])
                if cell < near:
                    model.at_most_one([is_parent, parents[near, cell], ~self.near[cell][near]])
        return depth, parents
