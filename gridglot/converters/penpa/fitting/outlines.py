"""Areas that no symbol is like, as Penpa+'s lines and polygons."""

from collections.abc import Sequence
from itertools import groupby, pairwise, product
from math import ceil, dist, floor

from gridglot.converters.common.colors import is_opaque, is_white
from gridglot.converters.common.lines import simplified, span
from gridglot.converters.common.outlines import edges_of
from gridglot.converters.penpa.fitting.canvas import Canvas, custom_color, snap
from gridglot.converters.penpa.fitting.colors import (
    AreaShape,
)
from gridglot.converters.penpa.fitting.lines import LineFitter
from gridglot.converters.penpa.fitting.signs import depth_of
from gridglot.converters.penpa.geometry import mean
from gridglot.converters.penpa.shapes.builder import arc, polar, regular, turned
from gridglot.converters.penpa.styles import AreaStyle
from gridglot.formats.penpa import Element
from gridglot.schema import Ellipse, Path, Point, Rectangle
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE, see_through

_WIDEST_STROKE, _ROUND_ENDED, _STROKE_RATIO = 0.5, 0.27, 1.5
_STROKE_WIDTH = 0.08
_BOTH_RIMS = 0.1
_ELLIPSE_CORNERS = ((3, 32), (1.9, 16), (-1, 8))  # by the length above which there are so many
_OUTLINE_TOLERANCE = 0.05
_UNNOTICED_SHIFT = 0.1
_MOST_COMPARED = 16  # corners
_LEAST_AREA_KEPT = 0.25
_STAR_CORNERS, _STAR_NOTCH = 10, 0.75
_WHITE_STAR, _BLACK_STAR = 1, 2
_THIN_LINE = 80  # the style of a line like the grid's own
_LEFT_CLEAR = "transparent instead of white, which would hide the grid"


def _area(corners: Sequence[Point]) -> float:
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]]))) / 2


def _is_star(outline: Sequence[Point]) -> bool:
    """Whether every second corner is a tip."""
    corners = list(dict.fromkeys(outline))
    radii = [dist(corner, mean(corners)) for corner in corners]
    inner, outer = sorted((radii[::2], radii[1::2]), key=max)
    return max(inner) < _STAR_NOTCH * min(outer)


class OutlineFitter:
    def __init__(self, canvas: Canvas, lines: LineFitter) -> None:
        self.canvas = canvas
        self.lines = lines

    def fit_free(self, shape: Ellipse | Rectangle, look: AreaStyle) -> None:
        """No symbol is like it: a long one becomes a line, any other a polygon."""
        (x, y), across, down = shape.center, shape.width / 2, shape.height / 2
        short, long = sorted((shape.width, shape.height))
        radius = min(shape.radius, short / 2) if isinstance(shape, Rectangle) else 0
        pill = radius > short / 3 and is_white(look.fill) and short < 1
        if look.fill and ((short < _WIDEST_STROKE and not look.rim) or pill) and long > _STROKE_RATIO * short:
            angle = shape.angle + (90 if down > across else 0)
            reach = (long - (short if radius or short >= _ROUND_ENDED else 0)) / 2
            ends = polar(-reach, angle, (x, y)), polar(reach, angle, (x, y))
            for color, width in ((look.rim, short), (look.fill, short - _BOTH_RIMS if look.rim else short)):
                if color:
                    self.lines.fit(
                        Path(points=ends, color=color, width=max(width, 0), level=shape.level), shape
                    )
            return
        if isinstance(shape, Ellipse):
            count = next(count for least, count in _ELLIPSE_CORNERS if long > least)
            outline = [(across * u, down * v) for u, v in regular(count, 1, 0)]
        else:
            corners = [(across - radius, down - radius), (radius - across, down - radius)]
            corners += [(-u, -v) for u, v in corners]
            outline = [p for n, at in enumerate(corners) for p in arc(radius, 90 * n, 90 * n + 90, at)[::4]]
        self.fit_outline(shape, [(x + u, y + v) for u, v in turned(outline, shape.angle)], look)

    def fit_outline(self, shape: AreaShape, outline: list[Point], look: AreaStyle) -> None:
        if len(set(outline)) == _STAR_CORNERS and span(outline) <= 1 and _is_star(outline):
            variant, color = (
                (_WHITE_STAR, None) if is_white(look.fill) or not look.fill else (_BLACK_STAR, look.fill)
            )
            value = variant, "star", depth_of(shape)
            self.canvas.place(shape, Element("symbol", (mean(list(dict.fromkeys(outline))),), value, color))
            return
        free = simplified([*outline, outline[0]], _OUTLINE_TOLERANCE)
        snapped = [snap(point) for point in free]
        corners = [point for point, _ in groupby(snapped)][:-1]
        if len(set(corners)) < 3 or _area(corners) < _LEAST_AREA_KEPT * _area(outline):
            ends = max(
                ((a, b) for a in free[:_MOST_COMPARED] for b in free[:_MOST_COMPARED]),
                key=lambda pair: dist(*pair),
            )
            self.lines.fit(
                Path(points=ends, color=look.rim or look.fill or BLACK, width=_STROKE_WIDTH), shape
            )
            self.canvas.spoiled(shape, "reduced to a plain stroke, since Penpa+ cannot draw such fine detail")
            return
        if max(map(dist, free, snapped)) > _UNNOTICED_SHIFT or isinstance(shape, Ellipse):
            self.canvas.changed(
                shape, "drawn with a rougher outline, since Penpa+ draws only between fixed places"
            )
        # Polygons are painted above the grid, so one that lay beneath must let it show through.
        color = look.fill and (
            see_through(look.fill) if depth_of(shape) == 1 and is_opaque(look.fill) else look.fill
        )
        if color:
            self.canvas.add(Element("polygon", tuple(corners), None, custom_color(color, BLACK)))
        elif look.fill and not look.rim:
            self._fit_mask(shape, corners)
        self.draw_rim(shape, corners, look)

    def _fit_mask(self, shape: AreaShape, corners: list[Point]) -> None:
        """A white area beneath the grid. The app draws polygons over the grid's lines."""
        canvas, (xs, ys) = self.canvas, zip(*corners, strict=True)
        cols, rows = range(floor(min(xs)), ceil(max(xs))), range(floor(min(ys)), ceil(max(ys)))
        centers = [(col + 0.5, row + 0.5) for col, row in product(cols, rows)]
        if not any(canvas.at("symbol", at) or canvas.at("surface", at) for at in centers):
            canvas.changed(shape, _LEFT_CLEAR)
        elif len(centers) > 1:
            canvas.spoiled(shape, _LEFT_CLEAR)
        else:
            canvas.add(Element("polygon", tuple(corners), None, WHITE))
            hidden = (edge for edge in edges_of([cell_at(centers[0])]) if not canvas.has_line(edge))
            canvas.add_segments("lineE", sorted(hidden), _THIN_LINE, BLACK)

    def draw_rim(self, shape: AreaShape, corners: Sequence[Point], look: AreaStyle) -> None:
        if look.rim:
            fields = {
                "color": look.rim,
                "width": shape.stroke_width,
                "dash": shape.dash,
                "level": shape.level,
            }
            self.lines.fit(Path.model_validate({"points": (*corners, corners[0]), **fields}), shape)
