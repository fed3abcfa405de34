"""Paths as Penpa+'s lines, thermometers and arrows."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, starmap
from math import dist, log
from operator import itemgetter
from typing import NamedTuple

from gridglot.converters.penpa import cages, stored
from gridglot.converters.penpa.shapes.question import cells_beside
from gridglot.converters.penpa.fitting.cages import fit_cage_pieces
from gridglot.converters.penpa.fitting.signs import fit_sign
from gridglot.converters.penpa.geometry import angle_between, distance_to_segment, heading, simplified, span
from gridglot.converters.penpa.fitting.canvas import Canvas, custom_color, snap
from gridglot.converters.penpa.styles import ARROW_GREY, WIDE_LINES, BORDER, LIGHT_GREY, STROKES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.points import is_center, is_vertex, steps_between
from gridglot.schema import Ellipse, Path, Point, Rectangle, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import WHITE, color_distance

# The styles that a free line may take, and the layers of wide lines, by the narrowest line that each suits.
_SOLID = ((0.105, 21), (0.064, BORDER), (0.037, 4), (0, 80))
_DASHED = ((0.09, 17), (0.037, 14), (0, 12))
_WIDE = ((0.6, "squareframe"), (0.27, "nobulbthermo"))
_THREE_PIXELS = {STROKES[style].color: style for style in (3, 5, 8, 9)}
_SAME_COLOR = 40
_HAIRLINE = 0.025  # a white one leaves the edges of a border beneath it in view
_BESIDE = 0.03  # a line that had to move further than this was set off from its track on purpose


class _PlacedLine(NamedTuple):
    """A line on a segment."""

    path: Path
    width: float  # as written
    shifted: bool  # whether it ran beside the segment


class LineFitter:
    """Fits a drawing's paths. The shapes that became their bulbs end up in `merged`."""

    def __init__(self, canvas: Canvas, shapes: Sequence[Shape]) -> None:
        self.canvas = canvas
        self.merged: set[int] = set()
        self._placed: dict[cages.Piece, _PlacedLine] = {}
        self._wide_lines: list[tuple[int, bool]] = []
        # What stands on each cell's centre, large enough for a line to start from.
        self._bulbs: dict[Point, list[Ellipse | Rectangle]] = {}
        for shape in shapes:
            if isinstance(shape, Ellipse | Rectangle) and 0.45 <= min(shape.width, shape.height) <= 1.05:
                for center in _centers_under(shape):
                    self._bulbs[center] = [*self._bulbs.get(center, ())[-7:], shape]
        paths = [shape for shape in shapes if isinstance(shape, Path) and not shape.head]
        self._stems = {(path.color, path.width) for path in paths if self._thermometer(path)}

    def is_sign(self, path: Path) -> bool:
        """Whether it is too small to be a line. A line from one bulb to the next cell may be very short."""
        if span(path.points) >= 0.95 or "layer" in stored.hints(path.extras):
            return False
        points, _ = self._on_points(path)
        return len(points) < 2 or not all(map(is_center, points))

    def fit(self, path: Path, origin: Shape | None = None) -> None:
        """`origin` is the shape whose outline this path is, if it is not a shape of the drawing itself."""
        canvas, shape = self.canvas, origin or path
        if fit_cage_pieces(canvas, path) or (self.is_sign(path) and fit_sign(canvas, path, shape)):
            return
        points, error = self._on_points(path)
        if len(points) < 2:
            canvas.dropped.append(shape)
            return
        canvas.compare(shape, error, "bent onto the points that Penpa+ has")
        pieces = [(a, b) if a < b else (b, a) for a, b in pairwise(points)]
        if path.head:
            self._fit_arrow(path, points)
        elif found := self._thermometer(path):
            self.merged.add(id(found[0]))
            self._add_wide_line("thermo", path, points[:: found[1]], pieces, error)
        elif self._is_gap(path, pieces):
            for piece in pieces:
                canvas.add(Element("deletelineE", piece, 1))
            if "layer" not in stored.hints(path.extras) and (drawn := list(filter(canvas.has_line, pieces))):
                style = BORDER if path.width > _HAIRLINE else _SOLID[-1][1]
                self._add_segments("lineE", style, path, shape, drawn, error)
        else:
            self._fit_line(path, shape, points, pieces, error)

    def finish(self) -> None:
        """The app shortens a wide line that ends on another, unless its last point is doubled."""
        elements = self.canvas.elements
        passing: dict[Point, set[int]] = {}
        for index, _ in self._wide_lines:
            for point in elements[index].points[1:]:
                passing.setdefault(point, set()).add(index)
        for index, must_touch in self._wide_lines:
            points = elements[index].points
            if must_touch and len(passing[points[-1]]) > 1:
                elements[index] = elements[index]._replace(points=(*points, points[-1]))

    def _on_points(self, path: Path) -> tuple[list[Point], float]:
        """Every point that it passes, and how far the farthest had to move."""
        free = list(path.points)
        if not any(x % 0.5 or y % 0.5 for x, y in free):
            snapped, error = free, 0.0
        else:
            if len(free) > 2 and min(map(dist, free, free[1:])) < 0.3:
                free = _with_square_corners(free) or simplified(free, 0.1)
            free[0] = self._untrimmed(path, free[0], free[1], tip=False)
            free[-1] = self._untrimmed(path, free[-1], free[-2], tip=bool(path.head))
            ends = (0, len(free) - 1) if free[0] != free[-1] else ()
            snapped = [snap(point, keep_cell=n in ends) for n, point in enumerate(free)]
            error = max(map(dist, free, snapped))
        points = snapped[:1]
        for point, _ in groupby(snapped):
            points += steps_between(points[-1], point)
        return points, error

    def _untrimmed(self, path: Path, end: Point, inner: Point, *, tip: bool) -> Point:
        """The centre that a line stops short of, where an arrowhead or a shape takes up the gap."""
        length = dist(end, inner) or 1
        beyond = end[0] + (end[0] - inner[0]) * 0.55 / length, end[1] + (end[1] - inner[1]) * 0.55 / length
        for center in (cell_at(end).center, cell_at(beyond).center):
            if distance_to_segment(center, inner, beyond) < 0.13 and dist(center, end) < 0.56:
                bulbs = self._bulbs.get(center, ())
                covered = any(bulb.fill or (path.head and _is_arrow_bulb(bulb)) for bulb in bulbs)
                if dist(center, inner) > 0.3 and (covered or (tip and dist(center, end) < 0.45)):
                    return center
        return end

    def _thermometer(self, path: Path) -> tuple[Ellipse, int] | None:
        """Its bulb, and 1 or -1 for the way that leads from it."""
        layer = stored.hints(path.extras).get("layer", "thermo")
        if layer != "thermo" or not 0.12 <= path.width <= 0.55 or path.dash:
            return None
        if path.width < 0.17 and _sharp_turns(path.points) > 1:
            return None  # at the app's width, its corners would run together
        found = [
            (bulb, way)
            for end, way in ((path.points[0], 1), (path.points[-1], -1))
            for bulb in self._bulbs.get(cell_at(end).center, ())
            if isinstance(bulb, Ellipse)
            and bulb.width >= 0.55
            and bulb.fill
            and all(
                color_distance(c, path.color) < _SAME_COLOR for c in (bulb.fill, bulb.stroke or bulb.fill)
            )
        ]
        one_way = len({way for _, way in found}) == 1 or path.extras is not None
        return found[0] if found and one_way and found[0][0].fill != WHITE else None

    def _fit_arrow(self, path: Path, points: list[Point]) -> None:
        loose = stored.hints(path.extras).get("layer") == "direction"
        layer = "direction"
        for bulb in () if loose else self._bulbs.get(points[0], ()):
            rim = bulb.stroke if isinstance(bulb, Ellipse) and _is_arrow_bulb(bulb) else None
            if rim and color_distance(rim, path.color) < 2 * _SAME_COLOR:
                self.merged.add(id(bulb))
                layer = "arrows"
                break
        self.canvas.add(Element(layer, tuple(points), None, custom_color(path.color, ARROW_GREY)))
        if path.dash:
            self.canvas.changed(path, "drawn solid, since Penpa+ has no dashed arrows")

    def _is_gap(self, path: Path, pieces: list[cages.Piece]) -> bool:
        """Whether it only paints over grid lines."""
        layer = stored.hints(path.extras).get("layer")
        masks = path.color == WHITE and path.level in ("grid", "overlay") and path.width < 0.12 and not layer
        return (masks or layer == "deletelineE") and all(cells_beside(*piece) for piece in pieces)

    def _fit_line(
        self, path: Path, shape: Shape, points: list[Point], pieces: list[cages.Piece], error: float
    ) -> None:
        canvas, hints = self.canvas, stored.hints(path.extras)
        layer, style = hints.get("layer"), hints.get("style")
        if isinstance(style, int) and style in STROKES and layer in ("line", "lineE", "wall"):
            unchanged = abs(STROKES[style].pixels * canvas.pixel - path.width) < 0.001
            if unchanged:
                self._add_segments(layer, style, path, shape, pieces, error)
                return
        width = self._width_that_shows(path, pieces, error)
        if (path.color, path.width) in self._stems and width == path.width:
            width = WIDE_LINES["thermo"]  # a branch of a thermometer
        band = next((name for least, name in _WIDE if width >= least), None)
        if band and not path.dash:
            self._add_wide_line(band, path, points, pieces, error)
            written = WIDE_LINES[band]
        else:
            style = next(style for least, style in (_DASHED if path.dash else _SOLID) if width >= least)
            on_edges = all(map(is_vertex, points))
            if style == BORDER or (on_edges and style == 4 and width > 0.04):
                style = _THREE_PIXELS.get(path.color, BORDER)
            self._add_segments("lineE" if on_edges else "line", style, path, shape, pieces, error)
            written = STROKES[style].pixels * canvas.pixel
            if is_center(points[0]) and len(set(points)) < len(points) - (points[0] == points[-1]):
                canvas.changed(
                    shape, "stored as loose segments, which do not say how it crosses itself", always=True
                )
        if abs(written - path.width) > 0.05 and abs(log(written / max(path.width, 0.01))) > 0.7:
            canvas.changed(shape, "drawn at the nearest width that Penpa+ has")

    def _width_that_shows(self, path: Path, pieces: list[cages.Piece], error: float) -> float:
        """Narrower than any line beneath it that the source lets show, since here both share one track."""
        width = path.width
        for lower in filter(None, map(self._placed.get, pieces)):
            beside = lower.shifted or error > _BESIDE
            under = lower.path.color
            if beside:
                self.canvas.changed(path, "drawn over another line instead of beside it", always=True)
            if (beside or lower.path.width > path.width + 0.02) and color_distance(under, path.color) > 8:
                # A white halo may be covered.
                width = min(width, 0.6 * lower.width) if color_distance(under, WHITE) > 8 else width
        return width

    def _record(self, path: Path, pieces: Iterable[cages.Piece], width: float, error: float) -> None:
        self._placed.update(dict.fromkeys(pieces, _PlacedLine(path, width, error > _BESIDE)))

    def _add_wide_line(
        self, layer: str, path: Path, points: list[Point], pieces: list[cages.Piece], error: float
    ) -> None:
        if layer != "squareframe":
            self._wide_lines.append(
                (len(self.canvas.elements), layer == "nobulbthermo" and not stored.hints(path.extras))
            )
        self.canvas.add(Element(layer, tuple(points), None, custom_color(path.color, LIGHT_GREY)))
        self._record(path, pieces, WIDE_LINES[layer], error)

    def _add_segments(
        self, layer: str, style: int, path: Path, shape: Shape, pieces: list[cages.Piece], error: float
    ) -> None:
        if not self.canvas.add_segments(layer, pieces, style, path.color):
            self.canvas.changed(shape, "drawn in place of another, where too many lines overlap", always=True)
        self._record(path, pieces, STROKES[style].pixels * self.canvas.pixel, error)


def _centers_under(shape: Ellipse | Rectangle) -> list[Point]:
    """The centre of a round shape's cell, or of each cell of a pill."""
    (x, y), across, down = shape.center, round(shape.width + 0.1), round(shape.height + 0.1)
    if shape.angle % 180 == 90:
        across, down = down, across
    if across * down > 9:
        return []
    spots = [(x + i - (across - 1) / 2, y + j - (down - 1) / 2) for i in range(across) for j in range(down)]
    return [cell_at(spot).center for spot in spots if dist(spot, cell_at(spot).center) < 0.1]


def _is_arrow_bulb(shape: Ellipse | Rectangle) -> bool:
    rounded = isinstance(shape, Ellipse) or shape.radius > 0.25
    hollow = shape.fill is None or color_distance(shape.fill, WHITE) < 12
    return rounded and hollow and shape.stroke is not None and min(shape.width, shape.height) > 0.58


def _sharp_turns(points: Sequence[Point]) -> int:
    return sum(angle_between(*pair) > 100 for pair in pairwise(starmap(heading, pairwise(points))))


def _with_square_corners(curve: list[Point]) -> list[Point]:
    """The line through cell centres that a curve is, with its corners rounded off. Empty if it is none."""
    passed = [(n, at) for n, point in enumerate(curve) if dist(point, at := cell_at(point).center) < 0.42]
    nearest = [
        min(visit, key=lambda stop: dist(curve[stop[0]], stop[1]))
        for _, visit in groupby(passed, itemgetter(1))
    ]
    if len(nearest) < 2 or max(dist(curve[0], nearest[0][1]), dist(curve[-1], nearest[-1][1])) > 0.1:
        return []
    for (first, start), (last, end) in pairwise(nearest):
        if any(distance_to_segment(point, start, end) > 0.25 for point in curve[first : last + 1]):
            return []
    return [center for _, center in nearest]
