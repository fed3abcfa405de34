"""How a formula's mark is drawn when the setter's own drawing is not at hand."""

from gridglot.rules import looks
from gridglot.schema import CageOutline, Ellipse, Grid, Shape, Text
from gridglot.schema.cells import middle
from gridglot.schema.colors import BLACK, GREY, WHITE
from gridglot.schema.mark_facts import MarkFacts, color_called
from gridglot.schema.marks import LINE_KINDS

_LINE_WIDTH = 0.16
_THERMOMETER_WIDTH = 0.26


def usual_look(mark: MarkFacts, grid: Grid) -> list[Shape]:
    if not mark.cells:
        return []
    color = color_called(mark.color)
    if mark.kind in LINE_KINDS or mark.kind == "diagonal":
        return _line(mark, color or GREY)
    if mark.kind == "cage":
        return [CageOutline(cells=tuple(sorted(set(mark.cells))), label=mark.label, color=color or BLACK)]
    at = mark.place.center if mark.place else middle(mark.cells)
    if mark.kind == "dot":
        return looks.dot(at, color or WHITE, mark.label)
    label: list[Shape] = [Text(center=at, text=mark.label, size=0.4, order=1)] if mark.label else []
    if mark.place:
        if mark.direction and all(mark.direction):  # it points along a diagonal
            return [*label, looks.corner_arrow(mark.place, mark.direction)]
        return label
    if mark.kind == "quadruple":
        return [Ellipse(center=at, width=0.7, height=0.7, fill=color or WHITE, stroke=BLACK), *label]
    if mark.kind in ("letter", "cell-text"):
        return label
    if mark.kind == "inequality" and len(mark.cells) == 2:
        larger, smaller = mark.cells
        forward, backward = (">", "<") if larger.row == smaller.row else ("v", "^")
        return looks.sign(at, backward if larger > smaller else forward)
    if mark.kind in ("maximum", "minimum"):
        return looks.chevrons(mark.cells, grid.cell_set, outward=mark.kind == "maximum")
    if mark.kind == "cell-arrow" and mark.direction:
        return [looks.cell_arrow(mark.cells[0], mark.direction, color or GREY), *label]
    if mark.kind == "pill":
        return [*looks.bulb(mark.cells, color or GREY), *label]
    fill = color or (WHITE if mark.kind in ("circle", "square", "diamond") else GREY)
    return [shape for cell in mark.cells for shape in looks.in_cell(mark.kind, cell, fill)] + label


def _line(mark: MarkFacts, color: str) -> list[Shape]:
    shapes: list[Shape] = []
    for path in mark.paths or (mark.cells,):
        if mark.bulb and path[0] not in mark.bulb:
            path = (min(mark.bulb, key=lambda c: abs(c.row - path[0].row) + abs(c.col - path[0].col)), *path)
        if mark.kind in ("arrow", "pointer") and len(path) > 1:
            shapes.append(looks.shaft(path, color, start=0.4 if mark.bulb else 0))
        elif mark.kind == "thermometer":
            shapes += looks.thermometer(path, color, _THERMOMETER_WIDTH)
        else:
            shapes += looks.line(path, color, _LINE_WIDTH)
        if mark.kind in ("circle-line", "diamond-line"):
            shapes += looks.ends(path, color, diamonds=mark.kind == "diamond-line")
    return shapes + (looks.bulb(mark.bulb, color) if mark.bulb else [])
