"""Where the site would stack shapes the wrong way round.

It draws cosmetics by kind (rectangles, circles, cages, lines, texts), all of them over the grid and over most
constraints. So the form that a shape is given depends on what lies above and beneath it.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist, inf
from typing import NamedTuple

from gridglot.converters.common.bounds import bounds
from gridglot.converters.common.lines import cells_on_line, is_line, waypoints
from gridglot.schema import Cell, CellFill, Cells, Ellipse, Path, Point, Polygon, Rectangle, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import WHITE, to_rgba
from gridglot.schema.shapes import is_round

BENEATH = ("background", "underlay", "lines")
_OVERLAP_DISTANCE = 0.2
_NEARBY = (-0.15, 0.15)
_SMALL_MARK = 0.7
_SOLID_OPACITY = 0.75
_INNER_SHARE = 0.8  # of a circle's radius: what lies further out still shows beside it
# Only the topmost shapes of a cell are looked at, which keeps the work linear.
_MOST_PER_CELL = 24


def is_solid(color: str | None) -> bool:
    return color is not None and to_rgba(color)[3] > _SOLID_OPACITY


@lru_cache(maxsize=1024)
def _cells_near(point: Point) -> Cells:
    """A mark on an edge or corner is listed under just one of the cells that meet there."""
    x, y = point
    return tuple({cell_at((x + dx, y + dy)) for dx in _NEARBY for dy in _NEARBY})


class _StackedShape(NamedTuple):
    height: int
    at: Point
    is_circle: bool
    # The colour of a compact mark, which a line must not run over.
    cover: str | None


class Stack:
    """A shape's height is its place in the list, bottom first."""

    def __init__(self, shapes: Sequence[Shape], constraint_cells: Iterable[Cell]) -> None:
        """`constraint_cells` hold constraints that the site draws beneath the cosmetics."""
        self.constraint_cells = frozenset(constraint_cells)
        self._by_cell: dict[Cell, deque[_StackedShape]] = defaultdict(lambda: deque(maxlen=_MOST_PER_CELL))
        self._grounds: dict[Cell, tuple[int, Shape, str]] = {}  # the topmost fill on each cell's centre
        self._lines: dict[Cell, int] = {}  # the height of the topmost line through each cell
        for height, shape in enumerate(shapes):
            self._add_ground(height, shape)
            if isinstance(shape, Ellipse | Rectangle):
                self._add(
                    _StackedShape(
                        height, shape.center, is_round(shape), shape.fill if is_solid(shape.fill) else None
                    )
                )
            elif isinstance(shape, Path) and is_line(shape):
                if self._by_cell:  # or nothing lies beneath it
                    self._lines.update(dict.fromkeys(cells_on_line(shape.points), height))
            elif isinstance(shape, Polygon | Path):
                across, down = zip(*shape.points, strict=True)
                middle = (min(across) + max(across)) / 2, (min(down) + max(down)) / 2
                small = max(max(across) - min(across), max(down) - min(down)) < _SMALL_MARK
                color = shape.color if isinstance(shape, Path) else shape.fill or shape.stroke
                is_mark = small and not (isinstance(shape, Path) and shape.head)
                self._add(_StackedShape(height, middle, False, color if is_mark else None))
                self._add(_StackedShape(height, shape.points[-1], False, None))
        # As lines they would lie over what should hide them; as bars they do not.
        self.covered = self._covered_lines(shapes) if self._by_cell else set()

    def _covered_lines(self, shapes: Sequence[Shape]) -> set[int]:
        """Lines under a mark, and the wider lines under those, such as a white halo."""
        covered: set[int] = set()
        narrowest: dict[Cell, float] = {}  # of the covered lines so far
        covers = (other.height for others in self._by_cell.values() for other in others if other.cover)
        for height, shape in reversed(list(enumerate(shapes[: max(covers, default=0)]))):
            if not (isinstance(shape, Path) and is_line(shape)):
                continue
            cells = cells_on_line(shape.points)
            runs_beneath = sum(narrowest.get(cell, inf) < shape.width for cell in cells) > 1
            if runs_beneath or self._is_under_mark(shape, height):
                covered.add(height)
                narrowest.update({cell: min(shape.width, narrowest.get(cell, inf)) for cell in cells})
        return covered

    def _add_ground(self, height: int, shape: Shape) -> None:
        if isinstance(shape, CellFill):
            self._grounds[shape.cell] = height, shape, shape.color
        elif isinstance(shape, Ellipse | Rectangle) and shape.fill:
            self._grounds[cell_at(shape.center)] = height, shape, shape.fill

    def ground(self, point: Point, height: int) -> str:
        """The colour beneath a text."""
        below, shape, color = self._grounds.get(cell_at(point), (height, None, WHITE))
        if isinstance(shape, Ellipse | Rectangle) and dist(shape.center, point) > shape.width / 2:
            return WHITE
        return color if below < height else WHITE

    def _add(self, other: _StackedShape) -> None:
        self._by_cell[cell_at(other.at)].append(other)

    def _above(self, height: int, point: Point, reach: float) -> list[_StackedShape]:
        return [
            other
            for cell in _cells_near(point)
            for other in self._by_cell.get(cell, ())
            if other.height > height and dist(other.at, point) < reach
        ]

    def _is_under_mark(self, path: Path, height: int) -> bool:
        points = waypoints(path.points)
        return any(
            other.cover not in (None, path.color)
            for at in points
            for other in self._above(height, at, _OVERLAP_DISTANCE)
        )

    def has_rectangle_over(self, point: Point, height: int, reach: float = _OVERLAP_DISTANCE) -> bool:
        """Whether a circle here would hide something that is made of rectangles."""
        return any(not other.is_circle for other in self._above(height, point, reach))

    def is_crossed(self, shape: Ellipse | Rectangle, height: int) -> bool:
        return self._lines.get(cell_at(shape.center), height) > height

    def is_mask(self, shape: Ellipse | Rectangle, height: int) -> bool:
        """Whether it lies over the middle of a shape that has a colour."""
        left, top, right, bottom = bounds(shape)
        return any(
            other.height < height and other.cover not in (None, WHITE)
            for cell, others in self._by_cell.items()
            if left <= cell.col - 0.5 <= right and top <= cell.row - 0.5 <= bottom
            for other in others
        )

    def would_hide(self, shape: Ellipse | Rectangle, height: int) -> bool:
        reach = min(shape.width, shape.height) / 2
        if shape.level in BENEATH and (reach > 0.5 or cell_at(shape.center) in self.constraint_cells):
            return True
        return is_round(shape) and self.has_rectangle_over(shape.center, height, _INNER_SHARE * reach)
