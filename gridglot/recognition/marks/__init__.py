"""Shapes to the marks that a player would name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gridglot.recognition.marks.arrowheads import attach_arrowheads
from gridglot.recognition.marks.breaks import mend_breaks
from gridglot.recognition.marks.geometry import is_blank
from gridglot.recognition.marks.joining import join_lines
from gridglot.recognition.marks.spots import Spots
from gridglot.recognition.marks.strokes import Strokes
from gridglot.schema import Cell, Grid, Mark, Path, Shape


@dataclass(frozen=True, slots=True)
class Drawing:
    marks: list[Mark]
    borders: list[Mark]  # along cell edges; whether they matter depends on the boxes
    givens: Mapping[Cell, int] = field(default_factory=dict)  # in a pencil puzzle, these are clues


def find_marks(shapes: Sequence[Shape], grid: Grid, givens: Mapping[Cell, int] | None = None) -> Drawing:
    """Shapes that are in no mark are harmless: they show nothing on a white page."""
    strokes, spots = Strokes(grid), Spots(grid)
    for shape in shapes:
        if type(shape) is not Path:
            spots.add(shape, strokes)
        elif not (_is_outline(shape) and spots.add_figure(shape, None, shape.color, strokes)):
            strokes.add(shape)
    if strokes.others:
        mend_breaks(strokes)
    attach_arrowheads(strokes)
    in_place = spots.marks(strokes)
    return Drawing(
        [*join_lines(strokes, in_place), *strokes.diagonals(), *strokes.others], strokes.borders, givens or {}
    )


def _is_outline(path: Path) -> bool:
    return (
        path.points[-1] in path.points[:2]
        and len(path.points) > 3
        and not path.head
        and path.width > 0
        and not is_blank(path.color)
    )
