"""Lines between circles or diamonds."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from gridglot.recognition.marks.geometry import goes_straight, is_blank
from gridglot.recognition.marks.strokes import Piece
from gridglot.schema import Cell, Cells, Mark
from gridglot.schema.colors import WHITE, color_distance, hue_and_lightness
from gridglot.schema.marks import MarkKind, View

_ENDED: dict[MarkKind, MarkKind] = {"circle": "circle-line", "diamond": "diamond-line"}
_MOST_ALIKE = 8  # of the pieces that end in a cell, or the ends of a line, more tell nothing new
_SAME_HUE = 45  # in degrees
# Distances between colours.
_OWN_SHADES = range(1, 4)  # by which our own links tell touching lines apart
_SAME_COLOR = 40


def best_tip(marks: Iterable[Mark], color: str | None) -> Mark:
    """Of a pill and a circle, the pill; of two circles, the one rimmed in the line's colour."""
    return min(
        marks, key=lambda mark: (-len(mark.cells), color_distance(mark.outline or WHITE, color or WHITE))
    )


def with_ends(
    line: Mark, tips: Mapping[Cell, list[Mark]], bulbs: Container[Mark], ending: Mapping[Cell, list[Piece]]
) -> Mark:
    """A line all of whose ends are in circles, or all in diamonds, is cut at each of them.

    It runs on through `bulbs`, and through circles that are plainly not its own. `ending` has the pieces of
    every line by the cells that they end in.
    """
    outermost = {cell for path in line.paths for cell in (path[0], path[-1])}
    for end_kind, kind in _ENDED.items():
        alike = ((cell, [m for m in tips.get(cell, ()) if m.kind == end_kind]) for cell in line.cells)
        met = {cell: best_tip(marks, line.color) for cell, marks in alike if marks}
        met = {cell: mark for cell, mark in met.items() if not _clashes(mark, line)}
        own = [mark for cell, mark in met.items() if cell in outermost][:_MOST_ALIKE]
        ends = {
            cell: mark
            for cell, mark in met.items()
            if cell in outermost or not (mark in bulbs or _belongs_elsewhere(mark, own))
        }
        if len(ends) < 2 or not (ways := _spans(line.paths, ends)):
            continue
        shapes = (*line.shapes, *(shape for mark in ends.values() for shape in mark.shapes))
        label = "".join(mark.label for mark in ends.values())
        parts = (line, *ends.values())
        whole = Mark(kind, line.cells, shapes, line.color, label=label, paths=ways, parts=parts)
        whole.views = tuple(_running_on(whole, ends, ending))
        return whole
    return line


def _clashes(tip: Mark, line: Mark) -> bool:
    """A coloured circle under a line of another colour is a clue of its own."""
    hues = [hue_and_lightness(color or WHITE)[0] for color in (line.color, tip.color, tip.outline)]
    if hues[0] is None or hues[1] is None:
        return False
    turns = [abs(hue - hues[0]) for hue in hues[1:] if hue is not None]
    return all(min(turn, 360 - turn) > _SAME_HUE for turn in turns)


def _belongs_elsewhere(tip: Mark, own: list[Mark]) -> bool:
    """Whether it has a fill that the line's own ends lack, or a rim in the shade of another line."""
    if not own:
        return False
    fills = (color_distance(tip.color or WHITE, end.color or WHITE) for end in own)
    rims = (color_distance(tip.outline or WHITE, end.outline or WHITE) for end in own)
    return (min(fills) > _SAME_COLOR and not is_blank(tip.color)) or min(rims) in _OWN_SHADES


def _running_on(whole: Mark, ends: Mapping[Cell, Mark], ending: Mapping[Cell, list[Piece]]) -> Iterator[View]:
    """A circle that ends one piece may lie on another by chance."""
    own = set(whole.parts[0].shapes)
    stopping = {cell: ending.get(cell, [])[:_MOST_ALIKE] for cell in whole.cells}
    pieces = {piece: None for found in stopping.values() for piece in found if piece.shapes[0] in own}
    passed = {
        cell
        for piece in pieces
        for index, cell in enumerate(piece.cells[1:-1], 1)
        if cell in ends and any(_may_pass(piece, index, ends, other) for other in stopping[cell])
    }
    if passed and all(piece.cells[0] in ends and piece.cells[-1] in ends for piece in pieces):
        cuts = ends.keys() - passed
        paths = tuple(span for piece in pieces for span in _cut(piece.cells, cuts))
        yield View(f"if a line runs on through the circle at {min(passed)}", (replace(whole, paths=paths),))


def _may_pass(piece: Piece, index: int, ends: Mapping[Cell, Mark], stopping: Piece) -> bool:
    """Whether colours say that a circle partway along a piece is only the other piece's."""
    if color_distance(piece.color, stopping.color) in _OWN_SHADES:
        return True
    before, cell, after = piece.cells[index - 1 : index + 2]
    is_straight = goes_straight(before, cell, after)
    own_rims = {ends[end].outline for end in (piece.cells[0], piece.cells[-1]) if end in ends}
    return is_straight and ends[cell].outline == stopping.color and stopping.color not in own_rims


def _spans(paths: Iterable[Cells], ends: Container[Cell]) -> tuple[Cells, ...]:
    """The stretches from end to end; none if some path stops short of one."""
    paths = [_from_an_end(path, ends) for path in paths]
    if not all(path[0] in ends and path[-1] in ends for path in paths):
        return ()
    return tuple({min(span, span[::-1]): span for path in paths for span in _cut(path, ends)}.values())


def _cut(path: Cells, cuts: Container[Cell]) -> list[Cells]:
    at = [i for i, cell in enumerate(path) if cell in cuts or i in (0, len(path) - 1)]
    return [path[i : j + 1] for i, j in pairwise(at)]


def _from_an_end(path: Cells, ends: Container[Cell]) -> Cells:
    """A loop, started at one of its circles."""
    start = next((i for i, cell in enumerate(path) if cell in ends), 0) if path[0] == path[-1] else 0
    return path[start:] + path[1 : start + 1] if start else path
