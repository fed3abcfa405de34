"""Boxes from thick borders, and the borders that are no part of any."""

from collections.abc import Sequence

from gridglot.rules.houses import Boxes
from gridglot.schema import Cell, Cells, Grid, Mark
from gridglot.schema.colors import BLACK, hue_and_lightness
from gridglot.schema.grid import walled_areas

# Widths, in cells.
_THICK = 0.04  # more than a grid line
_HEAVY = 0.09  # more than a usual box border


def _width(border: Mark) -> float:
    fields = border.shapes[0].__dict__
    return float(fields["stroke_width" if "stroke_width" in fields else "width"])


def is_thick(border: Mark) -> bool:
    return _width(border) > _THICK


def drawn_boxes(borders: list[Mark], grid: Grid) -> tuple[Boxes, list[Mark]] | None:
    """The boxes that thick borders make, if each is as large as a row or the digit set, and those borders."""
    thick = [border for border in borders if is_thick(border) and border.paths]
    black = [border for border in thick if border.color == BLACK]
    for walls in (thick, black) if 0 < len(black) < len(thick) else (thick,):
        areas = walled_areas(grid, {edge for wall in walls for edge in wall.paths}) if walls else []
        if areas and set(map(len, areas)) in ({len(grid.digits)}, {max(grid.rows, grid.cols)}):
            box_of = _box_of(areas)
            used = [wall for wall in walls if not _cuts_a_box(wall, box_of)]
            usual = all(wall.color == BLACK and _width(wall) < _HEAVY for wall in used) or used != walls
            return Boxes(boxes=tuple(areas), shapes=None if usual else tuple(w.shapes[0] for w in used)), used
    return None


def _box_of(boxes: Sequence[Cells]) -> dict[Cell, int]:
    return {cell: index for index, box in enumerate(boxes) for cell in box}


def _cuts_a_box(border: Mark, box_of: dict[Cell, int]) -> bool:
    return any(box_of.get(one) == box_of.get(other) for one, other in border.paths)


def meaningful_borders(borders: list[Mark], boxes: tuple[Cells, ...]) -> list[Mark]:
    """The borders that do more than redraw the frame, the boxes or the thin grid lines."""
    box_of = _box_of(boxes) if borders else {}
    return [
        border
        for border in borders
        if border.paths
        and (
            hue_and_lightness(border.color or BLACK)[0] is not None
            or (is_thick(border) and _cuts_a_box(border, box_of))
        )
    ]
