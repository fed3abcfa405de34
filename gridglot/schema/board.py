"""What a rule looks at when it checks: the puzzle's layout with one answer laid over it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Protocol, TypeVar

from gridglot.schema.cells import Cell, Cells, Pair
from gridglot.schema.grid import Grid
from gridglot.schema.layers import LayerSpec
from gridglot.schema.solution import Layer, Solution

R = TypeVar("R")


class RuleOnBoard(Protocol):
    """What one rule may ask of the others. `Board.rules_of` gives them with their own types."""

    @property
    def kind(self) -> str: ...

    @property
    def reads(self) -> tuple[Layer, ...]: ...

    def named_cells(self) -> Cells: ...

    def given_boxes(self) -> tuple[Cells, ...]: ...


class PuzzleLayout(Protocol):
    """What a board takes from a puzzle."""

    @property
    def grid(self) -> Grid: ...

    @property
    def rules(self) -> Sequence[RuleOnBoard]: ...

    @property
    def givens(self) -> dict[Cell, int]: ...


@dataclass
class Board:
    """A cell that is empty or undecided in a layer is missing from that layer's mapping."""

    grid: Grid
    rules: Sequence[RuleOnBoard] = ()
    givens: Mapping[Cell, int] = field(default_factory=dict)
    digits: Mapping[Cell, int] = field(default_factory=dict)
    shading: Mapping[Cell, bool] = field(default_factory=dict)
    regions: Mapping[Cell, str] = field(default_factory=dict)
    loop: tuple[Pair, ...] | None = None
    layer_specs: Mapping[str, LayerSpec] = field(default_factory=dict)
    # Each named layer's entries, by cell or by pair of cells.
    layers: Mapping[str, Mapping[Any, Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, puzzle: PuzzleLayout, solution: Solution) -> "Board":
        """The solution must have the grid's size. Givens fill the cells that it leaves empty."""
        grid = puzzle.grid
        digits = puzzle.givens | by_cell(grid, solution.digits)
        shading, regions = by_cell(grid, solution.shading), by_cell(grid, solution.regions)
        return cls(grid, puzzle.rules, puzzle.givens, digits, shading, regions, solution.loop)

    def values(self, cells: Iterable[Cell]) -> list[int | None]:
        """The digits in some cells, with None for each empty one."""
        return list(map(self.digits.get, cells))

    def filled(self, cells: Iterable[Cell]) -> list[int] | None:
        """The digits in some cells, or None while any of them is empty."""
        try:
            return [self.digits[cell] for cell in cells]
        except KeyError:
            return None

    def rules_of(self, kind: type[R]) -> list[R]:
        # Not isinstance: its detour through the model metaclass is slow.
        return [rule for rule in self.rules if kind in type(rule).__mro__]  # type: ignore[misc]

    @cached_property
    def boxes(self) -> tuple[Cells, ...]:
        """The outlined boxes or irregular regions that the puzzle gives; none if it gives none."""
        return tuple(chain.from_iterable(rule.given_boxes() for rule in self.rules))

    @cached_property
    def box_of(self) -> dict[Cell, int]:
        return {cell: index for index, box in enumerate(self.boxes) for cell in box}

    @cached_property
    def loop_cells(self) -> frozenset[Cell]:
        return frozenset(chain.from_iterable(self.loop or ()))

    @cached_property
    def loop_is_final(self) -> bool:
        """Once the digits are complete, a loop that is present is taken as finished."""
        has_digits = bool(self.digits) or any("digits" in rule.reads for rule in self.rules)
        return self.loop is not None and (not has_digits or self.digits.keys() >= self.grid.cell_set)


def by_cell(grid: Grid, rows: Sequence[Sequence[Any]] | None) -> dict[Cell, Any]:
    if not rows:
        return {}
    entries = (rows[r - 1][c - 1] for r, c in grid.cells) if grid.holes else chain.from_iterable(rows)
    return {cell: entry for cell, entry in zip(grid.cells, entries, strict=True) if entry is not None}
