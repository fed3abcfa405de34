"""Differences between two drawings that a player would notice. Conversions move and shade things a little."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

from gridglot.converters.common.text_size import text_middle
from gridglot.schema import CageOutline, Cell, CellFill, Path, Point, Polygon, Puzzle, Shape, Text
from gridglot.schema.cells import KING, cell_at
from gridglot.schema.colors import WHITE, color_distance, hue_name
from gridglot.schema.places import where_all
from gridglot.schema.shapes import is_round

# How far two shapes may differ and still look the same: in place, in size, and in one colour channel.
_SAME_PLACE = 0.2
_SAME_SIZE = 0.25
_SAME_COLOR = 48


class _Spot(NamedTuple):
    """A piece of a shape, no larger than a cell, so that it does not matter how a drawing is cut up."""

    what: str
    at: Point
    color: str
    size: float = 0

    def matches(self, other: "_Spot") -> bool:
        is_near_in_color = color_distance(self.color, other.color) <= _SAME_COLOR
        if not is_near_in_color and hue_name(self.color) != hue_name(other.color):
            return False
        return dist(self.at, other.at) <= _SAME_PLACE and abs(self.size - other.size) <= _SAME_SIZE


def drawing_differences(first: Puzzle, second: Puzzle) -> Iterator[str]:
    """The shapes of either drawing that the other puzzle does not show. Rules are compared elsewhere."""
    for side, own, other in (("first", first, second), ("second", second, first)):
        shown: dict[tuple[str, Cell], list[_Spot]] = defaultdict(list)
        for shape in other.all_shapes():
            for spot in _spots(shape):
                shown[spot.what, cell_at(spot.at)].append(spot)
        missing: dict[str, set[Cell]] = defaultdict(set)
        for spot in (spot for shape in own.drawing for spot in _spots(shape)):
            cell = cell_at(spot.at)
            near = (
                match for step in ((0, 0), *KING) for match in shown.get((spot.what, cell.shifted(step)), ())
            )
            if not any(map(spot.matches, near)):
                missing[f"{hue_name(spot.color)} {spot.what}"].add(cell)
        for what, cells in missing.items():
            yield f"only the {side} shows the {what} {where_all(cells, own.grid)}"


def _spots(shape: Shape) -> Iterator[_Spot]:
    if isinstance(shape, CellFill):
        yield _Spot("square", shape.cell.center, shape.color, 1)
    elif isinstance(shape, Text):
        yield _Spot(f"text {' '.join(shape.text.split())!r}", text_middle(shape), shape.color)
    elif isinstance(shape, CageOutline):
        what = f"cage {shape.label!r}" if shape.label else "cage"
        yield from (_Spot(what, cell.center, shape.color or WHITE, len(shape.cells)) for cell in shape.cells)
    elif isinstance(shape, Path):
        yield from (_Spot("line", at, shape.color) for at in _midpoints(shape.points))
        if shape.head:
            yield _Spot("arrowhead", shape.points[-1], shape.color)
    elif isinstance(shape, Polygon):
        color = shape.fill or shape.stroke or WHITE
        yield from (_Spot("line", at, color) for at in _midpoints((*shape.points, shape.points[0])))
    else:
        color = (shape.stroke if shape.fill in (None, WHITE) else shape.fill) or WHITE
        yield _Spot(
            "circle" if is_round(shape) else "square", shape.center, color, max(shape.width, shape.height)
        )


def _midpoints(points: tuple[Point, ...]) -> Iterator[Point]:
    for (x, y), (to_x, to_y) in pairwise(points):
        steps = max(1, round(max(abs(to_x - x), abs(to_y - y))))
        for step in range(steps):
            yield x + (to_x - x) * (step + 0.5) / steps, y + (to_y - y) * (step + 0.5) / steps
