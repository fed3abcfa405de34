"""The elements of a question as shapes, in the order in which the app paints them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from math import atan2, degrees, dist
from typing import Any

from gridglot.converters.penpa import cages, stored
from gridglot.converters.penpa.shapes.builder import ORIGIN, ShapeBuilder, polar
from gridglot.converters.penpa.shapes.numbers import draw_disc, draw_number
from gridglot.converters.penpa.shapes.symbols import draw_outline_shape, draw_symbol
from gridglot.converters.penpa.styles import (
    ARROW_GREY,
    CANDIDATES,
    DOUBLE,
    LIGHT_GREY,
    SHORT,
    SIZES,
    STROKES,
    SURFACES,
    TAPA,
    TEXT_COLORS,
    UNKNOWN_STROKE,
    WIDE_LINES,
    AreaStyle,
)
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.elements import CLEAR, CROSS
from gridglot.formats.penpa.points import is_center
from gridglot.schema import CageOutline, Cell, CellFill, Grid, Point, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE
from gridglot.schema.limits import check_shape_count
from gridglot.schema.shapes import Level

_SEGMENT_LEVELS: dict[str, Level] = {"wall": "lines", "line": "lines", "lineE": "grid", "cage": "cages"}
_SAFE_ELEMENT_COUNT = 4000  # so many elements cannot make too many shapes
_WIDEST_RIM = 0.1  # two symbols that differ more in size look like two shapes
BULB_RADIUS = 0.4
# A symbol has one custom colour, so a fill within a coloured rim is two symbols, of these variants.
FILL_ONLY, RIM_ONLY = 7, 13


def draw_question(elements: list[Element], grid: Grid, cell_size: int, label_corner: Point) -> list[Shape]:
    """`label_corner` is the way from a cell's centre to where the cage tool puts a sum."""
    layers: dict[str, list[Element]] = defaultdict(list)
    for element in sorted(elements, key=lambda element: element.spare):
        layers[element.layer].append(element)
    out = ShapeBuilder(cell_size)
    if len(elements) > _SAFE_ELEMENT_COUNT:
        _check_count(elements)
    _draw_surfaces(out, layers["surface"])
    _draw_symbols(out, layers["symbol"], 1)
    for layer in ("squareframe", "thermo", "nobulbthermo", "arrows", "direction", "polygon"):
        _draw_paths(out, layers[layer])
    _draw_gaps(out, layers["deletelineE"], grid)
    for layer in ("wall", "line"):
        _draw_segments(out, layers[layer])
    # One colour may lie beneath another on some edges, and over it on others.
    for _, edges in groupby(layers["lineE"], lambda edge: edge.spare):
        _draw_segments(out, list(edges))
    texts = _draw_cages(out, layers, label_corner)
    for number in texts:
        if number.layer == "number":
            _start(out, number, "overlay")
            draw_disc(out, *number.value[1:3])
    _draw_symbols(out, layers["symbol"], 2)
    for number in texts:
        _start(out, number, "overlay")
        if number.layer == "numberS":
            draw_disc(out, *number.value[1:3])
        draw_number(out, number.value, given=is_given(number, grid))
    return out.shapes


def _check_count(elements: list[Element]) -> None:
    """Refuses too many shapes before any are made, by drawing just one of each kind of element."""
    count = 0
    for (layer, value), times in Counter((e.layer, e.value) for e in elements).items():
        out = ShapeBuilder(1)
        if layer == "symbol":
            draw_symbol(out, value[0], value[1], None)
        elif layer == "number" and value[2] in (TAPA, CANDIDATES):
            count += times * min(len(value[0]), 9)
        elif layer == "surface" and isinstance(value, tuple):
            count += times * len(value)
        count += times * len(out.shapes)
        check_shape_count(count)


def is_given(element: Element, grid: Grid) -> bool:
    """Whether the app takes it for an entry that the solver need not make."""
    layer, (point, *_), value, _, spare = element
    in_cell = layer == "number" and not spare and is_center(point) and cell_at(point) in grid
    return in_cell and value[1] == 1 and value[2] in ("1", "10")


def _start(out: ShapeBuilder, element: Element, level: Level) -> None:
    """The shapes that follow stand for this element, and carry it."""
    out.at = element.points[0] if len(element.points) == 1 else ORIGIN
    out.level, out.extras = level, {stored.TOOL: stored.to_json(element)}


def _start_plain(out: ShapeBuilder, level: Level, **hints: Any) -> None:
    out.at, out.level, out.extras = ORIGIN, level, {stored.TOOL: hints} if hints else None


def _draw_surfaces(out: ShapeBuilder, surfaces: list[Element]) -> None:
    for surface in surfaces:
        if not is_center(surface.points[0]):
            continue
        if isinstance(surface.value, tuple):
            _start(out, surface, "underlay")
            _draw_wedges(out, [color or SURFACES.get(style) for style, color in surface.value])
        elif (color := surface.color or SURFACES.get(surface.value)) not in (None, CLEAR):
            # The answer check goes by the style, whatever colour is laid over it.
            _start_plain(out, "underlay", **({"style": surface.value} if surface.color else {}))
            out.shapes.append(CellFill(cell=cell_at(surface.points[0]), color=color, **out.common()))


def _draw_wedges(out: ShapeBuilder, colors: list[str | None]) -> None:
    def on_border(angle: float) -> Point:
        x, y = polar(1, angle)
        return polar(0.5 / max(abs(x), abs(y)), angle)

    for index, color in enumerate(colors):
        start, end = (291 + 360 * n / len(colors) for n in (index, index + 1))
        corners = [angle for angle in range(315, 720, 90) if start < angle < end]
        out.polygon([ORIGIN, *map(on_border, (start, *corners, end))], AreaStyle(color))


def _draw_symbols(out: ShapeBuilder, symbols: list[Element], depth: int) -> None:
    level: Level = "underlay" if depth == 1 else "overlay"
    here = [symbol for symbol in symbols if symbol.value[2] == depth]
    spares = {symbol.points: symbol for symbol in here if symbol.spare}
    for symbol in here:
        upper = spares.get(symbol.points)
        if upper and not symbol.spare and (pair := _rimmed_shape(symbol, upper, out.pixel)):
            del spares[symbol.points]
            _start_plain(out, level)
            out.at = symbol.points[0]
            draw_outline_shape(out, *pair)
        elif upper or not symbol.spare:
            _start(out, symbol, level)
            draw_symbol(out, symbol.value[0], symbol.value[1], symbol.color)


def _rimmed_shape(lower: Element, upper: Element, pixel: float) -> tuple[str, float, AreaStyle] | None:
    """The one shape that two symbols on a point look like, if they do."""
    kind, _, size = lower.value[1].partition("_")
    upper_kind, _, upper_size = upper.value[1].partition("_")
    if kind != upper_kind or kind not in ("circle", "square", "diamond") or lower.value[0] != FILL_ONLY:
        return None
    outer, inner = SIZES[kind].get(size, 0), SIZES[kind].get(upper_size, 0)
    if upper.value[0] == RIM_ONLY and outer == inner > 0:
        return kind, outer, AreaStyle(lower.color or WHITE, upper.color or BLACK)
    if upper.value[0] == FILL_ONLY and inner and 0 < outer - inner < _WIDEST_RIM:
        rim = (outer - inner) / pixel / (2**0.5 if kind == "diamond" else 1)
        return kind, (outer + inner) / 2, AreaStyle(upper.color or WHITE, lower.color or WHITE, rim)
    return None


def _draw_paths(out: ShapeBuilder, paths: list[Element]) -> None:
    bulbs = set()
    for path in paths:
        layer, points = path.layer, [point for point, _ in groupby(path.points)]
        if layer == "polygon":
            _start(out, path, "lines")
            if len(points) > 2:
                out.polygon(points, AreaStyle(path.color or BLACK))
            elif len(points) == 2:
                out.line(points, path.color or BLACK, 1)
            continue
        color = path.color or (LIGHT_GREY if layer in WIDE_LINES else ARROW_GREY)
        _start_plain(out, "lines", layer=layer)
        if len(points) > 1 and layer in WIDE_LINES:
            cap = "square" if layer == "squareframe" else "round"
            out.line(points, color, WIDE_LINES[layer] / out.pixel, cap=cap)
        elif len(points) > 1:
            out.line([_start_of_shaft(layer, points), *points[1:]], color, 3, head=0.3)
        has_bulb = layer == "thermo" or (layer == "arrows" and len(points) > 1)
        if has_bulb and (points[0], color) not in bulbs:
            bulbs.add((points[0], color))
            _start_plain(out, "lines")
            out.circle(
                BULB_RADIUS, AreaStyle(color) if layer == "thermo" else AreaStyle(WHITE, color, 3), points[0]
            )


def _start_of_shaft(layer: str, points: list[Point]) -> Point:
    (x, y), (next_x, next_y) = points[:2]
    if layer != "arrows" or dist(*points[:2]) <= BULB_RADIUS:
        return x, y
    return polar(BULB_RADIUS, degrees(atan2(next_y - y, next_x - x)), (x, y))


def _draw_gaps(out: ShapeBuilder, gaps: list[Element], grid: Grid) -> None:
    """A deleted grid line is painted over in the colour of the cells beside it."""
    fills = {shape.cell: shape.color for shape in out.shapes if isinstance(shape, CellFill)} if gaps else {}
    looks: dict[tuple[str, float], set[cages.Piece]] = defaultdict(set)
    for gap in gaps:
        start, end = sorted(gap.points)
        sides = cells_beside(start, end)
        if count := sum(cell in grid for cell in sides):
            colors = {fills.get(cell, WHITE) for cell in sides}
            on_frame = count == 1 and grid.frame
            looks[colors.pop() if len(colors) == 1 else WHITE, 4 if on_frame else 2].add((start, end))
    _start_plain(out, "grid", layer="deletelineE")
    for (color, pixels), pieces in looks.items():
        for points in _chains(pieces):
            out.line(points, color, pixels, cap="butt")


def cells_beside(start: Point, end: Point) -> tuple[Cell, ...]:
    """The cells on both sides of a cell edge; none for any other segment."""
    (x, y), (far_x, far_y) = sorted((start, end))
    if x % 1 or y % 1 or (far_x - x, far_y - y) not in ((1, 0), (0, 1)):
        return ()
    after = Cell(int(y) + 1, int(x) + 1)
    return after.shifted((-1, 0) if far_y == y else (0, -1)), after


def _by_look(segments: Iterable[Element]) -> dict[tuple[int, str], set[cages.Piece]]:
    looks: dict[tuple[int, str], set[cages.Piece]] = defaultdict(set)
    for _, (start, end), style, color, _ in segments:
        if (style or color) and start != end:
            color = color or STROKES.get(style, UNKNOWN_STROKE).color
            looks[style, color].add((start, end) if start < end else (end, start))
    return looks


def _draw_segments(out: ShapeBuilder, segments: list[Element]) -> None:
    if not segments:
        return
    layer = segments[0].layer
    level = _SEGMENT_LEVELS[layer]
    unjoined = {"line": (CROSS, DOUBLE, SHORT), "lineE": (CROSS, DOUBLE)}.get(layer, ())
    for (style, color), pieces in _by_look(s for s in segments if s.value not in unjoined).items():
        stroke = STROKES.get(style, UNKNOWN_STROKE)
        _start_plain(out, level, layer=layer, style=style)
        for points in _chains(pieces):
            shown = map(cages.as_drawn, points) if layer == "cage" else points
            out.line(
                shown, color, stroke.pixels, dash=stroke.dash, cap="butt" if layer == "wall" else "round"
            )
    for segment in segments:
        if segment.value in unjoined:
            _start(out, segment, level)
            _draw_special_segment(out, segment)


def _draw_special_segment(out: ShapeBuilder, segment: Element) -> None:
    stroke = STROKES[segment.value]
    color = segment.color or stroke.color
    if segment.value == CROSS:
        out.spokes(0.2, (45, 135), color, stroke.pixels)
        return
    start, end = segment.points
    angle, length = degrees(atan2(end[1] - start[1], end[0] - start[0])), dist(start, end)
    if segment.value == SHORT:
        out.line([polar(share * length, angle, start) for share in (0.2, 0.8)], color, stroke.pixels)
    else:
        for side in (-0.15, 0.15):
            out.line([polar(side, angle + 90, point) for point in (start, end)], color, stroke.pixels)


def _chains(pieces: Collection[cages.Piece]) -> Iterator[list[Point]]:
    """Pieces joined end to end, and cut wherever three or more meet. A ring ends where it starts."""
    links: dict[Point, dict[Point, None]] = defaultdict(dict)
    for start, end in sorted(pieces, reverse=True):
        links[start][end] = links[end][start] = None
    stops = {point for point, near in links.items() if len(near) != 2}
    for first in sorted(links, key=lambda point: (point not in stops, point[1], point[0])):
        while links[first]:
            chain = [first]
            while len(chain) == 1 or (chain[-1] not in stops and links[chain[-1]]):
                chain.append(links[chain[-1]].popitem()[0])
                del links[chain[-1]][chain[-2]]
            yield chain


def _draw_cages(out: ShapeBuilder, layers: dict[str, list[Element]], label_corner: Point) -> list[Element]:
    """Draws the cages with their labels, and gives back the texts that are not labels."""
    texts = layers["number"] + layers["numberS"]
    if not layers["cage"] and not layers["killercages"]:
        return texts
    looks = _by_look(layers["cage"])
    found = cages.find(looks, [sorted(set(map(cell_at, cage.points))) for cage in layers["killercages"]])
    labels = cages.labels_for([cells for cells, _ in found], texts, label_corner)
    for (cells, look), label in zip(found, labels, strict=True):
        if look or label:
            style, color = look or (0, None)
            moved = label and label.points[0] not in (cages.label_point(cells), cages.wide_label_point(cells))
            _start_plain(out, "cages", **({"label_at": list(label.points[0])} if label and moved else {}))
            text, ink = (label.value[0].strip(), TEXT_COLORS[label.value[1]]) if label else ("", BLACK)
            fields = {"label": text, "label_color": ink, "dashed": style not in (7, 16), **out.common()}
            out.shapes.append(
                CageOutline(cells=tuple(cells), color=None if color == CLEAR else color, **fields)
            )

    loose = [
        Element("cage", piece, style, color) for (style, color), pieces in looks.items() for piece in pieces
    ]
    _draw_segments(out, loose)
    used = set(labels)
    return [text for text in texts if text not in used]
