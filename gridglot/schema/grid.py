"""The playing area."""

from collections.abc import Container
from functools import lru_cache
from itertools import product
from math import isqrt
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from gridglot.schema.base import OMIT_EMPTY, Model
from gridglot.schema.cells import ORTHOGONAL, Cell, Cells, Offset, Pair, shared_cell
from gridglot.schema.limits import MAX_DIGIT, MAX_SIDE

Digit = Annotated[int, Field(ge=-MAX_DIGIT, le=MAX_DIGIT)]


class Grid(Model):
    """A rectangle of cells, perhaps with holes. Margins for outside clues are not part of it."""

    rows: int = Field(ge=1, le=MAX_SIDE)
    cols: int = Field(ge=1, le=MAX_SIDE)
    digits: tuple[Digit, ...] = Field(
        default=(), max_length=MAX_SIDE, description="The allowed values; 1 to the longer side if left out."
    )
    holes: Annotated[Cells, OMIT_EMPTY] = ()
    lines: Literal["solid", "dashed", "none"] = Field(default="solid", description="The lines between cells.")
    frame: bool = Field(default=True, description="Whether the outline is thick.")
    dots: Annotated[bool, OMIT_EMPTY] = Field(default=False, description="Whether corners carry dots.")

    @field_validator("digits", "holes")
    @classmethod
    def _as_sorted_set(cls, items: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(sorted(set(items)))

    @model_validator(mode="after")
    def _complete(self) -> "Grid":
        if not self.digits:
            object.__setattr__(self, "digits", self.usual_digits)
        for hole in self.holes:
            if not (1 <= hole.row <= self.rows and 1 <= hole.col <= self.cols):
                raise ValueError(f"the hole {hole} is outside the {self.rows} x {self.cols} grid")
        return self

    @property
    def usual_digits(self) -> tuple[int, ...]:
        return tuple(range(1, max(self.rows, self.cols) + 1))

    @property
    def cells(self) -> Cells:
        """Every cell but the holes, in reading order."""
        return _cells(self.rows, self.cols, self.holes)

    @property
    def cell_set(self) -> frozenset[Cell]:
        return _cell_set(self.rows, self.cols, self.holes)

    def __contains__(self, cell: object) -> bool:
        return cell in self.cell_set

    def row(self, number: int) -> Cells:
        return _lines(self.rows, self.cols, self.holes)[0][number - 1]

    def column(self, number: int) -> Cells:
        return _lines(self.rows, self.cols, self.holes)[1][number - 1]

    @property
    def all_rows(self) -> tuple[Cells, ...]:
        return _lines(self.rows, self.cols, self.holes)[0]

    @property
    def all_columns(self) -> tuple[Cells, ...]:
        return _lines(self.rows, self.cols, self.holes)[1]

    def around(self, cell: Cell, offsets: tuple[Offset, ...]) -> Cells:
        """The cells of the grid that lie at these offsets from one cell."""
        inside = self.cell_set
        row, col = cell
        return tuple([shared_cell(row + r, col + c) for r, c in offsets if (row + r, col + c) in inside])

    def ray(self, start: Cell, offset: Offset) -> Cells:
        """The cells met going from start, which is left out, to the grid's edge. Holes are skipped."""
        return _ray(self.rows, self.cols, self.holes, *start, *offset)

    def pairs(self, offsets: tuple[Offset, ...]) -> tuple[Pair, ...]:
        """Each two cells that are one of these offsets apart, once."""
        return _pairs(self.rows, self.cols, self.holes, offsets)

    def squares(self) -> list[Cells]:
        """Every 2x2 block, in reading order."""
        blocks = (self.around(cell, ((0, 0), (0, 1), (1, 0), (1, 1))) for cell in self.cells)
        return [block for block in blocks if len(block) == 4]


@lru_cache(maxsize=32)
def _cells(rows: int, cols: int, holes: Cells) -> Cells:
    missing = set(holes)
    places = product(range(1, rows + 1), range(1, cols + 1))
    return tuple(shared_cell(*place) for place in places if place not in missing)


@lru_cache(maxsize=32)
def _cell_set(rows: int, cols: int, holes: Cells) -> frozenset[Cell]:
    return frozenset(_cells(rows, cols, holes))


@lru_cache(maxsize=32)
def _lines(rows: int, cols: int, holes: Cells) -> tuple[tuple[Cells, ...], tuple[Cells, ...]]:
    across: list[list[Cell]] = [[] for _ in range(rows)]
    down: list[list[Cell]] = [[] for _ in range(cols)]
    for cell in _cells(rows, cols, holes):
        across[cell.row - 1].append(cell)
        down[cell.col - 1].append(cell)
    return tuple(map(tuple, across)), tuple(map(tuple, down))


@lru_cache(maxsize=512, typed=True)
def _ray(rows: int, cols: int, holes: Cells, row: int, col: int, down: int, right: int) -> Cells:
    inside, found = _cell_set(rows, cols, holes), []
    while down or right:
        row, col = row + down, col + right
        if not (1 <= row <= rows and 1 <= col <= cols):
            break
        if (row, col) in inside:
            found.append(shared_cell(row, col))
    return tuple(found)


@lru_cache(maxsize=32)
def _pairs(rows: int, cols: int, holes: Cells, offsets: tuple[Offset, ...]) -> tuple[Pair, ...]:
    inside = _cell_set(rows, cols, holes)
    forward = sorted({max((r, c), (-r, -c)) for r, c in offsets} - {(0, 0)})
    pairs = ((cell, cell.shifted(offset)) for cell in _cells(rows, cols, holes) for offset in forward)
    return tuple(pair for pair in pairs if pair[1] in inside)


@lru_cache(maxsize=32)
def default_boxes(size: int) -> tuple[Cells, ...]:
    """The usual boxes of a square grid, as wide as they are tall or wider. A prime size gives its rows."""
    high = max(d for d in range(1, isqrt(size) + 1) if size % d == 0)
    wide = size // high
    return tuple(
        tuple(shared_cell(top + r, left + c) for r in range(high) for c in range(wide))
        for top in range(1, size + 1, high)
        for left in range(1, size + 1, wide)
    )


def walled_areas(grid: Grid, walls: Container[Cells]) -> list[Cells]:
    """The areas that walls part the grid into. A wall is the two cells beside it, the smaller first."""
    areas, left = [], set(grid.cells)
    for first in grid.cells:
        if first not in left:
            continue
        left.remove(first)
        area = [first]
        for cell in area:
            for offset in ORTHOGONAL:
                near = cell.shifted(offset)
                if near in left and (min(cell, near), max(cell, near)) not in walls:
                    left.remove(near)
                    area.append(near)
        areas.append(tuple(area))
    return areas
