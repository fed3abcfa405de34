"""Clues outside the grid, and the arrows that point from them."""

from collections.abc import Sequence
from math import dist

from gridglot.recognition.marks.geometry import is_blank
from gridglot.recognition.marks.strokes import Pointer
from gridglot.schema import Cell, Ellipse, Grid, Mark, Rectangle, Shape, Text
from gridglot.schema.cells import Offset, cell_at
from gridglot.schema.colors import BLACK, hue_name
from gridglot.schema.limits import MAX_SIDE
from gridglot.schema.marks import MarkKind

_MOST_IN_A_PLACE = 12
# Distances, in cells.
_FURTHEST_NUMBER = 0.8  # from its arrow's tail
_USUAL_NUMBER_GAP = 0.2  # behind the tail
_FURTHEST_ARROW = 3  # an arrow so far from the grid is no clue
_LARGEST_SQUARE_RADIUS = 0.2  # of a frame's corners; a rounder one is a circle
_FRAME_GLYPHS = {"◯": "circle", "○": "circle", "▯": "square", "□": "square"}

_Label = list[Text | Ellipse | Rectangle]
_Places = dict[Cell, _Label]


def margin_marks(
    shapes: Sequence[Text | Ellipse | Rectangle], arrows: list[Pointer], grid: Grid
) -> list[Mark]:
    places: _Places = {}
    for shape in shapes:
        places.setdefault(cell_at(shape.center), []).append(shape)
    crowded = [cell for cell, group in places.items() if len(group) > _MOST_IN_A_PLACE]
    marks = [Mark("other", (cell,), tuple(places.pop(cell))) for cell in crowded]
    # Diagonal arrows choose first, and then the best placed, so that a bare arrow leaves its neighbour's number.
    arrows = sorted(arrows, key=lambda arrow: not all(arrow.direction))
    turns = [
        (not all(arrow.direction), _distance_from_usual(number, arrow), index)
        for index, arrow in enumerate(arrows)
        if (number := _number_for(arrow, places))
    ]
    labels = {index: _take_label(arrows[index], places) for *_, index in sorted(turns)}
    for arrow, label, drawn in _once_each(arrows, labels):
        place = _source(arrow, grid) or cell_at(arrow.tail)
        marks.append(_clue(place, arrow.direction, label, grid, tuple(drawn)))
    written = {cell for cell, group in places.items() if any(type(shape) is Text for shape in group)}
    for cell, group in places.items():
        if group:
            inward = (cell.row < 1) - (cell.row > grid.rows), (cell.col < 1) - (cell.col > grid.cols)
            way = (0, 0) if all(inward) else inward
            mark = _clue(_first_of_stack(cell, way, written), way, group, grid, ())
            if mark.place:
                mark.place = cell
            else:
                mark.cells = (cell,)
            marks.append(mark)
    return marks


def _once_each(arrows: list[Pointer], labels: dict[int, _Label]) -> list[tuple[Pointer, _Label, list[Shape]]]:
    """Each arrow with its label and shapes. One drawn over another, with no number left for it, is its outline."""
    found = []
    shapes_at: dict[object, list[Shape]] = {}
    for index, arrow in enumerate(arrows):
        label, where = labels.get(index, []), (arrow.tail, arrow.direction)
        if where in shapes_at and not label:
            shapes_at[where].append(arrow.shape)
        else:
            shapes_at[where] = [arrow.shape]
            found.append((arrow, label, shapes_at[where]))
    return found


def _number_for(arrow: Pointer, places: _Places) -> Text | None:
    near = [cell_at(arrow.tail).shifted((r, c)) for r in (-1, 0, 1) for c in (-1, 0, 1)]
    numbers = [shape for cell in near for shape in places.get(cell, ()) if type(shape) is Text]
    number = min(numbers, key=lambda text: _distance_from_usual(text, arrow), default=None)
    return number if number and dist(number.center, arrow.tail) < _FURTHEST_NUMBER else None


def _take_label(arrow: Pointer, places: _Places) -> _Label:
    """The arrow's number and its frame, which are taken out of `places`."""
    number = _number_for(arrow, places)
    if number is None:
        return []
    home = cell_at(number.center)
    texts = [shape for shape in places[home] if type(shape) is Text]
    group: _Label = [number] if len(texts) > 1 else places[home]
    places[home] = [shape for shape in places[home] if all(shape is not taken for taken in group)]
    return group


def _first_of_stack(cell: Cell, way: Offset, written: set[Cell]) -> Cell:
    """Clues may stand one behind another, and all speak of the row or column that the first faces."""
    if cell not in written or not any(way):
        return cell
    for _ in range(MAX_SIDE):
        if cell.shifted(way) not in written:
            break
        cell = cell.shifted(way)
    return cell


def with_tiles(marks: list[Mark], tiles: Sequence[Mark]) -> list[Mark]:
    """A clue on a filled cell outside the grid takes that cell's colour, unless it has one of its own."""
    clues = {mark.place: mark for mark in marks if mark.place and mark.label}
    taken = set()
    for tile in tiles:
        clue = clues.get(tile.cells[0]) if len(tile.cells) == 1 else None
        if clue and hue_name(clue.color or BLACK) in ("black", "white"):
            clue.color, clue.shapes = tile.color, (*clue.shapes, *tile.shapes)
            taken.add(tile)
    return [mark for mark in marks if mark not in taken]


def _distance_from_usual(text: Text, arrow: Pointer) -> float:
    """How far a text is from where an arrow's number would stand."""
    down, right = arrow.direction
    return dist(
        text.center, (arrow.tail[0] - _USUAL_NUMBER_GAP * right, arrow.tail[1] - _USUAL_NUMBER_GAP * down)
    )


def _source(arrow: Pointer, grid: Grid) -> Cell | None:
    """The outside cell from which an arrow's line enters the grid."""
    (x, y), (down, right) = arrow.tail, arrow.direction
    if down and right:
        # Of the diagonals through cell centres, the nearest.
        slope = down * right
        y = round(y - slope * x) + slope * x
        step = (0.5 - x % 1) * right
        x, y = x + step * right, y + step * down
    start = cell_at((x, y))
    for steps in range(_FURTHEST_ARROW):
        if start.shifted(arrow.direction, steps) in grid:
            return start.shifted(arrow.direction, steps - 1)
    return None


def _clue(place: Cell, way: Offset, group: _Label, grid: Grid, arrows: tuple[Shape, ...]) -> Mark:
    texts = [shape for shape in group if type(shape) is Text and shape.text.strip() not in _FRAME_GLYPHS]
    frame = ""
    for shape in group:
        if type(shape) is Text:
            frame = _FRAME_GLYPHS.get(shape.text.strip(), frame)
        elif not isinstance(shape, Text) and not (is_blank(shape.stroke) and is_blank(shape.fill)):
            is_round = isinstance(shape, Ellipse) or shape.radius > _LARGEST_SQUARE_RADIUS
            frame = "circle" if is_round else "square"
    label = " ".join(text.text.strip() for text in texts)
    shapes = (*texts, *arrows, *(shape for shape in group if all(shape is not text for text in texts)))
    color = texts[0].color if texts else None
    cells = grid.ray(place, way)
    if not cells or cells[0] != place.shifted(way):
        return Mark("other", (place,), shapes, color, label=label)
    kind: MarkKind = "outside-arrow" if all(way) else "outside"
    return Mark(kind, cells, shapes, color, label=label, place=place, direction=way, frame=frame)
