"""How Sudoku Maker draws its constraints and cosmetics."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, radians, sin
from typing import Any

from gridglot.converters.sudokumaker.styles import DEFAULT_STYLES
from gridglot.formats.sudokumaker import MakerConstraint, MakerSymbol
from gridglot.rules import looks
from gridglot.schema import CageOutline, Cell, CellFill, Cells, Ellipse, Path, Point, Rectangle, Shape, Text
from gridglot.schema.colors import BLACK, parse_color
from gridglot.schema.shapes import Level

# A symbol this near a grid line is drawn over the grid, unless it names a layer.
_NEAR_GRID_LINE = 0.25
_DIAMOND_SIDE = 0.707  # as a share of its diagonal
_LEVELS: dict[str, Level] = {
    "background": "background",
    "foreground": "overlay",
    "grid": "grid",
    "aboveDigits": "overlay",
}


class MakerStyle:
    """One constraint's style. Each method gives no shape where its colour is invisible."""

    def __init__(self, constraint: MakerConstraint) -> None:
        defaults = DEFAULT_STYLES.get(constraint.type, {})
        self.values: dict[str, Any] = {}
        self.is_default = True
        for key, default in defaults.items():
            value: Any = constraint.style
            for step in key.split("."):
                value = value.get(step) if isinstance(value, dict) else None
            if isinstance(default, str):
                self.values[key] = parse_color(value) if isinstance(value, str) else default
            else:
                self.values[key] = round(abs(value), 4) if isinstance(value, int | float) else default
            self.is_default &= self.values[key] == default

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def path(self, points: tuple[Point, ...], part: str = "", level: Level = "lines") -> list[Shape]:
        color, width = self[f"{part}color"], self[f"{part}thickness"]
        points = points if len(points) > 1 else points * 2
        return [Path(points=points, color=color, width=width, level=level)] if color else []

    def line(self, cells: Cells, part: str = "") -> list[Shape]:
        return self.path(tuple(cell.center for cell in cells), part)

    def thermometer(self, cells: Cells) -> list[Shape]:
        side, color = 2 * self["bulbRadius"], self["color"]
        bulb = Ellipse(center=cells[0].center, width=side, height=side, fill=color, level="underlay")
        return [*self.line(cells), bulb] if color else []

    def circle(self, cell: Cell, part: str = "", *, diamond: bool = False) -> list[Shape]:
        fill, stroke = self[f"{part}fill"], self[f"{part}stroke.color"]
        side = round(self[f"{part}size"] * (_DIAMOND_SIDE if diamond else 1), 4)
        shape = (Rectangle if diamond else Ellipse)(
            center=cell.center,
            width=side,
            height=side,
            angle=45 if diamond else 0,
            fill=fill,
            stroke=stroke,
            stroke_width=self[f"{part}stroke.thickness"],
        )
        return [shape] if fill or stroke else []

    def ended_line(self, cells: Cells, *, diamonds: bool = False) -> list[Shape]:
        ends = (self.circle(cell, "endPoints.", diamond=diamonds) for cell in (cells[0], cells[-1]))
        return [*self.line(cells, "lines."), *(shape for end in ends for shape in end)]

    def bulb(self, cells: Cells) -> list[Shape]:
        color = self["bulb.stroke.color"]
        if len(cells) == 1:
            return self.circle(cells[0], "bulb.")
        return looks.bulb(cells, color) if color else []

    def shaft(self, cells: Cells) -> list[Shape]:
        color, sizes = self["arrow.color"], {"width": self["arrow.thickness"], "head": self["arrow.headSize"]}
        return [Path.model_validate(looks.shaft(cells, color, start=0.4).__dict__ | sizes)] if color else []

    def in_cell(self, kind: type[Ellipse | Rectangle], cell: Cell) -> list[Shape]:
        side, color = self["size"], self["color"]
        return (
            [kind(center=cell.center, width=side, height=side, fill=color, level="underlay")] if color else []
        )

    def fills(self, cells: Cells) -> list[Shape]:
        return [CellFill(cell=cell, color=self["color"]) for cell in cells] if self["color"] else []

    def cage(self, cells: Cells, label: str) -> list[Shape]:
        color, ink = self["cage.color"], self["text.color"]
        outline = CageOutline(
            cells=tuple(sorted(set(cells))), label=label if ink else "", color=color, label_color=ink or BLACK
        )
        return [outline] if color or outline.label else []

    def outside(self, cell: Cell, label: str, heading: tuple[int, int] | None) -> list[Shape]:
        ink = self.values.get("text.color", self.values.get("color"))
        shapes: list[Shape] = (
            [Text(center=cell.center, text=label, size=0.55, color=ink)] if ink and label else []
        )
        if heading and (color := self.values.get("arrow.color", ink)):
            shapes.append(looks.corner_arrow(cell, heading).model_copy(update={"color": color}))
        return shapes


def cosmetic_lines(constraint: MakerConstraint, style: MakerStyle) -> Iterator[Shape]:
    paths = [tuple((round(at.x, 4), round(at.y, 4)) for at in line) for line in constraint.strokes if line]
    along_edges = any(
        a[axis] == b[axis] == round(a[axis]) for path in paths for a, b in pairwise(path) for axis in (0, 1)
    )
    level = _LEVELS.get(str(constraint.style.get("layer") or ("foreground" if along_edges else "")), "lines")
    for path in paths:
        yield from style.path(path, level=level)


def symbols(constraint: MakerConstraint) -> Iterator[Shape | None]:
    """None stands for a symbol of an unknown kind."""
    for x, y, *rest in constraint.symbols:
        index, layer = (*rest, None, None)[:2]
        near_edge = min(abs(x - round(x)), abs(y - round(y))) < _NEAR_GRID_LINE
        level = _LEVELS.get(str(layer or ("foreground" if near_edge else "")), "underlay")
        if int(index or 0) in range(len(constraint.params)):
            yield from _symbol(constraint.params[int(index or 0)], (round(x, 4), round(y, 4)), level)
        else:
            yield None


def _symbol(symbol: MakerSymbol, at: Point, level: Level) -> Iterator[Shape | None]:
    fill, stroke = parse_color(symbol.fill), parse_color(symbol.stroke) if symbol.strokeWidth > 0 else None
    rim, angle = round(abs(symbol.strokeWidth), 4), round(symbol.angle, 4)
    if symbol.type in ("rectangle", "ellipse"):
        is_round = symbol.type == "ellipse"
        width, height = (2 * symbol.rx, 2 * symbol.ry) if is_round else (symbol.width, symbol.height)
        if fill or stroke:
            yield (Ellipse if is_round else Rectangle)(
                center=at,
                width=round(abs(width), 4),
                height=round(abs(height), 4),
                angle=angle,
                fill=fill,
                stroke=stroke,
                stroke_width=rim,
                level=level,
            )
    elif symbol.type == "text":
        if symbol.text.strip() and (ink := fill or stroke):
            size, halo = round(abs(symbol.size), 4), fill and stroke
            yield Text(center=at, text=symbol.text, size=size, color=ink, halo=halo, angle=angle, level=level)
    elif symbol.type == "arrow":
        across, down = (symbol.length / 2 * part(radians(angle)) for part in (cos, sin))
        points = tuple((round(at[0] + way * across, 4), round(at[1] + way * down, 4)) for way in (-1, 1))
        if stroke:
            yield Path(
                points=points, color=stroke, width=rim, head=round(abs(symbol.headSize), 4), level=level
            )
    else:
        yield None
