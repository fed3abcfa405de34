"""What each path is: a line through cells, a border, a diagonal, a chevron or a small arrow."""

from dataclasses import dataclass
from itertools import pairwise
from math import dist

from gridglot.recognition.marks.geometry import cell_near, heading, is_blank
from gridglot.recognition.marks.strays import stray_mark
from gridglot.schema import Cell, Cells, Grid, Mark, Path, Point, Shape
from gridglot.schema.cells import Offset, cell_at, shared_cell
from gridglot.schema.limits import check_shape_count

# Distances, in cells.
_LONGEST_SMALL_ARROW = 1.5
_SHAFT_TIP_SLACK = 0.36  # from the tip of a shaft to its cell's centre
_LEAST_APPROACH = 0.25  # how much nearer to that centre the tip is than the tail
_LONGEST_WING = 0.6  # of a chevron
_WING_SLACK = 0.05  # between the lengths of a chevron's two wings
_BEND_SLACK = 0.34  # from a point of a line to its cell's centre
_CENTER_SLACK = 0.2  # a point so near to a centre is on it
_LONGEST_CURVE_STEP = 0.35
_CORNER_SLACK = 0.15
_STRAIGHT_SLACK = 0.001  # by which a bend may lengthen a line that is still straight
_INTO_BULB = 0.25  # from the start of a shaft to well inside its circle
_RIM_TO_CENTER = 0.35  # of a circle in a cell
# How far along a small arrow, as a share of its length, we look for the cell that it starts in.
_START_SHARE = 0.2


@dataclass(slots=True, eq=False)
class Piece:
    """A stretch of line through cell centres."""

    cells: Cells
    shapes: tuple[Shape, ...]
    color: str
    width: float
    headed: bool = False
    dashed: bool = False


@dataclass(slots=True, eq=False)
class Pointer:
    """A chevron, or an arrow too short to go from cell to cell."""

    tail: Point
    tip: Point
    direction: Offset
    shape: Shape
    color: str | None


class Strokes:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.inside = grid.cell_set
        self.pieces: list[Piece] = []
        self.arrows: list[Pointer] = []
        self.chevrons: list[Pointer] = []
        self.borders: list[Mark] = []
        self.others: list[Mark] = []
        self._steps = 0
        self._diagonal_pieces: dict[tuple[int, int], list[tuple[Cells, Path]]] = {}

    def add(self, path: Path) -> None:
        if is_blank(path.color) or not path.width:
            return
        if path.head:
            known = self._as_small_arrow(path) or self.add_piece(path)
        else:
            known = self._as_chevron(path) or self.add_piece(path) or self._along_corners(path)
        if not known:
            self.add_other(path, path.color)

    def count_cells(self, steps: int) -> None:
        """One long shape may cover many cells, so the limit counts those too."""
        self._steps += max(0, steps)
        check_shape_count(self._steps)

    def add_other(self, shape: Shape, color: str | None) -> None:
        self.others.append(stray_mark(shape, color, self.inside))

    def add_border(self, shape: Shape, corners: list[tuple[int, int]], color: str | None) -> None:
        """Its paths are the two cells beside each unit edge."""
        edges: list[Cells] = []
        rows, cols = self.grid.rows, self.grid.cols
        for (x0, y0), (x1, y1) in pairwise(corners):
            self.count_cells(min(abs(x1 - x0), cols) + min(abs(y1 - y0), rows))
            if y0 == y1:
                across = range(max(min(x0, x1), 0) + 1, min(max(x0, x1), cols) + 1)
                edges += [(Cell(y0, col), Cell(y0 + 1, col)) for col in across]
            else:
                down = range(max(min(y0, y1), 0) + 1, min(max(y0, y1), rows) + 1)
                edges += [(Cell(row, x0), Cell(row, x0 + 1)) for row in down]
        inner = tuple(edge for edge in edges if self.inside.issuperset(edge))
        self.borders.append(Mark("border", inner[0] if inner else (), (shape,), color, paths=inner))

    def _as_small_arrow(self, path: Path) -> bool:
        tail, tip = path.points[0], path.points[-1]
        direction = heading(tail, tip)
        if direction is None or len(path.points) > 2 or dist(tail, tip) > _LONGEST_SMALL_ARROW:
            return False
        x, y = ((1 - _START_SHARE) * a + _START_SHARE * b for a, b in zip(tail, tip, strict=True))
        start = cell_at((x, y))
        # A one-cell shaft starts on its circle's rim and ends near the centre of the next cell.
        end = cell_near(tip, _SHAFT_TIP_SLACK)
        reaches = end and (
            cell_at(tail) != end or dist(tail, end.center) > dist(tip, end.center) + _LEAST_APPROACH
        )
        if reaches and start in self.inside and cell_at(_behind(tail, tip)) != end:
            return False
        if dist(tail, tip) < path.head:  # it is all head, and lies behind its tip
            tail = _behind(tip, tail, -path.head)
        self.arrows.append(Pointer(tail, tip, direction, path, path.color))
        return True

    def _as_chevron(self, path: Path) -> bool:
        if len(path.points) != 3:
            return False
        one, tip, other = path.points
        wing = dist(one, tip)
        if wing > _LONGEST_WING or abs(wing - dist(other, tip)) > _WING_SLACK:
            return False
        tail = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
        direction = heading(tail, tip)
        if direction:
            self.chevrons.append(Pointer(tail, tip, direction, path, path.color))
        return direction is not None

    def add_piece(self, path: Path) -> bool:
        """Takes a path if it goes through cell centres."""
        points = _without_seam(path.points)
        stops = [cell_near(point, _BEND_SLACK) for point in points]
        # Ends may stop short of a centre, on the rim of a circle.
        stops[0] = stops[0] or _end_cell(points[0], points[1])
        stops[-1] = stops[-1] or _end_cell(points[-1], points[-2])
        if path.head and stops[0] and dist(points[0], stops[0].center) > _CENTER_SLACK:
            stops[0] = cell_at(_behind(points[0], points[1]))
        if None in stops:
            # A curve has many points close together, and only those near a centre tell its cells.
            on_curve = {
                i + end
                for i, step in enumerate(pairwise(points))
                if dist(*step) < _LONGEST_CURVE_STEP
                for end in (0, 1)
            }
            stops = [
                stop
                for i, stop in enumerate(stops)
                if stop
                or i in (0, len(stops) - 1)
                or not (i in on_curve or _is_straight(*points[i - 1 : i + 2]))
            ]
        cells = _walk(stops) if self.inside.issuperset(stops) else ()
        self.count_cells(len(cells) - 1)
        if len(cells) < 2 or not self.inside.issuperset(cells):
            return False
        self.pieces.append(Piece(cells, (path,), path.color, path.width, bool(path.head), bool(path.dash)))
        return True

    def _along_corners(self, path: Path) -> bool:
        corners = [(round(x), round(y)) for x, y in path.points]
        if any(
            dist(point, corner) > _CORNER_SLACK for point, corner in zip(path.points, corners, strict=True)
        ):
            return False
        if all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(corners)):
            self.add_border(path, corners, path.color)
            return True
        (x0, y0), (x1, y1) = min(corners), max(corners)
        slope = 1 if y1 > y0 else -1
        if any(y - y0 != slope * (x - x0) for x, y in corners):
            return False
        self.count_cells(x1 - x0)
        crossed = (Cell(y0 + slope * step + (slope > 0), x0 + step + 1) for step in range(x1 - x0))
        cells = tuple(cell for cell in crossed if cell in self.inside)
        if cells:
            self._diagonal_pieces.setdefault((slope, y0 - slope * x0), []).append((cells, path))
        return bool(cells)

    def diagonals(self) -> list[Mark]:
        """One mark for all the pieces that lie on one diagonal."""
        marks = []
        for found in self._diagonal_pieces.values():
            cells = tuple(sorted({cell for cells, _ in found for cell in cells}))
            marks.append(Mark("diagonal", cells, tuple(path for _, path in found), found[0][1].color))
        return marks


def _is_straight(before: Point, point: Point, after: Point) -> bool:
    return dist(before, point) + dist(point, after) - dist(before, after) < _STRAIGHT_SLACK


def _without_seam(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """A loop often starts partway along a side, so that all its corners look alike."""
    if len(points) > 4 and points[0] == points[-1] and not cell_near(points[0], _BEND_SLACK):
        return (*points[1:-1], points[1]) if _is_straight(points[-2], points[0], points[1]) else points
    return points


def _behind(end: Point, inner: Point, distance: float = _INTO_BULB) -> Point:
    """A little way past the end of a line."""
    share = distance / (dist(end, inner) or 1)
    return end[0] + (end[0] - inner[0]) * share, end[1] + (end[1] - inner[1]) * share


def _end_cell(end: Point, inner: Point) -> Cell | None:
    return cell_near(_behind(end, inner, _RIM_TO_CENTER), _CENTER_SLACK)


def _walk(stops: list[Cell | None]) -> Cells:
    """Every cell on the way, since straight runs may skip their middle cells. Empty if it leaves the centres."""
    cells: list[Cell] = []
    for stop in stops:
        if stop is None:
            return ()
        if cells:
            row, col = cells[-1]
            down, right = stop[0] - row, stop[1] - col
            steps = max(abs(down), abs(right))
            if steps > 1:
                if down % steps or right % steps:
                    return ()
                down, right = down // steps, right // steps
                cells += [shared_cell(row + down * i, col + right * i) for i in range(1, steps)]
            elif not steps:
                continue
        cells.append(stop)
    return tuple(cells)
