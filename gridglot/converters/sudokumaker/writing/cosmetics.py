"""Shapes as Sudoku Maker's cosmetic lines, cages and symbols."""

from cmath import phase, rect
from collections.abc import Iterable, Iterator
from math import degrees, radians
from typing import Any

from gridglot.converters.common.bounds import bounds
from gridglot.converters.common.fog_label import escaped_label
from gridglot.converters.common.outlines import outline
from gridglot.converters.sudokumaker import places
from gridglot.converters.sudokumaker.writing.rules import MakerJson
from gridglot.converters.sudokumaker.writing.styles import INVISIBLE
from gridglot.formats.sudokumaker import Type
from gridglot.schema import (
    CageOutline,
    Cell,
    CellFill,
    Ellipse,
    Grid,
    Loss,
    Path,
    Point,
    Polygon,
    Rectangle,
    Shape,
    Text,
)
from gridglot.schema.cells import cell_at
from gridglot.schema.places import place_names
from gridglot.schema.shapes import Level, anchor, is_round

_LAYERS: dict[Level, str] = {
    "background": "background",
    "underlay": "default",
    "lines": "default",
    "cages": "default",
    "grid": "grid",
    "overlay": "foreground",
}
_SOLID_CAGE_WIDTH = 0.03
_CAGE_INSET = 0.08
_OUTLINE_WIDTH = 0.04  # for a polygon that has only a fill
_HALO_WIDTH = 0.05
_SHARP_RADIUS = 0.05  # a corner that is rounded by less looks square


class Cosmetics:
    """Shapes that follow each other share an entry where they can, so their stacking is kept."""

    def __init__(self, shapes: Iterable[Shape], grid: Grid) -> None:
        self.grid = grid
        self.entries: list[MakerJson] = []
        self._changed: dict[str, list[Cell]] = {}
        self._param_index: dict[tuple[Any, ...], int] = {}
        for shape in shapes:
            self._add(shape)

    def losses(self) -> Iterator[Loss]:
        for message, cells in self._changed.items():
            yield Loss(code="shape-approximated", place=place_names(cells, self.grid), message=message)

    def _note(self, shape: Shape, message: str) -> None:
        self._changed.setdefault(message, []).append(cell_at(anchor(shape)))

    def _add(self, shape: Shape) -> None:
        if getattr(shape, "dash", None):
            self._note(shape, "dashed lines are drawn solid")
        if isinstance(shape, Path):
            self._path(shape)
        elif isinstance(shape, Polygon):
            self._polygon(shape)
        elif isinstance(shape, CageOutline):
            self._cage(shape)
        elif isinstance(shape, Text):
            self._text(shape)
        elif isinstance(shape, CellFill):
            self._area(
                Rectangle(center=shape.cell.center, width=1, height=1, fill=shape.color, level=shape.level)
            )
        else:
            self._area(shape)

    def _list_in(self, number: Type, key: str, style: dict[str, Any]) -> list[Any]:
        last = self.entries[-1] if self.entries else {}
        if (last.get("type"), last.get("style")) != (number, style):
            last = {"type": int(number), key: [], "style": style}
            self.entries.append(last)
        items: list[Any] = last[key]
        return items

    def _line(self, points: Iterable[Point], color: str, width: float, level: Level) -> None:
        style = {"color": color, "thickness": width, "layer": _LAYERS[level]}
        self._list_in(Type.COSMETIC_LINES, "lines", style).append([{"x": x, "y": y} for x, y in points])

    def _symbol(self, at: Point, level: Level, **param: Any) -> None:
        if not self.entries or self.entries[-1]["type"] != Type.COSMETIC_SYMBOLS:
            self.entries.append({"type": int(Type.COSMETIC_SYMBOLS), "params": [], "symbols": []})
            self._param_index = {}
        entry = self.entries[-1]
        index = self._param_index.setdefault(tuple(param.items()), len(self._param_index))
        if index == len(entry["params"]):
            entry["params"].append(param)
        entry["symbols"].append([round(at[0], 4), round(at[1], 4), index, _LAYERS[level]])

    def _path(self, path: Path) -> None:
        """An arrow symbol is straight, so it stands for the last step alone."""
        points = path.points[:-1] if path.head else path.points
        if len(points) > 1:
            self._line(points, path.color, path.width, path.level)
        if not path.head:
            return
        if path.head_filled:
            self._note(path, "filled arrowheads are drawn open")
        start, end = (complex(*point) for point in path.points[-2:])
        middle = (start + end) / 2
        self._symbol(
            (middle.real, middle.imag),
            path.level,
            type="arrow",
            length=round(abs(end - start), 4),
            headSize=path.head,
            **_paint(round(degrees(phase(end - start)), 4), None, path.color, path.width),
        )

    def _polygon(self, polygon: Polygon) -> None:
        if polygon.fill:
            self._note(polygon, "filled polygons are drawn as outlines")
        if color := polygon.stroke or polygon.fill:
            width = polygon.stroke_width if polygon.stroke else _OUTLINE_WIDTH
            self._line((*polygon.points, polygon.points[0]), color, width, polygon.level)

    def _cage(self, cage: CageOutline) -> None:
        """A cosmetic cage is dashed and inside the grid. Any other is drawn with lines and a text."""
        if cage.dashed and self.grid.cell_set.issuperset(cage.cells):
            style = {"text": {"color": cage.label_color}, "cage": {"color": cage.color or INVISIBLE}}
            item = {"value": escaped_label(cage.label), "cells": places.cell_numbers(cage.cells, self.grid)}
            self._list_in(Type.COSMETIC_CAGES, "cages", style).append(item)
            return
        if cage.color:
            if cage.dashed:
                self._note(cage, "dashed lines are drawn solid")
            for corners in outline(cage.cells, _CAGE_INSET):
                self._line((*corners, corners[0]), cage.color, _SOLID_CAGE_WIDTH, cage.level)
        if cage.label:
            x, y = min(cage.cells).center
            corner = x - 0.4, y - 0.3
            self._text(Text(center=corner, text=cage.label, size=0.22, color=cage.label_color, align="left"))

    def _text(self, text: Text) -> None:
        """A text symbol is one centred line."""
        left, _, right, _ = bounds(text.model_copy(update={"angle": 0}))
        lines = text.text.split("\n")
        paint = _paint(text.angle, text.color, text.halo, _HALO_WIDTH)
        for number, line in enumerate(lines):
            shift = complex((left + right) / 2 - text.center[0], (number - (len(lines) - 1) / 2) * text.size)
            at = complex(*text.center) + shift * rect(1, radians(text.angle))
            self._symbol((at.real, at.imag), text.level, type="text", text=line, size=text.size, **paint)

    def _area(self, area: Ellipse | Rectangle) -> None:
        paint = _paint(area.angle, area.fill, area.stroke, area.stroke_width)
        if isinstance(area, Ellipse) or (is_round(area) and area.width == area.height):
            self._symbol(
                area.center, area.level, type="ellipse", rx=area.width / 2, ry=area.height / 2, **paint
            )
            return
        if area.radius > _SHARP_RADIUS:
            self._note(area, "pills and rounded corners are drawn square")
        self._symbol(area.center, area.level, type="rectangle", width=area.width, height=area.height, **paint)


def _paint(angle: float, fill: str | None, stroke: str | None, width: float) -> dict[str, Any]:
    return {
        "angle": angle,
        "fill": fill or INVISIBLE,
        "stroke": stroke or INVISIBLE,
        "strokeWidth": width if stroke else 0,
    }
