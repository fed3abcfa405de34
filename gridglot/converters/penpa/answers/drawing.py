"""An answer's symbols as shapes, for pictures."""

from gridglot.converters.penpa.answers.writing import kept_marks, symbol_marks
from gridglot.converters.penpa.shapes.question import draw_question
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.document import CELL_SIZE
from gridglot.schema import Grid, LayerEntries, Shape, Solution
from gridglot.schema.layers import LookName

_TOP_LEFT = (-0.25, -0.25)


def symbol_shapes(grid: Grid, layer: LayerEntries, look: LookName) -> list[Shape]:
    return _shapes(grid, symbol_marks(grid, layer, look))


def kept_shapes(grid: Grid, solution: Solution) -> list[Shape]:
    """The marks of a link's answer that no layer holds."""
    return _shapes(grid, kept_marks(solution))


def _shapes(grid: Grid, marks: list[Element]) -> list[Shape]:
    return list(draw_question(marks, grid, CELL_SIZE, _TOP_LEFT))
