"""A playing grid inside a larger one, which is how setters make room for clues more than one cell out."""

from collections import defaultdict
from math import isqrt
from typing import Any

from gridglot.converters.fpuzzles.metadata import solution_items
from gridglot.formats.fpuzzles import COSMETICS, SIZES, FPuzzlesCell, FPuzzlesDocument
from gridglot.schema import Cell, Cells
from gridglot.schema.grid import default_boxes

_SMALLEST_BOXED_GRID = 4
# The keys that mean the same however large the grid is.
ANY_SIZE_KEYS = frozenset(
    {"size", "title", "author", "ruleset", "successMessage", "solution", "highlightConflicts"}
    | {"disabledlogic", "truecandidatesoptions", "antiknight", "antiking", *COSMETICS}
    | {"killercage", "thermometer", "palindrome", "arrow", "odd", "even", "difference", "ratio", "xv"}
    | {"quadruple", "betweenline", "renban", "extraregion", "clone"}
)


def regions(grid: list[list[FPuzzlesCell]]) -> list[Cells]:
    """The cells of each region. A cell that names none is in its usual box."""
    size = len(grid)
    usual = default_boxes(size) if size == len(grid[0]) else ()
    if not any("region" in square for row in grid for square in row):
        return list(usual)
    numbers = {cell: number for number, box in enumerate(usual) for cell in box}
    found = defaultdict(list)
    for r, row in enumerate(grid, 1):
        for c, square in enumerate(row, 1):
            if (number := square.get("region", numbers.get(Cell(r, c)))) is not None:
                found[number].append(Cell(r, c))
    return [tuple(cells) for cells in found.values()]


def are_boxes(found: list[Cells], side: int) -> bool:
    """Whether some regions can mark out a sudoku of this size within a larger grid."""
    return side >= _SMALLEST_BOXED_GRID and len(found) == side and all(len(box) == side for box in found)


def crop(document: FPuzzlesDocument) -> list[tuple[Cell, FPuzzlesCell]]:
    """Cuts the document down to a smaller grid that its regions mark out. Returns the margin's squares."""
    block = _playing_block(document)
    if block is None:
        return []
    (top, left), side = block
    boxes = regions(document.grid)

    def moved(value: Any) -> Any:
        if isinstance(value, Cell):
            return Cell(value.row - top + 1, value.col - left + 1)
        return list(map(moved, value)) if isinstance(value, list) else value

    for number, box in enumerate(boxes):
        for row, col in box:
            document.grid[row - 1][col - 1]["region"] = number
    squares = [
        (moved(Cell(r, c)), square)
        for r, row in enumerate(document.grid, 1)
        for c, square in enumerate(row, 1)
    ]
    inside = [1 <= cell.row <= side and 1 <= cell.col <= side for cell, _ in squares]
    if len(items := solution_items(document.heading.get("solution"))) == len(squares):
        document.heading["solution"] = [item for item, kept in zip(items, inside, strict=True) if kept]
    document.grid = [row[left - 1 : left - 1 + side] for row in document.grid[top - 1 : top - 1 + side]]
    for entries in document.lists.values():
        for entry in entries:
            entry.update({key: moved(value) for key, value in entry.items()})  # type: ignore[typeddict-item]
    return [square for square, kept in zip(squares, inside, strict=True) if not kept]


def _playing_block(document: FPuzzlesDocument) -> tuple[Cell, int] | None:
    """The top left cell and the side of the square that the regions mark out, if all play is in it.

    They do so as k boxes of k cells, or as one region alone.
    """
    size, found = len(document.grid), regions(document.grid)
    boxes = found if len(found) == 1 else [box for box in found if len(box) <= size]
    cells = {cell for box in boxes for cell in box}
    side = isqrt(len(cells))
    if not (SIZES[0] <= side < size and (are_boxes(boxes, side) or len(found) == 1)):
        return None
    corner = min(cells)
    if cells != {corner.shifted((down, right)) for down in range(side) for right in range(side)}:
        return None
    keys = {key for key, value in document.heading.items() if value and value != {"norowcol": True}}
    if not ANY_SIZE_KEYS.issuperset(keys.union(document.lists)):
        return None
    items = solution_items(document.heading.get("solution"))
    answered = {Cell(i // size + 1, i % size + 1) for i, item in enumerate(items) if str(item) not in ".?0"}
    written = {
        Cell(r, c)
        for r, row in enumerate(document.grid, 1)
        for c, square in enumerate(row, 1)
        if any(value for key, value in square.items() if key not in ("region", "c", "cArray", "given"))
    }
    return (corner, side) if answered | written <= cells else None
