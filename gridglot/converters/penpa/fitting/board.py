"""All that a puzzle shows, on a canvas: givens, box borders and the drawing."""

from functools import lru_cache
from itertools import chain

from gridglot.converters.common.bounds import bounds
from gridglot.converters.common.colors import is_opaque
from gridglot.converters.penpa.answers.writing import borders
from gridglot.converters.penpa.fitting.canvas import TOLERANCE, Canvas
from gridglot.converters.penpa.fitting.drawing import fit_drawing
from gridglot.converters.penpa.styles import BORDER
from gridglot.formats.penpa import Element
from gridglot.rules.houses import Boxes
from gridglot.schema import Cells, Grid, Puzzle, Rectangle, Shape
from gridglot.schema.shapes import is_round

_LARGEST_CLUE = 1.5
_MOST_COVERS = 64


def fit_board(puzzle: Puzzle, cell_size: int) -> Canvas:
    grid, shapes = puzzle.grid, puzzle.all_shapes()
    canvas = Canvas(grid, cell_size, usual=_usual_shapes(puzzle, shapes))
    for cell, digit in puzzle.givens.items():
        canvas.add(Element("number", (cell.center,), (str(digit), 1, "1", "")))
    covers = list(filter(_hides_grid, shapes))[-_MOST_COVERS:]
    for rule in puzzle.rules:
        if isinstance(rule, Boxes) and rule.shapes is None:
            if not covers:
                canvas.add_lines(_box_borders(rule.boxes, grid))
                continue
            for border in _box_borders(rule.boxes, grid):
                if cover := next((each for each in covers if _lies_under(border, each)), None):
                    canvas.changed(cover, "drawn without the box borders that lay hidden beneath")
                else:
                    canvas.add(border)
    fit_drawing(canvas, shapes)
    return canvas


def _usual_shapes(puzzle: Puzzle, shapes: list[Shape]) -> set[Shape]:
    """Those that the setter did not draw. Hashing a shape is slow, so most are told by their identity."""
    setters = list(chain(puzzle.drawing, *(rule.shapes or () for rule in puzzle.rules)))
    known = set(map(id, setters))
    others = {shape for shape in shapes if id(shape) not in known}
    return others.difference(setters) if others else others


def _hides_grid(shape: Shape) -> bool:
    """The app draws borders over every area, so those that a rectangle hides must be left out."""
    if not (isinstance(shape, Rectangle) and shape.level in ("grid", "overlay") and shape.angle % 90 == 0):
        return False
    if is_round(shape):  # a pill is a clue, and the boxes matter more than its look
        return False
    return shape.fill is not None and is_opaque(shape.fill) and max(shape.width, shape.height) > _LARGEST_CLUE


def _lies_under(border: Element, cover: Shape) -> bool:
    left, top, right, bottom = bounds(cover)
    (x1, y1), (x2, y2) = border.points
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    across, down = max(abs(x1 - x2) / 2 - TOLERANCE, TOLERANCE), max(abs(y1 - y2) / 2 - TOLERANCE, TOLERANCE)
    return left < x - across and x + across < right and top < y - down and y + down < bottom


@lru_cache(maxsize=8)
def _box_borders(boxes: tuple[Cells, ...], grid: Grid) -> list[Element]:
    box_of = {cell: number for number, box in enumerate(boxes) for cell in box}
    return [Element("lineE", edge, BORDER) for edge in borders(box_of, grid, outline=not grid.frame)]
