"""The room that a shape takes."""

from cmath import rect
from math import radians

from gridglot.converters.common.text_size import ALIGN_SHIFTS, text_width, widest_font
from gridglot.schema import CageOutline, CellFill, Path, Polygon, Shape, Text

Box = tuple[float, float, float, float]  # left, top, right, bottom
_HEAD_SPREAD = 0.7  # how far an arrowhead reaches to one side, in head lengths


def bounds(shape: Shape) -> Box:
    """A text's width is estimated."""
    if isinstance(shape, Path):
        points, margin = shape.points, max(shape.width / 2, shape.head * _HEAD_SPREAD)
    elif isinstance(shape, Polygon):
        points, margin = shape.points, shape.stroke_width / 2 if shape.stroke else 0
    elif isinstance(shape, CageOutline | CellFill):
        cells = shape.cells if isinstance(shape, CageOutline) else (shape.cell,)
        points, margin = tuple(cell.center for cell in cells), 0.5
    else:
        if isinstance(shape, Text):
            width = text_width(shape.text, shape.size, widest_font)
            across, down = width / 2, shape.size * (shape.text.count("\n") + 1) / 2
            shift = ALIGN_SHIFTS[shape.align] * width
        else:
            rim = shape.stroke_width if shape.stroke else 0
            across, down, shift = (shape.width + rim) / 2, (shape.height + rim) / 2, 0
        x, y = shape.center
        if not shape.angle:
            return x + shift - across, y - down, x + shift + across, y + down
        turn = rect(1, radians(shape.angle))
        corners = (complex(shift + dx, dy) * turn for dx in (-across, across) for dy in (-down, down))
        points, margin = tuple((x + corner.real, y + corner.imag) for corner in corners), 0
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
