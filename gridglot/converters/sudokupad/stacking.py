"""Which of the app's layers each shape goes in.

Within one layer the app draws all arrows, then all lines, then all other shapes. A shape that must lie on one
which would be drawn later moves up to a spare layer.
"""

from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from math import floor

from gridglot.converters.common.bounds import Box, bounds
from gridglot.converters.sudokupad.style import FOGGED_TARGETS, TARGETS
from gridglot.schema import CageOutline, Path, Polygon, Shape
from gridglot.schema.shapes import Level

# A level's own layer and its spares. Nothing goes above "cell-givens", where it would hide the givens.
_LAYERS: dict[Level, tuple[str, ...]] = {
    "background": ("background",),
    "underlay": ("underlay", "cell-colors"),
    "lines": ("arrows", "cages", "cell-highlights"),
    "cages": ("cages", "cell-highlights"),
    "grid": ("cell-grids", "cell-errors"),
    "overlay": ("overlay", "cell-givens"),
}
_BELOW_OVERLAY = "cell-errors"
_TOUCHING = 0.03  # shapes that overlap by less than twice this only touch
_ALONG_AXIS = 0.1
# How much is looked at, so that huge or heaped shapes cost little: boxes of one cell, and cells in all.
_MOST_PER_CELL = 24
_MOST_CELL_VISITS = 200_000


def with_targets(shapes: list[Shape], *, fog: bool) -> tuple[list[tuple[Shape, str]], list[Shape]]:
    """Each shape with its layer, and those that found none high enough. None goes where fog would not hide it."""
    placed: list[tuple[Shape, str]] = []
    misplaced: list[Shape] = []
    for level, group in groupby(shapes, lambda shape: shape.level):
        members = list(group)
        heights = _heights(members)
        first, *spare = _LAYERS[level]
        targets = [first, *(target for target in spare if not fog or target in FOGGED_TARGETS)]
        if level == "overlay" and max(heights) >= len(targets) and not fog:
            targets.insert(0, _BELOW_OVERLAY)
        top = len(targets) - 1
        misplaced += (shape for shape, height in zip(members, heights, strict=True) if height > top)
        placed += [(shape, targets[min(height, top)]) for shape, height in zip(members, heights, strict=True)]
    return placed, misplaced


def _heights(shapes: list[Shape]) -> list[int]:
    """How many layers above the first each shape has to be."""
    orders = list(map(_draw_order, shapes))
    if orders == sorted(orders):
        return [0] * len(shapes)
    heights: list[int] = []
    visits = 0
    seen: dict[tuple[int, int], list[tuple[Box, int, int]]] = {}
    for shape, order in zip(shapes, orders, strict=True):
        near = ((box, seen.setdefault(place, [])) for box in _boxes(shape) for place in _places(box))
        places = list(islice(near, _MOST_CELL_VISITS - visits))
        visits += len(places)
        if visits == _MOST_CELL_VISITS:  # the rest count as having no layer high enough
            return heights + [len(TARGETS)] * (len(shapes) - len(heights))
        height = 0
        for (left, top, right, bottom), there in places:
            for (x0, y0, x1, y1), its_height, its_order in there[-_MOST_PER_CELL:]:
                if x0 < right and left < x1 and y0 < bottom and top < y1:
                    height = max(height, its_height + 1 if order < its_order else its_height)
        for box, there in places:
            there.append((box, height, order))
        heights.append(height)
    return heights


def _draw_order(shape: Shape) -> int:
    if isinstance(shape, Path):
        return 0 if shape.head and not shape.dash else 1
    return 1 if isinstance(shape, Polygon) else 2


def _boxes(shape: Shape) -> Iterator[Box]:
    if isinstance(shape, Path):
        for (x0, y0), (x1, y1) in pairwise(shape.points):
            across = shape.width / 2 + _TOUCHING if abs(x1 - x0) < _ALONG_AXIS else -_TOUCHING
            down = shape.width / 2 + _TOUCHING if abs(y1 - y0) < _ALONG_AXIS else -_TOUCHING
            yield min(x0, x1) - across, min(y0, y1) - down, max(x0, x1) + across, max(y0, y1) + down
    elif not isinstance(shape, CageOutline):
        left, top, right, bottom = bounds(shape)
        yield left + _TOUCHING, top + _TOUCHING, right - _TOUCHING, bottom - _TOUCHING


def _places(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = map(floor, box)
    return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
