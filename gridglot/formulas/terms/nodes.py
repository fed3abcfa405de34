"""Terms. Each is a whole number, with truth as 0 or 1, and has a value on every finished board."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from gridglot.schema.cells import Cell, Cells, Pair

Op = Literal[
    # numbers                what `args` and `data` hold
    "entry",  #              data: Entry
    "value",  #              args: what a cell counts as under a modifier
    "linear",  #             data: (a factor for each arg, a constant)
    "times",
    "quotient",  #           rounded down; 0 for a zero divisor
    "remainder",  #          with the divisor's sign; 0 for a zero divisor
    "abs",
    "min",
    "max",
    "select",  #             args: n tests that exclude each other, n results, and the result if none holds
    # truths
    "not",
    "and",
    "or",
    "zero",
    "nonpositive",
    "among",  #              data: a frozenset of numbers
    "distinct",  #           args: n numbers, and n tests that say which of them count
    "same",  #               the same
    "consecutive",
    # about a graph          data: the Graph, and then
    "connected",
    "loop",
    "path",
    "joined",  #             two cells
    "first",  #              a cell: is it the first of its area?
    "area_total",  #         a cell, and Weights
    "distance",  #           two cells; the number of cells in the graph if they are not joined
]
GRAPH_OPS = frozenset({"connected", "loop", "path", "joined", "first", "area_total", "distance"})
# A member of a graph that is no cell of any grid. Cells that must be reached are all linked to it.
BEYOND = Cell(-9, -9)


class LayerPlace(NamedTuple):
    """One thing that an answer decides: at a cell, at a pair of cells, or at an unknown's index."""

    layer: str
    place: Hashable
    numbers: Sequence[int]


class Node:
    """Never changed once made. A builder makes equal nodes only once, so they compare by identity."""

    __slots__ = ("args", "data", "depth", "high", "is_truth", "layers", "low", "op")

    def __init__(self, op: Op, args: tuple["Term", ...], data: Any, is_truth: bool) -> None:
        self.op = op
        self.args = args
        self.data = data
        self.is_truth = is_truth
        self.low = self.high = self.depth = 0
        # One bit for each layer that it reads.
        self.layers = 0

    def __repr__(self) -> str:
        return f"{self.data.layer}{self.data.place}" if self.op == "entry" else f"{self.op}{self.args}"


Term: TypeAlias = Node | int
Interval: TypeAlias = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Graph:
    """Which cells belong, and which are linked. A link holds only between two that belong.

    For lines along edges the "cells" are `corners`, each named by the cell below and to the right of it.
    """

    members: dict[Cell, Term]
    links: dict[Pair, Term]
    corners: bool = False
    # Whether any two neighbours that belong are linked.
    of_cells: bool = False
    # The layer whose regions its areas are.
    regions: str | None = None
    # The same graph without BEYOND, if it has that member.
    without_beyond: "Graph | None" = None

    @cached_property
    def near(self) -> dict[Cell, dict[Cell, Term]]:
        near: dict[Cell, dict[Cell, Term]] = {cell: {} for cell in self.members}
        for (one, other), link in self.links.items():
            near[one][other] = near[other][one] = link
        return near

    def link(self, one: Cell, other: Cell) -> Term:
        return self.links.get((min(one, other), max(one, other)), False)


@dataclass(frozen=True, eq=False)
class Weights:
    """What each cell adds to the total of its area."""

    of: dict[Cell, Term]


def span(term: Term) -> Interval:
    """The least and the most that a term can be on any board."""
    return (term.low, term.high) if isinstance(term, Node) else (term, term)


def is_truth(term: object) -> bool:
    return term.is_truth if type(term) is Node else type(term) is bool


def parts_in(terms: Iterable[Term]) -> Iterator[Node]:
    """Some terms and all that they are made of, each once, from left to right."""
    seen: set[object] = set()
    left: list[Any] = list(terms)[::-1]
    while left:
        part = left.pop()
        if isinstance(part, int | tuple) or part in seen:
            continue
        seen.add(part)
        if isinstance(part, Graph):
            left += [*part.members.values(), *part.links.values()][::-1]
        elif isinstance(part, Weights):
            left += part.of.values()
        else:
            yield part
            left += (part.data if part.op in GRAPH_OPS else part.args)[::-1]


def entries_in(terms: Iterable[Term]) -> Iterator[Node]:
    return (part for part in parts_in(terms) if part.op == "entry")


def cells_in(terms: Iterable[Term]) -> Cells:
    """The cells whose entries some terms depend on."""
    found: list[Cell] = []
    for entry in entries_in(terms):
        place = entry.data.place
        found += [place] if type(place) is Cell else [part for part in place if type(part) is Cell]
    return tuple(dict.fromkeys(found))


def conjuncts(term: Term) -> tuple[Term, ...]:
    """The parts that must all hold."""
    return term.args if isinstance(term, Node) and term.op == "and" else (term,)
