"""Where something is, in a setter's words: "at R2C3" in the grid, and "above column 5" outside it."""

from collections.abc import Iterable

from gridglot.schema.cells import Cell, some_names
from gridglot.schema.grid import Grid

_MOST_NAMED_OUTSIDE = 4


def where(cell: Cell, grid: Grid) -> str:
    """Words to follow a noun: "at R2C3", "left of row 4", "outside the top left corner"."""
    return _outside(cell, grid) or f"at {cell}"


def where_all(cells: Iterable[Cell], grid: Grid) -> str:
    """The same for several cells, of which the first few are named. Empty for none."""
    inside, outside = _split(cells, grid)
    return _joined([f"at {some_names(inside)}"] if inside else [], outside)


def place_names(cells: Iterable[Cell], grid: Grid) -> str:
    """For a place that stands alone, as in brackets: "R2C3, R2C4", or "above column 5"."""
    inside, outside = _split(cells, grid)
    return _joined([some_names(inside)] if inside else [], outside)


def _outside(cell: Cell, grid: Grid) -> str:
    """Empty for a cell within the grid's rectangle."""
    row, col = cell
    beside_a_row, beside_a_column = 1 <= row <= grid.rows, 1 <= col <= grid.cols
    if beside_a_row and beside_a_column:
        return ""
    side = "left" if col < 1 else "right"
    if beside_a_row:
        return f"{side} of row {row}"
    if beside_a_column:
        return f"{'above' if row < 1 else 'below'} column {col}"
    return f"outside the {'top' if row < 1 else 'bottom'} {side} corner"


def _split(cells: Iterable[Cell], grid: Grid) -> tuple[list[Cell], list[str]]:
    """The cells in the grid, and the words for each place outside it."""
    words = {cell: _outside(cell, grid) for cell in sorted(set(cells))}
    return [cell for cell in words if not words[cell]], list(dict.fromkeys(filter(None, words.values())))


def _joined(inside: list[str], outside: list[str]) -> str:
    more = len(outside) - _MOST_NAMED_OUTSIDE
    if more > 1:
        outside = [*outside[:_MOST_NAMED_OUTSIDE], f"in {more} more places outside the grid"]
    parts = inside + outside
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)
