"""Marks that are put together from others, when a meaning asks for them: numbers, numbered arrows and rooms."""

from collections.abc import Container, Sequence

from gridglot.recognition.marks import Drawing
from gridglot.recognition.marks.borders import is_thick
from gridglot.schema import Grid, Mark
from gridglot.schema.colors import BLACK
from gridglot.schema.grid import walled_areas
from gridglot.schema.marks import MarkKind

COMPOSED: frozenset[MarkKind] = frozenset(("number", "numbered-arrow", "room"))


def with_composed(
    marks: Sequence[Mark], wanted: Container[MarkKind], drawing: Drawing, grid: Grid
) -> list[Mark]:
    """Each takes the place of the marks that it is made of. Arrows and rooms choose their numbers first."""
    sources = ("cell-text",) if "circle" in wanted else ("cell-text", "circle")
    numbers = {
        cell: Mark("number", (cell,), color=BLACK, label=str(given)) for cell, given in drawing.givens.items()
    }
    numbers |= {mark.cells[0]: mark for mark in marks if mark.kind in sources and mark.label}
    made: list[Mark] = []
    taken: set[Mark] = set()

    def add(mark: Mark, *parts: Mark) -> None:
        mark.shapes = tuple(shape for part in parts for shape in part.shapes)
        made.append(mark)
        taken.update(parts)

    if "numbered-arrow" in wanted:
        for arrow in marks:
            if arrow.kind == "cell-arrow" and (number := numbers.pop(arrow.cells[0], None)):
                mark = Mark("numbered-arrow", arrow.cells, color=arrow.color, direction=arrow.direction)
                mark.label = number.label
                add(mark, arrow, number)
    if "room" in wanted:
        walls = [border for border in drawing.borders if border.paths and is_thick(border)]
        clues = {mark.cells[0]: mark for mark in marks if mark.kind == "corner-text"}
        if "number" not in wanted:
            clues |= numbers
        areas = walled_areas(grid, {edge for wall in walls for edge in wall.paths})
        room_of = {cell: index for index, area in enumerate(areas) for cell in area}
        # A wall that stops inside a room may mean something else.
        closing = [wall for wall in walls if all(room_of[a] != room_of[b] for a, b in wall.paths)]
        for area in areas:
            found = [clues[cell] for cell in area if cell in clues]
            clue = found if len(found) == 1 else []
            add(Mark("room", tuple(sorted(area)), label=clue[0].label if clue else ""), *closing, *clue)
            closing = []  # the first room keeps the drawing of them all
    if "number" in wanted:
        for number in numbers.values():
            add(Mark("number", number.cells, color=number.color, label=number.label), number)
    return [mark for mark in marks if mark not in taken] + made
