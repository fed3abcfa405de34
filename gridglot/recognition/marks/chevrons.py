"""Inequality signs, and maximum and minimum cells, from chevrons."""

from gridglot.recognition.marks.geometry import cells_round, nearest_node
from gridglot.recognition.marks.spot_marks import inequality
from gridglot.recognition.marks.strokes import Strokes
from gridglot.schema import Cell, Mark, Shape
from gridglot.schema.cells import ORTHOGONAL, cell_at, pieces
from gridglot.schema.marks import MarkKind

# Distances, in cells.
_SIGN_SLACK = 0.06  # from the middle of an edge
_LEAST_CHEVRON_REACH = 0.25  # from the centre of a maximum or minimum cell


def with_chevrons(marks: list[Mark], strokes: Strokes) -> list[Mark]:
    """A chevron on an edge is an inequality; within a cell it marks a maximum or minimum."""
    extremes: dict[tuple[Cell, MarkKind], list[Shape]] = {}
    for chevron in strokes.chevrons:
        at = (chevron.tail[0] + chevron.tip[0]) / 2, (chevron.tail[1] + chevron.tip[1]) / 2
        node, cell = nearest_node(at, _SIGN_SLACK), cell_at(at)
        way = chevron.direction
        reach = (at[0] - cell.center[0]) * way[1] + (at[1] - cell.center[1]) * way[0]
        if node and (sign := inequality(cells_round(node), way, (chevron.shape,))):
            marks.append(
                sign if strokes.inside.issuperset(sign.cells) else Mark("other", sign.cells, sign.shapes)
            )
        elif cell in strokes.inside and way in ORTHOGONAL and abs(reach) > _LEAST_CHEVRON_REACH:
            extremes.setdefault((cell, "maximum" if reach > 0 else "minimum"), []).append(chevron.shape)
        else:
            strokes.add_other(chevron.shape, chevron.color)
    fills = {mark.cells[0]: mark for mark in marks if mark.kind == "shaded" and len(mark.cells) == 1}
    for (cell, kind), shapes in extremes.items():
        if mark := fills.pop(cell, None):
            mark.kind, mark.shapes = kind, (*mark.shapes, *shapes)
        else:
            marks.append(Mark(kind, (cell,), tuple(shapes)))
    # Cells whose neighbours are all of their own group have no side for a chevron.
    kinds = dict(extremes.keys())
    for area in map(set, pieces(fills)):
        rim = {near for cell in area for near in strokes.grid.around(cell, ORTHOGONAL)} - area
        if len(around := set(map(kinds.get, rim))) == 1 and (enclosing := around.pop()):
            for cell in area:
                fills[cell].kind = enclosing
    return marks
