"""The geometry of the bars and strips that stand for free paths and polygons."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, cos, dist, radians, sin

from gridglot.converters.common.lines import between
from gridglot.converters.fpuzzles import parts
from gridglot.schema import Path, Point

# A bar's role, its start and its end.
Bar = tuple[str, Point, Point]

_NEARLY_STRAIGHT = 0.99
_SHORTEST_DASH = 0.08
_STRIP_HEIGHT = 0.04
_ARC_STEP = 30  # degrees
_MOST_STRIPS = 30
_LONGEST_GAP = 0.5
# The angles of an arrowhead's barbs to its shaft.
_OPEN_HEAD = (-42, 42)
_FILLED_HEAD = (-27, -18, -9, 9, 18, 27)


def joints(path: Path, points: Sequence[Point]) -> list[Point]:
    """Where thick bars need rounding: at sharp corners, and at round ends."""
    turns = zip(points, points[1:], points[2:], strict=False)
    corners = [b for a, b, c in turns if dist(a, c) < _NEARLY_STRAIGHT * (dist(a, b) + dist(b, c))]
    return [points[0], *corners, points[-1]] if path.cap == "round" else corners


def bars(path: Path, points: Sequence[Point]) -> Iterator[Bar]:
    """The path's segments or dashes, then the barbs of its head."""
    role = parts.FIRST_BAR
    shaft = list(points)
    if path.head_filled and (length := dist(*shaft[-2:])):  # or a thick shaft would blunt the tip
        shaft[-1] = between(shaft[-1], shaft[-2], min(path.head / length, 1) / 2)
    for start, end in pairwise(shaft):
        for piece in _dashes(path, start, end):
            yield role, *piece
            role = parts.NEXT_DASH
        role = parts.NEXT_BAR
    if path.head:
        (x, y), before = points[-1], points[-2]
        back = atan2(before[1] - y, before[0] - x)
        for spread in _FILLED_HEAD if path.head_filled else _OPEN_HEAD:
            turn = back + radians(spread)
            yield parts.BARB, (x, y), (x + path.head * cos(turn), y + path.head * sin(turn))


def _dashes(path: Path, start: Point, end: Point) -> list[tuple[Point, Point]]:
    """Dashes touch both ends of a segment, so that its corners show."""
    if not path.dash:
        return [(start, end)]
    on = max(path.dash[0], _SHORTEST_DASH)
    off = min(max(path.dash[1 % len(path.dash)], _SHORTEST_DASH + min(path.width, parts.THIN)), _LONGEST_GAP)
    count = max(1, round((dist(start, end) + off) / (on + off)))
    whole = count * (on + off) - off
    shares = (index * (on + off) / whole for index in range(count))
    return [(between(start, end, share), between(start, end, share + on / whole)) for share in shares]


def pill_outline(ends: tuple[Point, Point], radius: float) -> list[Point]:
    """A closed outline round the centres of a pill's two ends."""
    (x1, y1), (x2, y2) = ends
    way = atan2(y2 - y1, x2 - x1)
    points = [
        (x + radius * cos(turn), y + radius * sin(turn))
        for (x, y), first in zip(ends, (90, -90), strict=True)
        for turn in (way + radians(first + step) for step in range(0, 181, _ARC_STEP))
    ]
    return [*points, points[0]]


def strips(points: Sequence[Point]) -> Iterator[tuple[Point, float, float]]:
    """Level rectangles that fill a polygon: the centre, width and height of each."""
    edges = list(pairwise([*points, points[0]]))
    heights = sorted({y for _, y in points})
    step = max(_STRIP_HEIGHT, (heights[-1] - heights[0]) / _MOST_STRIPS)
    if any(a[0] != b[0] and a[1] != b[1] for a, b in edges) or len(heights) > _MOST_STRIPS:
        count = max(1, ceil((heights[-1] - heights[0]) / step))
        heights = [heights[0] + (heights[-1] - heights[0]) * index / count for index in range(count + 1)]
    for top, bottom in pairwise(heights):
        y = (top + bottom) / 2
        crossings = sorted(
            between(a, b, (y - a[1]) / (b[1] - a[1]))[0] for a, b in edges if (a[1] <= y) != (b[1] <= y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            yield ((left + right) / 2, y), right - left, bottom - top
