"""Each shape as SVG. Lengths come in cells and go out in pixels."""

import re
from cmath import rect
from collections.abc import Iterable
from html import escape
from itertools import groupby
from math import radians

from gridglot.converters.common.bounds import bounds
from gridglot.converters.common.outlines import outline
from gridglot.converters.common.text_size import is_sign_on_edge
from gridglot.schema import CageOutline, Cell, CellFill, Ellipse, Path, Point, Polygon, Rectangle, Shape, Text
from gridglot.schema.colors import WHITE, to_rgba

CELL = 64
_LINE_HEIGHT = 0.95
_DIGIT_MIDDLE = 0.36  # above the baseline, in font sizes
_MITER = 0.7  # how far an open head's point overshoots, in line widths
_FILLED_BARB, _OPEN_BARB = 30, 42  # degrees from the shaft
_SHAFT_GAP = 0.8  # the share of a filled head that needs no shaft
_WIDEST_HALO = 0.08
_BACKING = 0.8  # in font sizes
_CAGE_WIDTH, _CAGE_DASH, _CAGE_INSET = 0.022, (0.08, 0.05), 0.08
_LABEL_SIZE = 0.22
_ANCHORS = {"left": "start", "right": "end"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def px(length: float) -> str:
    return f"{round(length * CELL, 2) + 0:g}"


def path_data(runs: Iterable[Iterable[Point]], *, closed: bool = False) -> str:
    end = "Z" if closed else ""
    return "".join("M" + "L".join(f"{px(x)} {px(y)}" for x, y in run) + end for run in runs)


def color_attribute(name: str, color: str | None) -> str:
    """Alpha goes in an attribute of its own, which every viewer understands."""
    if color is None:
        return f' {name}="none"'
    return f' {name}="{color[:7]}"' + (f' {name}-opacity="{to_rgba(color)[3]:.3g}"' if color[7:] else "")


def stroke(color: str | None, width: float, dash: tuple[float, ...] = ()) -> str:
    if color is None:
        return ""
    dashes = f' stroke-dasharray="{" ".join(map(px, dash))}"' if dash else ""
    return f'{color_attribute("stroke", color)} stroke-width="{px(width)}"{dashes}'


def filled_cells(cells: Iterable[Cell], color: str) -> str:
    data = path_data(outline(cells), closed=True)
    return f'<path d="{data}"{color_attribute("fill", color)}/>' if data else ""


def element(shape: Shape) -> str:
    if isinstance(shape, Path):
        return _path(shape)
    if isinstance(shape, Text):
        return _text(shape)
    if isinstance(shape, CageOutline):
        return _cage(shape)
    if isinstance(shape, CellFill):
        place = f'x="{px(shape.cell.col - 1)}" y="{px(shape.cell.row - 1)}" width="{CELL}" height="{CELL}"'
        return f'<rect {place}{color_attribute("fill", shape.color)} shape-rendering="crispEdges"/>'
    look = color_attribute("fill", shape.fill) + stroke(shape.stroke, shape.stroke_width, shape.dash)
    if isinstance(shape, Polygon):
        return f'<path d="{path_data([shape.points], closed=True)}"{look} stroke-linejoin="round"/>'
    (x, y), across, down = shape.center, shape.width / 2, shape.height / 2
    if isinstance(shape, Ellipse):
        return f'<ellipse cx="{px(x)}" cy="{px(y)}" rx="{px(across)}" ry="{px(down)}"{look}{_turn(shape)}/>'
    place = f'x="{px(x - across)}" y="{px(y - down)}" width="{px(shape.width)}" height="{px(shape.height)}"'
    corners = f' rx="{px(min(shape.radius, across, down))}"' if shape.radius else ""
    return f"<rect {place}{corners}{look}{_turn(shape)}/>"


def _turn(shape: Ellipse | Rectangle | Text) -> str:
    x, y = shape.center
    return f' transform="rotate({shape.angle % 360:g} {px(x)} {px(y)})"' if shape.angle else ""


def _path(path: Path) -> str:
    points = [point for point, _ in groupby(path.points)]
    if not path.head or len(points) < 2:
        look = stroke(path.color, path.width, path.dash)
        return f'<path d="{path_data([path.points])}"{look} stroke-linecap="{path.cap}" stroke-linejoin="round"/>'
    before, tip = complex(*points[-2]), complex(*points[-1])
    heading = (tip - before) / abs(tip - before)
    if not path.head_filled:
        tip -= heading * path.width * _MITER  # the point of the stroke then ends on the last point
    barbs = [
        tip - heading * rect(path.head, radians(turn * (_FILLED_BARB if path.head_filled else _OPEN_BARB)))
        for turn in (1, -1)
    ]
    head = path_data([[(at.real, at.imag) for at in (barbs[0], tip, barbs[1])]], closed=path.head_filled)
    end = tip - heading * path.head * (_SHAFT_GAP if path.head_filled else 0)
    shaft = path_data([[*points[:-1], (end.real, end.imag)]])
    solid = path.color[:7]
    # The group fades as one, so that the head and the shaft show no darker overlap.
    fading = f' opacity="{to_rgba(path.color)[3]:.3g}"' if path.color[7:] else ""
    head_look = color_attribute("fill", solid) if path.head_filled else stroke(solid, path.width)
    return (
        f'<g{fading}><path d="{shaft}"{stroke(solid, path.width, path.dash)} stroke-linejoin="round"/>'
        f'<path d="{head}"{head_look}/></g>'
    )


def _text(text: Text) -> str:
    lines, (x, y) = text.text.split("\n"), text.center
    first = y + text.size * (_DIGIT_MIDDLE - _LINE_HEIGHT * (len(lines) - 1) / 2)
    look = f' font-size="{px(text.size)}"{color_attribute("fill", text.color)}{_turn(text)}'
    if text.align != "center":
        look += f' text-anchor="{_ANCHORS[text.align]}"'
    if text.halo:
        halo = stroke(text.halo, min(_WIDEST_HALO, text.size / 4))
        look += f'{halo} stroke-linejoin="round" paint-order="stroke"'
    backing = ""
    if text.halo == WHITE and is_sign_on_edge(text):  # hides the edge that it stands on
        backing = element(
            Ellipse(center=text.center, width=_BACKING * text.size, height=_BACKING * text.size, fill=WHITE)
        )
    return backing + "".join(
        f'<text x="{px(x)}" y="{px(first + index * _LINE_HEIGHT * text.size)}"{look}>'
        f"{escaped(line).replace('  ', 2 * chr(0xA0))}</text>"
        for index, line in enumerate(lines)
    )


def _cage(cage: CageOutline) -> str:
    look = stroke(cage.color, _CAGE_WIDTH, _CAGE_DASH if cage.dashed else ())
    drawn = (
        f'<path d="{path_data(outline(cage.cells, _CAGE_INSET), closed=True)}"{look}/>' if cage.color else ""
    )
    if not cage.label:
        return drawn
    row, col = min(cage.cells)
    label = Text(
        center=(col - 0.95, row - 0.85),
        text=cage.label,
        size=_LABEL_SIZE,
        color=cage.label_color,
        align="left",
    )
    left, top, right, bottom = bounds(label)
    center = (left + right) / 2, (top + bottom) / 2
    backing = Rectangle(center=center, width=right - left, height=0.2, fill="#ffffffe6")
    return drawn + element(backing) + _text(label)
