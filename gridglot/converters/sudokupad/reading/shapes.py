"""A document's lines, arrows, underlays and overlays, as the shapes that the app shows."""

import re
from collections import Counter
from typing import Any

from gridglot.converters.sudokupad import curves
from gridglot.converters.sudokupad.style import FONT_BOOST, PIXELS, TARGETS, TOOL, snapped_text_y, text_drop
from gridglot.converters.sudokupad.values import UNREADABLE, color, number, words
from gridglot.formats.sudokupad import Part, SudokuPadDocument
from gridglot.schema import CellFill, Ellipse, Path, Point, Polygon, Rectangle, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE
from gridglot.schema.limits import MAX_REACH, check_shape_count

_NEVER_FADED = frozenset(("#000000", "#FFFFFF", "#CFCFCF"))
_HEIGHTS = {target: height for height, target in enumerate(TARGETS)}
_ALIGNS = {"start": "left", "end": "right"}
# How far the middle of a digit lies below each baseline, in font sizes, beyond the app's usual "middle".
_BASELINES = {"alphabetic": -0.265, "auto": -0.265, "central": 0.085, "hanging": 0.5}
_DEFAULT_FONT = 16
_LARGEST_BACKING = 0.4
_THIN_BORDER = 0.04
_ROUNDING_ERROR = 0.002
_LONGEST_DASH_LIST = 200  # characters

# Keys that the shapes hold, or that change nothing. The others are kept as extras.
_COMMON_KEYS = "target color thickness opacity fill fill-opacity stroke stroke-opacity stroke-width"
_COMMON_KEYS += " stroke-dasharray transform rounded role feature"
_LINE_KEYS = frozenset(f"{_COMMON_KEYS} wayPoints d fill-rule stroke-linecap headLength headStyle".split())
_BOX_KEYS = frozenset(
    f"{_COMMON_KEYS} center width height angle roundedRadius rx ry backgroundColor borderColor borderSize text"
    " fontSize textColor textStroke textAnchor text-anchor dominant-baseline stroke-linejoin".split()
)
# Parts of our own links that the model holds elsewhere: in a dashed arrow's shaft, a cage or the grid.
_SHOWN_OTHERWISE = ("arrowhead", "cageoutline", "griddots", "gridlines")
_DARK_MODE_CLASSES = ("textbg", "feature-kropki")


class ShapeReader:
    """Reads parts in the order in which the app draws them, counted from the playing grid's corner."""

    def __init__(self, top: int, left: int, *, fades_all: bool) -> None:
        self.top, self.left = top, left
        self.fades_all = fades_all
        self.shapes: list[Shape] = []
        self.unreadable: Counter[str] = Counter()
        self.curve_steps = 0

    def read(self, document: SudokuPadDocument) -> None:
        lists = (
            ("arrows", document.get("arrows", ()), "arrows", self._arrow),
            ("lines", document.get("lines", ()), "arrows", self._line),
            ("underlays", document.get("underlays", ()), "underlay", self._box),
            ("overlays", document.get("overlays", ()), "overlay", self._box),
        )
        parts = [
            (str(part.get("target", usual)), key, read, part)
            for key, listed, usual, read in lists
            for part in listed
            if part.get("role") not in _SHOWN_OTHERWISE
        ]
        parts.sort(key=lambda entry: _HEIGHTS.get(entry[0], 0))
        for target, key, read, part in parts:
            try:
                read(part, TARGETS[target])
            except UNREADABLE:
                self.unreadable[key] += 1

    def _add(self, kind: type[Shape], level: str, extras: Any, **fields: Any) -> None:
        fields["level"], fields["order"], fields["extras"] = level, len(self.shapes) + 1, extras
        self.shapes.append(kind.__pydantic_validator__.validate_python(fields))

    def _point(self, point: Any) -> Point:
        x, y = float(point[1]) - self.left, float(point[0]) - self.top
        # Rounding is slow, and most points are centres, edges or corners.
        return round(x, 4) if x % 0.5 else x, round(y, 4) if y % 0.5 else y

    def _arrow(self, part: Part, level: str) -> None:
        points = [self._point(point) for point in part.get("wayPoints") or () if point]
        ink = color(part.get("color"), number(part.get("opacity"), 1))
        if len(points) > 1 and ink:
            if part.get("headStyle") == "fill":
                part = {"headAngle": 90} | part  # wider than the filled heads that we write
            width = number(part.get("thickness"), 1) / PIXELS
            fields = {"points": points, "color": ink, "width": round(width, 4), **_head(part, width)}
            self._add(Path, level, _extras(part, _LINE_KEYS), **fields)

    def _line(self, part: Part, level: str) -> None:
        opacity = number(part.get("opacity"), 1)
        ink = color(part.get("stroke") or part.get("color"), opacity * number(part.get("stroke-opacity"), 1))
        fill = color(part["fill"], opacity * number(part.get("fill-opacity"), 1)) if "fill" in part else None
        thickness = number(part.get("thickness"), -1)
        if thickness < 0:
            thickness = number(part.get("stroke-width"), 1)
        elif thickness == 1:
            thickness = 2
        pieces, scale, ring = self._pieces(part)
        width, dash = round(thickness * scale / PIXELS, 4), _dash(part)
        ink = ink if width else None
        extras = _extras(part, _LINE_KEYS)
        if fill and ring:
            self._add(Polygon, level, extras, points=ring, fill=fill)
            fill = None
        for points in pieces:
            closed = points[0] == points[-1]
            corners = points[:-1] if closed else points
            if len(corners) > 2 and (fill or (ink and closed and part.get("role") == "polygon")):
                rim = {"stroke": ink, "stroke_width": width, "dash": dash} if ink and closed else {}
                self._add(Polygon, level, extras, points=corners, fill=fill, **rim)
                if closed:
                    continue
            if ink:
                cap = part.get("stroke-linecap", "round")
                head = _head(part, width) if part.get("role") == "arrowshaft" else {}
                self._add(
                    Path, level, extras, points=points, color=ink, width=width, dash=dash, cap=cap, **head
                )

    def _pieces(self, part: Part) -> tuple[list[list[Point]], float, list[Point] | None]:
        """A line's runs of points, how much its transform thickens it, and its outline if it has holes."""
        listed = [point for point in part.get("wayPoints") or () if point]
        transform = words(part.get("transform"))
        if listed and not transform:
            return [list(map(self._point, listed))] if len(listed) > 1 else [], 1, None
        if listed:
            pieces = [[complex(float(col), float(row)) * PIXELS for row, col in listed]]
        else:
            pieces = curves.flattened(words(part["d"])) if part.get("d") else []
        self.curve_steps += sum(map(len, pieces))
        check_shape_count(self.curve_steps)
        start, end = curves.transformed([0j, 1 + 0j], transform)
        pieces = [curves.transformed(piece, transform) for piece in pieces if len(piece) > 1]
        ring = curves.as_one_ring(pieces) if pieces else None
        return list(map(self._from_pixels, pieces)), abs(end - start), self._from_pixels(ring or [])

    def _from_pixels(self, points: list[complex]) -> list[Point]:
        return [self._point((point.imag / PIXELS, point.real / PIXELS)) for point in points]

    def _box(self, part: Part, level: str) -> None:
        if not part:
            return
        center = self._point(part["center"])
        if "transform" in part:
            at = complex(center[0] + self.left, center[1] + self.top) * PIXELS
            center = self._from_pixels(curves.transformed([at], words(part["transform"])))[0]
        width, height = number(part.get("width")), number(part.get("height"))
        extras = _extras(part, _BOX_KEYS)
        text = words(part.get("text"))
        if " " in text:  # the app shows a run of spaces as one, and none at the ends of a line
            text = "\n".join(" ".join(filter(None, line.split(" "))) for line in text.split("\n"))
        has_text = bool(text.strip())
        fill, stroke = self._fill_and_border(part) if width > 0 and height > 0 else (None, None)
        backed = has_text and fill == WHITE and not stroke and max(width, height) <= _LARGEST_BACKING
        if (fill or stroke) and not backed:
            self._area(part, level, extras, center, (width, height), fill, stroke)
        if has_text:
            self._text(part, level, extras, center, text, backed=backed)

    def _fill_and_border(self, part: Part) -> tuple[str | None, str | None]:
        """The fill and the border. Most solid fills are shown at half strength, and their borders with them."""
        fill, border = part.get("backgroundColor"), part.get("borderColor")
        opacity = number(part.get("opacity"), 1)
        if type(fill) is str and fill and fill != "none" and fill not in _NEVER_FADED:
            has_alpha = fill == "transparent" or (fill[0] == "#" and len(fill) in (5, 9))
            if self.fades_all or not has_alpha:
                return color(fill, opacity / 2), None if border == fill else color(border, opacity / 2)
        return (
            color(fill, opacity * number(part.get("fill-opacity"), 1)),
            None if border == fill else color(border, opacity * number(part.get("stroke-opacity"), 1)),
        )

    def _area(
        self,
        part: Part,
        level: str,
        extras: Any,
        center: Point,
        size: tuple[float, float],
        fill: str | None,
        stroke: str | None,
    ) -> None:
        thickness = number(part.get("borderSize") or part.get("thickness")) or (2 if stroke else 0)
        border = round(thickness / PIXELS, 4)
        width, height = round(size[0] - border, 4), round(size[1] - border, 4)
        if width <= 0 or height <= 0:
            return
        angle = _angle(part)
        if angle % 90 == 0:
            width, height, angle = (height, width, 0) if angle % 180 else (width, height, 0)
        if part.get("rounded"):
            across = down = number(part.get("roundedRadius"), min(width, height) * PIXELS / 2) / PIXELS
        else:
            across = number(part.get("rx", part.get("ry"))) / PIXELS
            down = number(part.get("ry", part.get("rx"))) / PIXELS
        on_cell = (
            size == (1, 1) and center[0] % 1 == center[1] % 1 == 0.5 and max(map(abs, center)) < MAX_REACH
        )
        if on_cell and not (stroke or angle or across) and border < _THIN_BORDER:
            self._add(CellFill, level, extras, cell=cell_at(center), color=fill)
            return
        fields: dict[str, Any] = {"center": center, "width": width, "height": height, "fill": fill}
        if stroke:
            fields.update(stroke=stroke, stroke_width=border, dash=_dash(part))
        if (
            2 * min(across, down) > min(width, height) - _ROUNDING_ERROR
            and 2 * max(across, down) > max(width, height) - _ROUNDING_ERROR
        ):
            self._add(Ellipse, level, extras, angle=0 if width == height else angle, **fields)
        else:
            radius = round(min(across, down, width / 2, height / 2), 4)
            self._add(Rectangle, level, extras, angle=angle, radius=radius, **fields)

    def _text(self, part: Part, level: str, extras: Any, center: Point, text: str, *, backed: bool) -> None:
        spelled = part.get("textColor") or part.get("color") or part.get("fill")
        ink = color(spelled or BLACK, number(part.get("opacity"), 1))
        size = (number(part.get("fontSize"), _DEFAULT_FONT - FONT_BOOST) + FONT_BOOST) / PIXELS
        outlined = number(part.get("stroke-width")) > 0 and not part.get("textColor")
        halo = color(part.get("textStroke") or part.get("stroke")) if outlined else None
        if size <= 0 or not (ink or halo):
            return
        angle = 0 if "\n" in text else _angle(part)
        drop = text_drop(text, size, number(part.get("height")))
        drop += size * _BASELINES.get(part.get("dominant-baseline", ""), 0)
        self._add(
            Text,
            level,
            extras,
            center=center if angle else (center[0], snapped_text_y(center[1], drop)),
            text=text,
            size=round(size, 4),
            color=ink or halo,
            angle=angle,
            align=_ALIGNS.get(part.get("textAnchor") or part.get("text-anchor", ""), "center"),
            halo=halo or (WHITE if backed else None),
        )


def _angle(part: Part) -> float:
    return round(number(part["angle"]) % 360, 4) if "angle" in part else 0


def _head(part: Part, width: float) -> dict[str, Any]:
    length = number(part.get("headLength")) or 5 * width
    return {"head": round(length, 4), "head_filled": part.get("headStyle") == "fill"}


def _dash(part: Part) -> tuple[float, ...]:
    if "stroke-dasharray" not in part:
        return ()
    lengths = [
        round(float(n) / PIXELS, 4)
        for n in re.findall(r"\d*\.?\d+", str(part["stroke-dasharray"])[:_LONGEST_DASH_LIST])
    ]
    if not any(lengths):
        return ()
    return tuple(lengths + lengths if len(lengths) % 2 else lengths)  # SVG repeats a list of odd length


def _extras(part: Part, known: frozenset[str]) -> dict[str, Part] | None:
    if known.issuperset(part):
        return None
    kept = {key: value for key, value in part.items() if key not in known}
    if kept.get("class") in _DARK_MODE_CLASSES:
        del kept["class"]
    return {TOOL: kept} if kept else None
