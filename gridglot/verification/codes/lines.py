"""The cells that a phrase names: rows, columns, boxes, a diagonal or single cells."""

from collections.abc import Sequence

from gridglot.schema import Board, Cell, Cells, Grid
from gridglot.verification.codes.reading import Phrase, refusal

_SIDES = {"row": ("top", "bottom"), "column": ("left", "right"), "box": ()}
_NOUNS = {"r": "row", "c": "column"}


def named_by(phrase: Phrase, board: Board) -> tuple[str, list[Cells]]:
    """Their noun, and the lines in the order in which they are named."""
    grid = board.grid
    if phrase.name == "cells":
        return "cells", [_span(phrase.all("cell"), grid)]
    if phrase.name == "diagonal":
        return "diagonal", [_diagonal(phrase, grid)]
    noun = _noun(phrase)
    if noun == "grid":
        return noun, [grid.cells]
    lines = {"row": grid.all_rows, "column": grid.all_columns}.get(noun, board.boxes)
    if phrase.name == "every":
        if not lines:
            raise refusal("the puzzle has no boxes")
        return noun, list(lines)
    if "corner" in phrase:
        return noun, [_box_at(_corner(phrase.parts("corner")[0], grid), board)]
    numbers = _numbers(phrase, noun, len(lines))
    if wrong := [number for number in numbers if not 1 <= number <= len(lines)]:
        raise refusal(f"the puzzle has no {noun} {wrong[0]}")
    if phrase.get("origin") in ("bottom", "right"):
        lines = lines[::-1]
    return noun, [lines[number - 1] for number in numbers]


def _noun(phrase: Phrase) -> str:
    return str(_NOUNS.get(phrase.get("noun"), phrase.get("noun")))


def _numbers(phrase: Phrase, noun: str, count: int) -> Sequence[int]:
    if "many" in phrase:
        end, many = phrase.get("end"), phrase.get("many")
        if end not in ("first", "last", *_SIDES[noun]) or not 1 <= many <= count:
            raise refusal(f"the puzzle has no {end} {many} of its {noun}s; give their numbers")
        return range(1, many + 1) if end in ("first", "top", "left") else range(count - many + 1, count + 1)
    numbers = [_number_of(place, noun, count) for place in phrase.parts("place")]
    for span in phrase.parts("range"):
        first = span.get("first")
        last = span.get("last", first)
        if _noun(span) not in ("", noun):
            raise refusal(f"no range runs from a {noun} to a {_noun(span)}")
        if max(first, last) > count or min(first, last) < 1:
            return [first, last]
        step = 1 if first <= last else -1
        numbers += range(first, last + step, step)
    return numbers


def _number_of(place: Phrase, noun: str, count: int) -> int:
    if "number" in place:
        number: int = place.get("number")
        return count + 1 - number if "from-end" in place else number
    side = place.get("side")
    if side == "middle" and count % 2:
        return (count + 1) // 2
    if side in _SIDES[noun]:
        return 1 if side == _SIDES[noun][0] else count
    raise refusal(f"the puzzle has no {side} {noun}; give its number")


def _corner(corner: Phrase, grid: Grid) -> Cell:
    return Cell(
        1 if corner.get("high") == "top" else grid.rows, 1 if corner.get("side") == "left" else grid.cols
    )


def _box_at(cell: Cell, board: Board) -> Cells:
    if cell not in board.box_of:
        raise refusal(f"the puzzle has no box at {cell}")
    return board.boxes[board.box_of[cell]]


def _span(ends: list[Cell], grid: Grid) -> Cells:
    if outside := [cell for cell in ends if cell not in grid]:
        raise refusal(f"the puzzle has no cell {outside[0]}")
    return _between(ends[0], ends[-1], grid)


def _between(first: Cell, last: Cell, grid: Grid) -> Cells:
    down, right = last.row - first.row, last.col - first.col
    if down and right and abs(down) != abs(right):
        raise refusal(f"{first} and {last} share no row, column or diagonal")
    steps = max(abs(down), abs(right), 1)
    cells = dict.fromkeys(first.shifted((down // steps, right // steps), n) for n in range(steps + 1))
    return tuple(cell for cell in cells if cell in grid)


def _diagonal(phrase: Phrase, grid: Grid) -> Cells:
    ends = phrase.all("cell") or [_corner(corner, grid) for corner in phrase.parts("corner")]
    if "cell" not in phrase and grid.rows != grid.cols:
        raise refusal("the grid is not square, so it has no diagonal; name two cells, as in R1C1 to R5C5")
    if len(ends) == 1:
        ends.append(Cell(grid.rows + 1 - ends[0].row, grid.cols + 1 - ends[0].col))
    if slope := phrase.get("slope"):
        rising = slope == "rising"
        ends = ends or [Cell(grid.rows if rising else 1, 1), Cell(1 if rising else grid.rows, grid.cols)]
        if rising != ((ends[0].row < ends[1].row) != (ends[0].col < ends[1].col)):
            raise refusal(f"the {slope} diagonal does not run from {ends[0]} to {ends[1]}")
    if not ends or ends[0].row == ends[1].row or ends[0].col == ends[1].col:
        raise refusal('it does not say which diagonal; add "from top left to bottom right" or the like')
    return _span(ends, grid) if "cell" in phrase else _between(ends[0], ends[1], grid)
