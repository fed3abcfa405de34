"""Whether the pieces of line that share a cell touch there, or leave a gap."""

from collections.abc import Container, Iterable
from itertools import chain, combinations, groupby, pairwise
from math import ceil, dist
from typing import NamedTuple

from gridglot.recognition.marks.strokes import Piece
from gridglot.schema import Cell, Path, Point
from gridglot.schema.cells import cell_at, shared_cell

_SAMPLE_STEP = 0.1  # in cells, between the points by which a line is divided among cells
# Past these, a cell is so full of ink that all of it touches.
_MOST_PIECES = 6
_MOST_STRETCHES = 24

_Stretch = tuple[Point, Point]


class Stop(NamedTuple):
    """A piece's visit to a cell. Pieces that touch there have the same stop."""

    row: int
    col: int
    side: int = 0

    @property
    def cell(self) -> Cell:
        return shared_cell(self.row, self.col)


# For each cell where pieces keep their distance, how far apart the middles of each two of them stay.
Gaps = dict[Cell, dict[tuple[Piece, Piece], float]]


def find_gaps(pieces: Iterable[Piece], covered: Container[Cell]) -> Gaps:
    """In `covered` cells a line may stop at something, such as a circle, and start again behind it."""
    sharing: dict[Cell, list[Piece]] = {}
    for piece in pieces:
        for cell in dict.fromkeys(piece.cells):
            sharing.setdefault(cell, []).append(piece)
    gaps: Gaps = {}
    ink: dict[Piece, dict[Cell, list[_Stretch]]] = {}
    for cell, here in sharing.items():
        if not 1 < len(here) <= _MOST_PIECES or cell in covered or all(map(_keeps_to_centers, here)):
            continue
        for piece in here:
            if piece not in ink:
                ink[piece] = _ink_by_cell(piece)
        gaps[cell] = {
            (one, other): _distance(ink[one].get(cell, []), ink[other].get(cell, []))
            for one, other in combinations(here, 2)
        }
    return gaps


def stops_of(pieces: Iterable[Piece], gaps: Gaps, reach: float) -> dict[Piece, tuple[Stop, ...]]:
    """Pieces touch where their middles come within `reach` of each other."""
    sides: dict[Cell, dict[Piece, int]] = {}
    for cell, distances in gaps.items():
        here = dict.fromkeys(piece for pair in distances for piece in pair)
        side = {piece: number for number, piece in enumerate(here)}
        for (one, other), distance in distances.items():
            if distance <= reach:
                side = {piece: side[one] if old == side[other] else old for piece, old in side.items()}
        sides[cell] = side
    return {
        piece: tuple([Stop(*cell, sides[cell][piece] if cell in sides else 0) for cell in piece.cells])
        for piece in pieces
    }


def _strokes(piece: Piece) -> list[tuple[Point, ...]]:
    return [shape.points for shape in piece.shapes if type(shape) is Path]


def _keeps_to_centers(piece: Piece) -> bool:
    return all(x % 1 == y % 1 == 0.5 for points in _strokes(piece) for x, y in points)


def _ink_by_cell(piece: Piece) -> dict[Cell, list[_Stretch]]:
    ink: dict[Cell, list[_Stretch]] = {}
    for (x0, y0), (x1, y1) in chain.from_iterable(map(pairwise, _strokes(piece))):
        steps = ceil(dist((x0, y0), (x1, y1)) / _SAMPLE_STEP) or 1
        samples = ((x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(steps + 1))
        for cell, within in groupby(samples, cell_at):
            points = list(within)
            ink.setdefault(cell, []).append((points[0], points[-1]))
    return ink


def _distance(one: list[_Stretch], other: list[_Stretch]) -> float:
    if not (0 < len(one) <= _MOST_STRETCHES and 0 < len(other) <= _MOST_STRETCHES):
        return 0  # a piece that stops on the cell's edge meets whatever is in it
    return min(_between_stretches(a, b) for a in one for b in other)


def _between_stretches(one: _Stretch, other: _Stretch) -> float:
    if _separates(one, other) and _separates(other, one):
        return 0
    return min(_from_stretch(end, b) for a, b in ((one, other), (other, one)) for end in a)


def _separates(line: _Stretch, stretch: _Stretch) -> bool:
    """Whether the ends of a stretch lie on either side of a line."""
    (x0, y0), (x1, y1) = line
    first, second = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in stretch)
    return first * second < 0


def _from_stretch(point: Point, stretch: _Stretch) -> float:
    (x0, y0), (x1, y1) = stretch
    across, down = x1 - x0, y1 - y0
    share = ((point[0] - x0) * across + (point[1] - y0) * down) / (across**2 + down**2 or 1)
    share = max(0, min(1, share))
    return dist(point, (x0 + share * across, y0 + share * down))
