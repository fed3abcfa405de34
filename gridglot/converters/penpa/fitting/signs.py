"""Paths that are too small for Penpa+'s points, as its symbols: arrows, chevrons, strokes and dots."""

from math import dist

from gridglot.converters.common.lines import span
from gridglot.converters.penpa.fitting.canvas import Canvas, custom_color, snap
from gridglot.converters.penpa.geometry import angle_between, heading, mean
from gridglot.converters.penpa.shapes.builder import polar
from gridglot.converters.penpa.shapes.symbols import ARROWS, FLAG_ARROWS
from gridglot.converters.penpa.styles import LIGHT_GREY, SIZES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.points import is_center
from gridglot.schema import Path, Point, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK

RESIZED = "drawn at the nearest size that Penpa+ has"
TINY_RADIUS = 0.08  # the radius below which no outline shape is small enough
_POINT, _SHORT_STROKE = 0.03, 0.2  # lengths at which a stroke is only a dot
_WIDE_STROKE = 0.15
_STROKE_REACH = 0.32  # half the length of the app's stroke symbol
_LARGEST_CHEVRON = 0.5
_FLAT_CHEVRON = 0.7  # its depth, as a share of its spread
_NEAR_EIGHTH, _MOST_BEND = 12, 20  # degrees
_OFF_CENTER_COST = 0.15
_UNNOTICED = 0.05
_STROKES = {0: 1, 90: 2, 45: 3, 135: 4}


def depth_of(shape: Shape) -> int:
    """1 for a symbol behind lines, 2 for one in front."""
    return 1 if shape.level in ("background", "underlay") else 2


def fit_sign(canvas: Canvas, path: Path, shape: Shape) -> bool:
    """False if the path is better drawn as a line."""
    points, size = path.points, span(path.points)
    if path.head:
        return size > 0 and _fit_arrow(canvas, path)
    if size < _POINT or (size < _SHORT_STROKE and path.width > 2 * size):
        if path.width < 2 * TINY_RADIUS:
            fit_tiny_dot(canvas, shape, mean(points), path.color)
            return True
        name = min(SIZES["circle"], key=lambda name: abs(2 * SIZES["circle"][name] - path.width))
        value = (3, f"circle_{name}", depth_of(path))
        canvas.place(shape, Element("symbol", (mean(points),), value, custom_color(path.color, LIGHT_GREY)))
        canvas.compare(shape, abs(2 * SIZES["circle"][name] - path.width), RESIZED)
        return True
    if len(points) == 3 and size <= _LARGEST_CHEVRON:
        return _fit_chevron(canvas, path, shape)
    return len(points) == 2 and path.width < _WIDE_STROKE and _fit_stroke(canvas, path, shape)


def fit_tiny_dot(canvas: Canvas, shape: Shape, at: Point, color: str) -> None:
    """The smallest dot that there is. Moved off its place, it would be a new mark, so it never is."""
    dot = Element("symbol", (at,), (8, "ox_B", depth_of(shape)), custom_color(color, BLACK))
    canvas.place(shape, dot, movable=False)


def _nearest_eighth(angle: float) -> int | None:
    eighth = round(angle / 45) * 45 % 360
    return eighth if angle_between(angle, eighth) < _NEAR_EIGHTH else None


def _fit_arrow(canvas: Canvas, path: Path) -> bool:
    tail, tip = path.points[0], path.points[-1]
    angle = _nearest_eighth(heading(tail, tip))
    if angle is None or angle_between(heading(*path.points[-2:]), angle) > _MOST_BEND:
        return False
    reaches = {
        family: slanted if angle % 90 else straight
        for family, (_, (straight, slanted)) in FLAG_ARROWS.items()
    }
    reaches |= {"arrow_B_B": ARROWS["arrow_B"][:2]} if path.width > _WIDE_STROKE else {}
    reaches |= {"arrow_N_B": ARROWS["arrow_N"][:2], "arrow_S": ARROWS["arrow_S"][:2]}
    middle = mean((tail, tip))
    options = []
    for family, (back, front) in reaches.items():
        for at in {cell_at(tail).center, snap(polar(-(back + front) / 2, angle, middle))}:
            error = max(dist(tail, polar(back, angle, at)), dist(tip, polar(front, angle, at)))
            # An arrow that belongs to a cell should stay with it.
            options.append((error + (0 if is_center(at) else _OFF_CENTER_COST), error, family, at))
    _, error, family, at = min(options, key=lambda option: option[0])
    color = custom_color(path.color, BLACK)
    canvas.compare(path, error - _UNNOTICED, RESIZED)
    if family not in FLAG_ARROWS:
        canvas.place(path, Element("symbol", (at,), ((angle // 45 + 4) % 8 + 1, family, 2), color))
        return True
    flags = tuple(int(way == angle) for way in FLAG_ARROWS[family][0])
    for other in (canvas.at("symbol", at), canvas.at("symbol", at, spare=True)):
        if (
            other
            and other.value[1] == family
            and other.color == color
            and isinstance(other.value[0], tuple)
            and len(other.value[0]) == len(flags)
        ):
            canvas.change_value(other, (tuple(map(max, flags, other.value[0])), family, 2))
            return True
    canvas.place(path, Element("symbol", (at,), (flags, family, 2), color))
    return True


def _fit_chevron(canvas: Canvas, path: Path, shape: Shape) -> bool:
    first, tip, last = path.points
    back = mean((first, last))
    angle = _nearest_eighth(heading(back, tip))
    if angle is None or angle % 90 or abs(dist(first, tip) - dist(last, tip)) > _UNNOTICED or back == tip:
        return False
    flat = dist(back, tip) < _FLAT_CHEVRON * dist(first, last)
    at: Point = snap(mean((back, tip)), keep_cell=True)
    variant = (angle // 90 + 2) % 4 + (5 if flat else 1)
    canvas.place(shape, Element("symbol", (at,), (variant, "inequality", 2), custom_color(path.color, BLACK)))
    return True


def _fit_stroke(canvas: Canvas, path: Path, shape: Shape) -> bool:
    """A short stroke through a point, where its ends are nowhere near points."""
    start, end = path.points
    middle, angle = mean(path.points), _nearest_eighth(heading(start, end))
    as_line = max(dist(start, snap(start)), dist(end, snap(end)))
    as_symbol = dist(middle, snap(middle)) + abs(dist(start, end) / 2 - _STROKE_REACH)
    if angle is None or (as_line <= as_symbol + _UNNOTICED and snap(start) != snap(end)):
        return False
    value = (_STROKES[angle % 180], "line", 2)
    canvas.place(shape, Element("symbol", (middle,), value, custom_color(path.color, BLACK)))
    canvas.compare(shape, as_symbol, RESIZED)
    return True
