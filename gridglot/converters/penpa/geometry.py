"""Plane geometry for fitting free shapes to Penpa+'s points."""

from collections.abc import Sequence
from math import atan2, degrees, dist

from gridglot.schema import Point

_LONGEST_RUN = 128  # points
_MOST_CORNERS = 8  # with more, a polygon stands for a circle
_UNEVENNESS = 1.2


def heading(start: Point, end: Point) -> float:
    """Degrees clockwise from the right."""
    return degrees(atan2(end[1] - start[1], end[0] - start[0])) % 360


def angle_between(first: float, second: float, period: float = 360) -> float:
    return abs((first - second + period / 2) % period - period / 2)


def mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def span(points: Sequence[Point]) -> float:
    """The longer side of the box round some points."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return max(max(xs) - min(xs), max(ys) - min(ys))


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    across, down = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2 or 1)
    share = min(1, max(0, along))
    return dist(point, (start[0] + share * across, start[1] + share * down))


def simplified(points: Sequence[Point], tolerance: float) -> list[Point]:
    """Without the points that hardly bend the line. Long runs are cut first, to keep the time linear."""
    last = len(points) - 1
    kept = {*range(0, last, _LONGEST_RUN), last}
    runs = [(start, min(start + _LONGEST_RUN, last)) for start in range(0, last, _LONGEST_RUN)]
    while runs:
        start, end = runs.pop()
        errors = (
            (distance_to_segment(points[n], points[start], points[end]), n) for n in range(start + 1, end)
        )
        error, farthest = max(errors, default=(0, 0))
        if error > tolerance:
            kept.add(farthest)
            runs += [(start, farthest), (farthest, end)]
    return [points[n] for n in sorted(kept)]


def regular_polygon(corners: Sequence[Point]) -> tuple[Point, float] | None:
    """The centre and radius, if the corners are about evenly spread on a circle."""
    center = mean(corners)
    radii = [dist(center, corner) for corner in corners]
    sides = [dist(corner, corners[n - 1]) for n, corner in enumerate(corners)]
    even = len(corners) > _MOST_CORNERS or max(sides) <= _UNEVENNESS * min(sides)
    return (center, sum(radii) / len(radii)) if even and max(radii) <= _UNEVENNESS * min(radii) else None
