"""Plane geometry for fitting free shapes to Penpa+'s points."""

from collections.abc import Sequence
from math import atan2, degrees, dist

from gridglot.schema import Point

_MOST_CORNERS = 8  # with more, a polygon stands for a circle
_UNEVENNESS = 1.2


def heading(start: Point, end: Point) -> float:
    """Degrees clockwise from the right."""
    return degrees(atan2(end[1] - start[1], end[0] - start[0])) % 360


def angle_between(first: float, second: float, period: float = 360) -> float:
    return abs((first - second + period / 2) % period - period / 2)


def mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def regular_polygon(corners: Sequence[Point]) -> tuple[Point, float] | None:
    """The centre and radius, if the corners are about evenly spread on a circle."""
    center = mean(corners)
    radii = [dist(center, corner) for corner in corners]
    sides = [dist(corner, corners[n - 1]) for n, corner in enumerate(corners)]
    even = len(corners) > _MOST_CORNERS or max(sides) <= _UNEVENNESS * min(sides)
    return (center, sum(radii) / len(radii)) if even and max(radii) <= _UNEVENNESS * min(radii) else None
