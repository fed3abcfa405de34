"""Paths as Penpa+'s lines, thermometers and arrows."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from gridglot.converters.common.colors import SAME_COLOR
from gridglot.converters.common.lines import span
from gridglot.converters.penpa import cages, stored
from gridglot.converters.penpa.fitting.cages import fit_cage_pieces
from gridglot.converters.penpa.fitting.canvas import TOO_SMALL, Canvas, custom_color
from gridglot.converters.penpa.fitting.line_ends import SIMILAR_COLOR, LineEnds, is_arrow_bulb
from gridglot.converters.penpa.fitting.signs import fit_sign
from gridglot.converters.penpa.shapes.question import cells_beside
from gridglot.converters.penpa.styles import ARROW_GREY, BORDER, LIGHT_GREY, STROKES, WIDE_LINES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.points import is_center, is_vertex
from gridglot.schema import Ellipse, Path, Point, Shape
from gridglot.schema.colors import WHITE, color_distance

# The styles that a free line may take, and the layers of wide lines, by the narrowest line that each suits.
_SOLID = ((0.105, 21), (0.064, BORDER), (0.037, 4), (0, 80))
_DASHED = ((0.09, 17), (0.037, 14), (0, 12))
_WIDE = ((0.6, "squareframe"), (0.27, "nobulbthermo"))
_THREE_PIXELS = {STROKES[style].color: style for style in (3, 5, 8, 9)}
_HAIRLINE = 0.025  # a white one leaves the edges of a border beneath it in view
_BESIDE = 0.03  # a line that had to move further than this was set off from its track on purpose
_SHORTEST_LINE = 0.95
_WIDEST_MASK = 0.12
_THINNEST_BORDER = 0.04
_THINNEST = 0.01
_EXACT = 0.001
_MOST_CHECKED = 8  # points
_VISIBLY_WIDER = 0.02
_UPPER_SHARE = 0.6  # of the width of the line beneath
# A change of width is reported if it passes both: a length, and the logarithm of a ratio.
_UNNOTICED_WIDTH, _UNNOTICED_RATIO = 0.05, 0.7


class _PlacedLine(NamedTuple):
    """A line on a segment."""

    path: Path
    width: float  # as written
    shifted: bool  # whether it ran beside the segment


def _is_off_track(path: Path) -> bool:
    """Whether it runs neither along cell edges nor through centres."""
    return all(x % 0.5 and y % 0.5 for x, y in path.points[:_MOST_CHECKED])


def _runs_along_edge(piece: cages.Piece) -> bool:
    return any(start == end and start % 1 == 0 for start, end in zip(*piece, strict=True))


class LineFitter:
    """Fits a drawing's paths. The shapes that became their bulbs end up in `merged`."""

    def __init__(self, canvas: Canvas, shapes: Sequence[Shape]) -> None:
        self.canvas = canvas
        self.merged: set[Shape] = set()
        self._placed: dict[cages.Piece, _PlacedLine] = {}
        self._wide_lines: list[tuple[int, bool]] = []
        self._clear_bulbs: set[Point] = set()
        self._ends = LineEnds(shapes)
        paths = [shape for shape in shapes if isinstance(shape, Path) and not shape.head]
        self._stems = {(path.color, path.width) for path in paths if self._ends.thermometer(path)}

    def is_sign(self, path: Path) -> bool:
        """Whether it is too small to be a line. A line from one bulb to the next cell may be very short."""
        if span(path.points) >= _SHORTEST_LINE or "layer" in stored.hints(path.extras):
            return False
        points, _ = self._ends.on_points(path)
        return len(points) < 2 or not all(map(is_center, points))

    def fit(self, path: Path, origin: Shape | None = None) -> None:
        """`origin` is the shape whose outline this path is, if it is not a shape of the drawing itself."""
        canvas, shape = self.canvas, origin or path
        if fit_cage_pieces(canvas, path) or (self.is_sign(path) and fit_sign(canvas, path, shape)):
            return
        points, error = self._ends.on_points(path)
        if len(points) < 2:
            canvas.drop(shape, TOO_SMALL)
            return
        canvas.compare(shape, error, "bent a little, since Penpa+ draws only between fixed places")
        pieces = [(a, b) if a < b else (b, a) for a, b in pairwise(points)]
        if path.head:
            self._fit_arrow(path, points)
        elif found := self._ends.thermometer(path):
            self.merged.add(found[0])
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
        self._join_wide_lines()
        self._raise_crossing_arrows()

    def _raise_crossing_arrows(self) -> None:
        """The app fills every bulb with white, so an arrow that ran through a clear one must come after it."""
        if not self._clear_bulbs:
            return
        elements = self.canvas.elements
        places = [index for index, element in enumerate(elements) if element.layer == "arrows"]
        arrows = [elements[index] for index in places]
        arrows.sort(key=lambda arrow: not self._clear_bulbs.isdisjoint(arrow.points[1:]))
        for index, arrow in zip(places, arrows, strict=True):
            elements[index] = arrow

    def _join_wide_lines(self) -> None:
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

    def _fit_arrow(self, path: Path, points: list[Point]) -> None:
        loose = stored.hints(path.extras).get("layer") == "direction"
        layer = "direction"
        for bulb in () if loose else self._ends.at(points[0]):
            rim = bulb.stroke if isinstance(bulb, Ellipse) and is_arrow_bulb(bulb) else None
            if rim and color_distance(rim, path.color) < 2 * SIMILAR_COLOR:
                self.merged.add(bulb)
                if bulb.fill is None:
                    self._clear_bulbs.add(points[0])
                layer = "arrows"
                break
        self.canvas.add(Element(layer, tuple(points), None, custom_color(path.color, ARROW_GREY)))
        if path.dash:
            self.canvas.changed(path, "drawn solid, since Penpa+ has no dashed arrows")

    def _is_gap(self, path: Path, pieces: list[cages.Piece]) -> bool:
        """Whether it only paints over grid lines."""
        layer = stored.hints(path.extras).get("layer")
        masks = (
            path.color == WHITE
            and path.level in ("grid", "overlay")
            and path.width < _WIDEST_MASK
            and not layer
        )
        return (masks or layer == "deletelineE") and all(cells_beside(*piece) for piece in pieces)

    def _fit_line(
        self, path: Path, shape: Shape, points: list[Point], pieces: list[cages.Piece], error: float
    ) -> None:
        canvas, hints = self.canvas, stored.hints(path.extras)
        layer, style = hints.get("layer"), hints.get("style")
        if isinstance(style, int) and style in STROKES and layer in ("line", "lineE", "wall"):
            unchanged = abs(STROKES[style].pixels * canvas.pixel - path.width) < _EXACT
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
            on_edges = all(map(is_vertex, points)) or all(map(_runs_along_edge, pieces))
            if style == BORDER or (on_edges and style == 4 and width > _THINNEST_BORDER):
                style = _THREE_PIXELS.get(path.color, BORDER)
            self._add_segments("lineE" if on_edges else "line", style, path, shape, pieces, error)
            written = STROKES[style].pixels * canvas.pixel
            once_round = points[1:] if points[0] == points[-1] else points
            if is_center(points[0]) and len(set(once_round)) < len(once_round):
                canvas.spoiled(
                    shape, "unclear at a crossing, since Penpa+ does not record which way a line goes on"
                )
        if (
            abs(written - path.width) > _UNNOTICED_WIDTH
            and abs(log(written / max(path.width, _THINNEST))) > _UNNOTICED_RATIO
        ):
            canvas.changed(shape, "drawn at the nearest width that Penpa+ has")

    def _width_that_shows(self, path: Path, pieces: list[cages.Piece], error: float) -> float:
        """Narrower than any line beneath it that the source lets show, since here both share one track."""
        width = path.width
        for lower in filter(None, map(self._placed.get, pieces)):
            beside = lower.shifted or error > _BESIDE
            under = lower.path.color
            is_alike = color_distance(under, path.color) <= SAME_COLOR and lower.path is not path
            if beside and is_alike and (_is_off_track(path) or _is_off_track(lower.path)):
                self.canvas.spoiled(path, "merged with a line of the same colour that ran beside it")
            elif beside:
                self.canvas.changed(path, "drawn over another line instead of beside it", always=True)
            if (beside or lower.path.width > path.width + _VISIBLY_WIDER) and color_distance(
                under, path.color
            ) > SAME_COLOR:
                # A white halo may be covered.
                width = (
                    min(width, _UPPER_SHARE * lower.width)
                    if color_distance(under, WHITE) > SAME_COLOR
                    else width
                )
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
            self.canvas.spoiled(shape, "drawn in place of another, where too many lines overlap")
        self._record(path, pieces, STROKES[style].pixels * self.canvas.pixel, error)
