"""Shapes that stand in one place, sorted by where they are."""

from math import dist

from gridglot.recognition.marks.cell_texts import is_placed_as_cage_label, off_center_marks
from gridglot.recognition.marks.chevrons import with_chevrons
from gridglot.recognition.marks.figures import corners_of, figure_of, middle_of, pointing
from gridglot.recognition.marks.geometry import (
    Node,
    cell_near,
    cells_round,
    is_blank,
    nearest_node,
    turned,
)
from gridglot.recognition.marks.margin import margin_marks, with_tiles
from gridglot.recognition.marks.spot_marks import Area, Spot, form_of, marks_at
from gridglot.recognition.marks.strokes import Pointer, Strokes
from gridglot.schema import CageOutline, Cell, CellFill, Grid, Mark, Path, Point, Polygon, Shape, Text
from gridglot.schema.cells import Offset, cell_at, shared_cell
from gridglot.schema.colors import WHITE
from gridglot.schema.marks import MarkKind

_ARROW_GLYPHS: dict[str, Offset] = {
    glyph: offset
    for glyphs in ("←↑→↓↖↗↘↙", "⬅⬆➡⬇⬉⬈⬊⬋", "⇐⇑⇒⇓⇖⇗⇘⇙", "🡐🡑🡒🡓🡔🡕🡖🡗", "🡠🡡🡢🡣🡤🡥🡦🡧")
    for glyph, offset in zip(
        glyphs, ((0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)), strict=True
    )
}
_LAMPS = frozenset("💡🔦🕯")

# Distances, in cells. A slack is how far something may be from its exact place or size.
_FIGURE_CENTER_SLACK = 0.1
_LARGEST_FIGURE = 0.46  # from its middle to its side; a larger square is the cell itself
_AREA_SLACK = 0.16
_AREA_INSET = 0.1  # an area is often a little smaller than the cells that it covers
_TILE_SLACK = 0.09  # an area that is less short of whole cells fills them
_LARGEST_SPOT = 1.15
_TEXT_SLACK = 0.13
_TEXT_IN_AREA_SLACK = 0.25
_LEAST_TEXT_RADIUS = 0.15  # a text so near to an area's centre is in it, however small the area
_GLYPH_REACH = 0.1  # half the length of an arrow that is written as a character

_LEAST_ASPECT = 0.7  # short side over long side, unless it lies on an edge
_MOST_COVERED_CELLS = 10_000


class Spots:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.inside = grid.cell_set
        self._spots: dict[Node, Spot] = {}
        self._texts: list[Text] = []
        self._found: list[Mark] = []
        self._outer_fills: list[Mark] = []

    def add(self, shape: Shape, strokes: Strokes) -> None:
        if type(shape) is Text:
            self._add_text(shape, strokes)
        elif type(shape) is CellFill:
            if not is_blank(shape.color):
                self._add_fill((shape.cell,), shape, shape.color)
        elif type(shape) is CageOutline:
            kind: MarkKind = "cage" if self.inside.issuperset(shape.cells) else "other"
            if shape.label.strip() or not (is_blank(shape.color) or self._marks_the_extent(shape)):
                cells = tuple(sorted(set(shape.cells)))
                self._found.append(Mark(kind, cells, (shape,), shape.color, label=shape.label.strip()))
        elif type(shape) is Polygon:
            self._add_polygon(shape, strokes)
        elif isinstance(shape, Area) and not (is_blank(shape.fill) and is_blank(shape.stroke)):
            self._add_area(shape, strokes)

    def _marks_the_extent(self, cage: CageOutline) -> bool:
        """Setters put a cage in a corner of the margin only so that an app shows all of it."""
        row, col = cage.cells[0]
        return len(cage.cells) == 1 and not 1 <= row <= self.grid.rows and not 1 <= col <= self.grid.cols

    def _add_fill(self, cells: tuple[Cell, ...], shape: Shape, color: str | None) -> None:
        inner = tuple(cell for cell in cells if cell in self.inside)
        self._found.append(mark := Mark("shaded" if inner else "other", inner or cells, (shape,), color))
        if not inner:
            self._outer_fills.append(mark)

    def _add_text(self, text: Text, strokes: Strokes) -> None:
        words = text.text.strip().replace("\ufe0f", "")
        if words in _ARROW_GLYPHS:
            way = turned(_ARROW_GLYPHS[words], text.angle)
            strokes.arrows.append(_pointer(text.center, way, text, text.color))
        elif words and words not in _LAMPS:
            self._texts.append(text)

    def _add_polygon(self, polygon: Polygon, strokes: Strokes) -> None:
        if is_blank(polygon.fill) and is_blank(polygon.stroke):
            return
        if not self.add_figure(polygon, polygon.fill, polygon.stroke, strokes):
            strokes.add_other(polygon, polygon.fill or polygon.stroke)

    def add_figure(self, shape: Path | Polygon, fill: str | None, rim: str | None, strokes: Strokes) -> bool:
        """Takes a closed outline if it is a small arrow, or a diamond, square or circle in the middle of a cell."""
        corners = corners_of(shape.points)
        if not _is_within_a_cell(corners):
            return False
        if way := pointing(corners):
            strokes.arrows.append(_pointer(middle_of(corners), way, shape, fill or rim))
            return True
        cell = cell_near(middle_of(corners), _FIGURE_CENTER_SLACK)
        if not cell or cell not in self.inside:
            return False
        kind = figure_of(corners)
        if kind is None or (kind == "square" and _reach(corners) > _LARGEST_FIGURE):
            return False
        self._found.append(Mark(kind, (cell,), (shape,), fill or WHITE, rim))
        return True

    def _add_area(self, area: Area, strokes: Strokes) -> None:
        width, height = (area.height, area.width) if area.angle % 180 == 90 else (area.width, area.height)
        form, node = form_of(area), nearest_node(area.center, _AREA_SLACK)
        across, down = max(1, round(width + _AREA_INSET)), max(1, round(height + _AREA_INSET))
        left, top = area.center[0] - across / 2, area.center[1] - down / 2
        x, y = round(left), round(top)
        aligned = (
            abs(left - x) < _AREA_SLACK
            and abs(top - y) < _AREA_SLACK
            and across * down <= _MOST_COVERED_CELLS
        )
        if aligned and not area.angle % 90 and (form == "square" or across * down > 1):
            tiles = form == "square" and width > across - _TILE_SLACK and height > down - _TILE_SLACK
            if tiles and is_blank(area.fill):
                corners = [(x, y), (x + across, y), (x + across, y + down), (x, y + down), (x, y)]
                return strokes.add_border(area, corners, area.stroke)
            strokes.count_cells(across * down - 1)
            cells = tuple([shared_cell(y + r + 1, x + c + 1) for r in range(down) for c in range(across)])
            if tiles:
                return self._add_fill(cells, area, area.fill)
            if form == "circle" and min(across, down) == 1 < len(cells) and self.inside.issuperset(cells):
                return self._found.append(Mark("pill", cells, (area,), area.fill or WHITE, area.stroke))
        if (
            node
            and max(width, height) < _LARGEST_SPOT
            and (node[0] % 2 != node[1] % 2 or min(width, height) > _LEAST_ASPECT * max(width, height))
        ):
            return self._spots.setdefault(node, Spot()).areas.append(area)
        return strokes.add_other(area, area.fill or area.stroke)

    def marks(self, strokes: Strokes) -> list[Mark]:
        outside = self._place_texts() if self._texts else []
        marks = self._found
        for node, spot in self._spots.items():
            cells = cells_round(node)
            if self.inside.issuperset(cells):
                marks += marks_at(cells, spot)
            elif not spot.texts and not self.inside.isdisjoint(cells):
                for area in spot.areas:  # on the grid's rim
                    strokes.add_other(area, area.fill or area.stroke)
            else:
                outside += [*spot.areas, *spot.texts]
        arrows = []
        in_cells: dict[tuple[Cell, Offset], Mark] = {}
        for arrow in strokes.arrows:
            cell = cell_at(((arrow.tail[0] + arrow.tip[0]) / 2, (arrow.tail[1] + arrow.tip[1]) / 2))
            if cell in self.inside:
                # An arrow's fill and its outline may be two shapes.
                mark = Mark("cell-arrow", (cell,), (), arrow.color, direction=arrow.direction)
                first = in_cells.setdefault((cell, arrow.direction), mark)
                if first.color != arrow.color:
                    marks.append(first := mark)
                first.shapes += (arrow.shape,)
            else:
                arrows.append(arrow)
        marks += in_cells.values()
        if outside or arrows:
            marks = with_tiles(marks + margin_marks(outside, arrows, self.grid), self._outer_fills)
        return with_chevrons(marks, strokes) if strokes.chevrons else marks

    def _place_texts(self) -> list[Text | Area]:
        """Gives each text to its spot or cage, and returns those that lie outside the grid."""
        outside: list[Text | Area] = []
        off_center: dict[Cell, list[Text]] = {}
        bare = {mark.cells[0]: mark for mark in self._found if mark.kind == "cage" and not mark.label}
        for text in self._texts:
            cell, corner = cell_at(text.center), (2 * round(text.center[0]), 2 * round(text.center[1]))
            near = (
                self._spots.get(node)
                for node in (nearest_node(text.center, _TEXT_IN_AREA_SLACK), corner)
                if node
            )
            spot = next((spot for spot in near if spot and spot.areas and _within(text, spot.areas[0])), None)
            if spot:
                spot.texts.append(text)
            elif cell in bare and is_placed_as_cage_label(text):
                cage = bare.pop(cell)
                cage.label, cage.shapes = text.text.strip(), (*cage.shapes, text)
            elif is_blank(text.color) and is_blank(text.halo) and cell not in self.inside:
                continue
            elif cell not in self.inside:
                outside.append(text)
            elif close := nearest_node(text.center, _TEXT_SLACK):
                self._spots.setdefault(close, Spot()).texts.append(text)
            else:
                off_center.setdefault(cell, []).append(text)
        for cell, texts in off_center.items():
            self._found += off_center_marks(cell, texts)
        return outside


def _reach(corners: tuple[Point, ...]) -> float:
    """How far an outline goes from its middle, across or down."""
    x, y = middle_of(corners)
    return max(max(abs(across - x), abs(down - y)) for across, down in corners)


def _is_within_a_cell(corners: tuple[Point, ...]) -> bool:
    return 2 * _reach(corners) < _LARGEST_SPOT


def _pointer(at: Point, way: Offset, shape: Shape, color: str | None) -> Pointer:
    (x, y), (down, right) = at, way
    tail, tip = ((x + right * reach, y + down * reach) for reach in (-_GLYPH_REACH, _GLYPH_REACH))
    return Pointer(tail, tip, way, shape, color)


def _within(text: Text, area: Area) -> bool:
    return dist(text.center, area.center) < max(_LEAST_TEXT_RADIUS, area.width / 2)
