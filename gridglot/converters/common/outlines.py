"""The borders of groups of cells."""

from collections.abc import Iterable

from gridglot.schema import Cell, Point

Corner = tuple[int, int]
# One side of one cell, from its top or left end.
Edge = tuple[Corner, Corner]


def outline(cells: Iterable[Cell], inset: float = 0) -> list[list[Point]]:
    """The corners of each closed border round some cells, so far inside it."""
    inside = set(cells)
    # Each step of the border, as its start and heading, with the cells on its right hand.
    steps = {
        (col + x, row + y, dx, dy)
        for row, col in inside
        for x, y, dx, dy in ((-1, -1, 1, 0), (0, -1, 0, 1), (0, 0, -1, 0), (-1, 0, 0, -1))
        if (row - dx, col + dy) not in inside
    }
    loops = []
    for step in sorted(steps):
        corners: list[Point] = []
        while step in steps:
            steps.remove(step)
            x, y, dx, dy = step
            x, y = x + dx, y + dy
            # Turning right first keeps cells that only meet at a corner apart.
            turns = ((-dy, dx), (dx, dy), (dy, -dx))
            ahead = next(turn for turn in turns if _is_border(inside, x, y, *turn))
            if ahead != (dx, dy):
                corners.append((round(x - inset * (dy + ahead[1]), 4), round(y + inset * (dx + ahead[0]), 4)))
            step = (x, y, *ahead)
        if corners:
            loops.append(corners)
    return loops


def _is_border(inside: set[Cell], x: int, y: int, dx: int, dy: int) -> bool:
    row, col = y + (1 + dy + dx) // 2, x + (1 + dx - dy) // 2
    return (row, col) in inside and (row - dx, col + dy) not in inside


def edges_of(cells: Iterable[Cell]) -> set[Edge]:
    """Every side of some cells."""
    return {
        edge
        for y, x in cells
        for edge in (
            ((x - 1, y - 1), (x, y - 1)),
            ((x - 1, y), (x, y)),
            ((x - 1, y - 1), (x - 1, y)),
            ((x, y - 1), (x, y)),
        )
    }


def straight_runs(edges: set[Edge]) -> list[Edge]:
    """Edges joined into the longest straight lines."""
    runs = []
    for (x, y), end in sorted(edges):
        dx, dy = end[0] - x, end[1] - y
        if ((x - dx, y - dy), (x, y)) not in edges:
            while (end, (end[0] + dx, end[1] + dy)) in edges:
                end = end[0] + dx, end[1] + dy
            runs.append(((x, y), end))
    return runs
