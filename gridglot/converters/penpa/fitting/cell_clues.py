"""Several shapes in a cell that Penpa+ has as one number: a tapa clue, or a number with an arrow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import dist

from gridglot.converters.penpa.fitting.canvas import Canvas
from gridglot.converters.penpa.geometry import mean
from gridglot.converters.penpa.shapes.numbers import ARROW_ENDINGS
from gridglot.converters.penpa.shapes.question import draw_question
from gridglot.converters.penpa.styles import ARROWED, BLACK_TEXT, TAPA
from gridglot.formats.penpa import Element
from gridglot.schema import Cell, Path, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK

_MOST_TAPA_NUMBERS = 4
_LARGEST_PENCIL_MARK = 0.34
_SLACK = 0.06  # in cells, of a place or a font size


def without_cell_clues(canvas: Canvas, shapes: list[Shape]) -> list[Shape]:
    """Writes those that the app would draw just as they are."""
    by_cell: dict[Cell, list[Text | Path]] = defaultdict(list)
    for shape in shapes:
        if isinstance(shape, Text) and shape.color == BLACK and not shape.angle:
            by_cell[cell_at(shape.center)].append(shape)
        elif isinstance(shape, Path) and shape.color == BLACK and shape.head and len(shape.points) == 2:
            by_cell[cell_at(mean(shape.points))].append(shape)
    written: set[Shape] = set()
    for cell, group in by_cell.items():
        for text, kind in _candidates(group) if cell in canvas.grid else ():
            element = Element("number", (cell.center,), (text, BLACK_TEXT, kind, ""))
            drawn = draw_question([element], canvas.grid, round(1 / canvas.pixel), (0, 0))
            if all(any(_is_like(own, shape) for own in drawn) for shape in group):
                if not canvas.at("number", cell.center) and canvas.add(element):
                    written.update(group)
                break
    return [shape for shape in shapes if shape not in written] if written else shapes


def _candidates(group: Sequence[Text | Path]) -> Iterator[tuple[str, str]]:
    texts = [shape for shape in group if isinstance(shape, Text)]
    if len(texts) == 1 and len(group) == 2:
        yield from ((texts[0].text + ending, ARROWED) for ending in ARROW_ENDINGS)
    elif 1 < len(texts) == len(group) <= _MOST_TAPA_NUMBERS and all(map(_may_be_tapa_number, texts)):
        yield from (("".join(order), TAPA) for order in permutations(text.text for text in texts))


def _may_be_tapa_number(text: Text) -> bool:
    return len(text.text) == 1 and text.size > _LARGEST_PENCIL_MARK


def _is_like(own: Shape, shape: Text | Path) -> bool:
    if isinstance(own, Text) and isinstance(shape, Text):
        return (
            own.text == shape.text
            and max(dist(own.center, shape.center), abs(own.size - shape.size)) < _SLACK
        )
    if isinstance(own, Path) and isinstance(shape, Path):
        return all(dist(own.points[end], shape.points[end]) < _SLACK for end in (0, -1))
    return False
