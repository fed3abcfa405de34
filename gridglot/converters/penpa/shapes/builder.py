"""Makes shapes from measures taken about a point."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import Any, Literal

from gridglot.converters.penpa.styles import AreaStyle
from gridglot.formats.penpa.elements import CLEAR
from gridglot.schema import Ellipse, Path, Point, Polygon, Rectangle, Shape, Text
from gridglot.schema.colors import BLACK
from gridglot.schema.limits import check_shape_count
from gridglot.schema.shapes import Level

ORIGIN = (0.0, 0.0)


def polar(radius: float, degrees: float, about: Point = ORIGIN) -> Point:
    """Degrees run clockwise from the right."""
    return about[0] + radius * cos(radians(degrees)), about[1] + radius * sin(radians(degrees))


def arc(radius: float, start: float, end: float, about: Point = ORIGIN) -> list[Point]:
    return [polar(radius, start + (end - start) * step / 8, about) for step in range(9)]


def regular(corners: int, radius: float, first: float, about: Point = ORIGIN) -> list[Point]:
    return [polar(radius, first + 360 * corner / corners, about) for corner in range(corners)]


def turned(points: Iterable[Point], degrees: float) -> list[Point]:
    across, down = polar(1, degrees)
    return [(x * across - y * down, x * down + y * across) for x, y in points]


class ShapeBuilder:
    """Each shape lies above the last. `at`, `level` and `extras` hold until they are set again."""

    def __init__(self, cell_size: int) -> None:
        self.pixel = 1 / cell_size
        self.shapes: list[Shape] = []
        self.at = ORIGIN
        self.level: Level = "overlay"
        self.extras: dict[str, Any] | None = None

    def common(self) -> dict[str, Any]:
        check_shape_count(len(self.shapes))
        return {"level": self.level, "order": len(self.shapes), "extras": self.extras}

    def _place(self, offset: Point) -> Point:
        return round(self.at[0] + offset[0], 4), round(self.at[1] + offset[1], 4)

    def _area(self, kind: type[Ellipse | Rectangle | Polygon], look: AreaStyle, **fields: Any) -> None:
        fill, rim = (None if color == CLEAR else color for color in look[:2])
        if fill or rim:
            width = round(look.pixels * self.pixel, 4)
            dash = (round(4 * self.pixel, 4),) * 2 if look.dashed else ()
            self.shapes.append(
                kind(fill=fill, stroke=rim, stroke_width=width, dash=dash, **fields, **self.common())
            )

    def circle(self, radius: float, look: AreaStyle, center: Point = ORIGIN) -> None:
        size = round(2 * radius, 4)
        self._area(Ellipse, look, center=self._place(center), width=size, height=size)

    def box(
        self, width: float, height: float, look: AreaStyle, center: Point = ORIGIN, **fields: float
    ) -> None:
        size = {"width": round(width, 4), "height": round(height, 4)}
        self._area(Rectangle, look, center=self._place(center), **size, **fields)

    def polygon(self, points: Iterable[Point], look: AreaStyle) -> None:
        self._area(Polygon, look, points=tuple(map(self._place, points)))

    def line(self, points: Iterable[Point], color: str, pixels: float, **fields: Any) -> None:
        if color != CLEAR:
            placed, width = tuple(map(self._place, points)), round(pixels * self.pixel, 4)
            self.shapes.append(Path(points=placed, color=color, width=width, **fields, **self.common()))

    def arrow(self, tail: Point, tip: Point, color: str, width: float, head: float) -> None:
        self.line((tail, tip), color, width / self.pixel, head=head, head_filled=True, cap="butt")

    def spokes(self, radius: float, angles: Iterable[float], color: str, pixels: float) -> None:
        """Straight lines through the point."""
        for angle in angles:
            self.line((polar(-radius, angle), polar(radius, angle)), color, pixels)

    def text(
        self,
        text: str,
        size: float,
        color: str = BLACK,
        center: Point = ORIGIN,
        align: Literal["center", "left"] = "center",
        **fields: Any,
    ) -> None:
        if text and color != CLEAR:
            fields |= {"size": round(size, 4), "color": color, "align": align}
            self.shapes.append(Text(center=self._place(center), text=text, **fields, **self.common()))
