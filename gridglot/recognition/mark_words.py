"""A mark in words, for somebody who cannot see the board."""

from gridglot.schema import Cell, Cells, Grid, Mark, Path, Point, Shape, Text
from gridglot.schema.cells import Offset
from gridglot.schema.colors import color_name
from gridglot.schema.marks import LINE_KINDS
from gridglot.schema.places import where

_WAYS: dict[Offset, str] = {
    (-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right",
    (-1, -1): "up-left", (-1, 1): "up-right", (1, -1): "down-left", (1, 1): "down-right",
}  # fmt: skip
_MOST_POINTS = 12
_MOST_SHAPES = 6


def mark_words(mark: Mark, grid: Grid) -> str:
    """Its label and all its cells, such as '"12" at R1C1 R1C2'."""
    label = f'"{" ".join(mark.label.split())}" ' if mark.label else ""
    return label + _place(mark, grid)


def _place(mark: Mark, grid: Grid) -> str:
    way = _WAYS.get(mark.direction or (0, 0))
    if mark.kind == "other" and mark.shapes:
        near = where(mark.cells[0], grid) if len(mark.cells) == 1 else f"at {_spaced(mark.cells)}"
        return f"{near}: {'; '.join(map(_shape_words, mark.shapes[:_MOST_SHAPES]))}"
    if mark.place:
        return f"{where(mark.place, grid)} ({mark.place}), facing {way}: {_spaced(mark.cells)}"
    if mark.kind == "border":
        return "between " + ", ".join("|".join(map(str, edge)) for edge in mark.paths)
    if mark.kind == "inequality":
        return " > ".join(map(str, mark.cells))
    if mark.paths and mark.kind in LINE_KINDS:
        paths = " and ".join(map(_path_words, mark.paths))
        if mark.kind == "thermometer":
            return f"{paths}, from its bulb at {mark.paths[0][0]}"
        return f"{paths}, from its bulb at {_spaced(mark.bulb)}" if mark.bulb else paths
    if mark.kind in ("dot", "bar", "letter"):
        return f"between {' and '.join(map(str, mark.cells))}"
    turned = "" if way is None else f", {'placed' if mark.kind == 'corner-text' else 'pointing'} {way}"
    return f"at {_spaced(mark.cells)}{turned}"


def _spaced(cells: tuple[Cell, ...]) -> str:
    return " ".join(map(str, cells))


def _path_words(path: Cells) -> str:
    steps = "-".join(map(str, path))
    return f"{steps} (a closed loop)" if len(path) > 2 and path[0] == path[-1] else steps


def _shape_words(shape: Shape) -> str:
    fields = shape.__dict__
    if isinstance(shape, Text):
        turned = f", turned {shape.angle:g} degrees" if shape.angle else ""
        return f"text at {_point(shape.center)}{turned}"
    if "points" in fields:
        points = " ".join(map(_point, fields["points"][:_MOST_POINTS]))
        noun = ("arrow" if shape.head else "stroke") if isinstance(shape, Path) else "polygon"
        return f"{noun} through {points}{' …' if len(fields['points']) > _MOST_POINTS else ''}"
    if "center" not in fields:
        return str(shape.kind)
    fill = f"{color_name(fields['fill'])} " if fields.get("fill") else ""
    size = f"{fields['width']:.2g} wide and {fields['height']:.2g} high"
    return f"{fill}{shape.kind}, {size}, at {_point(fields['center'])}"


def _point(point: Point) -> str:
    """Counted like cells, so r1c1 is that cell's centre and r1.5c1.5 its bottom right corner."""
    x, y = point
    return f"r{round(y + 0.5, 2):g}c{round(x + 0.5, 2):g}"
