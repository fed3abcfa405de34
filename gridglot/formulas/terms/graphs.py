"""What is known of a graph on a partly filled board: the links that are sure, and those still possible."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal, NamedTuple

from gridglot.formulas.terms.intervals import FALSE, OPEN, TRUE
from gridglot.formulas.terms.nodes import BEYOND, Graph, Interval, Node, Term, Weights
from gridglot.schema.cells import Cell

Near = dict[Cell, list[Cell]]


class Fault(NamedTuple):
    """Why a graph is not one area, loop or path, and where."""

    kind: Literal["split", "branch", "dead end", "empty", "closed"]
    cells: list[Cell]


class Links:
    """The cells and links of a graph under one reading: only the sure ones, or all the possible ones."""

    def __init__(self, graph: Graph, holds: Callable[[Term], int]) -> None:
        self.near: Near = {cell: [] for cell, member in graph.members.items() if holds(member)}
        for (one, other), link in graph.links.items():
            if one in self.near and other in self.near and holds(link):
                self.near[one].append(other)
                self.near[other].append(one)
        self._distances: dict[Cell, dict[Cell, int]] = {}

    def distances(self, start: Cell) -> dict[Cell, int]:
        if start not in self._distances:
            found = self._distances[start] = {start: 0} if start in self.near else {}
            queue = list(found)
            for cell in queue:
                for near in self.near[cell]:
                    if near not in found:
                        found[near] = found[cell] + 1
                        queue.append(near)
        return self._distances[start]

    @cached_property
    def first_of(self) -> dict[Cell, Cell]:
        """For each cell, the first cell of its area."""
        firsts: dict[Cell, Cell] = {}
        for cell in sorted(self.near):
            if cell not in firsts:
                firsts |= dict.fromkeys(self.distances(cell), cell)
        return firsts

    def joins(self, one: Cell, other: Cell) -> bool:
        return one in self.near and self.first_of[one] == self.first_of.get(other)

    def area(self, cell: Cell) -> dict[Cell, int]:
        return self.distances(self.first_of.get(cell, cell))


class GraphState:
    def __init__(self, graph: Graph, interval: Callable[[Term], Interval]) -> None:
        self._graph = graph
        self._interval = interval
        self.sure = Links(graph, lambda term: interval(term)[0])
        self.possible = Links(graph, lambda term: interval(term)[1])
        self._totals: dict[tuple[Weights, Cell | None, Cell | None], Interval] = {}

    def interval(self, node: Node) -> Interval:
        sure, possible, (_, *about) = self.sure, self.possible, node.data
        if node.op == "joined":
            return int(sure.joins(*about)), int(possible.joins(*about))
        if node.op == "first":
            (cell,) = about
            can_be = cell in possible.near and sure.first_of.get(cell, cell) == cell
            return int(cell in sure.near and possible.first_of[cell] == cell), int(can_be)
        if node.op == "distance":
            (start, end), far = about, len(self._graph.members)
            return possible.distances(start).get(end, far), sure.distances(start).get(end, far)
        if node.op == "area_total":
            return self._area_total(*about)
        if self.fault(node.op):
            return FALSE
        return TRUE if sure.near == possible.near else OPEN

    def _area_total(self, cell: Cell, weights: Weights) -> Interval:
        key = weights, self.sure.first_of.get(cell), self.possible.first_of.get(cell)
        if key not in self._totals:
            low = high = 0
            sure = self.sure.area(cell)
            for member in self.possible.area(cell):
                least, most = self._interval(weights.of.get(member, 0))
                low += least if member in sure else min(least, 0)
                high += most if member in sure else max(most, 0)
            self._totals[key] = low, high
        return self._totals[key]

    def fault(self, shape: str) -> Fault | None:
        """What no later entry can repair, if the graph is to be "connected", one "loop" or one "path"."""
        if shape != "connected" and (fault := self._line_fault(shape)):
            return fault
        parts: dict[Cell, list[Cell]] = {}
        for cell in self.sure.near:
            parts.setdefault(self.possible.first_of[cell], []).append(cell)
        if len(parts) < 2:
            return None
        return Fault("split", min((part for part in parts.values() if BEYOND not in part), key=len))

    def _line_fault(self, shape: str) -> Fault | None:
        sure, possible = self.sure.near, self.possible.near
        if branches := [cell for cell, near in sure.items() if len(near) > 2]:
            return Fault("branch", branches)
        if not any(possible.values()):
            return Fault("empty", list(sure))
        ends = [cell for cell in sure if len(possible[cell]) < 2]
        if len(ends) > (2 if shape == "path" else 0):
            return Fault("dead end", ends)
        for first in dict.fromkeys(self.sure.first_of.values()):
            ring = list(self.sure.area(first))
            if all(len(sure[cell]) == 2 for cell in ring):
                if shape == "path":
                    return Fault("closed", ring)
                if len(ring) < len(sure):
                    return Fault("split", ring)
        return None
