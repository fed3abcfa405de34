"""Pieces of line put together into whole lines, which may fork or loop."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, pairwise

from gridglot.recognition.marks.strokes import Piece
from gridglot.recognition.paths import steps_of
from gridglot.schema import Cell, Cells, Mark

# Past this, a fork's ways are not spelled out tip to tip.
_MOST_TIPS = 12


def line_marks(pieces: list[Piece]) -> list[Mark]:
    """Pieces of one style are one line where an end of one lies on another. Lines that cross stay apart."""
    return (
        [_mark(group) for group in _touching(_chained(_cut_at_crossings(pieces)))]
        if len(pieces) > 1
        else [_mark(pieces)]
    )


def _straight(before: Cell, cell: Cell, after: Cell) -> bool:
    return before.row + after.row == 2 * cell.row and before.col + after.col == 2 * cell.col


def _cut_at_crossings(pieces: list[Piece]) -> list[Piece]:
    """Some tools turn a piece at a crossing, where a player sees two lines go straight on."""
    links: dict[Cell, set[Cell]] = {}
    for piece in pieces:
        for one, other in pairwise(piece.cells):
            links.setdefault(one, set()).add(other)
            links.setdefault(other, set()).add(one)
    crossings = {
        cell
        for cell, near in links.items()
        if len(near) == 4 and sum(_straight(a, cell, b) for a, b in combinations(near, 2)) == 2
    }
    if not crossings:
        return pieces
    cut = []
    for piece in pieces:
        stops = [
            i for i, cell in enumerate(piece.cells) if cell in crossings or i in (0, len(piece.cells) - 1)
        ]
        cut += [replace(piece, cells=piece.cells[i : j + 1]) for i, j in pairwise(stops)]
    return cut


def _chained(pieces: list[Piece]) -> list[Piece]:
    """Joins pieces end to end where just two ends meet, or where four meet and go straight on."""
    unique: dict[Cells, Piece] = {}
    for piece in pieces:
        if twin := unique.get(key := min(piece.cells, piece.cells[::-1])):
            twin.shapes += piece.shapes
        else:
            unique[key] = piece
    ends: dict[Cell, list[tuple[Piece, Cell]]] = {}
    for piece in unique.values():
        if (cells := piece.cells)[0] != cells[-1]:
            ends.setdefault(cells[0], []).append((piece, cells[1]))
            ends.setdefault(cells[-1], []).append((piece, cells[-2]))
    links: dict[tuple[Piece, Cell], Piece] = {}
    for cell, meeting in ends.items():
        pairs = [(a, b) for a, b in combinations(meeting[:4], 2) if a[1] != b[1]]
        if len(meeting) == 4:
            pairs = [(a, b) for a, b in pairs if _straight(a[1], cell, b[1])]
        if 2 * len(pairs) == len(meeting):
            for (one, _), (other, _) in pairs:
                links[one, cell], links[other, cell] = other, one
    chains, used = [], set()
    for piece in unique.values():
        if piece in used:
            continue
        used.add(piece)
        path, shapes = list(piece.cells), list(piece.shapes)
        for _ in range(2):
            last = piece
            while (following := links.get((last, path[-1]))) and following not in used:
                used.add(following)
                path += following.cells[1:] if following.cells[0] == path[-1] else following.cells[-2::-1]
                shapes += following.shapes
                last = following
            path.reverse()
        chains.append(Piece(tuple(path), tuple(shapes), piece.color, piece.width))
    return chains


def _touching(pieces: list[Piece]) -> Iterable[list[Piece]]:
    on_cell: dict[Cell, list[Piece]] = {}
    ending: dict[Cell, list[Piece]] = {}
    for piece in pieces:
        for cell in piece.cells:
            on_cell.setdefault(cell, []).append(piece)
        ending.setdefault(piece.cells[0], []).append(piece)
        ending.setdefault(piece.cells[-1], []).append(piece)
    seen = set()
    for first in pieces:
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for piece in group:
            for cell in piece.cells:
                for other in on_cell.pop(cell, ()) if cell in ending else ():
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        yield group


def _mark(group: list[Piece]) -> Mark:
    cells = tuple(dict.fromkeys(cell for piece in group for cell in piece.cells))
    shapes = tuple(shape for piece in group for shape in piece.shapes)
    paths = (group[0].cells,) if len(group) == 1 else _ways(group)
    return Mark("line", cells, shapes, group[0].color, paths=paths)


def _ways(group: list[Piece]) -> tuple[Cells, ...]:
    """Each way from tip to tip, if the pieces form a tree; else the pieces themselves."""
    steps = set().union(*(steps_of(piece.cells) for piece in group))
    links: dict[Cell, list[Cell]] = {}
    for one, other in sorted(steps):
        links.setdefault(one, []).append(other)
        links.setdefault(other, []).append(one)
    tips = [cell for cell, near in links.items() if len(near) == 1]
    if len(steps) >= len(links) or len(tips) > _MOST_TIPS:
        return tuple(piece.cells for piece in group)
    ways = []
    for index, tip in enumerate(tips):
        before, reached = {tip: tip}, [tip]
        for cell in reached:
            fresh = [near for near in links[cell] if near not in before]
            before.update(dict.fromkeys(fresh, cell))
            reached += fresh
        for other in tips[index + 1 :]:
            way = [other]
            while way[-1] != tip:
                way.append(before[way[-1]])
            ways.append(tuple(way))
    return tuple(ways)
