"""Shapes to cosmetics."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

from gridglot.converters.common.colors import flattened, is_blank_color, is_opaque
from gridglot.converters.common.lines import TOLERANCE, is_line, simplified, span, waypoints
from gridglot.converters.common.shape_losses import ShapeLosses
from gridglot.converters.fpuzzles import parts, strokes
from gridglot.converters.fpuzzles.writing.entries import Entries
from gridglot.converters.fpuzzles.writing.site_grid import SiteGrid
from gridglot.converters.fpuzzles.writing.stacking import BENEATH, Stack, is_solid
from gridglot.converters.fpuzzles.writing.texts import TextWriter
from gridglot.formats.fpuzzles import PALETTE
from gridglot.schema import Cell, CellFill, Ellipse, Path, Point, Polygon, Rectangle, Shape
from gridglot.schema.cells import cell_at
from gridglot.schema.colors import BLACK, WHITE, color_distance, color_name, hue_and_lightness, on_white
from gridglot.schema.loss import Severity
from gridglot.schema.shapes import is_round

_DARK_CHANNEL = 160
_SAME_SHADE = 12
_WIDE_LINE = 0.5  # so wide a line is the outside of a pill, with a narrower one on it
_LARGEST_MARK = 1.2
_THICK_RIM = 0.045
_THICK_COLORED_RIM = 1.6  # in hairlines
_MOST_RIMS = 8
_THINNEST_LINE = 0.01
_PILL_STRETCH = 0.15  # how much longer than wide a pill is, at least
_NEAR_CENTER = 0.15
_STRIP_OVERLAP = 0.015  # keeps seams from showing
_POLYGON_EDGE = 0.02
# Beyond this many entries a link is of no use to anybody.
_MOST_ENTRIES = 20_000


@lru_cache(maxsize=256)
def _palette_color(color: str) -> str | None:
    for shade in PALETTE:
        if color_distance(shade.lower(), color) <= _SAME_SHADE and color_name(shade.lower()) == color_name(
            color
        ):
            return shade
    return None


def _nearest_spot(*points: Point) -> Point:
    """The centre, edge or corner that is nearest to their middle."""
    x, y = (round(2 * sum(values) / len(points)) / 2 for values in zip(*points, strict=True))
    return x, y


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
        self.out = Entries(site)
        self.shading: dict[Cell, str] = {}
        self.losses = losses
        texts = TextWriter(self.out, stack)
        self._text, self._cage = texts.text, texts.cage
        self._filled: set[Cell] = set()
        self._translucent_discs: set[Point] = set()

    def write(self, shapes: Sequence[Shape], tags: Mapping[Shape, str]) -> None:
        """`shapes` is bottom first. `tags` names the constraint that a shape shows."""
        for height, shape in enumerate(shapes):
            self.out.height, self.out.tag = height, tags.get(shape, "") if tags else ""
            draw = getattr(self, f"_{shape.kind}")  # each kind of shape has a method of its name
            if sum(map(len, self.out.lists.values())) > _MOST_ENTRIES:
                self.losses.drop(shape, "the drawing is too large for an f-puzzles link")
            elif not draw(shape):
                self.losses.drop(shape, "f-puzzles cannot draw more than one cell beyond its grid")
            while self.out.changes:
                self.losses.change(shape, *self.out.changes.popitem())

    def _fill(self, shape: CellFill) -> bool:
        cell, shade = shape.cell, _palette_color(shape.color)
        if shade and not self.out.tag and self.site.holds(cell) and cell not in self._filled:
            self.shading[cell] = shade
        elif self.site.holds(cell, ring=1):
            is_translucent = is_opaque(shape.color) and shape.color != BLACK and shape.level in BENEATH
            fill = parts.translucent(shape.color) if is_translucent else shape.color
            self.out.add_area(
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
            self.out.changes["drawn oval"] = "cosmetic"
        if shape.dash and shape.stroke:
            self.out.changes["outlined with a solid line instead of dashes"] = "cosmetic"
        fill, font = shape.fill, BLACK
        keeps_stacking = self.out.tag or self.site_stacking
        if fill and is_solid(fill) and not keeps_stacking and self.stack.would_hide(shape, self.out.height):
            # Black is the font colour of a shape that is not translucent.
            font = "#010101" if fill == BLACK else fill
            fill = parts.translucent(font)
            if fill and rounded:
                self._translucent_discs.add(_nearest_spot(shape.center))
            if not (fill or shape.stroke):
                severity: Severity = "serious" if self.stack.is_mask(shape, self.out.height) else "cosmetic"
                self.out.changes["transparent instead of white, which would hide the grid"] = severity
        elif (
            fill
            and shape.level in BENEATH
            and not keeps_stacking
            and self.stack.is_crossed(shape, self.out.height)
        ):
            font = parts.UNDER_LINES
        self._rimmed("circle" if rounded else "rectangle", shape, fill, font)
        return True

    _ellipse = _rectangle

    def _rimmed(self, key: str, shape: Ellipse | Rectangle, fill: str | None, font: str) -> None:
        """Outlines are always hairlines, so a thick one is a larger shape beneath, or several outlines."""
        hairline, stroke = parts.hairline(self.site.size), shape.stroke
        spare = min(shape.stroke_width - hairline, shape.width, shape.height)

        def add(grown: float, fill: str | None, font: str) -> None:
            size = shape.width + grown, shape.height + grown
            self.out.add_area(key, shape.center, size, fill, stroke, font, shape.angle)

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
        is_clear = shape.fill is None or (
            is_blank_color(shape.fill) and (shape.level in BENEATH or not is_solid(shape.fill))
        )
        if shape.stroke and is_clear:
            self._open_pill(shape, shape.stroke, ends)
            return True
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
        self.out.add_line(cells, shape.stroke, side + shape.stroke_width)
        self.out.add_line(
            cells, flattened(shape.fill or WHITE), max(side - shape.stroke_width, _THINNEST_LINE)
        )
        return True

    def _open_pill(self, shape: Rectangle, stroke: str, ends: tuple[Point, Point]) -> None:
        """A pill through which the grid shows. Made of lines, it would hide where its cells part."""
        self.out.add_area(
            "rectangle", shape.center, (shape.width, shape.height), None, None, parts.PILL, shape.angle
        )
        width = max(shape.stroke_width, _THINNEST_LINE)
        for start, end in pairwise(strokes.pill_outline(ends, min(shape.width, shape.height) / 2)):
            self.out.add_bar(start, end, width, stroke, parts.PILL_BAR)

    def _path(self, path: Path) -> bool:
        if is_line(path):
            cells = list(map(cell_at, path.points))
            # A line does not make the site show its ring.
            fits = all(self.site.holds(cell, ring=self.site_stacking) for cell in cells)
            if fits and (self.site_stacking or self.out.height not in self.stack.covered):
                self.out.add_line(
                    cells[:1] if len(cells) == 2 and cells[0] == cells[1] else cells, path.color, path.width
                )
                return True
        return self._stroke(path)

    def _stroke(self, path: Path) -> bool:
        points, width = simplified(path.points, TOLERANCE), max(path.width, _THINNEST_LINE)
        if not all(map(self.site.reaches, waypoints(points)[1:-1] or points[:1])):
            return False
        if path.color == WHITE and _nearest_spot(points[0], points[-1]) in self._translucent_discs:
            self.out.changes["black instead of white, since f-puzzles draws circles on top"] = "cosmetic"
            path = path.model_copy(update={"color": BLACK})
        for role, start, end in strokes.bars(path, points):
            thick = min(width, path.head / 3) if role == parts.BARB and path.head_filled else width
            self.out.add_bar(start, end, thick, path.color, role)
        if width > parts.THIN and not path.dash and is_solid(path.color):
            for point in strokes.joints(path, points):
                if width >= _WIDE_LINE:  # a circle would lie over the narrower line on it
                    self.out.add_area("rectangle", point, (width, width), path.color, None, parts.JOINT)
                elif not self.stack.has_rectangle_over(point, self.out.height):
                    self.out.add_area("circle", point, (width, width), path.color, None, parts.JOINT)
        return True

    def _polygon(self, shape: Polygon) -> bool:
        if not all(map(self.site.reaches, shape.points)):
            return False
        points = simplified([*shape.points, shape.points[0]], TOLERANCE)
        fill = shape.fill
        if fill and is_solid(fill) and shape.level in BENEATH and span(points) > _LARGEST_MARK:
            fill = parts.translucent(fill)  # or it would hide the grid
        if fill:
            overlap = _STRIP_OVERLAP if is_solid(fill) else 0
            strips = list(strokes.strips(points[:-1]))
            cells = set(map(cell_at, points))
            if (
                fill == WHITE
                and len(cells) == 1
                and cells.isdisjoint(self._filled | self.stack.constraint_cells)
            ):
                strips = strips[:1]  # enough to say that it is filled
            for at, width, height in strips:
                self.out.add_area("rectangle", at, (width, height + overlap), fill, None, parts.STRIP)
        if color := shape.stroke or shape.fill:
            width = shape.stroke_width if shape.stroke else _POLYGON_EDGE
            self._stroke(Path(points=tuple(points), color=color, width=width, dash=shape.dash))
        return True
