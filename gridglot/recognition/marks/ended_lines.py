"""Lines between circles or diamonds."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from gridglot.recognition.marks.geometry import is_blank
from gridglot.recognition.marks.strokes import Piece
from gridglot.schema import Cell, Cells, Mark
from gridglot.schema.colors import WHITE, color_distance, to_rgba
from gridglot.schema.marks import MarkKind, View
from gridglot.schema.shapes import stacked

_ENDED: dict[MarkKind, MarkKind] = {"circle": "circle-line", "diamond": "diamond-line"}
_MOST_ALIKE = 8  # of the pieces that end in a cell, or the copies of a circle, more tell nothing new
_MOST_LOOKS = 8  # of the circles on one line; with more, their look tells nothing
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

    It runs on through `bulbs`, and through circles unlike those on its ends. `ending` has the pieces of
    every line by the cells that they end in.
    """
    outermost = {cell for path in line.paths for cell in (path[0], path[-1])}
    for end_kind, kind in _ENDED.items():
        alike = ((cell, [m for m in tips.get(cell, ()) if m.kind == end_kind]) for cell in line.cells)
        met = {cell: best_tip(marks, line.color) for cell, marks in alike if marks}
        met = {cell: mark for cell, mark in met.items() if cell in outermost or mark not in bulbs}
        looks = {_look(mark) for cell, mark in met.items() if cell in outermost}
        ends = {cell: mark for cell, mark in met.items() if not looks or _has_one_of(looks, mark)}
        if len(ends) < 2:
            ends = met
        if len(ends) < 2 or not (ways := _spans(line.paths, ends)):
            continue
        shapes = (*line.shapes, *(shape for mark in ends.values() for shape in mark.shapes))
        label = "".join(mark.label for mark in ends.values())
        parts = (line, *ends.values())
        whole = Mark(kind, line.cells, shapes, line.color, label=label, paths=ways, parts=parts)
        others = (_passing_through(line, ends, ending), _stopping_at_all(line, ends, met))
        whole.views = tuple(
            View(when, (replace(whole, paths=paths),)) for when, paths in filter(None, others) if paths
        )
        return whole
    return line


def _look(mark: Mark) -> tuple[str, str]:
    return mark.color or WHITE, mark.outline or WHITE


def _has_one_of(looks: set[tuple[str, str]], mark: Mark) -> bool:
    own = _look(mark)
    if own in looks or len(looks) > _MOST_LOOKS:
        return True
    distances = (max(map(color_distance, own, look)) for look in looks)
    return any(distance < _SAME_COLOR and distance not in _OWN_SHADES for distance in distances)


def _passing_through(
    line: Mark, ends: Mapping[Cell, Mark], ending: Mapping[Cell, list[Piece]]
) -> tuple[str, tuple[Cells, ...]] | None:
    """A circle that ends one piece may lie on another by chance."""
    own = set(line.shapes)
    pieces = {
        p: None for cell in line.cells for p in ending.get(cell, ())[:_MOST_ALIKE] if p.shapes[0] in own
    }
    passed = {
        cell
        for piece in pieces
        for cell in piece.cells[1:-1]
        if cell in ends
        and any(_may_pass(piece, ends[cell], other) for other in ending.get(cell, ())[:_MOST_ALIKE])
    }
    if not passed or not all(piece.cells[0] in ends and piece.cells[-1] in ends for piece in pieces):
        return None
    cuts = ends.keys() - passed
    spans = (span for piece in pieces for span in _cut(piece.cells, cuts))
    return f"if a line runs on through the circle at {min(passed)}", tuple(spans)


def _may_pass(piece: Piece, circle: Mark, stopping: Piece) -> bool:
    """Whether the piece shows within the circle, or is told from the one that stops there by its shade."""
    above = stacked([piece.shapes[0], *circle.shapes[:_MOST_ALIKE]])
    hiding = above[above.index(piece.shapes[0]) + 1 :]
    is_hidden = any((fill := getattr(shape, "fill", None)) and to_rgba(fill)[3] == 1 for shape in hiding)
    return not is_hidden or color_distance(piece.color, stopping.color) in _OWN_SHADES


def _stopping_at_all(
    line: Mark, ends: Mapping[Cell, Mark], met: Mapping[Cell, Mark]
) -> tuple[str, tuple[Cells, ...]] | None:
    """An empty circle with a rim of another colour may end the line too."""
    rims = {mark.outline or WHITE for mark in ends.values()}
    more = [
        cell
        for cell, mark in met.items()
        if cell not in ends
        and is_blank(mark.color)
        and not any(color_distance(mark.outline or WHITE, rim) in _OWN_SHADES for rim in rims)
    ]
    if not more:
        return None
    return f"if the line ends in the circle at {min(more)}", _spans(line.paths, {*ends, *more})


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
