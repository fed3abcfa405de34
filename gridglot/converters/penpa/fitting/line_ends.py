"""Which of Penpa+'s points a path passes, given the bulbs and circles that it starts and ends on."""

from collections.abc import Sequence
from itertools import groupby, pairwise, starmap
from math import ceil, dist, floor
from operator import itemgetter

from gridglot.converters.common.lines import distance_to_segment, simplified
from gridglot.converters.penpa import stored
from gridglot.converters.penpa.fitting.canvas import snap
from gridglot.converters.penpa.geometry import angle_between, heading
from gridglot.formats.penpa.points import steps_between
from gridglot.schema import Ellipse, Path, Point, Rectangle, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import WHITE, color_distance

SIMILAR_COLOR = 40
_NEARLY_WHITE = 12
_NEAR_CENTER = 0.1
_NEAR_CORNER = 0.26

# The shapes on which a line may end.
_SMALLEST_END, _LARGEST_END = 0.45, 1.05
_MOST_ENDS = 8  # in one cell
_LARGEST_PILL = 9  # cells
_SMALLEST_BULB, _SMALLEST_ARROW_BULB = 0.55, 0.58
_ROUND_CORNER = 0.25

# A line that stops short of a centre.
_LONGEST_TRIM, _FARTHEST_CENTER = 0.55, 0.56
_ON_COURSE = 0.13
_TIP_GAP = 0.45

_THINNEST_STEM, _THIN_STEM, _WIDEST_STEM = 0.12, 0.17, 0.55
_SHARP_TURN = 100  # degrees

# A path with a step shorter than _CURVE_STEP is a curve.
_CURVE_STEP = 0.3
_CURVE_TOLERANCE = 0.1
_PASSES_CENTER = 0.42
_MOST_ROUNDING = 0.25


class LineEnds:
    def __init__(self, shapes: Sequence[Shape]) -> None:
        # What stands on each cell's centre, large enough for a line to start from.
        self._bulbs: dict[Point, list[Ellipse | Rectangle]] = {}
        for shape in shapes:
            if (
                isinstance(shape, Ellipse | Rectangle)
                and _SMALLEST_END <= min(shape.width, shape.height) <= _LARGEST_END
            ):
                for center in _centers_under(shape):
                    self._bulbs[center] = [*self._bulbs.get(center, ()), shape][-_MOST_ENDS:]

    def at(self, center: Point) -> Sequence[Ellipse | Rectangle]:
        return self._bulbs.get(center, ())

    def on_points(self, path: Path) -> tuple[list[Point], float]:
        """Every point that it passes, and how far the farthest had to move."""
        free = list(path.points)
        if not any(x % 0.5 or y % 0.5 for x, y in free):
            snapped, error = free, 0.0
        else:
            if len(free) > 2 and min(map(dist, free, free[1:])) < _CURVE_STEP:
                free = _with_square_corners(free) or simplified(free, _CURVE_TOLERANCE)
            free[0] = self._untrimmed(path, free[0], free[1], tip=False)
            free[-1] = self._untrimmed(path, free[-1], free[-2], tip=bool(path.head))
            ends = (0, len(free) - 1) if free[0] != free[-1] else ()
            snapped = [snap(point, keep_cell=n in ends) for n, point in enumerate(free)]
            if not path.head and ends:
                snapped[0] = _corner_ahead(free[0], free[1]) or snapped[0]
                snapped[-1] = _corner_ahead(free[-1], free[-2]) or snapped[-1]
            error = max(map(dist, free, snapped))
        points = snapped[:1]
        for point, _ in groupby(snapped):
            for stop in (*_corners_between(points[-1], point), point):
                points += steps_between(points[-1], stop)
        return points, error

    def _untrimmed(self, path: Path, end: Point, inner: Point, *, tip: bool) -> Point:
        """The centre that a line stops short of, where an arrowhead or a shape takes up the gap."""
        length = dist(end, inner) or 1
        beyond = (
            end[0] + (end[0] - inner[0]) * _LONGEST_TRIM / length,
            end[1] + (end[1] - inner[1]) * _LONGEST_TRIM / length,
        )
        for center in (cell_at(end).center, cell_at(beyond).center):
            if (
                distance_to_segment(center, inner, beyond) < _ON_COURSE
                and dist(center, end) < _FARTHEST_CENTER
            ):
                bulbs = self._bulbs.get(center, ())
                covered = any(bulb.fill or (path.head and is_arrow_bulb(bulb)) for bulb in bulbs)
                if dist(center, inner) > _CURVE_STEP and (covered or (tip and dist(center, end) < _TIP_GAP)):
                    return center
        return end

    def thermometer(self, path: Path) -> tuple[Ellipse, int] | None:
        """Its bulb, and 1 or -1 for the way that leads from it."""
        layer = stored.hints(path.extras).get("layer", "thermo")
        if layer != "thermo" or not _THINNEST_STEM <= path.width <= _WIDEST_STEM or path.dash:
            return None
        if path.width < _THIN_STEM and _sharp_turns(path.points) > 1:
            return None  # at the app's width, its corners would run together
        found = [
            (bulb, way)
            for end, way in ((path.points[0], 1), (path.points[-1], -1))
            for bulb in self._bulbs.get(cell_at(end).center, ())
            if isinstance(bulb, Ellipse)
            and bulb.width >= _SMALLEST_BULB
            and bulb.fill
            and all(
                color_distance(c, path.color) < SIMILAR_COLOR for c in (bulb.fill, bulb.stroke or bulb.fill)
            )
        ]
        one_way = len({way for _, way in found}) == 1 or path.extras is not None
        return found[0] if found and one_way and found[0][0].fill != WHITE else None


def _corners_between(start: Point, end: Point) -> list[Point]:
    """The first and last corner that a step along cell edges passes, if it starts or ends within an edge."""
    for along, across in ((0, 1), (1, 0)):
        if start[across] == end[across] and start[across] % 1 == 0 and (start[along] % 1 or end[along] % 1):
            low, high = sorted((start[along], end[along]))
            stops = sorted({ceil(low), floor(high)}, reverse=start[along] > end[along])
            passed = [float(stop) for stop in stops if low < stop < high]
            return [(start[0], stop) if along else (stop, start[1]) for stop in passed]
    return []


def _corner_ahead(end: Point, inner: Point) -> Point | None:
    """The corner near the end of a line along cell edges. Only whole edges can lie over other lines."""
    corner = float(round(end[0])), float(round(end[1]))
    is_along_edge = any(a == b and a % 1 == 0 for a, b in zip(end, inner, strict=True))
    return corner if is_along_edge and dist(end, corner) <= _NEAR_CORNER and corner != inner else None


def _centers_under(shape: Ellipse | Rectangle) -> list[Point]:
    """The centre of a round shape's cell, or of each cell of a pill."""
    (x, y), across, down = shape.center, round(shape.width + 0.1), round(shape.height + 0.1)
    if shape.angle % 180 == 90:
        across, down = down, across
    if across * down > _LARGEST_PILL:
        return []
    spots = [(x + i - (across - 1) / 2, y + j - (down - 1) / 2) for i in range(across) for j in range(down)]
    return [cell_at(spot).center for spot in spots if dist(spot, cell_at(spot).center) < _NEAR_CENTER]


def is_arrow_bulb(shape: Ellipse | Rectangle) -> bool:
    rounded = isinstance(shape, Ellipse) or shape.radius > _ROUND_CORNER
    hollow = shape.fill is None or color_distance(shape.fill, WHITE) < _NEARLY_WHITE
    return (
        rounded
        and hollow
        and shape.stroke is not None
        and min(shape.width, shape.height) > _SMALLEST_ARROW_BULB
    )


def _sharp_turns(points: Sequence[Point]) -> int:
    return sum(angle_between(*pair) > _SHARP_TURN for pair in pairwise(starmap(heading, pairwise(points))))


def _with_square_corners(curve: list[Point]) -> list[Point]:
    """The line through cell centres that a curve is, with its corners rounded off. Empty if it is none."""
    passed = [
        (n, at) for n, point in enumerate(curve) if dist(point, at := cell_at(point).center) < _PASSES_CENTER
    ]
    nearest = [
        min(visit, key=lambda stop: dist(curve[stop[0]], stop[1]))
        for _, visit in groupby(passed, itemgetter(1))
    ]
    if len(nearest) < 2 or max(dist(curve[0], nearest[0][1]), dist(curve[-1], nearest[-1][1])) > _NEAR_CENTER:
        return []
    for (first, start), (last, end) in pairwise(nearest):
        if any(distance_to_segment(point, start, end) > _MOST_ROUNDING for point in curve[first : last + 1]):
            return []
    return [center for _, center in nearest]
