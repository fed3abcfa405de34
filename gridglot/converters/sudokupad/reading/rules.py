"""The rules that a document declares: its regions, flags and cages."""

from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from math import ceil, dist, floor
from typing import Any

from gridglot.converters.common.outlines import outline
from gridglot.converters.sudokupad.canvas import PLAY_AREA, CellBlock
from gridglot.converters.sudokupad.style import BORDER_WIDTH, TOOL
from gridglot.converters.sudokupad.values import cells_in, color, words
from gridglot.formats.sudokupad import Part
from gridglot.rules.cages import Killer
from gridglot.rules.cells import BoxIndexer, ColumnIndexer, Indexer, RowIndexer
from gridglot.rules.families import number_in
from gridglot.rules.houses import Boxes, Columns, Diagonal, DisjointGroups, ExtraRegion, Rows, Windoku
from gridglot.rules.pairs import AntiKing, AntiKnight, NegativeRatio, NegativeXV, Nonconsecutive
from gridglot.schema import CageOutline, Cell, CellFill, Cells, Grid, Path, Rectangle, Rule, Shape
from gridglot.schema.colors import BLACK
from gridglot.schema.grid import default_boxes

Group = frozenset[Cell]

GLOBALS: dict[str, type[Rule]] = {
    "antiknight": AntiKnight,
    "antiking": AntiKing,
    "nonconsecutive": Nonconsecutive,
    "disjoint": DisjointGroups,
    "antiratio": NegativeRatio,
    "antixv": NegativeXV,
}
INDEXERS: dict[str, tuple[type[Indexer], str]] = {
    "fpRowIndexer": (RowIndexer, "#7cc77c55"),
    "fpColumnIndexer": (ColumnIndexer, "#c77c7c55"),
    "fpBoxIndexer": (BoxIndexer, "#7c7cc755"),
}
_SHADES = {"extraregion": "#b2b2b266", "windoku": "#cfcfcf33"}
_HIDDEN_TYPES = ("rowcol", "disjoint")
# Cages are drawn after whatever else is in their layer.
_CAGE_ORDER = 1_000_000
_USUAL_BOX = 9  # cells; a smaller grid may still use nine digits
_NEAR_CORNER = 0.15
_OVERHANG = 0.02  # of a fill, into the next cell
_LARGEST_FILL = 8  # cells a side
_MOST_FILLS = 8  # tried in one cell


def is_box(region: Group, grid: Grid) -> bool:
    """Whether a region can be a group without repeats, rather than a mere outline."""
    return len(region) <= max(grid.rows, grid.cols, _USUAL_BOX) and region < grid.cell_set


def _position_groups(boxes: Iterable[Iterable[Cell]]) -> set[Group]:
    """The first cells of all boxes, the second cells, and so on."""
    return {frozenset(filter(None, cells)) for cells in zip_longest(*map(sorted, boxes))}


@cache
def _latin_rules() -> tuple[Rule, Rule]:
    return Rows(), Columns()


@cache
def _usual_regions(side: int) -> frozenset[Group]:
    return frozenset(map(frozenset, default_boxes(side)))


@cache
def _usual_boxes(side: int) -> Boxes:
    return Boxes(boxes=default_boxes(side))


class RuleReader:
    """Gathers `rules`. Shapes that belong to one move out of `drawing`; other cages and borders join it."""

    def __init__(self, grid: Grid, area: CellBlock, drawing: list[Shape], *, latin: bool) -> None:
        self.grid, self.area, self.drawing = grid, area, drawing
        self.rules: list[Rule] = list(_latin_rules()) if latin else []
        self.latin = latin
        self.framed = False
        self.boxes: list[Group] = []
        self.hidden_boxes: list[Group] = []
        self.hidden_groups: dict[Group, None] = {}  # groups without repeats that have no look of their own
        self.outside_groups: list[Group] = []  # such groups that reach outside the playing grid

    def read_regions(self, regions: list[Group]) -> None:
        grid = self.grid
        if 1 < grid.rows == grid.cols and not grid.holes and set(regions) == _usual_regions(grid.rows):
            self.boxes, self.framed = list(regions), True
            self.rules.append(_usual_boxes(grid.rows))
            return
        for region in regions:
            if is_box(region, grid):
                self.boxes.append(region)
            else:
                self._border(region, BLACK)
        if self.boxes:
            self.rules.append(Boxes(boxes=tuple(map(tuple, self.boxes))))
            self.framed |= grid.cell_set == frozenset().union(*self.boxes)

    def _border(self, cells: Group, ink: str | None) -> None:
        if cells == self.grid.cell_set and ink == BLACK:
            self.framed = True
        elif ink:
            self.drawing += [
                Path(points=(*loop, loop[0]), color=ink, width=BORDER_WIDTH, level="grid", order=_CAGE_ORDER)
                for loop in outline(cells)
            ]

    def read_cage(self, cage: Part) -> None:
        cells = tuple(sorted(set(cells_in(cage["cells"], self.area.top, self.area.left))))
        if not cells or cage.get("type") == PLAY_AREA:
            return
        style = cage.get("style")
        if style is None:
            style = "" if cage.get("type") in _HIDDEN_TYPES else "killer"
        hidden = cage.get("hidden") is True
        label = "" if hidden else words(cage.get("value")).strip()
        dashed = "solidC" not in cage  # our links draw a solid outline apart from its cage
        ink = color(cage.get("solidC") or cage.get("outlineC") or cage.get("borderColor") or BLACK)
        unique = cage.get("unique") is True
        if hidden or style != "killer":
            self._styled_cage(cage, cells, "hidden" if hidden else style, ink)
            ink, unique = None, False
        if not (ink or label):
            if unique:
                self._no_repeats(frozenset(cells))
            return
        label_color = color(cage.get("fontC") or cage.get("textColor") or BLACK)
        label = label if label_color else ""
        total = number_in(label)
        declared = unique and (total is not None or not label) and self.grid.cell_set.issuperset(cells)
        if declared and dashed and ink == label_color == BLACK and label == words(total):
            self.rules.append(Killer(cells=cells, total=total))
            return
        shape = CageOutline(
            cells=cells,
            label=label,
            color=ink,
            label_color=label_color or BLACK,
            dashed=dashed,
            order=_CAGE_ORDER,
            extras={TOOL: {"unique": unique}} if "unique" in cage and ink and not declared else None,
        )
        if declared:
            self.rules.append(Killer(cells=cells, total=total, shapes=(shape,)))
        else:
            self.drawing.append(shape)

    def _styled_cage(self, cage: Part, cells: Cells, style: str, ink: str | None) -> None:
        group, unique = frozenset(cells), cage.get("unique") is True
        inside = group <= self.grid.cell_set
        if style in INDEXERS and inside:
            kind, shade = INDEXERS[style]
            fills = (CellFill(cell=cell, color=shade, extras={TOOL: {"cageStyle": style}}) for cell in cells)
            self.rules += [kind.model_validate({"cell": fill.cell, "shapes": (fill,)}) for fill in fills]
        elif style == "extraregion" and unique and inside:
            self.rules.append(ExtraRegion(cells=cells))
            return
        elif style == "box":
            self._border(group, ink)
        elif style not in ("hidden", ""):
            shade = _SHADES.get(style) or INDEXERS[style][1]
            self.drawing += [CellFill(cell=cell, color=shade, level="cages") for cell in cells]
        if unique and inside and style == "hidden" and type(cage.get("sum")) is int and "type" not in cage:
            self.rules.append(Killer(cells=cells, total=cage["sum"], shapes=()))
        elif unique and inside and cage.get("type") == "region":
            self.hidden_boxes.append(group)
        elif unique:
            self._no_repeats(group)

    def _no_repeats(self, group: Group) -> None:
        if group <= self.grid.cell_set:
            self.hidden_groups[group] = None
        else:
            self.outside_groups.append(group)

    def read_flag(self, name: str) -> None:
        if not any(type(rule) is GLOBALS[name] for rule in self.rules):
            self.rules.append(GLOBALS[name].model_validate({}))

    def name_hidden_groups(self) -> None:
        """Turns the groups without repeats into the rules that they add up to."""
        if self.hidden_boxes and not self.boxes:
            self.boxes = self.hidden_boxes
            self.rules.append(Boxes(boxes=tuple(map(tuple, self.boxes)), shapes=()))
        else:
            self.hidden_groups |= dict.fromkeys(self.hidden_boxes)
        if not self.hidden_groups:
            return
        grid = self.grid
        self._take(self.boxes, partly=True)
        for kind, lines in ((Rows, grid.all_rows), (Columns, grid.all_columns)):
            if self._take(map(frozenset, lines), partly=self.latin) and not self.latin:
                self.rules.append(kind.model_validate({}))
        if grid.rows == grid.cols:
            self._name_patterns()
        fills = _PlainFills(self.drawing)
        for group in self.hidden_groups:
            self._declare(ExtraRegion(cells=tuple(sorted(group))), fills.take(group))
        self.drawing = [shape for shape in self.drawing if shape not in fills.taken]

    def _name_patterns(self) -> None:
        grid = self.grid
        for diagonal in (Diagonal(direction="positive"), Diagonal(direction="negative")):
            if self._take([frozenset(diagonal.cells_on(grid))]):
                self._declare(diagonal, self._drawn_diagonal(diagonal))
        for by_region, boxes in ((True, self.boxes), (False, default_boxes(grid.rows))):
            if self._take(_position_groups(boxes)):
                self.rules.append(DisjointGroups(by_region=by_region))
        windows = list(map(frozenset, Windoku().windows(grid)))
        if len(windows) > 1 and self._take(windows):
            fills = _PlainFills(self.drawing)
            self._declare(Windoku(), fills.take(frozenset().union(*windows)))
            self.drawing = [shape for shape in self.drawing if shape not in fills.taken]

    def _take(self, groups: Iterable[Group], *, partly: bool = False) -> bool:
        """Takes some groups out of the hidden ones, if all are there or `partly` allows."""
        wanted = set(groups)
        if not (wanted and (partly or wanted <= self.hidden_groups.keys())):
            return False
        self.hidden_groups = {group: None for group in self.hidden_groups if group not in wanted}
        return True

    def _declare(self, rule: Rule, shapes: list[Shape]) -> None:
        usual = list(map(_look, shapes)) == list(map(_look, rule.draw(self.grid)))
        self.rules.append(rule if usual else rule.model_copy(update={"shapes": tuple(shapes)}))

    def _drawn_diagonal(self, diagonal: Diagonal) -> list[Shape]:
        side = self.grid.rows
        start, end = ((0, side), (side, 0)) if diagonal.direction == "positive" else ((0, 0), (side, side))
        for shape in self.drawing:
            if isinstance(shape, Path) and not shape.head and len(shape.points) == 2:
                first, last = sorted(shape.points)
                if dist(first, start) < _NEAR_CORNER and dist(last, end) < _NEAR_CORNER:
                    self.drawing.remove(shape)
                    return [shape]
        return []


def _look(shape: Shape) -> dict[str, Any]:
    """A shape's fields, without its order or the rounding that pixels bring."""
    return shape.__dict__ | {"order": 0, "width": round(getattr(shape, "width", 0), 3)}


class _PlainFills:
    """The plain fills that may show a group of cells."""

    def __init__(self, drawing: list[Shape]) -> None:
        self.taken: set[Shape] = set()
        self.at: dict[Cell, list[tuple[Any, Cells, Shape]]] = {}
        for shape in drawing:
            if isinstance(shape, CellFill):
                self.at.setdefault(shape.cell, []).append((shape.color, (shape.cell,), shape))
            elif isinstance(shape, Rectangle) and not (shape.stroke or shape.angle or shape.radius):
                (x, y), across, down = shape.center, shape.width / 2 - _OVERHANG, shape.height / 2 - _OVERHANG
                top, left = floor(y - down), floor(x - across)
                if max(across, down) < _LARGEST_FILL / 2:
                    cells = CellBlock(top, left, ceil(y + down) - top, ceil(x + across) - left).cells()
                    self.at.setdefault(Cell(top + 1, left + 1), []).append((shape.fill, cells, shape))

    def take(self, group: Group) -> list[Shape]:
        """The fills of one colour that lie within a group and cover all of it."""
        by_color: dict[str, list[tuple[Cells, Shape]]] = {}
        for cell in sorted(group):
            for fill, cells, shape in self.at.get(cell, ())[:_MOST_FILLS]:
                if group.issuperset(cells):
                    by_color.setdefault(fill, []).append((cells, shape))
        for fills in by_color.values():
            if group == {cell for cells, _ in fills for cell in cells}:
                self.taken.update(shape for _, shape in fills)
                return sorted((shape for _, shape in fills), key=lambda shape: shape.order)
        return []
