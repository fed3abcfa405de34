"""Shapes to the marks that a player would name."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridglot.recognition.marks.joining import join_lines
from gridglot.recognition.marks.spots import Spots
from gridglot.recognition.marks.strokes import Strokes
from gridglot.schema import Grid, Mark, Path, Shape


@dataclass(frozen=True, slots=True)
class Drawing:
    marks: list[Mark]
    borders: list[Mark]  # along cell edges; whether they matter depends on the boxes


def find_marks(shapes: Sequence[Shape], grid: Grid) -> Drawing:
    """Shapes that are in no mark are harmless: they show nothing on a white page."""
    strokes, spots = Strokes(grid), Spots(grid)
    for shape in shapes:
        if type(shape) is Path:
            strokes.add(shape)
        else:
            spots.add(shape, strokes)
    in_place = spots.marks(strokes)
    return Drawing([*join_lines(strokes, in_place), *strokes.diagonals(), *strokes.others], strokes.borders)
