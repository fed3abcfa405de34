"""Where a point lies among cells, edges and corners."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, degrees, floor

from gridglot.schema import Cell, Cells, Point
from gridglot.schema.cells import Offset, shared_cell
from gridglot.schema.colors import hue_and_lightness

# A point of the half-cell lattice, as doubled (x, y): odd, odd is a centre and even, even a corner.
Node = tuple[int, int]

_DEGREES_APART = 45
_HEADING_SLACK = 0.3  # as a share of the angle between two compass points
_PAGE_LIGHTNESS = 0.975
COMPASS: tuple[Offset, ...] = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


def nearest_node(point: Point, slack: float) -> Node | None:
    x, y = round(2 * point[0]), round(2 * point[1])
    return (x, y) if abs(point[0] - x / 2) <= slack and abs(point[1] - y / 2) <= slack else None


@lru_cache(maxsize=1024)
def cells_round(node: Node) -> Cells:
    """One cell for a centre, two for an edge and four for a corner, in reading order."""
    x, y = node
    rows = (y // 2 + 1,) if y % 2 else (y // 2, y // 2 + 1)
    cols = (x // 2 + 1,) if x % 2 else (x // 2, x // 2 + 1)
    return tuple([shared_cell(row, col) for row in rows for col in cols])


def cell_near(point: Point, slack: float) -> Cell | None:
    """The cell whose centre is within slack of a point."""
    col, row = floor(point[0]), floor(point[1])
    near = abs(point[0] - col - 0.5) <= slack and abs(point[1] - row - 0.5) <= slack
    return shared_cell(row + 1, col + 1) if near else None


def heading(start: Point, end: Point) -> Offset | None:
    """Which of the eight ways leads from one point to another, if one nearly does."""
    eighths = degrees(atan2(end[1] - start[1], end[0] - start[0])) / _DEGREES_APART
    return (
        COMPASS[round(eighths) % len(COMPASS)]
        if start != end and abs(eighths - round(eighths)) < _HEADING_SLACK
        else None
    )


def turned(offset: Offset, angle: float) -> Offset:
    return COMPASS[(COMPASS.index(offset) + round(angle / _DEGREES_APART)) % len(COMPASS)]


def goes_straight(before: Sequence[int], at: Sequence[int], after: Sequence[int]) -> bool:
    """Whether a line through three places, each of which starts with its row and column, does not turn."""
    return before[0] + after[0] == 2 * at[0] and before[1] + after[1] == 2 * at[1]


@lru_cache(maxsize=1024)
def is_blank(color: str | None) -> bool:
    """Whether a colour cannot be told from the page."""
    return color is None or hue_and_lightness(color)[1] > _PAGE_LIGHTNESS


def between(value: float, bounds: tuple[float, float]) -> bool:
    return bounds[0] < value < bounds[1]
