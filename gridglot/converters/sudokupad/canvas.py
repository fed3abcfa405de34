"""The playing grid within the document's array of cells, which often has a margin for clues."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gridglot.converters.common.outlines import Edge, edges_of, straight_runs
from gridglot.converters.sudokupad.style import GRID_WIDTH, TOOL
from gridglot.schema import Cell, CellFill, Cells, Grid, Path, Rectangle, Shape
from gridglot.schema.cells import shared_cell
from gridglot.schema.colors import WHITE
from gridglot.schema.limits import MAX_SHAPES, MAX_SIDE

# The type of the hidden cage with which our links mark two corners of their playing grid.
PLAY_AREA = "playarea"
# Marks a path as one of the app's own grid lines, in the margin.
MARGIN_LINE = "marginLine"
_LONGEST_MASK = 2_000  # points
_LARGEST_MASK = 900  # cells
_SMALLEST_GRID, _FEWEST_BOXES = 4, 3
_GRID_DASH = (0.0469, 0.1563)
_SQUARE_CORNER = 0.1
_ON_GRID_LINE = 0.05
_INWARD = 0.45  # rounds a side to the nearest grid line that it covers


class CellBlock(NamedTuple):
    """A block of cells, after so many rows and columns."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def around(cls, cells: Collection[Cell]) -> "CellBlock":
        rows, cols = zip(*cells, strict=True)
        top, left = min(rows) - 1, min(cols) - 1
        return cls(top, left, max(rows) - top, max(cols) - left)

    def cells(self) -> Cells:
        return _cells(self)

    def places(self, cells: Iterable[Cell]) -> list[list[int]]:
        top, left = self.top + 1, self.left + 1
        return [[row - top, col - left] for row, col in cells]

    def holds(self, cell: Cell) -> bool:
        return 0 < cell.row - self.top <= self.rows and 0 < cell.col - self.left <= self.cols

    def place(self, cell: Cell) -> list[int]:
        """A cell as a document with this canvas spells it."""
        return [cell.row - 1 - self.top, cell.col - 1 - self.left]


@lru_cache(maxsize=16)
def _cells(area: CellBlock) -> Cells:
    rows, cols = range(1, area.rows + 1), range(1, area.cols + 1)
    return tuple([shared_cell(area.top + row, area.left + col) for row in rows for col in cols])


def playing_area(canvas: CellBlock, regions: list[frozenset[Cell]], answer: str) -> CellBlock:
    """The square that the boxes tile, or else the square that the answer fills, or else everything."""
    boxed = [region for region in regions if len(region) <= max(canvas.rows, canvas.cols)]
    if len(frozenset().union(*boxed)) == canvas.rows * canvas.cols:
        return canvas
    for side in sorted({len(region) for region in regions}, reverse=True):
        boxes = [region for region in regions if len(region) == side]
        if (
            side >= _FEWEST_BOXES
            and len(boxes) == side
            and (area := _square(frozenset().union(*boxes), canvas))
        ):
            return area
    if len(answer) == canvas.rows * canvas.cols:
        filled = [cell for cell, sign in zip(canvas.cells(), answer, strict=True) if sign not in ".?"]
        area = _square(filled, canvas)
        framed = area and all(map(area.holds, frozenset().union(*regions)))
    else:
        area = _square(regions[0], canvas) if len(regions) == 1 else None
        framed = True
    # A small square is a box, or the part of a grid that is checked.
    large = area and area.rows >= _SMALLEST_GRID and 2 * area.rows > min(canvas.rows, canvas.cols)
    return area if area and framed and large else canvas


def _square(cells: Collection[Cell], canvas: CellBlock) -> CellBlock | None:
    if not cells:
        return None
    area = CellBlock.around(cells)
    within = canvas.holds(min(cells)) and canvas.holds(max(cells))
    return area if within and area.rows == area.cols and len(cells) == area.rows**2 else None


def margin_edges(canvas: CellBlock, grid: Grid) -> set[Edge]:
    """The grid lines that the app draws and the playing grid lacks."""
    return edges_of(canvas.cells()) - edges_of(grid.cells)


def with_margin_lines(shapes: list[Shape], canvas: CellBlock, grid: Grid) -> list[Shape]:
    """The margin's grid lines that can be seen, in place of the white lines that hide the others."""
    margin = margin_edges(canvas, grid)
    inner = edges_of(grid.cells)
    hidden: set[Edge] = set()
    kept: list[Shape] = []
    visits = 0
    for shape in shapes:
        may_hide = shape.level in ("grid", "overlay") and visits < MAX_SHAPES
        covered = _edges_hidden_by(shape) if may_hide else set()
        visits += len(covered)
        hidden |= covered
        if not (covered and isinstance(shape, Path) and covered.isdisjoint(inner)):
            kept.append(shape)
    if grid.lines == "none":
        return kept
    dash = _GRID_DASH if grid.lines == "dashed" else ()
    return kept + [
        Path(points=run, level="grid", width=GRID_WIDTH, dash=dash, extras={TOOL: {MARGIN_LINE: True}})
        for run in straight_runs(margin - hidden)
    ]


def _edges_hidden_by(shape: Shape) -> set[Edge]:
    if isinstance(shape, Path):
        return edges_under(shape) if shape.color == WHITE and not shape.dash else set()
    if isinstance(shape, CellFill) and shape.color == WHITE:
        return edges_of([shape.cell])
    if (
        isinstance(shape, Rectangle)
        and shape.fill == WHITE
        and not shape.angle
        and shape.radius < _SQUARE_CORNER
    ):
        left, right = (
            round(shape.center[0] - shape.width / 2 + _INWARD),
            round(shape.center[0] + shape.width / 2 - _INWARD),
        )
        top, bottom = (
            round(shape.center[1] - shape.height / 2 + _INWARD),
            round(shape.center[1] + shape.height / 2 - _INWARD),
        )
        if shape.width * shape.height < _LARGEST_MASK:
            return edges_of(CellBlock(top, left, bottom - top, right - left).cells())
    return set()


def edges_under(path: Path) -> set[Edge]:
    """The sides of cells along which a path runs; none if it strays from them."""
    edges: set[Edge] = set()
    if len(path.points) > _LONGEST_MASK:
        return edges
    for (x0, y0), (x1, y1) in pairwise(path.points):
        left, right, top, bottom = (
            round(min(x0, x1)),
            round(max(x0, x1)),
            round(min(y0, y1)),
            round(max(y0, y1)),
        )
        if abs(y0 - top) < _ON_GRID_LINE and abs(y1 - top) < _ON_GRID_LINE:
            edges.update(((x, top), (x + 1, top)) for x in range(left, min(right, left + MAX_SIDE)))
        elif abs(x0 - left) < _ON_GRID_LINE and abs(x1 - left) < _ON_GRID_LINE:
            edges.update(((left, y), (left, y + 1)) for y in range(top, min(bottom, top + MAX_SIDE)))
        else:
            return set()
    return edges
