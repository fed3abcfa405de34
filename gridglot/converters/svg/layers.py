"""The layers of an answer beside its digits, each drawn by its type and look."""

from collections.abc import Iterator
from itertools import chain, cycle

from gridglot.converters.common.bounds import bounds
from gridglot.converters.common.outlines import outline
from gridglot.converters.svg.elements import element, filled_cells, path_data, stroke
from gridglot.converters.svg.entries import ANSWER_COLOR
from gridglot.schema import (
    Board,
    Cell,
    Ellipse,
    Grid,
    LayerEntries,
    Point,
    Puzzle,
    Rectangle,
    Shape,
    Solution,
    Text,
)
from gridglot.schema.colors import BLACK
from gridglot.schema.entries import by_cell, edge_ends
from gridglot.schema.layers import BUILT_IN, LookName

_SHADED = "#20283059"
_LIGHT = "#ffe066"
_LINE = "#1f9d55"
_REGION_BORDER = "#7a3fc0"
# A layer with no look of its own is told from the others by its colour.
_OTHER_COLORS = ("#d9730d", "#c2188f", "#0e8fa3", "#8a6d00")
_BORDER_WIDTH, _PATH_WIDTH = 0.085, 0.16
_DOUBLE_WIDTH, _DOUBLE_GAP = 0.06, 0.12
_RING_SIZE, _RING_WIDTH, _RING_STEP, _SMALLEST_RING = 0.86, 0.05, 0.12, 0.3
_NUMBER_SIZE, _SMALL_NUMBER_SIZE = 0.68, 0.28
_SMALL_NUMBER_SPOTS = ((0.32, 0.32), (-0.32, 0.32), (0.32, -0.32), (-0.32, -0.32))


class LayerPictures:
    """`under` lies below the grid lines, `lines` above them, and `over` above the clues."""

    def __init__(self, puzzle: Puzzle, solution: Solution) -> None:
        self.grid = puzzle.grid
        self.under: list[str] = []
        self.lines: list[str] = []
        self.over: list[str] = []
        self.boxes: list[tuple[float, float, float, float]] = []  # of what may lie outside the grid
        self._cells_are_free = not (solution.digits or solution.symbols)
        self._colors = cycle(_OTHER_COLORS)
        self._spots = cycle(_SMALL_NUMBER_SPOTS)
        self._ring_size = _RING_SIZE
        self._types_drawn: set[str] = set()
        specs = {**BUILT_IN, **Board.of(puzzle, solution).layer_specs}
        for name, layer in solution.all_layers().items():
            if name != "digits" and not specs[name].is_hidden:
                self._add(layer, specs[name].look if specs[name].type == layer.type else layer.look)
        if solution.uncompared:
            shapes = _other_marks(self.grid, solution)
            self.over += map(element, shapes)
            self.boxes += map(bounds, shapes)

    def _add(self, layer: LayerEntries, look: LookName | None) -> None:
        entries = by_cell(self.grid, layer.rows)
        if layer.type in ("path", "edges"):
            self._add_lines(layer, double=look == "double")
        elif layer.type == "regions":
            self._add_regions(entries)
        elif look not in (None, "shading"):
            self.over += map(element, _symbols(self.grid, layer, look))
        elif layer.type == "number":
            self._add_numbers(entries)
        elif (look or self._cells_are_free) and self._is_first("flag"):
            self.under.append(filled_cells((cell for cell, on in entries.items() if on), _SHADED))
        else:
            self._add_rings([cell for cell, on in entries.items() if on])

    def _is_first(self, layer_type: str) -> bool:
        is_first = layer_type not in self._types_drawn
        self._types_drawn.add(layer_type)
        return is_first

    def _color(self, layer_type: str, usual: str) -> str:
        return usual if self._is_first(layer_type) else next(self._colors)

    def _add_lines(self, layer: LayerEntries, *, double: bool) -> None:
        inside = self.grid.cell_set
        if layer.type == "path":
            segments = [
                (a.center, b.center) for a, b in layer.lines if a in inside and b in inside and a != b
            ]
        else:
            segments = [
                ends for pair in layer.lines if not inside.isdisjoint(pair) and (ends := edge_ends(pair))
            ]
        if not segments:
            return
        if double:
            segments, look = list(chain.from_iterable(map(_doubled, segments))), stroke(_LINE, _DOUBLE_WIDTH)
        else:
            width = _PATH_WIDTH if layer.type == "path" else _BORDER_WIDTH
            look = stroke(self._color(layer.type, _LINE), width)
        opacity = ' opacity="0.5"' if layer.type == "path" and not double else ""
        self.lines.append(f'<path d="{path_data(segments)}"{look} stroke-linecap="round"{opacity}/>')

    def _add_regions(self, names: dict[Cell, str]) -> None:
        regions: dict[str, list[Cell]] = {}
        for cell, name in names.items():
            regions.setdefault(name, []).append(cell)
        if regions:
            data = path_data((loop for cells in regions.values() for loop in outline(cells)), closed=True)
            look = stroke(self._color("regions", _REGION_BORDER), _BORDER_WIDTH)
            self.lines.append(f'<path d="{data}"{look} stroke-linejoin="round"/>')

    def _add_numbers(self, numbers: dict[Cell, int]) -> None:
        if self._cells_are_free and self._is_first("number"):
            (across, down), size, color = (0.0, 0.0), _NUMBER_SIZE, ANSWER_COLOR
        else:
            (across, down), size, color = next(self._spots), _SMALL_NUMBER_SIZE, next(self._colors)
        for cell, number in numbers.items():
            x, y = cell.center
            self.over.append(
                element(Text(center=(x + across, y + down), text=str(number), size=size, color=color))
            )

    def _add_rings(self, cells: list[Cell]) -> None:
        size, color = self._ring_size, next(self._colors)
        self._ring_size = max(_SMALLEST_RING, size - _RING_STEP)
        self.over += [
            element(
                Ellipse(center=cell.center, width=size, height=size, stroke=color, stroke_width=_RING_WIDTH)
            )
            for cell in cells
        ]


def _doubled(segment: tuple[Point, Point]) -> Iterator[tuple[Point, Point]]:
    start, end = (complex(*point) for point in segment)
    aside = 1j * (end - start) / abs(end - start) * _DOUBLE_GAP
    for first, last in ((start + aside, end + aside), (start - aside, end - aside)):
        yield (first.real, first.imag), (last.real, last.imag)


def _bulb(cell: Cell, count: int) -> Iterator[Shape]:
    x, y = cell.center
    if count:
        yield Rectangle(center=(x, y + 0.24), width=0.22, height=0.22, fill=ANSWER_COLOR)
        yield Ellipse(center=(x, y - 0.08), width=0.52, height=0.52, fill=_LIGHT, stroke=ANSWER_COLOR)


def _mines(cell: Cell, count: int) -> Iterator[Shape]:
    x, y = cell.center
    size, offsets = (0.72, [0.0]) if count == 1 else (0.44, [-0.19, 0.19] if count == 2 else [])
    for offset in offsets:
        center = (x + offset, y + offset)
        yield Ellipse(center=center, width=0.7 * size, height=0.7 * size, fill=ANSWER_COLOR)
        for angle in (0, 45, 90, 135):
            yield Rectangle(center=center, width=size, height=0.1 * size, angle=angle, fill=ANSWER_COLOR)


# Penpa+ has these as emoji, which many fonts lack.
_OWN_SYMBOLS = {"bulb": _bulb, "mine": _mines}


def _symbols(grid: Grid, layer: LayerEntries, look: LookName) -> list[Shape]:
    """As Penpa+ draws them, in the answer's colour. A circle's colour is its meaning."""
    from gridglot.converters.penpa.answers.drawing import symbol_shapes

    if draw := _OWN_SYMBOLS.get(look):
        return [shape for cell, count in by_cell(grid, layer.rows).items() for shape in draw(cell, count)]
    shapes = symbol_shapes(grid, layer, look)
    return shapes if look == "circle" else list(map(_in_answer_color, shapes))


def _other_marks(grid: Grid, solution: Solution) -> list[Shape]:
    from gridglot.converters.penpa.answers.drawing import kept_shapes

    return kept_shapes(grid, solution)


def _in_answer_color(shape: Shape) -> Shape:
    black = [name for name in ("color", "fill", "stroke") if getattr(shape, name, None) == BLACK]
    return shape.model_copy(update=dict.fromkeys(black, ANSWER_COLOR))
