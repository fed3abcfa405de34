"""Penpa+ numbers every point that something can stand on. These are those numbers, as coordinates."""

from functools import lru_cache, partial
from math import ceil, gcd

from gridglot.schema.cells import Point

# Where in its cell a point lies. Each of the first four has a block of numbers; the others share two blocks.
MAIN_SPOTS = ((0.5, 0.5), (1.0, 1.0), (0.5, 1.0), (1.0, 0.5))
CORNER_SPOTS = ((0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75))
SIDE_SPOTS = ((0.5, 0.2), (0.8, 0.5), (0.2, 0.5), (0.5, 0.8))
_HIDDEN_RINGS = 2
_ROUNDING_ERROR = 1e-6

# A spot, in twentieths of a cell -> its block, the numbers that a cell has there, and its place among them.
_SLOTS = {
    (round(20 * x), round(20 * y)): slot
    for spots, slots in (
        (MAIN_SPOTS, [(block, 1, 0) for block in range(4)]),
        (CORNER_SPOTS, [(4, 4, place) for place in range(4)]),
        (SIDE_SPOTS, [(8, 4, place) for place in range(4)]),
    )
    for (x, y), slot in zip(spots, slots, strict=True)
}


class Lattice:
    """The points of a board of so many columns and rows, measured from its top left corner."""

    def __init__(self, cols: int, rows: int) -> None:
        width = cols + 2 * _HIDDEN_RINGS
        cells = width * (rows + 2 * _HIDDEN_RINGS)
        # `point` raises ValueError or TypeError for anything but the number of a point.
        self.point = partial(_point, width, cells)
        self.number = partial(_number, width, cells)


@lru_cache(maxsize=8192, typed=True)
def _point(width: int, cells: int, number: object) -> Point:
    if isinstance(number, str) and len(number) < 10:
        number = int(number)
    if type(number) is not int or not 0 <= number < 12 * cells:
        raise ValueError("no such point")
    block, cell = divmod(number, cells)
    if block < 4:
        x, y = MAIN_SPOTS[block]
    else:
        cell, place = divmod(number % (4 * cells), 4)
        x, y = (CORNER_SPOTS if block < 8 else SIDE_SPOTS)[place]
    row, col = divmod(cell, width)
    return round(col - _HIDDEN_RINGS + x, 2), round(row - _HIDDEN_RINGS + y, 2)


@lru_cache(maxsize=8192)
def _number(width: int, cells: int, point: Point) -> int:
    col, row = ceil(point[0]) - 1, ceil(point[1]) - 1
    block, share, place = _SLOTS[round(20 * (point[0] - col)), round(20 * (point[1] - row))]
    return block * cells + share * ((row + _HIDDEN_RINGS) * width + col + _HIDDEN_RINGS) + place


def is_point(point: Point) -> bool:
    x, y = (20 * (value - ceil(value) + 1) for value in point)
    return (round(x), round(y)) in _SLOTS and abs(x - round(x)) + abs(y - round(y)) < _ROUNDING_ERROR


def is_center(point: Point) -> bool:
    return point[0] % 1 == 0.5 == point[1] % 1


def is_vertex(point: Point) -> bool:
    return point[0] % 1 == 0 == point[1] % 1


def is_edge(point: Point) -> bool:
    return (point[0] % 1, point[1] % 1) in ((0.5, 0), (0, 0.5))


def steps_between(start: Point, end: Point) -> list[Point]:
    """The points after start on the way to end: each centre or vertex passed, if both are of that kind."""
    across, down = end[0] - start[0], end[1] - start[1]
    if across % 1 or down % 1 or not (is_center(start) or is_vertex(start)):
        return [end]
    count = gcd(int(across), int(down))
    return [(start[0] + across * n / count, start[1] + down * n / count) for n in range(1, count + 1)]
