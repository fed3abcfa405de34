"""Penpa+ stores a cage as loose pieces of outline. These go from cells to the pieces and back."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from gridglot.converters.penpa.styles import SMALL, TEXT_COLORS
from gridglot.formats.penpa import Element
from gridglot.schema import Cell, Point
from gridglot.schema.cells import cell_at

Piece = tuple[Point, Point]
Look = tuple[int, str]  # style and colour
INSET = 0.41
CORNER_CHARACTERS = 3
_MOST_LOOKS = 4  # tried for one cage, which keeps the work linear


def outline(cells: Collection[Cell]) -> set[Piece]:
    """The pieces that the app's own cage tool draws, each with its smaller point first."""
    inside = set(cells)
    pieces = set()
    for row, col in inside:
        left, right, top, bottom = col - 0.75, col - 0.25, row - 0.75, row - 0.25
        for side, x, y in ((-1, left, top), (1, right, bottom)):
            if (row + side, col) not in inside:
                pieces.add(((left, y), (right, y)))
            if (row, col + side) not in inside:
                pieces.add(((x, top), (x, bottom)))
            if (row, col + 1) in inside and not inside >= {(row + side, col), (row + side, col + 1)}:
                pieces.add(((right, y), (right + 0.5, y)))
            if (row + 1, col) in inside and not inside >= {(row, col + side), (row + 1, col + side)}:
                pieces.add(((x, bottom), (x, bottom + 0.5)))
    return pieces


def find(looks: dict[Look, set[Piece]], listed: list[list[Cell]]) -> list[tuple[list[Cell], Look | None]]:
    """The cages that are drawn, and those listed but not drawn at all. Their pieces leave `looks`.

    The list is never shown and may be stale, but only it tells overlapping cages apart.
    """
    found: list[tuple[list[Cell], Look | None]] = []
    unseen = []
    looks_of = defaultdict(list)
    for look, pieces in looks.items():
        for piece in pieces:
            looks_of[piece].append(look)
    taken: dict[Look, set[Piece]] = defaultdict(set)
    for cells in listed:
        pieces = outline(cells)
        whole = [look for look in looks_of.get(min(pieces), ())[:_MOST_LOOKS] if pieces <= looks[look]]
        if unused := [look for look in whole if not pieces <= taken[look]]:
            found.append((cells, unused[0]))
            taken[unused[0]] |= pieces
        elif not whole:
            unseen.append(cells)
    for look, pieces in looks.items():
        pieces -= taken[look]
        for cells in list(_enclosed(pieces)):
            found.append((cells, look))
            pieces -= outline(cells)
    loose = set().union(*looks.values())
    return [*sorted(found), *((cells, None) for cells in unseen if loose.isdisjoint(outline(cells)))]


def _enclosed(pieces: set[Piece]) -> Iterator[list[Cell]]:
    """The cages that have all of their outline among some pieces."""
    walls = defaultdict(list)
    for (x, y), end in pieces:
        if end == (x, y + 0.5) and y % 1 == 0.25:
            walls[cell_at((x, y)).row].append(x)
    inside: set[Cell] = set()
    for row, places in walls.items():
        places.sort()
        for start, end_x in pairwise(places):
            if start % 1 == 0.25 and end_x % 1 == 0.75:
                inside.update(Cell(row, col) for col in range(round(start + 0.75), round(end_x + 1.25)))
    for first in sorted(inside):
        if first not in inside:
            continue
        inside.remove(first)
        cage = [first]
        for cell in cage:
            own_walls = outline([cell])
            for near, wall in zip(_neighbours(cell), sorted(own_walls), strict=True):
                if near in inside and wall not in pieces:
                    inside.remove(near)
                    cage.append(near)
        if outline(cage) <= pieces:
            yield sorted(cage)


def _neighbours(cell: Cell) -> list[Cell]:
    """In the order in which the walls towards them sort: left, top, bottom, right."""
    return [cell.shifted(offset) for offset in ((0, -1), (-1, 0), (1, 0), (0, 1))]


def as_drawn(point: Point) -> Point:
    """Pieces are stored a quarter of a cell from its centre, and drawn nearer its corner."""
    x, y = cell_at(point).center
    return x + (INSET if point[0] > x else -INSET), y + (INSET if point[1] > y else -INSET)


def label_point(cells: Collection[Cell]) -> Point:
    x, y = min(cells).center
    return x - 0.25, y - 0.25


def wide_label_point(cells: Collection[Cell]) -> Point:
    """Where a label stands that is too wide for the corner."""
    x, y = min(cells).center
    return x, round(y - 0.3, 2)


def _may_be_label(text: Element) -> bool:
    words, style, kind, direction = text.value
    in_corner = kind == SMALL and text.points[0][0] % 0.5 == 0.25
    wide = kind == "5" and len(words) > CORNER_CHARACTERS
    return (in_corner or wide) and style in TEXT_COLORS and not direction and bool(words.strip())


def labels_for(groups: list[list[Cell]], texts: list[Element], corner: Point) -> list[Element | None]:
    """For each cage, the text in its first corner, or else its only one in such a corner of any cell."""
    free = {text.points[0]: text for text in texts if _may_be_label(text)}
    labels = [
        free.pop(label_point(cells), None) or free.pop(wide_label_point(cells), None) for cells in groups
    ]
    for index, cells in enumerate(groups):
        corners = ((cell.center[0] + corner[0], cell.center[1] + corner[1]) for cell in cells)
        if not labels[index] and len(written := [point for point in corners if point in free]) == 1:
            labels[index] = free.pop(written[0])
    return labels
