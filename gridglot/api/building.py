"""Puzzles that are made in Python."""

from collections.abc import Iterable, Mapping
from typing import Any

from gridglot.rules import Boxes, Columns, Rows
from gridglot.schema import Cell, Grid, Puzzle, Rule


def sudoku(
    size: int = 9,
    *,
    givens: Mapping[str, int] | Mapping[Cell, int] | None = None,
    rules: Iterable[Rule] = (),
    boxes: Iterable[Iterable[str | Cell]] | None = None,
    **fields: Any,
) -> Puzzle:
    """A plain sudoku, with any further `rules`. `boxes` are the usual ones unless their cells are listed.

    Other keywords, such as `title`, are the Puzzle's own. Raises ValueError, as a constructor does.
    """
    houses = Rows(), Columns(), Boxes() if boxes is None else Boxes(boxes=boxes)
    return Puzzle(grid=Grid(rows=size, cols=size), givens=givens or {}, rules=(*houses, *rules), **fields)
