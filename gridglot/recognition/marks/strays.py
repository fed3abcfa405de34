"""Shapes that make no known mark. Their cells and direction still let a rule set speak of them."""

from collections.abc import Container
from itertools import pairwise
from math import ceil, dist

from gridglot.recognition.marks.figures import middle_of
from gridglot.recognition.marks.geometry import cells_round, heading, nearest_node
from gridglot.schema import Cell, Cells, Mark, Path, Point, Polygon, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.shapes import anchor

# Distances, in cells.
_NODE_SLACK = 0.1
_STEP = 0.5  # between the points at which a path is looked at
_MOST_STEPS = 400


def stray_mark(shape: Shape, color: str | None, inside: Container[Cell]) -> Mark:
    """A path has the cells that it runs through, and any other shape those that touch its middle.

    The direction is that of a straight path, or else the side of its first cell on which the shape stands.
    """
    if type(shape) is Path:
        way = heading(*shape.points) if len(shape.points) == 2 else None
        return Mark("other", _cells_along(shape.points), (shape,), color, direction=way)
    at = middle_of(shape.points) if type(shape) is Polygon else anchor(shape)
    node = nearest_node(at, _NODE_SLACK)
    around = cells_round(node) if node else ()
    cells = tuple(cell for cell in around if cell in inside) or (cell_at(at),)
    is_central = dist(cells[0].center, at) < _NODE_SLACK
    return Mark(
        "other", cells, (shape,), color, direction=None if is_central else heading(cells[0].center, at)
    )


def _cells_along(points: tuple[Point, ...]) -> Cells:
    """Cells whose edge or corner it only touches are left out."""
    samples = [points[0]]
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = min(ceil(dist((x0, y0), (x1, y1)) / _STEP), _MOST_STEPS - len(samples))
        samples += [(x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(1, steps + 1)]
    within = [(x, y) for x, y in samples if min(abs(x - round(x)), abs(y - round(y))) > _NODE_SLACK]
    return tuple(dict.fromkeys(map(cell_at, within))) or (cell_at(points[0]),)
