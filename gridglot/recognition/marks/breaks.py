"""Lines that are drawn broken where they pass under another, and lines that stop on a cell's edge."""

from collections.abc import Container
from itertools import combinations

from gridglot.recognition.marks.geometry import Node, heading, nearest_node
from gridglot.recognition.marks.strokes import Piece, Strokes
from gridglot.schema import Cell, Mark, Path, Point

# Distances, in cells.
_BREAK_SLACK = 0.22  # from a broken end to the corner or edge at which the line is broken
_ON_EDGE = 0.47  # an end so far from a centre, across or down, has not entered the cell
_MOST_ENDS = 4  # at one break

# A stray path's mark, and which of its ends: 0 or -1.
_End = tuple[Mark, int]


def mend_breaks(strokes: Strokes) -> None:
    """Stray paths that face each other across a corner or an edge are one piece of line."""
    paths = {
        mark: shape for mark in strokes.others if type(shape := mark.shapes[0]) is Path and not shape.head
    }
    links = _facing_ends(paths)
    taken: set[Mark] = set()
    for first, start in [(mark, end) for mark in paths for end in (0, -1) if (mark, -1 - end) in links]:
        if (first, start) in links or first in taken:
            continue
        chain, points = [], list[Point]()
        following: _End | None = (first, start)
        while following:
            mark, end = following
            chain.append(mark)
            # The two broken ends lie on one straight stretch, so neither is needed.
            onward = paths[mark].points[:: 1 if end == 0 else -1]
            points[-1:] = onward[1:] if points else onward
            following = links.get((mark, -1 - end))
        if strokes.add_piece(paths[first].model_copy(update={"points": tuple(points)})):
            strokes.pieces[-1].shapes = tuple(paths[mark] for mark in chain)
            taken.update(chain)
    strokes.others = [mark for mark in strokes.others if mark not in taken]


def _facing_ends(paths: dict[Mark, Path]) -> dict[_End, _End]:
    ends: dict[tuple[Node, str, float], list[_End]] = {}
    for mark, path in paths.items():
        for end in (0, -1):
            node = nearest_node(path.points[end], _BREAK_SLACK)
            if node and not (node[0] % 2 and node[1] % 2):
                ends.setdefault((node, path.color, path.width), []).append((mark, end))

    def last_stretch(end: _End) -> tuple[Point, Point]:
        points = paths[end[0]].points
        return (points[1], points[0]) if end[1] == 0 else (points[-2], points[-1])

    links: dict[_End, _End] = {}
    for meeting in ends.values():
        for one, other in combinations(meeting[:_MOST_ENDS], 2):
            (start, stop), (far, near) = last_stretch(one), last_stretch(other)
            way = heading(start, stop)
            if (
                way
                and way == heading(near, far) == heading(start, far)
                and links.keys().isdisjoint((one, other))
            ):
                links[one], links[other] = other, one
    return links


def underpasses(pieces: list[Piece]) -> set[Cell]:
    """The cells where a line stops and goes straight on again, with another line passing in between."""
    passed = {cell for piece in pieces for cell in piece.cells[1:-1]}
    steps = {
        (piece.cells[end], piece.cells[inner], piece.color)
        for piece in pieces
        for end, inner in ((0, 1), (-1, -2))
        if piece.cells[end] in passed and piece.cells[0] != piece.cells[-1]
    }
    return {
        cell
        for cell, near, color in steps
        if (cell, Cell(2 * cell.row - near.row, 2 * cell.col - near.col), color) in steps
    }


def drop_unsure_ends(strokes: Strokes, covered: Container[Cell]) -> None:
    """A line that stops on a cell's edge enters that cell only if something there takes it up."""
    short = [(piece, cell) for piece in strokes.pieces for cell in _unreached(piece) if cell not in covered]
    if not short:
        return
    visitors: dict[tuple[Cell, str], set[Piece]] = {}
    for piece in strokes.pieces:
        for cell in piece.cells:
            visitors.setdefault((cell, piece.color), set()).add(piece)
    unsure = dict.fromkeys(piece for piece, cell in short if len(visitors[cell, piece.color]) == 1)
    strokes.pieces = [piece for piece in strokes.pieces if piece not in unsure]
    strokes.others += [Mark("other", piece.cells, piece.shapes, piece.color) for piece in unsure]


def _unreached(piece: Piece) -> list[Cell]:
    path = piece.shapes[0]
    if type(path) is not Path or piece.headed or len(piece.shapes) > 1:
        return []
    cells, points = piece.cells, path.points
    if cells[0] == cells[-1]:
        return []
    return [
        cell
        for cell, (x, y) in ((cells[0], points[0]), (cells[-1], points[-1]))
        if abs(x - cell.col + 0.5) > _ON_EDGE or abs(y - cell.row + 0.5) > _ON_EDGE
    ]
