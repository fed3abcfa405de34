"""Base classes for the rules that belong to one kind of mark. Each knows its fields, its look and its mark."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from gridglot.rules import looks, statements
from gridglot.schema import Board, CageOutline, Cell, Cells, Grid, Mark, Pair, Rule, Shape, Text, Violation
from gridglot.schema.cells import Offset, middle
from gridglot.schema.colors import BLACK, GREY, WHITE
from gridglot.schema.marks import MarkKind
from gridglot.schema.places import where

SomeCells = Annotated[Cells, Field(min_length=1)]
# Far more than any grid can sum to, and small enough for the solver's arithmetic.
Number = Annotated[int, Field(ge=-(10**9), le=10**9)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
OFFSETS: dict[Direction, Offset] = {
    "N": (-1, 0), "NE": (-1, 1), "E": (0, 1), "SE": (1, 1), "S": (1, 0), "SW": (1, -1), "W": (0, -1), "NW": (-1, -1),
}  # fmt: skip
DIRECTIONS = {offset: name for name, offset in OFFSETS.items()}
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")


def number_in(label: str) -> int | None:
    """A label's value, if it is a whole number and nothing else."""
    return int(label) if _WHOLE_NUMBER.fullmatch(label) else None


class LineRule(Rule):
    """A rule along a line. `cells` lists every cell in order; a loop repeats its first cell at the end."""

    cells: SomeCells
    mark: ClassVar[MarkKind | None] = "line"
    noun = "line"
    color: ClassVar[str | None] = GREY
    width: ClassVar[float] = 0.16
    # What a forked drawing means: each way through is a line, all its cells are one, or nothing sure.
    forks: ClassVar[Literal["paths", "union"] | None] = None
    loops: ClassVar[bool] = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        if self.forks == "union":
            return super().formula_names(board) | {"cells": tuple(dict.fromkeys(self.cells))}
        return super().formula_names(board)

    def draw(self, grid: Grid) -> list[Shape]:
        return looks.line(self.cells, self.shown_color() or GREY, self.width)

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        if len(mark.paths) > 1 and cls.forks == "union":
            return [cls(cells=mark.cells, **fields)]
        closed = any(len(path) > 2 and path[0] == path[-1] for path in mark.paths)
        if (len(mark.paths) > 1 and cls.forks is None) or (closed and not cls.loops):
            return []
        return [cls(cells=path, **fields) for path in mark.paths]

    def to_mark(self, grid: Grid) -> Mark:
        return Mark(self.mark or "line", self.cells, color=self.shown_color(), paths=(self.cells,))


class CageRule(Rule):
    """A rule on the cells of a dashed cage. `label_field` names the field that its label shows."""

    cells: SomeCells
    mark: ClassVar[MarkKind | None] = "cage"
    noun = "cage"
    color: ClassVar[str | None] = BLACK
    label_field: ClassVar[str | None] = None

    def label(self) -> str:
        value = self.__dict__[self.label_field] if self.label_field else None
        return "" if value is None else str(value)

    @classmethod
    def read_label(cls, label: str) -> Any:
        """The field's value for a label; None if the label cannot be one."""
        return number_in(label)

    def draw(self, grid: Grid) -> list[Shape]:
        return [
            CageOutline(cells=tuple(sorted(set(self.cells))), label=self.label(), color=self.shown_color())
        ]

    def mark_name(self) -> str:
        return self.noun if self.shown_color() == BLACK else super().mark_name()

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        field = cls.label_field
        if mark.label:
            if field is None or (value := cls.read_label(mark.label)) is None:
                return []
            fields[field] = value
        elif field and field not in fields and cls.__pydantic_fields__[field].is_required():
            return []
        return [cls(cells=mark.cells, **fields)]

    def to_mark(self, grid: Grid) -> Mark:
        return Mark("cage", self.cells, color=self.shown_color(), label=self.label())

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.label(), frozenset(self.cells))]


class EdgeRule(Rule):
    """A rule on the two cells that a dot or sign stands between."""

    cells: Pair
    mark: ClassVar[MarkKind | None] = "dot"
    noun = "dot"
    color: ClassVar[str | None] = WHITE

    def holds(self, first: int, second: int) -> bool:
        raise NotImplementedError

    def demand(self) -> str:
        """How a message ends after "3 and 7 do not"."""
        return "obey its rule"

    def label(self) -> str:
        return ""

    def check(self, board: Board) -> Iterator[Violation]:
        if (digits := board.filled(self.cells)) and not self.holds(*digits):
            yield self.broken(self.cells, f"{digits[0]} and {digits[1]} do not {self.demand()}")

    def draw(self, grid: Grid) -> list[Shape]:
        return looks.dot(middle(self.cells), self.shown_color() or WHITE, self.label())

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        return [] if mark.label and mark.kind == "dot" else [cls(cells=mark.cells, **fields)]

    def to_mark(self, grid: Grid) -> Mark:
        return Mark(self.mark or "dot", self.cells, color=self.shown_color(), label=self.label())

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [statements.in_any_order(self)]


class CellRule(Rule):
    """A rule on one cell, marked by a circle, square, diamond or fill."""

    cell: Cell
    mark: ClassVar[MarkKind | None] = "circle"
    noun = "circle"
    color: ClassVar[str | None] = WHITE

    def form(self) -> MarkKind:
        """Its usual mark."""
        return self.mark or "circle"

    def draw(self, grid: Grid) -> list[Shape]:
        return looks.in_cell(self.form(), self.cell, self.shown_color() or WHITE)

    def mark_name(self) -> str:
        return looks.name_of(
            (self.shapes or looks.in_cell(self.form(), self.cell, self.shown_color() or WHITE))[0]
        )

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        return [] if mark.label else [cls(cell=cell, **fields) for cell in mark.cells]

    def to_mark(self, grid: Grid) -> Mark:
        return Mark(self.form(), (self.cell,), color=self.shown_color())


class OutsideRule(Rule):
    """A number at `clue`, just outside the grid. It reads its row or column, or the way `direction` points."""

    clue: Cell
    value: Number
    direction: Direction | None = None
    mark: ClassVar[MarkKind | None] = "outside"
    noun = "clue outside the grid"
    # A glyph round the number, which tells kinds of clue apart.
    frame: ClassVar[Literal["", "circle", "square"]] = ""

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`cells` is its line from the clue inward, and `clue` is its `value`."""
        return super().formula_names(board) | {"cells": self.sight(board.grid), "clue": self.value}

    def heading(self, grid: Grid) -> Offset:
        if self.direction:
            return OFFSETS[self.direction]
        row, col = self.clue
        return (row < 1) - (row > grid.rows), (col < 1) - (col > grid.cols)

    def sight(self, grid: Grid) -> Cells:
        """The cells that it speaks of, from the clue inward."""
        return grid.ray(self.clue, self.heading(grid))

    def _name_by(self, blamed: Cells) -> str:
        """Without the grid, the clue's side shows in where the blamed cells of its line lie."""
        row, col = self.clue
        if blamed and blamed[0].col == col:
            return f"{self.title} {'above' if row < blamed[0].row else 'below'} column {col}"
        if blamed and blamed[0].row == row:
            return f"{self.title} {'left' if col < blamed[0].col else 'right'} of row {row}"
        return f"{self.title} pointing at {blamed[0]}" if blamed else f"{self.title} outside the grid"

    def misfit(self, grid: Grid) -> str | None:
        row, col = self.clue
        if (1 <= row <= grid.rows and 1 <= col <= grid.cols) or not self.sight(grid):
            return f"its clue, {where(self.clue, grid)}, must be just outside the grid and look into it"
        return None

    def draw(self, grid: Grid) -> list[Shape]:
        number = Text(
            center=self.clue.center, text=str(self.value), size=0.5, color=self.shown_color() or BLACK
        )
        down, right = self.heading(grid)
        if down and right:
            return [number, looks.corner_arrow(self.clue, (down, right))]
        return [number, *looks.frame(self.frame, self.clue)]

    def mark_name(self) -> str:
        framed = {"circle": "circled ", "square": "boxed "}.get(self.frame, "") if self.shapes is None else ""
        name = self.noun if self.shown_color() in (None, BLACK) else super().mark_name()
        return f"{name} with an arrow" if self.direction else framed + name

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        value = number_in(mark.label)
        if value is None:
            return []
        direction = DIRECTIONS[mark.direction] if mark.kind == "outside-arrow" and mark.direction else None
        return [cls(clue=mark.place, value=value, direction=direction, **fields)]

    def to_mark(self, grid: Grid) -> Mark:
        heading = self.heading(grid)
        return Mark(
            "outside-arrow" if all(heading) else "outside",
            self.sight(grid),
            color=self.shown_color() or BLACK,
            label=str(self.value),
            place=self.clue,
            direction=heading,
            frame="" if all(heading) else self.frame,
        )

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.value, self.sight(board.grid))]
