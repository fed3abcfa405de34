"""Which of the app's layers each shape goes in.

Within one layer the app draws all arrows, then all lines, then all other shapes. A shape that must lie on one
which would be drawn later moves up to a spare layer.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise, product
from math import floor, hypot

from gridglot.converters.sudokupad.style import FOGGED_TARGETS
from gridglot.schema import CageOutline, CellFill, Path, Polygon, Shape, Text
from gridglot.schema.shapes import Level

_LAYERS: dict[Level, tuple[str, ...]] = {
    "background": ("background",),
    "underlay": ("underlay", "cell-colors"),
    "lines": ("arrows", "cages"),
    "cages": ("cages", "cell-highlights"),
    "grid": ("cell-grids", "cell-errors"),
    "overlay": ("overlay", "cell-givens", "cell-pen"),
}
_WIDEST = 30  # cells of one box that are looked at, each way, so that a huge shape costs little


def with_targets(shapes: list[Shape], *, fog: bool) -> Iterator[tuple[Shape, str]]:
    """`shapes` is bottom first. No shape is moved to where fog would not hide it."""
    for level, group in groupby(shapes, lambda shape: shape.level):
        first, *spare = _LAYERS[level]
        targets = [first, *(target for target in spare if not fog or target in FOGGED_TARGETS)]
        turns = [(shape, _turn(shape)) for shape in group]
        if len(targets) == 1 or all(below[1] <= above[1] for below, above in pairwise(turns)):
            yield from ((shape, first) for shape, _ in turns)
            continue
        tops: dict[tuple[int, int], tuple[int, int]] = {}  # the layer and turn of what is uppermost there
        for shape, turn in turns:
            places = {place for box in _boxes(shape) for place in _places(*box)}
            layer, last_turn = max([tops[place] for place in places if place in tops], default=(0, 0))
            if turn < last_turn and layer + 1 < len(targets):
                layer, last_turn = layer + 1, turn
            tops.update(dict.fromkeys(places, (layer, max(turn, last_turn))))
            yield shape, targets[layer]


def _turn(shape: Shape) -> int:
    if isinstance(shape, Path):
        return 0 if shape.head and not shape.dash else 1
    return 1 if isinstance(shape, Polygon) else 2


def _boxes(shape: Shape) -> list[tuple[float, float, float, float]]:
    """Rough bounds, each as two opposite corners."""
    if isinstance(shape, Path):
        return [(*start, *end) for start, end in pairwise(shape.points)]
    if isinstance(shape, Polygon):
        xs, ys = zip(*shape.points, strict=True)
        return [(min(xs), min(ys), max(xs), max(ys))]
    if isinstance(shape, CageOutline):
        return []
    if isinstance(shape, CellFill):
        (x, y), across, down = shape.cell.center, 0.49, 0.49
    elif isinstance(shape, Text):
        (x, y), across, down = shape.center, len(shape.text) * shape.size / 4, shape.size / 3
    else:
        (x, y), across, down = shape.center, shape.width / 2, shape.height / 2
        if shape.angle:
            across = down = hypot(across, down)
    return [(x - across, y - down, x + across, y + down)]


def _places(x0: float, y0: float, x1: float, y1: float) -> Iterator[tuple[int, int]]:
    left, right, top, bottom = floor(min(x0, x1)), floor(max(x0, x1)), floor(min(y0, y1)), floor(max(y0, y1))
    return product(range(left, right + 1)[:_WIDEST], range(top, bottom + 1)[:_WIDEST])
