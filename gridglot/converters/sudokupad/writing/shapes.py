"""Shapes as a document's lines, arrows, underlays, overlays and cages."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from math import cos, radians, sin

from gridglot.converters.common.colors import is_opaque
from gridglot.converters.common.fog_label import escaped_label
from gridglot.converters.common.outlines import outline
from gridglot.converters.common.text_size import is_sign_on_edge
from gridglot.converters.sudokupad.canvas import CellBlock
from gridglot.converters.sudokupad.style import (
    CAGE_INSET,
    FONT_BOOST,
    PIXELS,
    centring_height,
    own_extras,
    snapped_text_y,
    text_drop,
)
from gridglot.formats.sudokupad import Part
from gridglot.schema import CageOutline, CellFill, Ellipse, Path, Point, Polygon, Rectangle, Shape, Text
from gridglot.schema.colors import BLACK, WHITE, to_rgba

_USUAL_TARGETS = {"arrows": "arrows", "lines": "arrows", "underlays": "underlay", "overlays": "overlay"}
_LOW_TARGETS = ("background", "underlay", "cell-colors")
_ANCHORS = {"left": "start", "right": "end"}
_BACKING = 0.3
_LARGEST_DOT = 0.4
_TIP_SHARE = 0.75  # of an arrowhead's length
_ROUNDING_ERROR = 0.001
_CAGE_WIDTH, _CAGE_DASH = 0.0234, (0.0781, 0.0469)
_COLLAPSING_SPACES = re.compile(r"^ +| +$| {2,}", re.MULTILINE)
# The app makes any key an attribute, and a handler would run as a script.
_ATTRIBUTE = re.compile(r"(?!on)[a-z][a-z0-9-]*", re.IGNORECASE)


def css(color: str) -> str:
    """A colour that the app does not fade. Black and white are spelled so that dark mode swaps them."""
    if color in (BLACK, WHITE):
        return color.upper()
    return color if not is_opaque(color) else color + "ff"


@lru_cache(maxsize=1024)  # rounding is slow, and a drawing has few different lengths
def _rounded(value: float, places: int = 4) -> float:
    value = round(value, places)
    return int(value) if value % 1 == 0 else value


def _pixels(length: float) -> float:
    return _rounded(length * PIXELS, 2)


class ShapeWriter:
    """Fills `parts`, the document's lists by key. `canvas` is counted from the playing grid."""

    def __init__(self, canvas: CellBlock) -> None:
        self.canvas = canvas
        self.parts: dict[str, list[Part]] = {key: [] for key in (*_USUAL_TARGETS, "cages")}
        self.refused_keys: set[str] = set()
        self._frames: dict[Point, tuple[Shape, Part]] = {}  # the shapes that a text may yet go into
        self._last: Shape | None = None

    def write(self, shape: Shape, target: str) -> None:
        if isinstance(shape, Path):
            self._path(shape, target)
        elif isinstance(shape, Text):
            self._text(shape, target)
        elif isinstance(shape, CellFill):
            fill = {"width": 1, "height": 1, "backgroundColor": css(shape.color)}
            self._add_box(shape, target, {"center": self._point(shape.cell.center), **fill})
        elif isinstance(shape, Polygon):
            self._polygon(shape, target)
        elif isinstance(shape, CageOutline):
            self.cage(shape, {})
        elif shape.fill or shape.stroke:
            self._area(shape, target)
        self._last = shape

    def _point(self, point: Point) -> list[float]:
        row, col = point[1] - self.canvas.top, point[0] - self.canvas.left
        return [row if row % 1 == 0.5 else _rounded(row), col if col % 1 == 0.5 else _rounded(col)]

    def _add(self, key: str, shape: Shape, target: str, part: Part) -> None:
        if target != _USUAL_TARGETS[key]:
            part["target"] = target
        for name, value in own_extras(shape).items():
            if _ATTRIBUTE.fullmatch(name):
                part.setdefault(name, value)
            else:
                self.refused_keys.add(name)
        self.parts[key].append(part)

    def _add_box(self, shape: Shape, target: str, part: Part) -> None:
        self._add("underlays" if target in _LOW_TARGETS else "overlays", shape, target, part)

    def _line(
        self, points: Iterable[Point], color: str | None, width: float, dash: tuple[float, ...]
    ) -> Part:
        thickness = _pixels(width)
        return {
            "wayPoints": list(map(self._point, points)),
            "color": css(color) if color else "none",
            "thickness": 1.001 if thickness == 1 else thickness,  # the app doubles a thickness of exactly 1
            **_dashes(dash),
        }

    def _path(self, path: Path, target: str) -> None:
        # The app cannot aim an arrowhead along a step of no length.
        points = [point for point, _ in groupby(path.points)] if path.head else []
        line = self._line(points if len(points) > 1 else path.points, path.color, path.width, path.dash)
        if len(points) > 1:
            head: Part = {"headLength": path.head}
            if path.head_filled:
                head |= {"headStyle": "fill", "headAngle": own_extras(path).get("headAngle", 60)}
            if not path.dash:
                self._add("arrows", path, target, line | head)
                return
            # The app's arrows cannot be dashed, so a very short one ends a dashed line.
            (x0, y0), (x1, y1) = points[-2:]
            share = min(1, _TIP_SHARE * path.head / abs(complex(x1 - x0, y1 - y0)))
            tip = self._line(
                [(x1 + (x0 - x1) * share, y1 + (y0 - y1) * share), (x1, y1)], path.color, path.width, ()
            )
            self._add("arrows", path, target, tip | head | {"role": "arrowhead"})
            line |= head | {"role": "arrowshaft"}
        if path.cap != "round":
            line["stroke-linecap"] = path.cap
        self._add("lines", path, target, line)

    def _polygon(self, shape: Polygon, target: str) -> None:
        line = self._line((*shape.points, shape.points[0]), shape.stroke, shape.stroke_width, shape.dash)
        line |= {"fill": css(shape.fill)} if shape.fill else {"role": "polygon"}
        self._add("lines", shape, target, line)

    def _area(self, shape: Ellipse | Rectangle, target: str) -> None:
        border = shape.stroke_width if shape.stroke else 0
        part: Part = {
            "center": self._point(shape.center),
            "width": _rounded(shape.width + border),
            "height": _rounded(shape.height + border),
        }
        if isinstance(shape, Ellipse) and shape.width != shape.height:
            part |= {"rx": _pixels(shape.width / 2), "ry": _pixels(shape.height / 2)}
        elif (
            isinstance(shape, Ellipse) or 2 * shape.radius > min(shape.width, shape.height) - _ROUNDING_ERROR
        ):
            part["rounded"] = True
        elif shape.radius:
            part |= {"rounded": True, "roundedRadius": _pixels(shape.radius)}
        if shape.angle:
            part["angle"] = _rounded(shape.angle)
        if shape.fill:
            part["backgroundColor"] = css(shape.fill)
        if shape.stroke and _pixels(border):
            # The app leaves out a border that is spelled like the fill.
            rim = _other_spelling(shape.stroke) if shape.stroke == shape.fill else css(shape.stroke)
            part |= {"borderColor": rim, "thickness": _pixels(border), **_dashes(shape.dash)}
        # Without these classes, dark mode shows black dots white, and white digits on white.
        if shape.fill in (BLACK, WHITE) and "class" not in own_extras(shape):
            if isinstance(shape, Ellipse) and shape.width < _LARGEST_DOT:
                part["class"] = "feature-kropki"
            elif shape.fill == WHITE:
                part["class"] = "textbg"
        self._add_box(shape, target, part)
        self._frames[shape.center] = shape, part

    def _text(self, text: Text, target: str) -> None:
        if text.angle and "\n" in text.text:
            for line in _turned_lines(text):
                self._text(line, target)
            return
        shown = _COLLAPSING_SPACES.sub(lambda run: "\xa0" * len(run[0]), text.text)
        lettering: Part = {"text": shown, "fontSize": _rounded(text.size * PIXELS - FONT_BOOST, 2)}
        if text.color != BLACK:
            lettering["color"] = css(text.color)
        if text.align != "center":
            lettering["textAnchor"] = _ANCHORS[text.align]
        if (frame := self._frame_for(text, target)) is not None:
            frame |= lettering
            return
        part: Part = {"center": self._point(text.center), "width": 0}
        # The app turns a text about its anchor, which any height would move.
        part["height"] = 0 if text.angle else _rounded(centring_height(shown, text.size))
        if text.angle:
            part |= {"angle": _rounded(text.angle), "dominant-baseline": "central"}
        if text.halo == WHITE and is_sign_on_edge(text) and "\n" not in shown:
            part |= {"width": _BACKING, "height": _BACKING, "backgroundColor": css(WHITE)}  # hides the edge
        elif text.halo:
            part |= {"textStroke": css(text.halo), "stroke-width": 3, "stroke-linejoin": "round"}
        self._add_box(text, target, part | lettering)

    def _frame_for(self, text: Text, target: str) -> Part | None:
        """The part that can carry a text without moving it, or changing what covers what."""
        if text.center not in self._frames or text.halo or text.angle:
            return None
        shape, part = self._frames.pop(text.center)
        usual = "underlay" if target in _LOW_TARGETS else "overlay"
        together = (shape is self._last or not shape.order) and shape.level == text.level
        if (
            not together
            or "angle" in part
            or part.get("target", usual) != target
            or shape.extras != text.extras
        ):
            return None
        y = text.center[1]
        return part if snapped_text_y(y, text_drop(text.text, text.size, part["height"])) == y else None

    def cage(self, shape: CageOutline, meaning: Part) -> None:
        """`meaning` is what the app should check in it."""
        if not all(map(self.canvas.holds, shape.cells)):
            self._cage_beyond_canvas(shape)
            return
        cage: Part = {"cells": self.canvas.places(shape.cells)}
        if label := " ".join(shape.label.split()):
            cage["value"] = escaped_label(label)
        if shape.label_color != BLACK:
            cage["fontC"] = css(shape.label_color)
        if shape.color is None:
            cage["style"] = ""
        elif not shape.dashed:
            cage |= {"outlineC": "#0000", "solidC": css(shape.color)}
            for path in _cage_paths(shape):
                line = self._line(path.points, path.color, path.width, ())
                self._add("lines", path, "cages", line | {"role": "cageoutline"})
        elif shape.color != BLACK:
            cage["outlineC"] = css(shape.color)
        unique = own_extras(shape).get("unique")
        self.parts["cages"].append(cage | ({"unique": unique} if isinstance(unique, bool) else {}) | meaning)

    def _cage_beyond_canvas(self, shape: CageOutline) -> None:
        for path in _cage_paths(shape):
            self._path(path, "cages")
        if shape.label:
            row, col = min(shape.cells)
            at, ink = (col - 0.965, row - 0.85), shape.label_color
            self._text(
                Text(center=at, text=shape.label, size=0.2, color=ink, align="left", halo=WHITE), "cages"
            )


def _cage_paths(cage: CageOutline) -> list[Path]:
    dash = _CAGE_DASH if cage.dashed else ()
    return [
        Path(points=(*loop, loop[0]), color=cage.color, width=_CAGE_WIDTH, dash=dash, cap="butt")
        for loop in outline(cage.cells, CAGE_INSET)
        if cage.color
    ]


def _dashes(dash: tuple[float, ...]) -> Part:
    return {"stroke-dasharray": " ".join(str(_pixels(length)) for length in dash)} if dash else {}


def _other_spelling(color: str) -> str:
    return color[:4] if color in (BLACK, WHITE) else "rgba({},{},{},{:.4f})".format(*to_rgba(color))


def _turned_lines(text: Text) -> list[Text]:
    """The lines of a text one by one, since the app does not turn a block of them."""
    lines, (x, y), angle = text.text.split("\n"), text.center, radians(text.angle)
    steps = ((index - (len(lines) - 1) / 2) * text.size for index in range(len(lines)))
    return [
        text.model_copy(update={"text": line, "center": (x - step * sin(angle), y + step * cos(angle))})
        for line, step in zip(lines, steps, strict=True)
    ]
