"""Rules on regions that the solver finds."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from gridglot.rules import looks
from gridglot.rules.checks import counts, cut_off, no_repeats
from gridglot.rules.families import OFFSETS, CellRule, Direction, EdgeRule, Number, SomeCells
from gridglot.schema import Board, Cell, Cells, Ellipse, Grid, Mark, Rule, Shape, Violation, Wording
from gridglot.schema.cells import KING, KNIGHT, ORTHOGONAL, Offset, middle
from gridglot.schema.colors import color_name
from gridglot.schema.marks import MarkKind

_SAME_REGION_RIM = "#00b000"
_OTHER_REGION_RIM = "#e00000"


def together(board: Board, first: Cell, second: Cell) -> bool | None:
    """Whether two cells are in one region; None while that is undecided."""
    names = board.regions.get(first), board.regions.get(second)
    if first == second:
        return True
    return None if None in names else names[0] == names[1]


def _run(board: Board, cell: Cell, offset: Offset) -> tuple[int, int]:
    """The least and the most cells of its own region that a cell may see in one direction."""
    sure = possible = 0
    while (near := cell.shifted(offset, possible + 1)) in board.grid:
        joined = together(board, cell, near)
        if joined is False:
            break
        sure += bool(joined) and sure == possible
        possible += 1
    return sure, possible


class ChaosConstruction(Rule):
    """Each region has as many cells as there are digits."""

    kind: str = "chaos-construction"
    title = "Region"
    reads = ("digits", "regions")
    makes_regions_houses = True
    wordings = (
        Wording("Divide the grid into orthogonally connected regions that each hold every digit once."),
    )
    formula = """
        all(len(region(c)) == len(digits) for c in grid)
        and all(a != b and b in region(a) for a, b in combinations(grid, 2) if regions(a, b))
    """
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        regions: dict[str, list[Cell]] = {}
        for cell, name in board.regions.items():
            regions.setdefault(name, []).append(cell)
        undecided, size = board.grid.cell_set - board.regions.keys(), len(board.grid.digits)
        for name, cells in regions.items():
            yield from no_repeats(self, board, tuple(cells), f"Region {name}")
            if not len(cells) <= size <= len(cells) + len(undecided):
                yield self.broken(cells, f"it has {len(cells)} cells, not {size}")
            for piece in cut_off(set(cells), undecided):
                yield self.broken(piece, f"these cells are cut off from the rest of region {name}")


class RegionMoveSum(CellRule):
    """Borders do not block the move; only the region of the cell that is reached matters."""

    kind: str = "region-move-sum"
    move: Literal["king", "knight"]
    title = "Chess sum"
    reads = ("digits", "regions")
    wordings = tuple(
        Wording(
            f"A digit in a {{mark}} is the sum of the digits of its own region that are a {move}'s move away.",
            move=move,
        )
        for move in ("king", "knight")
    )
    formula = 'cell == sum(c for c in around(cell, king if move == "king" else knight) if regions(cell, c))'

    def form(self) -> MarkKind:
        return "square" if self.move == "king" else "circle"

    def reached(self, grid: Grid) -> Cells:
        return grid.around(self.cell, KING if self.move == "king" else KNIGHT)

    def check(self, board: Board) -> Iterator[Violation]:
        low = high = 0
        for cell in self.reached(board.grid):
            joined, digit = together(board, self.cell, cell), board.digits.get(cell)
            least, most = (board.grid.digits[0], board.grid.digits[-1]) if digit is None else (digit, digit)
            if joined is not False:
                low += least if joined else min(0, least)
                high += most if joined else max(0, most)
        yield from counts(
            self, board, self.cell, low, high, f"the sum of its region's digits a {self.move}'s move away"
        )


class RegionSight(CellRule):
    kind: str = "region-sight"
    title = "Sightline"
    mark = "diamond"
    noun = "diamond"
    reads = ("digits", "regions")
    wordings = (
        Wording(
            "A digit in a {mark} counts itself and the cells that a rook would see from it up to a region border."
        ),
    )
    formula = "cell == len(seen(cell, regions))"

    def check(self, board: Board) -> Iterator[Violation]:
        low, high = (
            1 + sum(ends) for ends in zip(*(_run(board, self.cell, way) for way in ORTHOGONAL), strict=True)
        )
        yield from counts(self, board, self.cell, low, high, "the number of cells it sees")


class ChaosArrow(Rule):
    """The digit is `offset` plus the cells of its region that run on from it along each arm."""

    kind: str = "chaos-arrow"
    cell: Cell
    arms: Annotated[tuple[Direction, ...], Field(min_length=1)]
    offset: Number = 0
    title = "Chaos arrow"
    reads = ("digits", "regions")
    wordings = (
        Wording("The digit in {cell} is {offset} plus the unbroken runs of its own region toward {arms}."),
    )
    formula = "cell == offset + sum(len(seen(cell, regions, [arm])) - 1 for arm in arms)"

    def formula_names(self, board: Board) -> dict[str, Any]:
        return super().formula_names(board) | {"arms": tuple(OFFSETS[arm] for arm in self.arms)}

    def check(self, board: Board) -> Iterator[Violation]:
        runs = [_run(board, self.cell, OFFSETS[arm]) for arm in self.arms]
        low, high = (self.offset + sum(ends) for ends in zip(*runs, strict=True))
        yield from counts(self, board, self.cell, low, high, "the count along its arrows")

    def draw(self, grid: Grid) -> list[Shape]:
        return [looks.corner_arrow(self.cell, OFFSETS[arm]) for arm in self.arms]


class ChaosCount(Rule):
    """Left out, `cells` is the 3x3 round the cell, itself included."""

    kind: str = "chaos-count"
    cell: Cell
    cells: SomeCells | None = None
    title = "Chaos count"
    reads = ("digits", "regions")
    wordings = (
        Wording(
            "The digit in {cell} counts the cells of its own region in the 3x3 centred on it.", cells=None
        ),
        Wording("The digit in {cell} counts the cells of its own region among {cells}."),
    )
    formula = "cell == count(c is cell or regions(cell, c) for c in cells)"

    def formula_names(self, board: Board) -> dict[str, Any]:
        return {"cell": self.cell, "cells": self.counted_cells(board.grid)}

    def counted_cells(self, grid: Grid) -> Cells:
        return self.cells or grid.around(self.cell, (*KING, (0, 0)))

    def check(self, board: Board) -> Iterator[Violation]:
        joined = [together(board, self.cell, cell) for cell in self.counted_cells(board.grid)]
        low = joined.count(True)
        yield from counts(
            self, board, self.cell, low, low + joined.count(None), "the number of counted cells in its region"
        )

    def draw(self, grid: Grid) -> list[Shape]:
        return looks.in_cell("square", self.cell, "#ffe9a8")


class RegionEdge(EdgeRule):
    """Shown by the colour of a dot's outline, so that the dot's fill can speak of digits."""

    kind: str = "region-edge"
    same: bool
    title = "Region dot"
    reads = ("regions",)
    wordings = (
        Wording("The cells beside a {mark} belong to the same region.", same=True),
        Wording("The cells beside a {mark} belong to different regions.", same=False),
    )
    formula = "(cells[0] is cells[1] or regions(cells[0], cells[1])) == same"

    def rim(self) -> str:
        rims = [shape.stroke for shape in self.shapes or () if isinstance(shape, Ellipse) and shape.stroke]
        if rims:
            return rims[-1]
        return _SAME_REGION_RIM if self.same else _OTHER_REGION_RIM

    def mark_name(self) -> str:
        return f"dot outlined in {color_name(self.rim())}"

    def check(self, board: Board) -> Iterator[Violation]:
        if together(board, *self.cells) is (not self.same):
            yield self.broken(
                self.cells, f"its cells must be in {'one region' if self.same else 'different regions'}"
            )

    def draw(self, grid: Grid) -> list[Shape]:
        return [
            Ellipse(
                center=middle(self.cells),
                width=0.28,
                height=0.28,
                stroke=self.rim(),
                stroke_width=0.05,
                order=2,
            )
        ]

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        return [cls(cells=mark.cells, **fields)]

    def to_mark(self, grid: Grid) -> Mark:
        return Mark("dot", self.cells, outline=self.rim())
