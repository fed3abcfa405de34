"""A board may be stored one way and shown turned or mirrored. The model holds it as it is shown."""

from collections.abc import Iterable
from typing import Any

from gridglot.converters.penpa.shapes.builder import polar
from gridglot.converters.penpa.shapes.numbers import ARROW_ENDINGS
from gridglot.converters.penpa.shapes.symbols import FLAG_ARROWS
from gridglot.converters.penpa.styles import ARROWED
from gridglot.formats.penpa import Element, PenpaDocument
from gridglot.formats.penpa.elements import CLEAR
from gridglot.schema import Point
from gridglot.schema.colors import to_rgba

# Variants (or flags) that turn into one another, each with the angle at which it points.
_Rotations = dict[Any, float]


def _rotations(first: int, count: int, angle: float, step: float) -> _Rotations:
    return {first + n: (angle + step * n) % 360 for n in range(count)}


_EIGHT_WAYS = [_rotations(1, 8, 180, 45)]
# By the start of a family's name. An arrow along an edge counts as pointing to where its tip is.
_ROTATIONS: dict[str, list[_Rotations]] = {
    **{family: [dict(enumerate(angles))] for family, (angles, _) in FLAG_ARROWS.items()},
    "arrow_fourtip": [_rotations(0, 4, 180, 90)],
    "arrow_fouredge": [_rotations(0, 4, 300, 90) | _rotations(4, 4, 240, 90)],
    "arrow_": _EIGHT_WAYS,
    "cross": [_rotations(0, 4, 0, 90)],
    "inequality": [_rotations(1, 4, 180, 90), _rotations(5, 4, 180, 90)],
    **{f"battleship_{hull}+": [_rotations(1, 4, 135, 90)] for hull in "BGW"},
    "battleship": [_rotations(3, 4, 180, 90)],
    "firefly": [_rotations(1, 4, 0, 90)],
    "pencils": [_rotations(1, 4, 0, 90)],
    "arc": [_rotations(1, 4, 315, 90)],
}
_HALF_CELLS = [_rotations(1, 4, 225, -90), _rotations(6, 4, 135, -90)]
# Variants that lie along one diagonal, and those along the other.
_OTHER_DIAGONAL = {
    "arc": {5: 6, 6: 5},
    "frameline": {1: 5, 2: 6, 3: 7, 4: 8, 9: 0, 5: 1, 6: 2, 7: 3, 8: 4, 0: 9},
}


class Viewport:
    """From a document's points to the model's, which start at the playing grid's top left corner."""

    def __init__(self, document: PenpaDocument, cells: list[Point]) -> None:
        cos, sin = (round(value) for value in polar(1, document.rotation))
        across, down = document.mirror
        self._matrix = cos * across, -sin * across, sin * down, cos * down
        self.upright = self._matrix == (1, 0, 0, 1)
        centers = cells if self.upright else list(map(self.turn, cells))
        self._left, self._top = (min(values) - 0.5 for values in zip(*centers, strict=True))
        self.cells = {(int(y - self._top) + 1, int(x - self._left) + 1) for x, y in centers}

    def turn(self, vector: Point) -> Point:
        a, b, c, d = self._matrix
        return a * vector[0] + b * vector[1], c * vector[0] + d * vector[1]

    def point(self, point: Point) -> Point:
        x, y = self.turn(point)
        return round(x - self._left, 2) + 0.0, round(y - self._top, 2) + 0.0

    def elements(self, elements: list[Element]) -> list[Element]:
        if self.upright and self._left == 0 == self._top:
            return elements
        return [
            Element(layer, tuple(map(self.point, points)), self._value(layer, value), color, spare)
            for layer, points, value, color, spare in elements
        ]

    def _value(self, layer: str, value: Any) -> Any:
        if self.upright:
            return value
        if layer == "number" and value[2] == ARROWED:
            return value[0][:-2] + self._turned(value[0][-2:], [dict(ARROW_ENDINGS)]), *value[1:]
        if layer != "symbol":
            return value
        variant, family, depth = value
        rings = next((rings for start, rings in _ROTATIONS.items() if family.startswith(start)), [])
        if isinstance(variant, tuple):
            flags = {self._turned(flag, rings) for flag, on in enumerate(variant) if on}
            size = max(len(variant), len(rings[0]) if rings else 0)
            return tuple(int(flag in flags) for flag in range(size)), family, depth
        x, y = self.turn((1, 1))
        variant = self._turned(variant, _HALF_CELLS if family == "tri" else rings)
        return _OTHER_DIAGONAL.get(family, {}).get(variant, variant) if x != y else variant, family, depth

    def _turned(self, key: Any, rings: Iterable[_Rotations]) -> Any:
        for ring in rings:
            if key in ring:
                x, y = self.turn(polar(1, ring[key]))
                return max(
                    ring, key=lambda other: x * polar(1, ring[other])[0] + y * polar(1, ring[other])[1]
                )
        return key


def with_opacity_repeated(elements: list[Element], times: float) -> list[Element]:
    """With each see-through colour as it looks when drawn so many times. Half a time undoes two."""

    def repeated(color: str) -> str:
        alpha = 1 - (1 - to_rgba(color)[3]) ** times
        return color if color == CLEAR else f"{color[:7]}{min(254, max(1, round(255 * alpha))):02x}"

    return [e._replace(color=repeated(e.color)) if e.color and len(e.color) > 7 else e for e in elements]
