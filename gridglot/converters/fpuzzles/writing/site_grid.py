"""Where things go on the site's grid, whose only coordinates are cell names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

from gridglot.converters.common.colors import is_blank
from gridglot.converters.common.text_size import text_middle
from gridglot.formats.fpuzzles import SIZES
from gridglot.schema import CageOutline, Cell, Path, Point, Polygon, Shape, Text
from gridglot.schema.shapes import anchor

UNNOTICED_SHIFT = 0.25
_LONGEST_CLUE = 4  # characters
_MOST_NAMES = 36
_NEAR_ENOUGH = 0.007


@dataclass(frozen=True)
class SiteGrid:
    """The grid that is written. It is larger than the playing grid when clues need a margin."""

    size: int
    top: int = 0
    left: int = 0

    @classmethod
    def with_room_for(cls, shapes: Iterable[Shape], side: int, *, is_checked: bool) -> "SiteGrid":
        """The site has one ring of outside cells. What that cannot show needs a margin, if one fits.

        A margin costs the site's checking of rows and columns. Where that `is_checked`, it is worth more than a
        caption, and than a clue's exact place in the ring.
        """
        plain = cls(side)
        wanted = (shape for shape in shapes if not (is_checked and _is_caption(shape)))
        outside = [(shape, points) for shape in wanted if (points := _points_outside(shape, side))]
        outside = [(shape, points) for shape, points in outside if not is_blank(shape)]
        if all(plain._shows(shape, points, roughly=is_checked) for shape, points in outside):
            return plain
        across, down = zip(*(at for _, points in outside for at in points), (0, 0), (side, side), strict=True)
        for ring in (0, 1):
            top, left = (max(0, -floor(min(values) + UNNOTICED_SHIFT) - ring) for values in (down, across))
            size = max(
                max(side, ceil(max(down) - UNNOTICED_SHIFT) - ring) + top,
                max(side, ceil(max(across) - UNNOTICED_SHIFT) - ring) + left,
            )
            if size in SIZES:
                return cls(size, top, left)
        return plain

    def _shows(self, shape: Shape, points: Sequence[Point], *, roughly: bool) -> bool:
        if isinstance(shape, CageOutline):
            return False  # the site fails to draw a cage in its ring
        if roughly:
            return all(map(self.reaches, points))
        return max(map(self.overshoot, points)) <= UNNOTICED_SHIFT

    def name(self, cell: Cell) -> str:
        return f"R{cell[0] + self.top}C{cell[1] + self.left}"

    def names(self, cells: Iterable[Cell]) -> list[str]:
        top, left = self.top, self.left
        return [f"R{row + top}C{col + left}" for row, col in cells]

    def holds(self, cell: Cell, ring: int = 0) -> bool:
        low, high = 1 - ring, self.size + ring
        return low <= cell[0] + self.top <= high and low <= cell[1] + self.left <= high

    def reaches(self, point: Point) -> bool:
        """Whether the point is in the grid or its ring."""
        high = self.size + 1
        return -1 < point[0] + self.left < high and -1 < point[1] + self.top < high

    def overshoot(self, point: Point) -> float:
        """How far it lies beyond the centres of the ring, where `cells_at` stops."""
        x, y = point[0] + self.left, point[1] + self.top
        return max(-x, -y, x - self.size, y - self.size) - 0.5

    def cells_at(self, point: Point) -> list[str]:
        """Cells whose centres have this point as their mean, or as nearly as the ring allows."""
        col = min(max(point[0] + self.left + 0.5, 0), self.size + 1)
        row = min(max(point[1] + self.top + 0.5, 0), self.size + 1)
        top, left = floor(row), floor(col)
        return [
            f"R{top + r}C{left + c}" for r, c in _corners_with_mean(round(row - top, 3), round(col - left, 3))
        ]


def _is_caption(shape: Shape) -> bool:
    return isinstance(shape, Text) and len(shape.text) > _LONGEST_CLUE


def _points_outside(shape: Shape, side: int) -> list[Point]:
    """The places beyond the grid at which the site would have to put a part of a shape."""
    points: Sequence[Point]
    if isinstance(shape, Path | Polygon):
        points = shape.points
    elif isinstance(shape, CageOutline):
        points = [cell.center for cell in shape.cells]
    else:
        points = [text_middle(shape) if isinstance(shape, Text) else anchor(shape)]
    return [(x, y) for x, y in points if not (0 <= x <= side and 0 <= y <= side)]


@lru_cache(maxsize=4096)
def _corners_with_mean(down: float, across: float) -> tuple[tuple[int, int], ...]:
    """The fewest corners of a unit square, with repeats, whose mean is near this point."""
    if down == across == 0.5:
        return (0, 0), (0, 1), (1, 0), (1, 1)
    count, least = 1, 1.0
    for tried in range(1, _MOST_NAMES + 1):
        error = max(abs(round(down * tried) / tried - down), abs(round(across * tried) / tried - across))
        if error < least:
            count, least = tried, error
        if least < _NEAR_ENOUGH:
            break
    return tuple((int(i < round(down * count)), int(i < round(across * count))) for i in range(count))
