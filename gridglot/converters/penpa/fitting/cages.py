"""Cages, and lines that run where a cage's outline would, as Penpa+'s cage pieces."""

from itertools import pairwise
from math import floor

from gridglot.converters.common.lines import span
from gridglot.converters.common.text_size import text_width
from gridglot.converters.penpa import cages, stored
from gridglot.converters.penpa.fitting.canvas import Canvas
from gridglot.converters.penpa.fitting.colors import text_style
from gridglot.converters.penpa.styles import FONTS, SMALL, STROKES
from gridglot.formats.penpa import Element
from gridglot.schema import CageOutline, Path, Point
from gridglot.schema.cells import cell_at

_GAPS = "drawn with gaps where more than two cages overlap"
_WIDEST_CORNER_LABEL = 0.7
_WIDEST_LABEL = 1.4
_WIDEST_OUTLINE = 0.07
_LONGEST_DASH = 0.3
_STRAIGHT = 0.01
# How far from a cell's centre an outline may run.
_INNERMOST, _OUTERMOST = 0.29, 0.47


def _style(color: str, *, dashed: bool) -> int:
    black, grey = (10, 15) if dashed else (16, 7)
    return grey if color == STROKES[grey].color else black


def fit_cage(canvas: Canvas, cage: CageOutline) -> None:
    cells = sorted(set(cage.cells))
    if cage.color:
        style = _style(cage.color, dashed=cage.dashed)
        if not canvas.add_segments("cage", sorted(cages.outline(cells)), style, cage.color):
            canvas.spoiled(cage, _GAPS)
    if cage.color or cage.label:
        canvas.add(Element("killercages", tuple(cell.center for cell in cells)))
    if not cage.label.strip():
        return
    label, ink = " ".join(cage.label.split()), text_style(canvas, cage, cage.label_color)
    if len(label) > cages.CORNER_CHARACTERS and text_width(label, FONTS[SMALL].size) > _WIDEST_CORNER_LABEL:
        canvas.place(cage, Element("number", (cages.wide_label_point(cells),), (label, ink, "5", "")))
        if text_width(label, FONTS["5"].size) > _WIDEST_LABEL:
            canvas.changed(cage, "labelled in narrow letters, since Penpa+ fits a label into one cell")
        return
    hinted = stored.from_json(
        {"layer": "surface", "at": [stored.hints(cage.extras).get("label_at")], "value": 0}
    )
    corners = [*(hinted.points if hinted else ()), *(cages.label_point([cell]) for cell in cells)]
    # The app's own cage tool pads two digits, which keeps them inside the cell.
    value = (f" {label}" if len(label) == 2 else label, ink, SMALL, "")
    free = next((at for at in corners if cell_at(at) in cells and not canvas.at("numberS", at)), None)
    if free != corners[0]:
        canvas.changed(cage, "labelled in another cell, since the usual corner is taken", always=True)
    canvas.place(cage, Element("numberS", (free or corners[0],), value))


def fit_cage_pieces(canvas: Canvas, path: Path) -> bool:
    """False unless all of a thin line runs just inside cell edges. It may be a single dash of an outline."""
    (x, y), layer = path.points[0], stored.hints(path.extras).get("layer")
    if layer != "cage" and (layer or path.head or path.width > _WIDEST_OUTLINE or not (x % 0.25 or y % 0.25)):
        return False
    pieces = []
    for start, end in pairwise(path.points):
        found = _pieces_along(start, end)
        if found is None:
            return False
        pieces += found
    style = stored.hints(path.extras).get("style")
    is_dash = style is None and span(path.points) < _LONGEST_DASH
    if not (isinstance(style, int) and style in STROKES):
        style = _style(path.color, dashed=bool(path.dash) or is_dash)
    if not canvas.add_segments("cage", pieces, style, path.color):
        canvas.spoiled(path, _GAPS)
    if is_dash:
        canvas.changed(path, "joined into the dashed outline of a cage")
    return is_dash or bool(pieces)


def _pieces_along(start: Point, end: Point) -> list[cages.Piece] | None:
    upright = abs(start[0] - end[0]) < _STRAIGHT
    if not upright and abs(start[1] - end[1]) >= _STRAIGHT:
        return None
    across, along = (0, 1) if upright else (1, 0)
    track, (low, high) = start[across], sorted((start[along], end[along]))
    if not _INNERMOST < abs(track % 1 - 0.5) < _OUTERMOST:
        return None
    beside = floor(track) + (0.75 if track % 1 > 0.5 else 0.25)
    pieces = []
    for cell in range(floor(low) - 1, floor(high) + 1):
        # The piece within a cell, and the one that crosses to the next.
        for first, inner in (
            (cell + 0.25, (cell + 0.22, cell + 0.78)),
            (cell + 0.75, (cell + 0.98, cell + 1.02)),
        ):
            if low < inner[1] and high > inner[0]:
                ends = [(beside, at) if upright else (at, beside) for at in (first, first + 0.5)]
                pieces.append((ends[0], ends[1]))
    return pieces
