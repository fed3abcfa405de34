"""Marks that stand in one place: in a cell, on an edge, on a corner or outside the grid."""

from dataclasses import dataclass, field
from math import dist

from gridglot.recognition.marks.geometry import Node, cell_near, cells_round, is_blank, nearest_node, turned
from gridglot.recognition.marks.margin import margin_marks
from gridglot.recognition.marks.strokes import Pointer, Strokes
from gridglot.schema import CageOutline, Cell, CellFill, Ellipse, Grid, Mark, Polygon, Rectangle, Shape, Text
from gridglot.schema.cells import ORTHOGONAL, Offset, cell_at, pieces
from gridglot.schema.colors import WHITE
from gridglot.schema.marks import MarkKind
from gridglot.schema.shapes import is_round

_SIGNS: dict[str, Offset] = {
    **dict.fromkeys("<‹＜˂❮", (0, -1)),
    **dict.fromkeys(">›＞˃❯", (0, 1)),
    **dict.fromkeys("^∧⋀˄Λʌ︿", (-1, 0)),
    **dict.fromkeys("∨⋁˅﹀", (1, 0)),
}
_ARROW_GLYPHS: dict[str, Offset] = {
    glyph: offset
    for glyphs in ("←↑→↓↖↗↘↙", "⬅⬆➡⬇⬉⬈⬊⬋", "⇐⇑⇒⇓⇖⇗⇘⇙", "🡐🡑🡒🡓🡔🡕🡖🡗", "🡠🡡🡢🡣🡤🡥🡦🡧")
    for glyph, offset in zip(
        glyphs, ((0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)), strict=True
    )
}
_LAMPS = frozenset("💡🔦🕯")
Area = Ellipse | Rectangle


@dataclass(slots=True)
class Spot:
    """Everything that is drawn at one point."""

    areas: list[Area] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def label(self) -> str:
        texts = sorted(self.texts, key=lambda text: (round(text.center[1], 1), text.center[0]))
        return " ".join(text.text.strip() for text in texts)


def form_of(area: Area) -> MarkKind:
    if is_round(area):
        return "circle"
    return "diamond" if 30 < area.angle % 90 < 60 else "square"


class Spots:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.inside = grid.cell_set
        self._spots: dict[Node, Spot] = {}
        self._texts: list[Text] = []
        self._found: list[Mark] = []

    def add(self, shape: Shape, strokes: Strokes) -> None:
        if type(shape) is Text:
            self._add_text(shape, strokes)
        elif type(shape) is CellFill:
            if not is_blank(shape.color):
                self._add_fill((shape.cell,), shape, shape.color)
        elif type(shape) is CageOutline:
            kind: MarkKind = "cage" if self.inside.issuperset(shape.cells) else "other"
            if shape.label.strip() or not is_blank(shape.color):
                cells = tuple(sorted(set(shape.cells)))
                self._found.append(Mark(kind, cells, (shape,), shape.color, label=shape.label.strip()))
        elif type(shape) is Polygon:
            self._add_polygon(shape, strokes)
        elif isinstance(shape, Area) and not (is_blank(shape.fill) and is_blank(shape.stroke)):
            self._add_area(shape, strokes)

    def _add_fill(self, cells: tuple[Cell, ...], shape: Shape, color: str | None) -> None:
        inner = tuple(cell for cell in cells if cell in self.inside)
        self._found.append(Mark("shaded" if inner else "other", inner or cells, (shape,), color))

    def _add_text(self, text: Text, strokes: Strokes) -> None:
        words = text.text.strip().replace("\ufe0f", "")
        if words in _ARROW_GLYPHS:
            (x, y), way = text.center, turned(_ARROW_GLYPHS[words], text.angle)
            tail, tip = ((x + way[1] * reach, y + way[0] * reach) for reach in (-0.1, 0.1))
            strokes.arrows.append(Pointer(tail, tip, way, text, text.color))
        elif words and words not in _LAMPS:
            self._texts.append(text)

    def _add_polygon(self, polygon: Polygon, strokes: Strokes) -> None:
        if is_blank(polygon.fill) and is_blank(polygon.stroke):
            return
        xs, ys = zip(*polygon.points, strict=True)
        center = sum(xs) / len(xs), sum(ys) / len(ys)
        cell = cell_near(center, 0.1)
        tips = len(xs) == 4 and all(
            min(abs(x - center[0]), abs(y - center[1])) < 0.03 for x, y in polygon.points
        )
        if cell in self.inside and cell and tips:
            self._found.append(Mark("diamond", (cell,), (polygon,), polygon.fill or WHITE, polygon.stroke))
        else:
            strokes.add_other(polygon, center, polygon.fill or polygon.stroke)

    def _add_area(self, area: Area, strokes: Strokes) -> None:
        width, height = (area.height, area.width) if area.angle % 180 == 90 else (area.width, area.height)
        form, node = form_of(area), nearest_node(area.center, 0.16)
        across, down = max(1, round(width + 0.1)), max(1, round(height + 0.1))
        left, top = area.center[0] - across / 2, area.center[1] - down / 2
        aligned = abs(left - round(left)) < 0.16 and abs(top - round(top)) < 0.16 and across * down <= 10_000
        x, y = round(left), round(top)
        if aligned and not area.angle % 90:
            tiles = form == "square" and width > across - 0.09 and height > down - 0.09
            if tiles and is_blank(area.fill):
                corners = [(x, y), (x + across, y), (x + across, y + down), (x, y + down), (x, y)]
                return strokes.add_border(area, corners, area.stroke)
            strokes.spend(across * down - 1)
            cells = tuple(Cell(y + r + 1, x + c + 1) for r in range(down) for c in range(across))
            if tiles:
                return self._add_fill(cells, area, area.fill)
            if form == "circle" and min(across, down) == 1 < len(cells) and self.inside.issuperset(cells):
                return self._found.append(Mark("pill", cells, (area,), area.fill or WHITE, area.stroke))
        if (
            node
            and max(width, height) < 1.15
            and (node[0] % 2 != node[1] % 2 or min(width, height) > 0.7 * max(width, height))
        ):
            return self._spots.setdefault(node, Spot()).areas.append(area)
        return strokes.add_other(area, area.center, area.fill or area.stroke)

    def marks(self, strokes: Strokes) -> list[Mark]:
        outside = self._place_texts(strokes)
        marks = self._found
        for node, spot in self._spots.items():
            cells = cells_round(node)
            if self.inside.issuperset(cells):
                marks += _READERS[len(cells)](cells, spot)
            else:
                outside += [*spot.areas, *spot.texts]
        arrows = []
        for arrow in strokes.arrows:
            cell = cell_at(((arrow.tail[0] + arrow.tip[0]) / 2, (arrow.tail[1] + arrow.tip[1]) / 2))
            if cell in self.inside:
                marks.append(
                    Mark("cell-arrow", (cell,), (arrow.shape,), arrow.color, direction=arrow.direction)
                )
            else:
                arrows.append(arrow)
        if outside or arrows:
            marks += margin_marks(outside, arrows, self.grid)
        return self._with_chevrons(marks, strokes) if strokes.chevrons else marks

    def _place_texts(self, strokes: Strokes) -> list[Text | Area]:
        """Gives each text to its spot or cage, and returns those that lie outside the grid."""
        outside: list[Text | Area] = []
        bare = {mark.cells[0]: mark for mark in self._found if mark.kind == "cage" and not mark.label}
        for text in self._texts:
            cell, corner = cell_at(text.center), (2 * round(text.center[0]), 2 * round(text.center[1]))
            near = (self._spots.get(node) for node in (nearest_node(text.center, 0.25), corner) if node)
            spot = next((spot for spot in near if spot and spot.areas and _within(text, spot.areas[0])), None)
            x, y = text.center[0] % 1, text.center[1] % 1
            if spot:
                spot.texts.append(text)
            elif cell in bare and 0.04 < x < 0.42 and 0.04 < y < 0.36 and text.size < 0.5:
                cage = bare.pop(cell)
                cage.label, cage.shapes = text.text.strip(), (*cage.shapes, text)
            elif is_blank(text.color) and is_blank(text.halo) and cell not in self.inside:
                continue
            elif cell not in self.inside:
                outside.append(text)
            elif close := nearest_node(text.center, 0.13):
                self._spots.setdefault(close, Spot()).texts.append(text)
            else:
                strokes.add_other(text, text.center, text.color, text.text.strip())
        return outside

    def _with_chevrons(self, marks: list[Mark], strokes: Strokes) -> list[Mark]:
        """A chevron on an edge is an inequality; within a cell it marks a maximum or minimum."""
        extremes: dict[tuple[Cell, MarkKind], list[Shape]] = {}
        for chevron in strokes.chevrons:
            at = (chevron.tail[0] + chevron.tip[0]) / 2, (chevron.tail[1] + chevron.tip[1]) / 2
            node, cell = nearest_node(at, 0.06), cell_at(at)
            way = chevron.direction
            reach = (at[0] - cell.center[0]) * way[1] + (at[1] - cell.center[1]) * way[0]
            if node and (sign := _inequality(cells_round(node), way, (chevron.shape,))):
                marks.append(
                    sign if self.inside.issuperset(sign.cells) else Mark("other", sign.cells, sign.shapes)
                )
            elif cell in self.inside and way in ORTHOGONAL and abs(reach) > 0.25:
                extremes.setdefault((cell, "maximum" if reach > 0 else "minimum"), []).append(chevron.shape)
            else:
                strokes.add_other(chevron.shape, at, chevron.color)
        fills = {mark.cells[0]: mark for mark in marks if mark.kind == "shaded" and len(mark.cells) == 1}
        for (cell, kind), shapes in extremes.items():
            if mark := fills.pop(cell, None):
                mark.kind, mark.shapes = kind, (*mark.shapes, *shapes)
            else:
                marks.append(Mark(kind, (cell,), tuple(shapes)))
        # Cells whose neighbours are all of their own group have no side for a chevron.
        kinds = dict(iter(extremes))
        for area in map(set, pieces(fills)):
            rim = {near for cell in area for near in self.grid.around(cell, ORTHOGONAL)} - area
            if len(around := set(map(kinds.get, rim))) == 1 and (enclosing := around.pop()):
                for cell in area:
                    fills[cell].kind = enclosing
        return marks


def _within(text: Text, area: Area) -> bool:
    return dist(text.center, area.center) < max(0.15, area.width / 2)


def _inequality(cells: tuple[Cell, ...], way: Offset, shapes: tuple[Shape, ...]) -> Mark | None:
    if len(cells) != 2:
        return None
    larger_first = next((pair for pair in (cells, cells[::-1]) if pair[0].shifted(way) == pair[1]), None)
    return Mark("inequality", larger_first, shapes) if larger_first else None


def _in_cell(cells: tuple[Cell, ...], spot: Spot) -> list[Mark]:
    alike: dict[object, Mark] = {}
    for area in spot.areas:
        mark = Mark(form_of(area), cells, (), area.fill or WHITE, area.stroke)
        # Each line or arrow that meets a circle may draw it again.
        alike.setdefault((mark.kind, is_blank(mark.color) or mark.color, mark.outline), mark).shapes += (
            area,
        )
    marks = list(alike.values())
    if spot.texts and marks:
        marks[-1].label, marks[-1].shapes = spot.label(), (*marks[-1].shapes, *spot.texts)
    elif spot.texts:
        marks.append(Mark("cell-text", cells, tuple(spot.texts), spot.texts[0].color, label=spot.label()))
    return marks


def _on_edge(cells: tuple[Cell, ...], spot: Spot) -> list[Mark]:
    shapes, label = (*spot.areas, *spot.texts), spot.label()
    angle = spot.texts[0].angle if spot.texts else 0
    way = _SIGNS.get(label) or ((1, 0) if label == "v" or (label == "V" and angle) else None)
    if way and (sign := _inequality(cells, turned(way, angle), shapes)):
        return [sign]
    if not spot.areas or (label.isalpha() and all(is_blank(area.fill) for area in spot.areas)):
        return [Mark("letter", cells, shapes, spot.texts[0].color, label=label)]
    # Rings may lie over or under a dot. The smallest filled shape gives the fill, the largest the rim.
    areas = sorted(spot.areas, key=lambda area: (-area.width, area.order))
    fill = next((area.fill for area in reversed(areas) if area.fill), WHITE)
    rims = [rim for area in areas if (rim := area.stroke or area.fill) and rim != fill]
    rim = next((rim for rim in rims if rim != "#000000"), rims[0] if rims else None)
    return [Mark("dot", cells, shapes, fill, rim, label, frame=form_of(areas[0]))]


def _on_corner(cells: tuple[Cell, ...], spot: Spot) -> list[Mark]:
    shapes = (*spot.areas, *spot.texts)
    round_only = all(form_of(area) == "circle" for area in spot.areas)
    fill = spot.areas[-1].fill if spot.areas else None
    return [Mark("quadruple" if round_only else "other", cells, shapes, fill or WHITE, label=spot.label())]


_READERS = {1: _in_cell, 2: _on_edge, 4: _on_corner}
