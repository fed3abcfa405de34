"""What a part of a formula can stand for, beside terms, cells, texts, marks and tuples of these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from gridglot.formulas.errors import FormulaError
from gridglot.formulas.terms.nodes import Graph, Node, Term, is_truth
from gridglot.schema.cells import Cell
from gridglot.schema.layers import LayerSpec
from gridglot.schema.mark_facts import MarkFacts

Value: TypeAlias = Any
# A value, after the test that says whether it counts.
Case: TypeAlias = tuple[Term, Value]


@dataclass(frozen=True, slots=True)
class Rational:
    """A number that may not be whole. `bottom` is above 0 on every board."""

    top: Term
    bottom: Term


Number: TypeAlias = Term | Rational


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """One of several values, as the answer decides. The tests exclude each other.

    Where `exists` fails none of them holds, as for an index out of range.
    """

    cases: tuple[Case, ...]
    exists: Term


NOTHING = Choice((), False)


class Guarded:
    """A list whose items are there or not, as the answer decides."""

    def __init__(self, items: Iterable[Case]) -> None:
        self.items = tuple(items)


class ValueSet(Guarded):
    """Different values. It equals any list that has just these, in any order."""


class Area(Guarded):
    """A list with an item for each cell that is joined to one cell. Totals over it have terms of their own.

    `by_cell` has each cell's item, after any further test; `list_items` adds the test of being joined.
    """

    def __init__(
        self,
        graph: Graph,
        cell: Cell,
        by_cell: dict[Cell, Case],
        list_items: Callable[["Area"], Iterable[Case]],
    ) -> None:
        self.graph = graph
        self.cell = cell
        self.by_cell = by_cell
        self._list_items = list_items

    @cached_property
    def items(self) -> tuple[Case, ...]:  # type: ignore[override]
        return tuple(self._list_items(self))

    def having(self, by_cell: dict[Cell, Case]) -> "Area":
        return Area(self.graph, self.cell, by_cell, self._list_items)


class Areas(Guarded):
    """Each area once, at its first cell. `at_every_cell` lists each again for all its cells.

    What must hold of all areas is said of those, so that a fault shows before the area's first cell is known.
    """

    def __init__(self, items: Iterable[Case], at_every_cell: Iterable[Case]) -> None:
        super().__init__(items)
        self.at_every_cell = Guarded(at_every_cell)


@dataclass(frozen=True)
class Layer:
    """A layer under one of its names: `unshaded` is the shading `inverted`, and `value` the digits `modified`."""

    name: str
    spec: LayerSpec
    inverted: bool = False
    modified: bool = False


def kind_of(value: Value) -> str:
    """What a message calls it."""
    if isinstance(value, Choice):
        return kind_of(value.cases[0][1]) if value.cases else "nothing"
    if is_truth(value):
        return "true or false"
    if isinstance(value, int | Node | Rational):
        return "a number"
    if isinstance(value, Cell):
        return "a cell"
    if isinstance(value, tuple | Guarded):
        return "a list"
    if isinstance(value, Layer):
        return f"a layer of the type {value.spec.type}"
    if isinstance(value, MarkFacts):
        return "a mark"
    if isinstance(value, str):
        return "a text"
    return "None" if value is None else "a network"


def is_number(value: Value) -> bool:
    """Whether it stands for one. What does not exist may stand for anything."""
    if type(value) in (Cell, int, Node):
        return True
    if isinstance(value, Layer):
        return value.spec.type == "unknown"
    return kind_of(value) in ("a number", "a cell", "true or false", "nothing")


def wrong_kind(value: Value, wanted: str) -> FormulaError:
    advice = ""
    if value is None:
        advice = "; a mark that has no number has None as its clue, so test 'clue is None' first"
    elif kind_of(value) in ("a list", "a mark") and wanted in ("a number", "true or false"):
        advice = "; use sum(...) or len(...)" if wanted == "a number" else "; use all(...) or any(...)"
    elif kind_of(value) in ("a cell", "a number") and wanted == "true or false":
        advice = "; compare it with something, as in == 5"
    return FormulaError(f"{wanted} is needed here, but this is {kind_of(value)}{advice}")
