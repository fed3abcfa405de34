"""The rules that a document can declare. All others are only drawn and described."""

from collections.abc import Iterable

from gridglot.converters.common.writing import may_declare
from gridglot.converters.sudokupad.canvas import CellBlock
from gridglot.converters.sudokupad.reading.rules import GLOBALS, INDEXERS, is_box
from gridglot.converters.sudokupad.style import own_extras
from gridglot.formats.sudokupad import Part
from gridglot.rules.cages import Killer
from gridglot.rules.cells import Indexer
from gridglot.rules.houses import Boxes, Columns, Diagonal, DisjointGroups, ExtraRegion, Rows, Windoku
from gridglot.rules.meaning import is_modified
from gridglot.schema import Board, CageOutline, Cell, Cells, Path, Puzzle, Rule, Shape
from gridglot.schema.colors import BLACK
from gridglot.schema.grid import default_boxes

_GLOBAL_NAMES = {kind: name for name, kind in GLOBALS.items() if kind is not DisjointGroups}


class RuleWriter:
    """Sorts a puzzle's rules into declared data and the shapes still to be drawn."""

    def __init__(self, puzzle: Puzzle, canvas: CellBlock) -> None:
        self.grid, self.canvas = puzzle.grid, canvas
        self.shapes: list[Shape] = list(puzzle.drawing)
        self.boxes: list[Cells] = []
        self.cages: list[Part] = []
        self.flags: list[str] = []
        # What the app should check in a drawn cage, by its cells and label.
        self.cage_meanings: dict[tuple[Cells, str], Part] = {}
        # The rules that need no sentence: a player sees them, and our reader gives them back.
        self.native: list[Rule] = []
        self._all_boxes = [box for rule in puzzle.rules for box in rule.given_boxes()]
        self._board = Board(puzzle.grid, puzzle.rules)
        declared = [rule for rule in puzzle.rules if may_declare(rule)]
        self.latin = {Rows, Columns} <= set(map(type, declared))
        for rule in puzzle.rules:
            self._write(rule)

    def _write(self, rule: Rule) -> None:
        if isinstance(rule, Boxes):
            self._boxes(rule)
        elif not may_declare(rule) or (type(rule) is Killer and is_modified(rule, self._board)):
            self.shapes += rule.look(self.grid)
        elif type(rule) is ExtraRegion and rule.shapes is None:
            self.cages.append(self.cage(rule.cells, style="extraregion", unique=True))
            self.native.append(rule)
        elif isinstance(rule, Indexer) and (style := _indexer_style(rule)):
            self.cages.append(self.cage([rule.cell], style=style))
            self.native.append(rule)
        else:
            shapes = rule.look(self.grid)
            self.shapes += shapes
            if self._declare(rule, shapes):
                self.native.append(rule)

    def cage(self, cells: Iterable[Cell], **fields: object) -> Part:
        return {"cells": self.canvas.places(cells), **fields}

    def _boxes(self, rule: Boxes) -> None:
        plain = rule.shapes is None or (bool(rule.shapes) and all(map(_is_plain_border, rule.shapes)))
        declared = may_declare(rule) and all(is_box(frozenset(box), self.grid) for box in rule.boxes)
        if declared:
            self.native.append(rule)
        if declared and plain:
            self.boxes += rule.boxes
            return
        self.shapes += rule.shapes or ()
        if declared:
            self.cages += [self.cage(box, type="region", hidden=True, unique=True) for box in rule.boxes]
        elif rule.shapes is None:
            self.cages += [self.cage(box, style="box", unique=False) for box in rule.boxes]

    def _declare(self, rule: Rule, shapes: tuple[Shape, ...]) -> bool:
        """Declares what the app can check of a rule, and says whether that makes it native."""
        if type(rule) in (Rows, Columns):
            return self.latin
        outlines = [shape for shape in shapes if isinstance(shape, CageOutline)]
        if type(rule) is Killer and len(outlines) == 1 and _shows(outlines[0], rule):
            meaning: Part = {"unique": True} if rule.total is None else {"unique": True, "sum": rule.total}
            self.cage_meanings[outlines[0].cells, outlines[0].label] = meaning
            return True
        if type(rule) is Killer and not shapes and rule.total is not None:
            self.cages.append(self.cage(rule.cells, hidden=True, unique=True, sum=rule.total))
        for cage in outlines:
            # Left unsaid, the app would guess from the rules text that digits cannot repeat.
            self.cage_meanings.setdefault((cage.cells, cage.label), {"unique": False})
        name = _GLOBAL_NAMES.get(type(rule))
        if name and rule.parameters() == GLOBALS[name].model_validate({}).parameters():
            self.flags.append(name)
        groups = self._groups(rule)
        self.cages += [self.cage(group, hidden=True, unique=True) for group in groups]
        return bool(groups) and rule.shapes is None and bool(shapes)

    def _groups(self, rule: Rule) -> Iterable[Cells]:
        """The groups without repeats that a rule amounts to, if our reader would name them so again."""
        grid = self.grid
        if type(rule) is ExtraRegion:
            # One that prose and shading state is read from them again; four such might pass for a windoku.
            return [] if rule.stated and rule.shapes and rule.basis != "declared" else [rule.cells]
        if grid.rows != grid.cols or grid.holes:
            return []
        if type(rule) is Diagonal:
            return [rule.cells_on(grid)]
        if type(rule) is Windoku and len(windows := rule.windows(grid)) > 1:
            return windows
        if type(rule) is DisjointGroups:
            boxes = (rule.by_region and self._all_boxes) or default_boxes(grid.rows)
            return list(zip(*boxes, strict=True)) if len(set(map(len, boxes))) == 1 else []
        return []


def _is_plain_border(shape: Shape) -> bool:
    return isinstance(shape, Path) and shape.color == BLACK and not shape.dash


def _shows(cage: CageOutline, rule: Killer) -> bool:
    return cage.color is not None and cage.label == rule.label() and set(cage.cells) == set(rule.cells)


def _indexer_style(rule: Indexer) -> str | None:
    """The cage style that it was read from."""
    style = str(own_extras(rule.shapes[0]).get("cageStyle")) if rule.shapes else ""
    return style if style in INDEXERS and INDEXERS[style][0] is type(rule) else None
