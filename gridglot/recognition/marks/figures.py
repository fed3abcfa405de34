"""Outlines given point by point, which a player sees as a diamond, a square, a circle or an arrow."""

from math import dist, hypot

from gridglot.recognition.marks.geometry import COMPASS
from gridglot.schema import Point
from gridglot.schema.cells import Offset
from gridglot.schema.marks import MarkKind

_SLACK = 0.03  # in cells
_LEAST_CIRCLE_POINTS = 12
_ARROW_POINTS = range(5, 9)  # a triangle may be just a triangle


def corners_of(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple(dict.fromkeys(points))


def middle_of(points: tuple[Point, ...]) -> Point:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def figure_of(corners: tuple[Point, ...]) -> MarkKind | None:
    x, y = middle = middle_of(corners)
    offsets = [(abs(across - x), abs(down - y)) for across, down in corners]
    if len(corners) == 4 and all(min(offset) < _SLACK for offset in offsets):
        return "diamond"
    if len(corners) == 4 and all(abs(across - down) < _SLACK for across, down in offsets):
        return "square"
    radii = [dist(corner, middle) for corner in corners]
    return "circle" if len(corners) >= _LEAST_CIRCLE_POINTS and max(radii) - min(radii) < _SLACK else None


def pointing(corners: tuple[Point, ...]) -> Offset | None:
    """The way that an arrow points: it is symmetrical about that line, and has its tip near its wings."""
    if len(corners) not in _ARROW_POINTS:
        return None
    ways = [way for way in COMPASS if _has_tip(corners, way)]
    if len(ways) == 2:  # a shaft that is only a line has a point at its tail too
        ways = [way for way in ways if _is_head_heavy(corners, way)]
    return ways[0] if len(ways) == 1 else None


def _is_head_heavy(corners: tuple[Point, ...], way: Offset) -> bool:
    along = [ahead for ahead, _ in _along(corners, way)]
    return along[0] - along[1] < along[-2] - along[-1] - _SLACK


def _along(corners: tuple[Point, ...], way: Offset) -> list[Point]:
    """Each corner's distance ahead and aside, the foremost first."""
    down, right = way[0] / hypot(*way), way[1] / hypot(*way)
    return sorted([(x * right + y * down, y * right - x * down) for x, y in corners], reverse=True)


def _has_tip(corners: tuple[Point, ...], way: Offset) -> bool:
    (ahead, axis), *rest = _along(corners, way)
    if ahead - rest[0][0] <= _SLACK:
        return False
    return all(any(dist((a, 2 * axis - b), other) < _SLACK for other in rest) for a, b in rest)
