"""Arrowheads that are drawn apart from their line: two barbs, a chevron or a small arrow."""

from math import dist

from gridglot.recognition.marks.geometry import between
from gridglot.recognition.marks.strokes import Piece, Pointer, Strokes
from gridglot.schema import Cell, Mark, Path, Point, Shape
from gridglot.schema.cells import Offset, cell_at

# Distances, in cells.
_BARB_LENGTHS = 0.12, 0.6
_TIP_SLACK = 0.03
# The cosine of the angle between a barb and the shaft that it leans back on.
_BARB_COSINES = 0.4, 0.97
_MOST_STUBS = 8  # in one cell

_Place = tuple[Cell, str | None]


def attach_arrowheads(strokes: Strokes) -> None:
    """Turns each line that ends in a head of its own colour into an arrow, and takes the head's shapes."""
    heads: dict[tuple[Cell, str | None, Offset], Pointer] = {
        (cell_at(head.tip), head.color, head.direction): head
        for head in (*strokes.chevrons, *strokes.arrows)
        if type(head.shape) is Path
    }
    stubs: dict[_Place, list[Mark]] = {}
    for mark in strokes.others:
        if type(path := mark.shapes[0]) is Path and len(path.points) == 2:
            for cell in set(map(cell_at, path.points)):
                stubs.setdefault((cell, mark.color), []).append(mark)
    if not heads and not stubs:
        return
    taken: set[Pointer | Mark] = set()

    def head_at(piece: Piece, cells: tuple[Cell, ...], points: tuple[Point, ...]) -> list[Pointer | Mark]:
        way = cells[-1].row - cells[-2].row, cells[-1].col - cells[-2].col
        head = heads.get((cells[-1], piece.color, way))
        if head and head not in taken:
            return [head]
        return [*_barbs(points, stubs.get((cells[-1], piece.color), [])[:_MOST_STUBS])]

    for piece in strokes.pieces:
        if piece.headed or type(path := piece.shapes[0]) is not Path:
            continue
        ahead = head_at(piece, piece.cells, path.points)
        behind = head_at(piece, piece.cells[::-1], path.points[::-1])
        if bool(ahead) != bool(behind):
            taken.update(ahead or behind)
            piece.cells = piece.cells if ahead else piece.cells[::-1]
            piece.shapes += tuple(map(_shape_of, ahead or behind))
            piece.headed = True
    strokes.chevrons = [head for head in strokes.chevrons if head not in taken]
    strokes.arrows = [head for head in strokes.arrows if head not in taken]
    strokes.others = [mark for mark in strokes.others if mark not in taken]


def _shape_of(head: Pointer | Mark) -> Shape:
    return head.shape if isinstance(head, Pointer) else head.shapes[0]


def _barbs(points: tuple[Point, ...], stubs: list[Mark]) -> list[Mark]:
    """The stubs that make an arrowhead on the last point. The line's own last stroke may be one of its barbs."""
    own = len(points) > 2 and _is_barb(*points[-3:])
    before, tip = points[-3:-1] if own else points[-2:]
    found = []
    for stub in stubs:
        ends = sorted(getattr(stub.shapes[0], "points", ()), key=lambda point: dist(point, tip))
        if dist(ends[0], tip) < _TIP_SLACK and _is_barb(before, tip, ends[1]):
            found.append(stub)
    return found if len(found) + own == 2 else []


def _is_barb(before: Point, tip: Point, end: Point) -> bool:
    length, shaft = dist(tip, end), dist(tip, before)
    if not (shaft and between(length, _BARB_LENGTHS)):
        return False
    along = sum((b - t) * (e - t) for b, t, e in zip(before, tip, end, strict=True))
    return between(along / length / shaft, _BARB_COSINES)
