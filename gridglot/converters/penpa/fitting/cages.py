"""Cages, and lines that run where a cage's outline would, as Penpa+'s cage pieces."""

from itertools import pairwise
from math import floor

from gridglot.converters.penpa import cages, stored
from gridglot.converters.penpa.geometry import span
from gridglot.converters.penpa.fitting.colors import text_style
from gridglot.converters.penpa.fitting.canvas import Canvas
from gridglot.converters.penpa.styles import FONTS, SMALL, STROKES, text_width
from gridglot.formats.penpa import Element
from gridglot.schema import CageOutline, Path, Point
from gridglot.schema.cells import cell_at


def _style(color: str, *, dashed: bool) -> int:
    black, grey = (10, 15) if dashed else (16, 7)
    return grey if color == STROKES[grey].color else black


def fit_cage(canvas: Canvas, cage: CageOutline) -> None:
    cells = sorted(set(cage.cells))
    if cage.color:
        style = _style(cage.color, dashed=cage.dashed)
        if not canvas.add_segments("cage", sorted(cages.outline(cells)), style, cage.color):
            canvas.changed(cage, "broken where too many cages overlap", always=True)
    if cage.color or cage.label:
        canvas.add(Element("killercages", tuple(cell.center for cell in cells)))
    if not cage.label.strip():
        return
    label, ink = " ".join(cage.label.split()), text_style(canvas, cage, cage.label_color)
    if len(label) > cages.CORNER_CHARACTERS and text_width(label, FONTS[SMALL].size) > 0.7:
        canvas.place(cage, Element("number", (cages.wide_label_point(cells),), (label, ink, "5", "")))
        if text_width(label, FONTS["5"].size) > 1.4:
            canvas.changed(cage, "with a label squeezed into one cell")
        return
    hinted = stored.from_json(
        {"layer": "surface", "at": [stored.hints(cage.extras).get("label_at")], "value": 0}
    )
    corners = [*(hinted.points if hinted else ()), *(cages.label_point([cell]) for cell in cells)]
    value = (" " * (len(label) == 2) + label, ink, SMALL, "")
    free = next((at for at in corners if cell_at(at) in cells and not canvas.at("numberS", at)), None)
    if free != corners[0]:
        canvas.changed(cage, "with a label moved, since its corner was taken", always=True)
    canvas.place(cage, Element("numberS", (free or corners[0],), value))


def fit_cage_pieces(canvas: Canvas, path: Path) -> bool:
    """False unless all of a thin line runs just inside cell edges. It may be a single dash of an outline."""
    (x, y), layer = path.points[0], stored.hints(path.extras).get("layer")
    if layer != "cage" and (layer or path.head or path.width > 0.07 or not (x % 0.25 or y % 0.25)):
        return False
    pieces = []
    for start, end in pairwise(path.points):
        found = _pieces_along(start, end)
        if found is None:
            return False
        pieces += found
    style = stored.hints(path.extras).get("style")
    is_dash = style is None and span(path.points) < 0.3
    if not (isinstance(style, int) and style in STROKES):
        style = _style(path.color, dashed=bool(path.dash) or is_dash)
    if not canvas.add_segments("cage", pieces, style, path.color):
        canvas.changed(path, "broken where too many cages overlap", always=True)
    if is_dash:
        canvas.changed(path, "joined into a dashed outline")
    return is_dash or bool(pieces)


def _pieces_along(start: Point, end: Point) -> list[cages.Piece] | None:
    upright = abs(start[0] - end[0]) < 0.01
    if not upright and abs(start[1] - end[1]) >= 0.01:
        return None
    track, (low, high) = start[not upright], sorted((start[upright], end[upright]))
    if not 0.29 < abs(track % 1 - 0.5) < 0.47:
        return None
    stored = floor(track) + (0.75 if track % 1 > 0.5 else 0.25)
    pieces = []
    for cell in range(floor(low) - 1, floor(high) + 1):
        # The piece within a cell, and the one that crosses to the next.
        for first, inner in (
            (cell + 0.25, (cell + 0.22, cell + 0.78)),
            (cell + 0.75, (cell + 0.98, cell + 1.02)),
        ):
            if low < inner[1] and high > inner[0]:
                ends = [(stored, along) if upright else (along, stored) for along in (first, first + 0.5)]
                pieces.append((ends[0], ends[1]))
    return pieces
