"""Fills, circles, rectangles and polygons as Penpa+'s surfaces, symbols and polygons."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import dist, sqrt

from gridglot.converters.common.colors import flattened, is_blank_color, is_opaque, is_white
from gridglot.converters.penpa import stored
from gridglot.converters.penpa.fitting.canvas import Canvas, custom_color, snap
from gridglot.converters.penpa.fitting.colors import (
    THICK,
    AreaShape,
    area_style,
    is_dark,
    shows_rim,
    symbols_for,
)
from gridglot.converters.penpa.fitting.lines import LineFitter
from gridglot.converters.penpa.fitting.outlines import OutlineFitter
from gridglot.converters.penpa.fitting.signs import RESIZED, TINY_RADIUS, depth_of, fit_tiny_dot
from gridglot.converters.penpa.geometry import angle_between, heading, regular_polygon
from gridglot.converters.penpa.shapes.builder import polar
from gridglot.converters.penpa.shapes.question import BULB_RADIUS
from gridglot.converters.penpa.shapes.symbols import BARS, PILLS, POLYGONS
from gridglot.converters.penpa.styles import ARROW_GREY, LIGHT_GREY, ON_CIRCLE, SIZES, SURFACES, AreaStyle
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.points import is_center
from gridglot.schema import CellFill, Ellipse, Point, Polygon, Rectangle, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE
from gridglot.schema.shapes import is_round

_SURFACE_STYLES = {color: style for style, color in SURFACES.items()}
# A pale style, so that the answer check takes a cell in a custom colour for an unshaded one.
_CUSTOM_SURFACE = 5
_PILL_VARIANTS = {family: {size: v for v, size in sizes.items()} for family, sizes in PILLS.items()}

# Angles, in degrees.
_UPRIGHT, _UNNOTICED_TILT, _SAME_ANGLE, _DIAMOND_ANGLE = 5, 8, 10, 22

# How far a shape may be from a symbol or from whole cells, and still be written as that.
_SMALLEST_RADIUS, _LARGEST_RADIUS = 0.05, 0.62
_LARGEST_SYMBOL = 1.12
_EQUAL_SIDES = 0.12
_CIRCLE_CORNERS = 8
_SAME_POINT = 0.01
_SAME_RADIUS, _UNNOTICED_RADIUS = 0.03, 0.09
_SQUARE_CORNER = 0.1
_ON_GRID_LINE = 0.06
_PILL_INSET, _PILL_TOLERANCE = 0.2, 0.22
_CELL_DIAGONAL = 1.41
_SIMILAR_SIZE = 0.3
_BAR_RATIO = 1.6
_BULB_PIXELS = 2.4
_DISC_FONTS = ((0.39, "1"), (0.3, "10"), (0.21, "6"), (0, "5"))  # by the radius above which each is used


class AreaFitter:
    def __init__(self, canvas: Canvas, lines: LineFitter, shapes: Sequence[Shape]) -> None:
        self.canvas = canvas
        self.outlines = OutlineFitter(canvas, lines)
        self._waiting = Counter(snap(s.center) for s in shapes if isinstance(s, Ellipse | Rectangle))

    def fill(self, shape: Shape, center: Point, color: str) -> None:
        """A surface lies beneath everything, so a fill that covers something is a full square instead."""
        canvas, style = self.canvas, stored.hints(shape.extras).get("style")
        style = style if isinstance(style, int) and style in SURFACES else _SURFACE_STYLES.get(color)
        style = style or _CUSTOM_SURFACE
        lower = canvas.at("symbol", center)
        covers = lower is not None and lower.value[1] == "square_LL"
        if covers or not canvas.add(
            Element("surface", (center,), style, custom_color(color, SURFACES[style]))
        ):
            value = 3, "square_LL", lower.value[2] if lower and covers else 1
            canvas.place(shape, Element("symbol", (center,), value, custom_color(color, LIGHT_GREY)))

    def fit(self, shape: AreaShape | CellFill) -> None:
        if isinstance(shape, CellFill):
            self.fill(shape, shape.cell.center, shape.color)
            return
        look = area_style(shape, self.canvas.pixel)
        if not (look.fill or look.rim):
            return
        if isinstance(shape, Polygon):
            if not self.fit_regular(shape, shape.points, look):
                self.outlines.fit_outline(shape, list(shape.points), look)
            return
        self._waiting[snap(shape.center)] -= 1
        grown = shape.stroke_width if shape.stroke and not look.rim else 0
        width, height = shape.width + grown, shape.height + grown
        if angle_between(shape.angle, 90, 180) < _UPRIGHT:
            width, height = height, width
        if not (width and height):
            return
        if not (self._fit_cells(shape, width, height, look) or self._fit_symbol(shape, width, height, look)):
            self.outlines.fit_free(shape, look)

    def fit_regular(self, shape: Shape, corners: Sequence[Point], look: AreaStyle) -> bool:
        """As a symbol, if the corners make a small circle, triangle, square, diamond or hexagon."""
        corners = corners[:-1] if dist(corners[0], corners[-1]) < _SAME_POINT else corners
        if (
            len(corners) < 3
            or not (found := regular_polygon(corners))
            or not _SMALLEST_RADIUS < found[1] < _LARGEST_RADIUS
        ):
            return False
        (center, radius), count = found, len(corners)
        kinds = {"square": (45, 4), "diamond": (0, 4), **POLYGONS, "circle": (heading(center, corners[0]), 0)}
        for kind, (first, sides) in kinds.items():
            if (
                sides == (count if count < _CIRCLE_CORNERS else 0)
                and angle_between(heading(center, corners[0]), first, 360 / count) < _SAME_ANGLE
            ):
                at = polar(radius / 4 if sides == 3 else 0, first, center)
                self._add_outline_symbol(
                    shape, kind, at, radius / sqrt(2) if kind == "square" else radius, look
                )
                return True
        return False

    def _fit_cells(self, shape: Ellipse | Rectangle, width: float, height: float, look: AreaStyle) -> bool:
        """A rectangle that lies beneath whole cells is their surface."""
        if (
            isinstance(shape, Ellipse)
            or shape.angle % 90
            or shape.radius > _SQUARE_CORNER
            or depth_of(shape) == 2
        ):
            return False
        x, y = shape.center
        sides = x - width / 2, x + width / 2, y - height / 2, y + height / 2
        left, right, top, bottom = map(round, sides)
        if (
            not look.fill
            or left == right
            or top == bottom
            or any(abs(s - round(s)) > _ON_GRID_LINE for s in sides)
        ):
            return False
        for col, row in product(range(left, right), range(top, bottom)):
            self.fill(shape, (col + 0.5, row + 0.5), look.fill)
        if look.rim and cell_at(shape.center) not in self.canvas.grid:
            look = look._replace(rim=flattened(look.rim))  # out here no grid line parts it from its neighbour
        self.outlines.draw_rim(shape, [(left, top), (right, top), (right, bottom), (left, bottom)], look)
        return True

    def _fit_symbol(self, shape: Ellipse | Rectangle, width: float, height: float, look: AreaStyle) -> bool:
        short, long = sorted((width, height))
        rounded = is_round(shape)
        if long - short <= _EQUAL_SIDES and long <= _LARGEST_SYMBOL:
            if rounded or angle_between(shape.angle, 45, 90) > _DIAMOND_ANGLE:
                kind, radius = "circle" if rounded else "square", (long + short) / 4
            else:
                kind, radius = "diamond", (long + short) / 2 / sqrt(2)
            self._add_outline_symbol(shape, kind, shape.center, radius, look)
            if not rounded and angle_between(shape.angle, 0, 45) > _UNNOTICED_TILT:
                self.canvas.changed(shape, "turned upright")
            return True
        if angle_between(shape.angle, 0, 90) > _UPRIGHT and long > short:
            return False
        symbol = self._other_symbol(shape, width, height, look, rounded)
        if symbol:
            self.canvas.place(shape, symbol)
        return symbol is not None

    def _other_symbol(
        self, shape: Ellipse | Rectangle, width: float, height: float, look: AreaStyle, rounded: bool
    ) -> Element | None:
        """A pill, a bar, a large ring or a large diamond."""
        (x, y), depth = shape.center, depth_of(shape)
        cells = round(width + _PILL_INSET), round(height + _PILL_INSET)
        first = x - (cells[0] - 1) / 2, y - (cells[1] - 1) / 2
        fits = (
            max(abs(cells[0] - _PILL_INSET - width), abs(cells[1] - _PILL_INSET - height)) < _PILL_TOLERANCE
        )
        if fits and look.rim and cells in _PILL_VARIANTS["sudokumore"] and isinstance(shape, Rectangle):
            if rounded and (is_white(look.fill) or not look.fill):
                value = _PILL_VARIANTS["sudokumore"][cells], "sudokumore", depth if look.fill else 1
                return Element("symbol", (first,), value, custom_color(look.rim, ARROW_GREY))
            if not look.fill:
                value = _PILL_VARIANTS["sudokuetc"][cells], "sudokuetc", depth
                return Element("symbol", (first,), value, custom_color(look.rim, BLACK))
        if abs(width - _CELL_DIAGONAL) + abs(height - _CELL_DIAGONAL) < _SIMILAR_SIZE:
            if rounded and not look.fill:
                return Element("symbol", ((x, y),), (2, "sudokuetc", depth), look.rim)
            if not rounded and not look.rim and shape.angle % 90 == 45:
                return Element("symbol", ((x, y),), (3, "sudokuetc", depth), look.fill)
        variant = min(BARS, key=lambda variant: dist(BARS[variant], (width, height)))
        if (
            look.fill
            and dist(BARS[variant], (width, height)) < _SIMILAR_SIZE
            and max(width, height) > _BAR_RATIO * min(width, height)
        ):
            self.canvas.compare(shape, dist(BARS[variant], (width, height)), RESIZED)
            return Element(
                "symbol", ((x, y),), (variant, "bars_G" if look.rim else "bars_B", depth), look.fill
            )
        return None

    def _add_outline_symbol(self, shape: Shape, kind: str, at: Point, radius: float, look: AreaStyle) -> None:
        canvas, sizes, depth = self.canvas, SIZES[kind], depth_of(shape)
        size = min(sizes, key=lambda name: abs(sizes[name] - radius))
        point = snap(at)
        if look.fill and not is_opaque(look.fill) and is_blank_color(look.fill):
            depth = 1  # the app's white is opaque, and lines showed through this one
        if radius < TINY_RADIUS and look.fill and not (look.rim and is_white(look.fill)):
            fit_tiny_dot(canvas, shape, at, look.fill)
            return
        if abs(sizes[size] - radius) > _UNNOTICED_RADIUS or radius < TINY_RADIUS:
            canvas.changed(shape, RESIZED)
        room = canvas.free_slots("symbol", point) - self._waiting[point]
        if room < 1 and kind == "circle" and self._add_disc(point, radius, look):
            return
        if look.rim and not look.fill and look.pixels >= THICK and self._is_bare(point) and not look.dashed:
            # The only thick rims are on white shapes, which look clear on a white cell behind the lines.
            look, depth = look._replace(fill=WHITE), 1
        if (
            kind == "circle"
            and look.rim
            and look.pixels > _BULB_PIXELS
            and is_white(look.fill)
            and abs(radius - BULB_RADIUS) < _SAME_RADIUS
        ):
            canvas.place(
                shape, Element("symbol", (at,), (5, "sudokumore", depth), custom_color(look.rim, ARROW_GREY))
            )
            return
        layers = symbols_for(kind, size, look, two=room >= 2)
        if len(layers) == 1 and look.rim and not shows_rim(layers[0], look.rim):
            canvas.spoiled(shape, "outlined in black instead of colour")
        for variant, name, color in layers:
            canvas.place(shape, Element("symbol", (at,), (variant, f"{kind}_{name}", depth), color))

    def _is_bare(self, point: Point) -> bool:
        corners = {cell_at((point[0] + x, point[1] + y)).center for x in (-0.1, 0.1) for y in (-0.1, 0.1)}
        return not self.canvas.at("symbol", point) and not any(
            self.canvas.at("surface", at) for at in corners
        )

    def _add_disc(self, point: Point, radius: float, look: AreaStyle) -> bool:
        """The disc behind an empty number is one more circle that a point can hold."""
        if not (is_dark(look.rim) and (is_white(look.fill) or not look.fill)):
            return False
        kind = next(kind for least, kind in _DISC_FONTS if radius > least)
        return self.canvas.add(Element("number", (point,), ("", ON_CIRCLE, kind, ""), spare=is_center(point)))
