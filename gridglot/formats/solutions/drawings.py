"""Lines drawn in text. A + is a corner of the grid for edges, and a cell for a path.

+-+-+ +
|   | ?
+-+-+ +
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridglot.formats.grids.lines import TextLine
from gridglot.schema import Cell, Grid, GridglotError, LayerEntries, Pair

_POINT, _OPEN = "+", "?"
_ACROSS, _DOWN = "-", "|"
_MEANINGS: dict[str, bool | None] = {
    **dict.fromkeys("-─━=|", True),
    **dict.fromkeys(" xX×.·", False),
    _OPEN: None,
}


class DrawnLines(NamedTuple):
    first: int  # the numbers of its first and last line
    last: int
    drawn: list[Pair]
    undecided: list[Pair]


def find_drawing(lines: Sequence[TextLine], grid: Grid, *, edges: bool) -> DrawnLines | None:
    """The first drawing that has the width of the grid."""
    high, wide = _points_of(grid, edges=edges)
    start = next((line for line in lines if len(_points(line.text)) == wide), None)
    if start is None:
        return None
    columns, texts = _points(start.text), dict(lines)
    drawing = DrawnLines(start.number, start.number + 2 * high - 2, [], [])
    for row in range(high):
        number = start.number + 2 * row
        if _points(texts.get(number, "")) != columns:
            raise GridglotError(
                f"line {number} should have {wide} + signs, below those of line {start.number}: the drawing"
                f" has {high} such lines, with one line between each two"
            )
        for (start_point, end_point), sign, at in _strokes(
            texts, number, row, columns, is_last=row == high - 1
        ):
            if sign not in _MEANINGS:
                raise GridglotError(
                    f"line {at} has {sign!r} in a drawing; write - or | for a line, or a space"
                )
            if _MEANINGS[sign] is not False:
                found = drawing.drawn if _MEANINGS[sign] else drawing.undecided
                found.append(_pair(start_point, end_point, edges=edges))
    if _points(texts.get(drawing.last + 2, "")) == columns:
        raise GridglotError(f"the drawing at line {start.number} has more rows than the grid; correct it")
    return drawing


def _points_of(grid: Grid, *, edges: bool) -> tuple[int, int]:
    """How many rows and columns of + signs its drawing has."""
    return (grid.rows + 1, grid.cols + 1) if edges else (grid.rows, grid.cols)


def _points(text: str) -> list[int]:
    """Where the + signs stand, if the line is a row of a drawing."""
    if _POINT not in text or _POINT * 2 in text or not set(text) <= {_POINT, *_MEANINGS}:
        return []
    return [index for index, sign in enumerate(text) if sign == _POINT]


def _strokes(
    texts: dict[int, str], number: int, row: int, columns: list[int], *, is_last: bool
) -> Iterator[tuple[Pair, str, int]]:
    """For each way from a point of one row to the right or down: both points, its sign, and its line."""
    below, corners = texts.get(number + 1, ""), set(columns)
    if not is_last and any(sign == _DOWN and index not in corners for index, sign in enumerate(below)):
        raise GridglotError(f"line {number + 1} has a | that is not below a +; line the drawing up")
    for col, index in enumerate(columns):
        if col + 1 < len(columns):
            between = texts[number][index + 1 : columns[col + 1]].strip()
            yield (Cell(row, col), Cell(row, col + 1)), between[:1] or " ", number
        if not is_last:
            yield (Cell(row, col), Cell(row + 1, col)), below[index : index + 1] or " ", number + 1


def _pair(start: Cell, end: Cell, *, edges: bool) -> Pair:
    """The cells that a stroke joins or separates. Its points are counted from 0."""
    after = Cell(start.row + 1, start.col + 1)
    if edges:
        return end, after
    return after, Cell(end.row + 1, end.col + 1)


def drawing_text(grid: Grid, layer: LayerEntries) -> str | None:
    """None if a line does not run along a row or a column of the grid."""
    edges = layer.type == "edges"
    high, wide = _points_of(grid, edges=edges)
    left = dict.fromkeys(layer.undecided, False) | dict.fromkeys(layer.lines, True)

    def sign(start: Cell, end: Cell, stroke: str) -> str:
        drawn = left.pop(_pair(start, end, edges=edges), None)
        if drawn is None:
            return " "
        return stroke if drawn else _OPEN

    rows = []
    for row in range(high):
        across = (sign(Cell(row, col), Cell(row, col + 1), _ACROSS) for col in range(wide - 1))
        rows.append("".join(_POINT + stroke for stroke in across) + _POINT)
        if row < high - 1:
            rows.append(
                " ".join(sign(Cell(row, col), Cell(row + 1, col), _DOWN) for col in range(wide)).rstrip()
            )
    return None if left else "\n".join(rows)
