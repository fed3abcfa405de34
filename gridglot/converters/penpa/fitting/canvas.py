"""The board being written: which points and segments are taken, and what did not come out as it was."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from math import dist, floor, hypot

from gridglot.converters.common.shape_losses import ShapeLosses
from gridglot.converters.penpa.styles import STROKES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.points import CORNER_SPOTS, SIDE_SPOTS
from gridglot.schema import Grid, Point, Shape
from gridglot.schema.limits import MAX_SIDE, check_shape_count

# A shape that moves or grows by less than this, in cells, looks the same.
TOLERANCE = 0.16
_MISLEADING = 0.4  # beyond this it may seem to belong to another cell
_WIDEST_MARGIN = 30
_ON_BORDER = 0.03
TOO_FAR = "Penpa+ cannot draw so far from the grid"
TOO_SMALL = "Penpa+ cannot draw anything so small"
_NO_ROOM = "Penpa+ cannot put so many things in one place"
_BORDER_SPOTS = [(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1) if (x, y) != (0.5, 0.5)]
# Each spot of a cell with a distance to add: a mark near the centre is most likely meant for it.
_INNER = [(0.5, 0.5, -0.08), *((x, y, 0.02) for x, y in CORNER_SPOTS + SIDE_SPOTS)]
_ALL = _INNER + [(x, y, 0) for x, y in _BORDER_SPOTS]
_TWO_SLOTS = ("number", "symbol", "cage")
# A segment holds four lines, painted in this order: each layer has it once in each direction.
_LINE_SLOTS = (("line", False), ("line", True), ("lineE", False), ("lineE", True))


def snap(point: Point, *, keep_cell: bool = False) -> Point:
    """The nearest point that Penpa+ has. With `keep_cell`, what is clearly within a cell stays within it."""
    if point[0] % 0.5 == 0 == point[1] % 0.5:
        return point
    return next(nearest_points(point, keep_cell=keep_cell))


def nearest_points(point: Point, *, keep_cell: bool = False) -> Iterator[Point]:
    col, row = floor(point[0]), floor(point[1])
    for x, y in _ranked(round(point[0] - col, 2), round(point[1] - row, 2), keep_cell):
        yield round(col + x, 2), round(row + y, 2)


@lru_cache(maxsize=4096)
def _ranked(x: float, y: float, keep_cell: bool) -> list[Point]:
    spots = _INNER if keep_cell and min(x, y, 1 - x, 1 - y) > _ON_BORDER else _ALL
    return [spot[:2] for spot in sorted(spots, key=lambda spot: hypot(spot[0] - x, spot[1] - y) + spot[2])]


def custom_color(color: str | None, usual: str | None) -> str | None:
    """A custom colour is needed only where the style's own is another."""
    return None if color == usual else color


class Canvas:
    def __init__(self, grid: Grid, cell_size: int, usual: Collection[Shape]) -> None:
        """`usual` has the shapes that are only our way of drawing a rule, and may look otherwise."""
        self.grid = grid
        self.pixel = 1 / cell_size
        self.elements: list[Element] = []
        self.extent: list[Point] = []  # where something reaches that stands on another point
        self.losses = ShapeLosses(grid)
        self.is_rough = False  # whether a shape may be read otherwise once it is fitted
        self._usual = usual
        self._steps = 0
        self._taken: dict[tuple[str, tuple[Point, ...], bool], int] = {}
        self._stacks: dict[tuple[Point, ...], list[int]] = {}
        self._targets: dict[Element, Point] = {}
        self._room = [min(_WIDEST_MARGIN, (MAX_SIDE - side) // 2) for side in (grid.cols, grid.rows)]
        across, down = self._room[0] + 0.5, self._room[1] + 0.5
        self._reach = -across, grid.cols + across, -down, grid.rows + down

    @property
    def widest_margins(self) -> tuple[int, int, int, int]:
        return self._room[1], self._room[1], self._room[0], self._room[0]

    def reaches(self, point: Point) -> bool:
        """Whether the largest canvas shows this point."""
        left, right, top, bottom = self._reach
        return left <= point[0] <= right and top <= point[1] <= bottom

    def at(self, layer: str, *points: Point, spare: bool = False) -> Element | None:
        index = self._taken.get((layer, points, spare))
        return None if index is None else self.elements[index]

    def free_slots(self, layer: str, *points: Point) -> int:
        return sum(self.at(layer, *points, spare=spare) is None for spare in (False, True))

    def add(self, element: Element) -> bool:
        """False if there is no slot left for it. Segments must have their smaller point first."""
        layer, points, value, color, spare = element
        self._steps += 1 if value is not None else len(points)
        check_shape_count(self._steps)
        if layer in ("line", "lineE") and len(points) == 2:
            return self._stack(element)
        if value is not None:
            while (index := self._taken.get((layer, points, spare))) is not None:
                if self.elements[index][2:4] == (value, color):
                    return True
                if spare or layer not in _TWO_SLOTS:
                    return False
                spare = True
                element = element._replace(spare=True)
            self._taken[layer, points, spare] = len(self.elements)
        self.elements.append(element)
        return True

    def add_segments(self, layer: str, pieces: Iterable[tuple[Point, Point]], style: int, color: str) -> bool:
        """False if there was no room for one of them."""
        tint = custom_color(color, STROKES[style].color)
        return self.add_lines([Element(layer, piece, style, tint) for piece in pieces])

    def add_lines(self, lines: Sequence[Element]) -> bool:
        """Adds elements of one segment each. False if there was no room for one of them."""
        elements, stacks = self.elements, self._stacks
        fit = True
        for line in lines:
            if line.layer in ("line", "lineE") and line.points not in stacks:
                stacks[line.points] = [len(elements)]
                elements.append(line)
                self._steps += 1
            else:
                fit &= self.add(line)
        check_shape_count(self._steps)
        return fit

    def has_line(self, points: tuple[Point, ...]) -> bool:
        return points in self._stacks

    def _stack(self, line: Element) -> bool:
        """Lays a line on top of those on its segment. False if the second lowest had to make way."""
        elements, stack = self.elements, self._stacks.setdefault(line.points, [])
        if stack and elements[stack[-1]][2:4] == line[2:4]:
            return True
        fits = len(stack) < len(_LINE_SLOTS)
        if fits:
            stack.append(len(elements))
            elements.append(line)
        if len(stack) > 1:
            lines = [elements[index] for index in stack]
            lines = lines if fits else [lines[0], *lines[2:], line]
            slots = _LINE_SLOTS if lines[0].layer == "line" else _LINE_SLOTS[-len(lines) :]
            for index, each, (layer, spare) in zip(stack, lines, slots, strict=False):
                elements[index] = each._replace(layer=layer, spare=spare)
        return fits

    def change_value(self, element: Element, value: object) -> None:
        self.elements[self._taken[element.layer, element.points, element.spare]] = element._replace(
            value=value
        )

    def place(self, shape: Shape, element: Element, *, movable: bool = True) -> None:
        """Puts a number or symbol on the free point nearest to its own."""
        target, nearest = element.points[0], snap(element.points[0])
        if self._put(element, nearest):
            self.compare(
                shape,
                dist(target, nearest),
                "moved a little, since Penpa+ draws only at fixed places in a cell",
            )
        elif movable and any(self._put(element, point) for point in nearest_points(target)):
            self.changed(
                shape, "moved aside, since Penpa+ cannot put so many things in one place", always=True
            )
        else:
            self.drop(shape, _NO_ROOM)

    def _put(self, element: Element, point: Point) -> bool:
        """Two like things that stood apart must not become one."""
        placed, target = Element(element.layer, (point,), *element[2:]), element.points[0]
        return dist(self._targets.setdefault(placed, target), target) < TOLERANCE and self.add(placed)

    def compare(self, shape: Shape, error: float, how: str) -> None:
        if error > _MISLEADING:
            self.spoiled(shape, how.replace(" a little", ""))
        elif error > TOLERANCE:
            self.changed(shape, how)

    def changed(self, shape: Shape, how: str, *, always: bool = False) -> None:
        if always or shape not in self._usual:
            self.losses.change(shape, how)

    def spoiled(self, shape: Shape, how: str) -> None:
        """A change after which a player may no longer see what the shape says."""
        self.losses.change(shape, how, "serious")

    def drop(self, shape: Shape, why: str) -> None:
        self.losses.drop(shape, why)
