"""The room that a shape takes."""

from cmath import rect
from math import radians
from unicodedata import east_asian_width

from gridglot.schema import CageOutline, CellFill, Path, Polygon, Shape, Text

Box = tuple[float, float, float, float]  # left, top, right, bottom


def bounds(shape: Shape) -> Box:
    """A text's width is estimated."""
    if isinstance(shape, Path):
        points, margin = shape.points, max(shape.width / 2, shape.head * 0.7)
    elif isinstance(shape, Polygon):
        points, margin = shape.points, shape.stroke_width / 2 if shape.stroke else 0
    elif isinstance(shape, CageOutline | CellFill):
        cells = shape.cells if isinstance(shape, CageOutline) else (shape.cell,)
        points, margin = tuple(cell.center for cell in cells), 0.5
    else:
        if isinstance(shape, Text):
            lines = shape.text.split("\n")
            across, down = shape.size * max(map(_text_width, lines)) / 2, shape.size * len(lines) / 2
            shift = {"left": across, "center": 0, "right": -across}[shape.align]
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


def _text_width(line: str) -> float:
    return sum(1.2 if east_asian_width(sign) in "WF" else 0.72 if sign.isupper() else 0.57 for sign in line)
