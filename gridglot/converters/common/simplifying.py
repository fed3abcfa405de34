"""Fewer points for a line that looks the same."""

from collections.abc import Sequence
from math import dist

from gridglot.schema import Point

_LONGEST_RUN = 128  # points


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
