"""What a rule looks at when it checks: the puzzle's layout with one answer laid over it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar, Protocol, TypeVar

from gridglot.schema.cells import Cell, Cells, Pair
from gridglot.schema.entries import LayerEntries, by_cell
from gridglot.schema.grid import Grid
from gridglot.schema.layers import BUILT_IN, LayerSpec
from gridglot.schema.solution import Solution

R = TypeVar("R")


class RuleOnBoard(Protocol):
    """What one rule may ask of the others. `Board.rules_of` gives them with their own types."""

    always_in_force: ClassVar[bool]

    @property
    def kind(self) -> str: ...

    def layers_read(self, board: "Board") -> tuple[str, ...]: ...

    def own_layers(self) -> dict[str, LayerSpec]: ...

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

    @property
    def layers(self) -> Mapping[str, LayerSpec]: ...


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
    # The formulas of one board share their terms and one budget of steps here.
    shared: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of(
        cls,
        puzzle: PuzzleLayout,
        solution: Solution,
        *,
        without_digits: bool = False,
        layout: "Board | None" = None,
    ) -> "Board":
        """The solution must have the grid's size. Givens fill the cells that it leaves empty.

        `without_digits` says that the answer is not to have any, so that its lines do not wait for them.
        `layout` is the puzzle's empty board, whose grounded formulas this one can use again.
        """
        grid = puzzle.grid
        digits = puzzle.givens | by_cell(grid, solution.digits)
        shading, regions = by_cell(grid, solution.shading), by_cell(grid, solution.regions)
        specs = dict(layout.layer_specs) if layout else _named_layers(puzzle)
        if solution.layers:
            specs = {name: layer.spec for name, layer in solution.layers.items()} | specs
        board = cls(grid, puzzle.rules, puzzle.givens, digits, shading, regions, solution.loop, specs)
        if layout is not None:
            board.shared["layout"] = layout
        if without_digits:
            board.lines_are_final = True
        board.layers = {
            name: board._laid_out(spec, solution.layers.get(name)) for name, spec in specs.items()
        }
        return board

    @classmethod
    def empty(cls, puzzle: PuzzleLayout) -> "Board":
        """With nothing on it but the givens."""
        specs = _named_layers(puzzle)
        board = cls(puzzle.grid, puzzle.rules, puzzle.givens, dict(puzzle.givens), layer_specs=specs)
        board.layers = {name: {} for name in specs}
        return board

    def _laid_out(self, spec: LayerSpec, layer: LayerEntries | None) -> dict[Any, Any]:
        if layer is None or layer.type != spec.type:
            return {}
        if spec.type == "unknown":
            return layer.values
        if not spec.is_lines:
            return by_cell(self.grid, layer.rows)
        entries = dict.fromkeys(spec.pairs(self.grid), False) if self.lines_are_final else {}
        for pair in layer.undecided:
            entries.pop(pair, None)
        return entries | dict.fromkeys(layer.lines, True)

    def spec(self, name: str) -> LayerSpec:
        """The description of a layer, built in or named."""
        return BUILT_IN.get(name) or self.layer_specs[name]

    def entries(self, name: str) -> Mapping[Any, Any]:
        """What is decided in a layer, built in or named: by cell, or by pair of cells."""
        if name == "loop":
            absent = dict.fromkeys(self.spec(name).pairs(self.grid), False) if self.loop_is_final else {}
            return absent | dict.fromkeys(self.loop or (), True)
        return getattr(self, name) if name in BUILT_IN else self.layers.get(name, {})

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
    def lines_are_final(self) -> bool:
        """Once the digits are complete, lines that are present are taken as finished.

        Where no rule wants digits, printed numbers are clues and not a start on the digits.
        """
        wants_digits = any(
            "digits" in type(rule).layers_read(rule, self)
            for rule in self.rules
            if not type(rule).always_in_force
        )
        started = not self.digits.keys() <= self.givens.keys()
        return not (wants_digits or started) or self.digits.keys() >= self.grid.cell_set

    @cached_property
    def loop_is_final(self) -> bool:
        return self.loop is not None and self.lines_are_final


def _named_layers(puzzle: PuzzleLayout) -> dict[str, LayerSpec]:
    specs: dict[str, LayerSpec] = {}
    for rule in puzzle.rules:
        specs |= type(rule).own_layers(rule)
    specs |= puzzle.layers
    return specs
