"""Terms about joined cells. Which encoding suits an area depends on how many are asked for, and how large they are."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

from gridglot.formulas.functions.joining import joining
from gridglot.formulas.terms.nodes import BEYOND, GRAPH_OPS, Graph, Node, Term, Weights, parts_in
from gridglot.formulas.values import Layer
from gridglot.schema import Cell
from gridglot.solver.graphs import lines, reach
from gridglot.solver.graphs.division import Division
from gridglot.solver.graphs.network import Network
from gridglot.solver.logic import Expression, Literal

if TYPE_CHECKING:
    from gridglot.solver.lowering.truths import Lowering

# Up to so many areas of one graph, each gets a literal for each cell that may lie in it.
MOST_OPEN_AREAS = 10
MOST_SMALL_AREAS = 30
LARGEST_SMALL_AREA = 25
# Past that many areas, the cubes of their sizes may add up to this, since so does the cost.
SMALL_AREAS_BUDGET = 25_000


class Graphs:
    def __init__(self, lowering: "Lowering") -> None:
        self._lowering = lowering
        self._model = lowering.model
        # By graph, the cells whose areas are asked for, and the totals that are.
        self._sources: dict[Graph, set[Cell]] = defaultdict(set)
        self._totals: dict[tuple[Graph, Weights], dict[Cell, Node]] = defaultdict(dict)
        # The most cells that the area of a cell can have, and whether it has just so many.
        self._sizes: dict[tuple[Graph, Cell], tuple[int, bool]] = {}
        self._areas: dict[Graph, dict[Cell, Mapping[Cell, Literal]]] = defaultdict(dict)
        self._connected: list[Graph] = []

    def prepare(self, demanded: Sequence[Term]) -> None:
        if not self._lowering.scope.has_graphs:
            return
        for node in parts_in(demanded):
            if node.op in ("joined", "area_total"):
                self._sources[node.data[0]].add(node.data[1])
            if node.op == "area_total":
                graph, cell, weights = node.data
                self._totals[graph, weights][cell] = node
        for (graph, weights), nodes in self._totals.items():
            if all(self._lowering.facts.bounds(weights.of.get(cell, 0))[0] >= 1 for cell in graph.members):
                for cell, node in nodes.items():
                    low, high = self._lowering.facts.bounds(node)
                    size = max(high, 1), low == high > 0
                    self._sizes[graph, cell] = min(size, self._sizes.get((graph, cell), size))

    def network(self, graph: Graph) -> Network:
        def make() -> Network:
            literal, facts = self._lowering.literal, self._lowering.facts
            members = {cell: literal(term) for cell, term in graph.members.items()}
            links = {pair: literal(term) for pair, term in graph.links.items()}
            sure = [cell for cell, term in graph.members.items() if facts.bounds(term)[0]]
            sure += [cell for (of, cell), (_, exact) in self._sizes.items() if of is graph and exact]
            return Network(self._model, members, links, sure, of_cells=graph.of_cells)

        return self._model.shared(("network", graph), make)

    def division(self, graph: Graph) -> Division:
        def make() -> Division:
            sizes = [self._sizes.get((graph, cell), (len(graph.members),))[0] for cell in graph.members]
            return Division(self.network(graph), max(sizes, default=1))

        return self._model.shared(("division", graph), make)

    def divide(self, name: str) -> Division:
        """Make the areas of a layer's links its regions: neighbours that are not linked lie in different ones."""

        def make() -> Division:
            layer = Layer(name, self._model.board.spec(name))
            division = self.division(joining(self._lowering.scope, layer).areas)
            division.part_unlinked_neighbours()
            return division

        return self._model.shared(("regions of", name), make)

    def entry(self, node: Node) -> Literal:
        name, place, _ = node.data
        layers = self._model.layers
        if layers.is_linked(name) and place not in layers.lines(name):
            return self.divide(name).joined(*place)
        return layers.literal(name, place)

    def require(self, node: Node, when: Sequence[Literal]) -> None:
        graph: Graph = node.data[0]
        if node.op == "connected" and (areas := self._areas_of_anchors(graph)):
            for cell, member in self.network(graph.without_beyond or graph).members.items():
                holders = [
                    self._model.all_of([is_anchor, area[cell]]) for is_anchor, area in areas if cell in area
                ]
                self._model.require_any(holders, when=[member, *when])
        elif node.op == "connected":
            self.network(graph).require_connected(when)
            if not when:
                self._note_connected(graph)
        elif node.op in ("loop", "path") and not when:
            (lines.require_loop if node.op == "loop" else lines.require_path)(self.network(graph))
        else:
            self._model.require(self._lowering.literal(node), when=when)

    def _areas_of_anchors(self, graph: Graph) -> list[tuple[Literal, Mapping[Cell, Literal]]]:
        """If each cell that the others must reach has an area of its own already, those areas."""
        base, found = graph.without_beyond, []
        for anchor, link in graph.near[BEYOND].items() if base else ():
            area = self._area(base, anchor) if base and anchor in self._sources[base] else None
            if area is None:
                return []
            is_anchor = self._model.true if link is graph.members[anchor] else self._lowering.literal(link)
            found.append((is_anchor, area))
        return found

    def finish(self) -> None:
        """Implied, and a great help: two areas that share a cell are one."""
        for areas in self._areas.values():
            if len(areas) <= MOST_SMALL_AREAS:
                for (one, first), (other, second) in combinations(areas.items(), 2):
                    self._model.check_deadline()
                    for cell in sorted(first.keys() & second.keys() - {one, other}):
                        self._model.require(
                            first.get(other, self._model.false), when=[first[cell], second[cell]]
                        )

    def _note_connected(self, graph: Graph) -> None:
        """Two connected groups of cells that share none cannot cross."""
        negation, grid = self._lowering.scope.negation, self._model.grid
        for other in self._connected if graph.of_cells else ():
            if all(other.members.get(c, False) is negation(graph.members.get(c, False)) for c in grid.cells):
                lines.require_no_crossing(self.network(graph), self.network(other))
        if graph.of_cells:
            self._connected.append(graph)

    def literal(self, node: Node) -> Literal:
        graph, *cells = node.data
        if node.op == "joined":
            for source, other in (cells, cells[::-1]):
                if source in self._sources[graph] and (area := self._area(graph, source)) is not None:
                    return self._joined_in(graph, area, source, other)
            return self.division(graph).joined(*cells)
        if node.op == "first":
            return self.division(graph).firsts[cells[0]]
        areas = sum(self.division(graph).firsts.values())
        is_one_piece = self._model.truth(areas <= 1, areas > 1)
        if node.op == "connected":
            return is_one_piece
        return self._model.all_of(
            [is_one_piece, *lines.degrees_suit(self.network(graph), closed=node.op == "loop")]
        )

    def _joined_in(self, graph: Graph, area: Mapping[Cell, Literal], source: Cell, other: Cell) -> Literal:
        """If both cells have an area of their own, each tells the other at once."""
        model = self._model
        inside = area.get(other, model.false)
        if (
            mirrored := model.shared(("joined", graph, frozenset((source, other))), lambda: inside)
        ) is not inside:
            model.equate(inside, mirrored)
        return inside

    def number(self, node: Node) -> Expression:
        assert node.op in GRAPH_OPS
        graph, cell, last = node.data
        model = self._model
        if node.op == "distance":
            return model.shared(
                ("distances", graph, cell), lambda: reach.distances(self.network(graph), cell)
            )[last]
        if (area := self._area(graph, cell)) is None:
            return model.shared(("totals", graph, last), partial(self._all_totals, graph, last))[cell]
        total = model.cp.new_int_var(*self._lowering.facts.bounds(node), "")
        model.add(total == sum(self._weighed(area, last)))
        return total

    def _weighed(self, area: Mapping[Cell, Literal], weights: Weights) -> Iterator[Expression]:
        model = self._model
        for cell, inside in area.items():
            weight = weights.of.get(cell, 0)
            if not isinstance(weight, Node):
                yield int(weight) * inside
            elif weight.is_truth:
                yield model.all_of([inside, self._lowering.literal(weight)])
            else:
                yield model.only_if(inside, self._lowering.numbers.of(weight), weight.low, weight.high)

    def _all_totals(self, graph: Graph, weights: Weights) -> dict[Cell, Expression]:
        facts, numbers = self._lowering.facts, self._lowering.numbers
        amounts = {cell: weights.of.get(cell, 0) for cell in graph.members}
        lows, highs = zip(*map(facts.bounds, amounts.values()), strict=True)
        low, high = sum(min(0, end) for end in lows), sum(max(0, end) for end in highs)
        nodes = self._totals[graph, weights]
        if low == 0 and nodes.keys() >= amounts.keys():
            high = min(high, max(facts.bounds(node)[1] for node in nodes.values()))
        return self.division(graph).totals(
            {cell: numbers.of(term) for cell, term in amounts.items()}, low, high
        )

    def _area(self, graph: Graph, source: Cell) -> Mapping[Cell, Literal] | None:
        """Whether each cell lies in the area of `source`; None if that is better found for all areas at once."""

        def make() -> Mapping[Cell, Literal] | None:
            model, asked = self._model, len(self._sources[graph])
            size, is_exact = self._sizes.get((graph, source), (len(graph.members), False))
            if size <= LARGEST_SMALL_AREA and (
                asked <= MOST_SMALL_AREAS or self._can_afford(graph, is_exact)
            ):
                return reach.small_area(self.network(graph), source, size)
            if graph.regions == "regions" and model.regions_are_houses and asked <= MOST_SMALL_AREAS:
                return {cell: model.together(source, cell) for cell in graph.members}
            if asked <= MOST_OPEN_AREAS or (is_exact and asked <= MOST_SMALL_AREAS):
                return reach.any_area(self.network(graph), source, size)
            return None

        area = self._model.shared(("area", graph, source), make)
        if area is not None:
            self._areas[graph][source] = area
        return area

    def _can_afford(self, graph: Graph, is_exact: bool) -> bool:
        """Whether all the areas that are asked for are small enough, or else all those of a known size."""

        def cost() -> int:
            sizes = [self._sizes.get((graph, c), (len(graph.members), False)) for c in self._sources[graph]]
            return sum(min(size, LARGEST_SMALL_AREA) ** 3 for size, exact in sizes if exact or not is_exact)

        return self._model.shared(("cost", graph, is_exact), cost) <= SMALL_AREAS_BUDGET
