"""The points and cells that a line passes."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from gridglot.schema import Cell, Path, Point
from gridglot.schema.cells import cell_at

TOLERANCE = 0.012  # a shift that nobody sees
_NEAR_CENTER = 0.1
_MOST_WAYPOINTS = 64  # on one segment
_LONGEST_RUN = 128  # points


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    across, down = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2 or 1)
    share = min(1, max(0, along))
    return dist(point, (start[0] + share * across, start[1] + share * down))


def simplified(points: Sequence[Point], tolerance: float) -> list[Point]:
    """Without the points that hardly bend the line. Long runs are cut first, to keep the time linear."""
    if len(points) == 2:
        return list(points)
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


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def is_line(path: Path) -> bool:
    """Whether it is a plain line through cell centres."""
    centred = (abs(x % 1 - 0.5) < TOLERANCE and abs(y % 1 - 0.5) < TOLERANCE for x, y in path.points)
    return not (path.head or path.dash) and all(centred)


def waypoints(points: Sequence[Point]) -> list[Point]:
    """The points, with more between them at each half cell."""
    found = [points[0]]
    for start, end in pairwise(points):
        steps = min(_MOST_WAYPOINTS, max(1, round(2 * max(abs(end[0] - start[0]), abs(end[1] - start[1])))))
        found += [between(start, end, step / steps) for step in range(1, steps + 1)]
    return found


def cells_on_line(points: Sequence[Point]) -> set[Cell]:
    """The cells whose centres a line passes."""
    return {cell for at in waypoints(points) if dist(at, (cell := cell_at(at)).center) < _NEAR_CENTER}


def span(points: Sequence[Point]) -> float:
    """The longer side of the box round some points."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return max(max(xs) - min(xs), max(ys) - min(ys))
