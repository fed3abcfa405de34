"""Cosmetics to shapes, as the site shows them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import cos, dist, radians, sin
from typing import Any

from gridglot.converters.fpuzzles import parts
from gridglot.formats.fpuzzles import FPuzzlesItem
from gridglot.schema import CageOutline, Cell, CellFill, Ellipse, Path, Point, Polygon, Rectangle, Shape, Text
from gridglot.schema.cells import middle
from gridglot.schema.colors import BLACK, WHITE, parse_color

# Positions are means of cells, so the ends of two bars meet only roughly.
_JOIN_DISTANCE = 0.08
_ROUNDING_ERROR = 0.02
_DEFAULT_LENGTH = 0.5
# The sides of a shape that is only a dot, and of one that fills its cell.
_SMALL = 0.45
_WHOLE_CELL = 0.9
# The site draws these numbers over every cosmetic.
_CLUES_ON_TOP = ("sandwichsum", "littlekillersum")


def color_in(entry: Mapping[str, Any], key: str, default: str) -> str | None:
    return parse_color(entry.get(key) or default)


def _rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)


def _center(entry: FPuzzlesItem) -> Point:
    return _rounded(middle(entry["cells"] or ()))


def _length(entry: Mapping[str, Any], key: str) -> float:
    return round(abs(float(entry.get(key) or _DEFAULT_LENGTH)), 4)


def _ends(bar: FPuzzlesItem) -> tuple[Point, Point]:
    (x, y), width, turn = _center(bar), _length(bar, "height"), radians(bar.get("angle") or 0)
    half = (_length(bar, "width") - (width if width <= parts.THIN else 0)) / 2
    across, down = half * cos(turn), half * sin(turn)
    return (x - across, y - down), (x + across, y + down)


def _snapped(point: Point) -> Point:
    """A point that missed a cell's centre, edge or corner only through rounding is put back there."""
    x, y = (
        round(2 * value) / 2 if abs(value - round(2 * value) / 2) < _ROUNDING_ERROR else value
        for value in point
    )
    return _rounded((x, y))


@dataclass
class _JoinedBars:
    """A path that is being put together from bars."""

    first: FPuzzlesItem
    points: list[Point]
    fill: str | None
    dash: tuple[float, ...] = ()
    barbs: list[float] = field(default_factory=list)

    def take(self, bar: FPuzzlesItem) -> bool:
        """Adds the bar if it belongs to this path."""
        role, (start, end), last = bar.get("fontC"), _ends(bar), self.points[-1]
        gap = dist(start, last)
        if bar.get("baseC") != self.first.get("baseC") or gap > (
            _JOIN_DISTANCE if role == parts.NEXT_BAR else 1
        ):
            return False
        if role == parts.NEXT_BAR:
            self.points[-1:] = [((start[0] + last[0]) / 2, (start[1] + last[1]) / 2), end]
        elif role == parts.NEXT_DASH:
            self.points[-1], self.dash = end, (round(dist(start, end), 2), round(gap, 2))
        elif role == parts.BARB:
            self.barbs.append(dist(start, end))
            if len(self.barbs) == 3:  # the shaft of a filled head stops short of its tip
                self.points[-1] = start
        return role in (parts.NEXT_BAR, parts.NEXT_DASH, parts.BARB)

    def shape(self, order: int) -> Shape:
        points = tuple(map(_snapped, self.points))
        color, width = color_in(self.first, "baseC", WHITE) or WHITE, _length(self.first, "height")
        closed = len(points) > 3 and dist(points[0], points[-1]) < _JOIN_DISTANCE
        if closed and self.fill:
            stroke = None if color == self.fill else color
            return Polygon(points=points[:-1], fill=self.fill, stroke=stroke, stroke_width=width, order=order)
        return Path(
            points=(*points[:-1], points[0]) if closed else points,
            color=color,
            width=width,
            dash=self.dash,
            head=round(max(self.barbs, default=0), 2),
            head_filled=len(self.barbs) > 2,
            level="lines" if width > parts.THIN else "overlay",
            order=order,
        )


class CosmeticsReader:
    """Reads the lists of cosmetics, each shape with a higher order than the last."""

    def __init__(self, size: int, lists: Mapping[str, Sequence[FPuzzlesItem]]) -> None:
        self.size = size
        self.order = count(1)
        paths = (path for entry in lists.get("line", ()) for path in entry.get("lines") or ())
        self.on_lines = {cell for path in paths for cell in path}
        clues = (entry for key in _CLUES_ON_TOP for entry in lists.get(key, ()))
        self.clue_cells = {entry.get("cell") for entry in clues}

    def shapes(self, lists: Mapping[str, Sequence[FPuzzlesItem]]) -> list[Shape]:
        rectangles, circles, cages, texts = (
            [entry for entry in lists.get(key, ()) if entry.get("cells")]
            for key in ("rectangle", "circle", "cage", "text")
        )
        lettered = {_center(entry) for entry in texts} if circles else set()
        halos = {
            _center(entry): color_in(entry, "baseC", WHITE)
            for entry in circles
            if entry.get("fontC") == parts.HALO and _center(entry) in lettered
        }
        rectangles = [entry for entry in rectangles if entry.get("fontC") != parts.JOINT]
        circles = [
            entry
            for entry in circles
            if entry.get("fontC") != parts.JOINT
            and not (entry.get("fontC") == parts.HALO and _center(entry) in halos)
        ]
        return [
            *self._areas(Rectangle, rectangles),
            *self._areas(Ellipse, circles),
            *self._cages(cages),
            *self._lines(lists.get("line", ())),
            *self._texts(texts, halos),
        ]

    def _areas(self, kind: type[Rectangle | Ellipse], entries: list[FPuzzlesItem]) -> Iterator[Shape]:
        index = 0
        while index < len(entries):
            entry, start = entries[index], index
            if entry.get("fontC") == parts.PILL:
                index += 1
                while index < len(entries) and entries[index].get("fontC") == parts.PILL_BAR:
                    index += 1
                if index > start + 1:
                    yield _open_pill(entry, entries[start + 1], next(self.order))
                continue
            while index < len(entries) - 1 and entries[index].get("fontC") == parts.STRIP:
                index += 1
            if entries[index].get("fontC") in (parts.FIRST_BAR, parts.NEXT_BAR, parts.NEXT_DASH, parts.BARB):
                fill = color_in(entry, "baseC", WHITE) if index > start else None
                stroke = _JoinedBars(entries[index], list(_ends(entries[index])), fill)
                index += 1
                while index < len(entries) and stroke.take(entries[index]):
                    index += 1
                yield stroke.shape(next(self.order))
                continue
            for stray in entries[start:index]:
                yield from self._area(kind, stray, stray)
            outer = entries[index]
            index += 1
            while index < len(entries) and _is_rim(entries[index], outer):
                index += 1
            yield from self._area(kind, outer, entries[index - 1])

    def _area(
        self, kind: type[Rectangle | Ellipse], outer: FPuzzlesItem, inner: FPuzzlesItem
    ) -> Iterator[Shape]:
        cells, center, label = outer["cells"] or [], _center(outer), outer.get("value")
        fill, stroke = color_in(inner, "baseC", WHITE), color_in(outer, "outlineC", BLACK)
        ink = color_in(outer, "fontC", BLACK)
        is_translucent = bool(ink and not label and ink != BLACK and fill == parts.translucent(ink))
        fill = ink if is_translucent else fill
        rim = (_length(outer, "width") - _length(inner, "width")) / 2
        width, height = (round(abs(_length(outer, side) - rim), 4) for side in ("width", "height"))
        angle = round(outer.get("angle") or 0, 4)
        if kind is Rectangle and fill and (width, height, stroke, angle, len(cells)) == (1, 1, None, 0, 1):
            yield CellFill(cell=cells[0], color=fill, order=next(self.order))
        elif fill or stroke:
            side = min(width, height)
            # The site draws lines over shapes. Small and white ones go on top all the same, as in SudokuPad.
            crossed = side >= _SMALL and not self.on_lines.isdisjoint(cells)
            beneath = is_translucent or (fill not in (None, WHITE) and (crossed or side >= _WHOLE_CELL))
            beneath = (
                beneath or outer.get("fontC") == parts.UNDER_LINES or not self.clue_cells.isdisjoint(cells)
            )
            yield kind(
                center=center,
                width=width,
                height=height,
                angle=angle,
                fill=fill,
                stroke=stroke,
                stroke_width=round(abs(rim) + parts.hairline(self.size), 4),
                level="underlay" if beneath else "overlay",
                order=next(self.order),
            )
        if label and label.strip() and ink:
            size = parts.label_size(self.size, width, label)
            yield Text(center=center, text=label, size=size, color=ink, angle=angle, order=next(self.order))

    def _cages(self, entries: list[FPuzzlesItem]) -> Iterator[Shape]:
        for entry in entries:
            color, ink = color_in(entry, "outlineC", BLACK), color_in(entry, "fontC", BLACK)
            label = (entry.get("value") or "") if ink else ""
            if color or label:
                cells = tuple(sorted(set(entry["cells"] or ())))
                yield CageOutline(
                    cells=cells, label=label, color=color, label_color=ink or BLACK, order=next(self.order)
                )

    def _lines(self, entries: Sequence[FPuzzlesItem]) -> Iterator[Shape]:
        lines = [
            (path, color, round(_length(entry, "width") / 2, 4))
            for entry in entries
            for path in entry.get("lines") or ()
            if path and (color := color_in(entry, "outlineC", BLACK))
        ]
        skip = False
        for index, (path, color, width) in enumerate(lines):
            if skip:
                skip = False
                continue
            inner = lines[index + 1] if index + 1 < len(lines) else None
            if inner and inner[0] == path and _is_straight(path) and _SMALL < inner[2] < width:
                skip = True
                yield _pill(path, (color, width), inner[1:], next(self.order))
            else:
                points = tuple(cell.center for cell in (path if len(path) > 1 else path * 2))
                yield Path(points=points, color=color, width=width, order=next(self.order))

    def _texts(self, entries: list[FPuzzlesItem], halos: Mapping[Point, str | None]) -> Iterator[Shape]:
        block: list[FPuzzlesItem] = []
        for entry in entries:
            block.append(entry)
            if (entry.get("value") or "").endswith(parts.MORE_LINES) and entry is not entries[-1]:
                continue
            text = "\n".join((line.get("value") or "-").removesuffix(parts.MORE_LINES) for line in block)
            (left, top), (right, bottom) = _center(block[0]), _center(entry)
            center = _snapped(((left + right) / 2, (top + bottom) / 2)) if len(block) > 1 else (left, top)
            block = []
            if text.strip() and (color := color_in(entry, "fontC", BLACK)):
                yield Text(
                    center=center,
                    text=text,
                    size=round(parts.FONT * _length(entry, "size"), 4),
                    color=color,
                    angle=round(entry.get("angle") or 0, 4),
                    halo=halos.get(center),
                    order=next(self.order),
                )


def _is_rim(entry: FPuzzlesItem, outer: FPuzzlesItem) -> bool:
    return entry.get("fontC") == parts.RIM and entry["cells"] == outer["cells"]


def _is_straight(path: list[Cell]) -> bool:
    return len(path) > 1 and 1 in (len({cell.row for cell in path}), len({cell.col for cell in path}))


def _open_pill(box: FPuzzlesItem, bar: FPuzzlesItem, order: int) -> Rectangle:
    width, height = _length(box, "width"), _length(box, "height")
    return Rectangle(
        center=_center(box),
        width=width,
        height=height,
        angle=box.get("angle") or 0,
        radius=round(min(width, height) / 2, 4),
        stroke=color_in(bar, "baseC", BLACK),
        stroke_width=_length(bar, "height"),
        order=order,
    )


def _pill(path: list[Cell], outer: tuple[str, float], inner: tuple[str, float], order: int) -> Rectangle:
    """A thick line under a slightly thinner one."""
    first, last, side = min(path), max(path), (outer[1] + inner[1]) / 2
    return Rectangle(
        center=middle((first, last)),
        width=round(last.col - first.col + side, 4),
        height=round(last.row - first.row + side, 4),
        radius=round(side / 2, 4),
        fill=inner[0],
        stroke=outer[0],
        stroke_width=round((outer[1] - inner[1]) / 2, 4),
        order=order,
    )
