"""The boxes, windows and clue lines that the app lays on a grid."""

from itertools import product
from math import isqrt

from gridglot.schema import Cell, Cells, Grid


def _box_sides(grid: Grid, size: int) -> tuple[int, int] | None:
    """The squarest rectangle of this many cells that tiles the grid, lying flat if it can."""
    shapes = ((short, size // short) for short in range(isqrt(size), 1, -1) if size % short == 0)
    turned = (sides for shape in shapes for sides in (shape, shape[::-1]))
    return next(((high, wide) for high, wide in turned if grid.rows % high == grid.cols % wide == 0), None)


def _blocks(grid: Grid, size: int, gap: int) -> tuple[Cells, ...]:
    if not (sides := _box_sides(grid, size)):
        return ()
    high, wide = sides
    tops = range(1 + gap, grid.rows - gap - high + 2, high + gap)
    lefts = range(1 + gap, grid.cols - gap - wide + 2, wide + gap)
    return tuple(
        tuple(Cell(top + down, left + right) for down, right in product(range(high), range(wide)))
        for top, left in product(tops, lefts)
    )


def boxes(grid: Grid, size: int | None = None) -> tuple[Cells, ...]:
    return _blocks(grid, size or max(grid.rows, grid.cols), gap=0)


def windows(grid: Grid, size: int | None = None) -> tuple[Cells, ...]:
    return _blocks(grid, size or len(grid.digits), gap=1)


def little_killer_lines(grid: Grid) -> dict[Cell, Cells]:
    """Each diagonal of two or more cells, by the cell that names it. They point clockwise round the grid."""
    rows, cols = grid.rows, grid.cols
    starts = [
        *((Cell(row, 1), (1, 1)) for row in range(1, rows)),
        *((Cell(row, cols), (-1, -1)) for row in range(2, rows)),
        *((Cell(1, col), (1, -1)) for col in range(2, cols + 1)),
        *((Cell(rows, col), (-1, 1)) for col in range(2, cols)),
    ]
    lines: dict[frozenset[Cell], Cells] = {}
    for start, heading in starts:
        line = (start, *grid.ray(start, heading))
        lines.setdefault(frozenset(line), line)
    return {line[0]: line for line in lines.values() if len(line) > 1}
