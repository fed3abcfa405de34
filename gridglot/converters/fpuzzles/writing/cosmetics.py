"""Shapes to cosmetics."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import atan2, ceil, degrees, dist
from typing import Any

from gridglot.converters.common.colors import is_opaque
from gridglot.converters.common.shape_losses import ShapeLosses
from gridglot.converters.common.simplifying import simplified
from gridglot.converters.common.text_size import text_middle
from gridglot.converters.fpuzzles import parts, strokes
from gridglot.converters.fpuzzles.metadata import is_instruction
from gridglot.converters.fpuzzles.writing.site_grid import UNNOTICED_SHIFT, SiteGrid
from gridglot.converters.fpuzzles.writing.stacking import BENEATH, Stack, is_solid
from gridglot.formats.fpuzzles import PALETTE
from gridglot.schema import CageOutline, Cell, CellFill, Ellipse, Path, Point, Polygon, Rectangle, Shape, Text
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE, color_distance, color_name, hue_and_lightness, on_white
from gridglot.schema.loss import Severity
from gridglot.schema.shapes import is_round

_DARK_CHANNEL = 160
_SAME_SHADE = 12
_FAINT = 70  # a difference in colour below which a text is hard to read
_OUTLINED_TEXT = "#8c8c8c"  # shows on white and on black
_THICK_RIM = 0.045
_THICK_COLORED_RIM = 1.6  # in hairlines
_MOST_RIMS = 8
_SMALLEST_SIZE = 0.001  # the site takes a size of 0 for its default
_THINNEST_LINE = 0.01
_PILL_STRETCH = 0.15  # how much longer than wide a pill is, at least
_NEAR_CENTER = 0.15
_NEAR_EDGE = 0.1
_STRIP_OVERLAP = 0.015  # keeps seams from showing
_POLYGON_EDGE = 0.02
_LONGEST_SIGN = 2  # characters
_CAGE_LABEL_SIZE = 0.18
_SAME_SIZE = 0.001
# Beyond this many entries a link is of no use to anybody.
_MOST_ENTRIES = 20_000


def _css(color: str | None) -> str:
    return color.upper() if color else parts.INVISIBLE


def _palette_color(color: str) -> str | None:
    for shade in PALETTE:
        if color_distance(shade.lower(), color) <= _SAME_SHADE and color_name(shade.lower()) == color_name(
            color
        ):
            return shade
    return None


def darkened_cells(shapes: Iterable[Shape]) -> set[Cell]:
    """The cells whose strong shading will lie over the site's own cages, since it is not in the palette."""
    fills = (shape for shape in shapes if isinstance(shape, CellFill))
    return {
        fill.cell
        for fill in fills
        if min(on_white(fill.color)) < _DARK_CHANNEL and not _palette_color(fill.color)
    }


class CosmeticsWriter:
    def __init__(self, site: SiteGrid, stack: Stack, losses: ShapeLosses, *, site_stacking: bool) -> None:
        self.site = site
        self.stack = stack
        self.site_stacking = site_stacking
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.shading: dict[Cell, str] = {}
        self.losses = losses
        self._changes: dict[str, Severity] = {}  # to the shape in hand
        self._tag = ""
        self._height = 0
        self._filled: set[Cell] = set()
        self._translucent_discs: set[Point] = set()

    def write(self, shapes: Sequence[Shape], tags: Mapping[Shape, str]) -> None:
        """`shapes` is bottom first. `tags` names the constraint that a shape shows."""
        for height, shape in enumerate(shapes):
            self._height, self._tag = height, tags.get(shape, "") if tags else ""
            draw = getattr(self, f"_{shape.kind}")
            if sum(map(len, self.lists.values())) > _MOST_ENTRIES:
                self.losses.drop(shape, "the drawing is too large for an f-puzzles link")
            elif not draw(shape):
                self.losses.drop(shape, "f-puzzles cannot draw more than one cell beyond its grid")
            while self._changes:
                self.losses.change(shape, *self._changes.popitem())

    def _place(self, at: Point) -> list[str]:
        if self.site.overshoot(at) > UNNOTICED_SHIFT:
            self._changes["moved closer to the grid"] = "serious"
        return self.site.cells_at(at)

    def _add(self, key: str, **fields: Any) -> None:
        self.lists[key].append(fields | {"fromConstraint": self._tag} if self._tag else fields)

    def _add_area(
        self,
        key: str,
        at: Point,
        size: Point,
        fill: str | None,
        stroke: str | None,
        font: str,
        angle: float = 0,
    ) -> None:
        width, height = max(round(size[0], 4), _SMALLEST_SIZE), max(round(size[1], 4), _SMALLEST_SIZE)
        # SudokuPad fades a fill that has no alpha of its own, which would spoil parts that overlap.
        base = _css(fill) + ("FF" if fill and is_opaque(fill) and font in parts.ROLES else "")
        turned = {"angle": round(angle, 2)} if round(angle, 2) else {}
        cells = self._place(at)
        self._add(
            key,
            cells=cells,
            baseC=base,
            outlineC=_css(stroke),
            fontC=_css(font),
            width=width,
            height=height,
            **turned,
        )

    def _fill(self, shape: CellFill) -> bool:
        cell, shade = shape.cell, _palette_color(shape.color)
        if shade and not self._tag and self.site.holds(cell) and cell not in self._filled:
            self.shading[cell] = shade
        elif self.site.holds(cell, ring=1):
            is_translucent = is_opaque(shape.color) and shape.color != BLACK and shape.level in BENEATH
            fill = parts.translucent(shape.color) if is_translucent else shape.color
            self._add_area(
                "rectangle", cell.center, (1, 1), fill, None, shape.color if is_translucent else BLACK
            )
        else:
            return False
        self._filled.add(cell)
        return True

    def _rectangle(self, shape: Ellipse | Rectangle) -> bool:
        if not self.site.reaches(shape.center):
            return False
        rounded = is_round(shape)
        if rounded and isinstance(shape, Rectangle) and abs(shape.width - shape.height) > _PILL_STRETCH:
            if self._pill(shape):
                return True
            self._changes["drawn oval"] = "cosmetic"
        if shape.dash and shape.stroke:
            self._changes["outlined with a solid line instead of dashes"] = "cosmetic"
        fill, font = shape.fill, BLACK
        keeps_stacking = self._tag or self.site_stacking
        if fill and is_solid(fill) and not keeps_stacking and self.stack.would_hide(shape, self._height):
            # Black is the font colour of a shape that is not translucent.
            font = "#010101" if fill == BLACK else fill
            fill = parts.translucent(font)
            if fill and rounded:
                self._translucent_discs.add(shape.center)
            if not (fill or shape.stroke):
                self._changes["transparent instead of white, which would hide the grid"] = "cosmetic"
        self._rimmed("circle" if rounded else "rectangle", shape, fill, font)
        return True

    _ellipse = _rectangle

    def _rimmed(self, key: str, shape: Ellipse | Rectangle, fill: str | None, font: str) -> None:
        """Outlines are always hairlines, so a thick one is a larger shape beneath, or several outlines."""
        hairline, stroke = parts.hairline(self.site.size), shape.stroke
        spare = min(shape.stroke_width - hairline, shape.width, shape.height)

        def add(grown: float, fill: str | None, font: str) -> None:
            size = shape.width + grown, shape.height + grown
            self._add_area(key, shape.center, size, fill, stroke, font, shape.angle)

        # A coloured rim may be the clue, and its colour is hard to tell in a hairline.
        tinted = stroke and fill and hue_and_lightness(stroke)[0] is not None
        if (
            not stroke
            or stroke == shape.fill
            or shape.stroke_width < (_THICK_COLORED_RIM * hairline if tinted else _THICK_RIM)
        ):
            add(max(spare, 0) if stroke and stroke == shape.fill else 0, fill, font)
        elif fill and is_opaque(fill):
            add(spare, stroke, font)
            add(-spare, fill, parts.RIM)
        else:
            rims = min(_MOST_RIMS, max(1, ceil(spare / hairline)))
            for index in range(rims + 1):
                add(
                    spare * (1 - 2 * index / rims),
                    fill if index == rims else None,
                    parts.RIM if index else font,
                )

    def _pill(self, shape: Rectangle) -> bool:
        side, upright = (
            min(shape.width, shape.height),
            (shape.height > shape.width) != (shape.angle % 180 == 90),
        )
        (x, y), half = shape.center, abs(shape.width - shape.height) / 2
        ends = ((x, y - half), (x, y + half)) if upright else ((x - half, y), (x + half, y))
        if shape.angle % 90:
            return False
        if shape.fill and shape.stroke in (None, shape.fill):
            return self._path(Path(points=ends, color=shape.fill, width=side))
        cells = tuple(map(cell_at, ends))
        if not (
            shape.stroke
            and all(dist(end, cell.center) < _NEAR_CENTER for end, cell in zip(ends, cells, strict=True))
        ):
            return False
        if not all(self.site.holds(cell, ring=1) for cell in cells):
            return False
        if not is_solid(shape.fill) and not (self.stack.constraint_cells | self._filled).isdisjoint(cells):
            return False
        self._add_line(cells, shape.stroke, side + shape.stroke_width)
        self._add_line(
            cells, parts.flattened(shape.fill or WHITE), max(side - shape.stroke_width, _THINNEST_LINE)
        )
        return True

    def _add_line(self, cells: Iterable[Cell], color: str, width: float) -> None:
        self._add(
            "line",
            lines=[self.site.names(cells)],
            outlineC=_css(color),
            width=max(round(2 * width, 4), _SMALLEST_SIZE),
        )

    def _path(self, path: Path) -> bool:
        if strokes.is_line(path):
            cells = list(map(cell_at, path.points))
            # A line does not make the site show its ring.
            fits = all(self.site.holds(cell, ring=self.site_stacking) for cell in cells)
            if fits and (self.site_stacking or not self.stack.covers(path, self._height)):
                self._add_line(
                    cells[:1] if len(cells) == 2 and cells[0] == cells[1] else cells, path.color, path.width
                )
                return True
        return self._stroke(path)

    def _stroke(self, path: Path) -> bool:
        points, width = simplified(path.points, strokes.TOLERANCE), max(path.width, _THINNEST_LINE)
        if not all(map(self.site.reaches, strokes.waypoints(points)[1:-1] or points[:1])):
            return False
        if path.color == WHITE and cell_at(points[-1]).center in self._translucent_discs:
            self._changes["black instead of white, since f-puzzles draws circles on top"] = "cosmetic"
            path = path.model_copy(update={"color": BLACK})
        for role, start, end in strokes.bars(path, points):
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
            thick = min(width, path.head / 3) if role == parts.BARB and path.head_filled else width
            size = dist(start, end) + (thick if thick <= parts.THIN else 0), thick
            self._add_area("rectangle", middle, size, path.color, None, role, angle)
        if width > parts.THIN and not path.dash and is_solid(path.color):
            for point in strokes.joints(path, points):
                if not self.stack.has_rectangle_over(point, self._height):
                    self._add_area("circle", point, (width, width), path.color, None, parts.JOINT)
        return True

    def _polygon(self, shape: Polygon) -> bool:
        if not all(map(self.site.reaches, shape.points)):
            return False
        points = simplified([*shape.points, shape.points[0]], strokes.TOLERANCE)
        if shape.fill:
            overlap = _STRIP_OVERLAP if is_solid(shape.fill) else 0
            strips = list(strokes.strips(points[:-1]))
            cells = set(map(cell_at, points))
            if (
                shape.fill == WHITE
                and len(cells) == 1
                and cells.isdisjoint(self._filled | self.stack.constraint_cells)
            ):
                strips = strips[:1]  # enough to say that it is filled
            for at, width, height in strips:
                self._add_area("rectangle", at, (width, height + overlap), shape.fill, None, parts.STRIP)
        if color := shape.stroke or shape.fill:
            width = shape.stroke_width if shape.stroke else _POLYGON_EDGE
            self._stroke(Path(points=tuple(points), color=color, width=width, dash=shape.dash))
        return True

    def _cage(self, shape: CageOutline) -> bool:
        cells = sorted(filter(self.site.holds, shape.cells))
        if not cells:
            return False
        if len(cells) < len(shape.cells):
            self._changes["cut off at the edge of the grid"] = "serious"
        if shape.color and not shape.dashed:
            self._changes["outlined with dashes instead of a solid line"] = "cosmetic"
        fields = {
            "cells": self.site.names(cells),
            "outlineC": _css(shape.color),
            "fontC": _css(shape.label_color),
        }
        if is_instruction(shape.label):
            corner = cells[0].col - 0.9, cells[0].row - 0.8
            self._text(
                Text(
                    center=corner,
                    text=shape.label,
                    size=_CAGE_LABEL_SIZE,
                    color=shape.label_color,
                    align="left",
                )
            )
        elif shape.label:
            fields["value"] = shape.label
        self._add("cage", **fields)
        return True

    def _text(self, shape: Text) -> bool:
        if not self.site.reaches(shape.center):
            return not shape.text.strip()
        if not shape.text.strip():
            return True
        ink = self._ink(shape)
        if ink == shape.color and self._as_label(shape):
            return True
        rows, (x, y) = shape.text.split("\n"), text_middle(shape)
        if (
            shape.halo
            and len(shape.text) <= _LONGEST_SIGN
            and min(abs(x - round(x)), abs(y - round(y))) < _NEAR_EDGE
        ):
            self._add_area("circle", (x, y), (shape.size, shape.size), shape.halo, None, parts.HALO)
        fields = {"fontC": _css(ink), "size": max(round(shape.size / parts.FONT, 4), _SMALLEST_SIZE)}
        for index, row in enumerate(rows):
            at = x, y + (index - (len(rows) - 1) / 2) * shape.size * parts.LINE_HEIGHT
            value = row + parts.MORE_LINES if index < len(rows) - 1 else row or " "
            turned = {"angle": shape.angle} if shape.angle else {}
            self._add("text", cells=self._place(at), value=value, **fields, **turned)
        return True

    def _ink(self, shape: Text) -> str:
        """The site cannot outline a text. One that would not show without its outline becomes grey."""
        if shape.halo is None or color_distance(shape.color, shape.halo) < _FAINT:
            return shape.color
        if color_distance(shape.color, self.stack.ground(shape.center, self._height)) >= _FAINT:
            return shape.color
        self._changes["grey, since f-puzzles cannot outline a text"] = "cosmetic"
        return _OUTLINED_TEXT

    def _as_label(self, shape: Text) -> bool:
        """Makes it the value of the circle or rectangle that it lies in, if it would look the same there."""
        for key in ("circle", "rectangle"):
            for area in self.lists.get(key, [])[-1:]:
                fits = (
                    abs(parts.label_size(self.site.size, area["width"], shape.text) - shape.size) < _SAME_SIZE
                )
                free = area["fontC"] == BLACK and "value" not in area and area.get("angle", 0) == shape.angle
                if (
                    fits
                    and free
                    and "\n" not in shape.text
                    and area["cells"] == self.site.cells_at(shape.center)
                ):
                    area.update(value=shape.text, fontC=_css(shape.color))
                    return True
        return False
