"""The site's lists of cosmetics, while they are filled."""

from collections import defaultdict
from collections.abc import Iterable
from math import atan2, degrees, dist
from typing import Any

from gridglot.converters.common.colors import is_opaque
from gridglot.converters.fpuzzles import parts
from gridglot.converters.fpuzzles.writing.site_grid import UNNOTICED_SHIFT, SiteGrid
from gridglot.schema import Cell, Point
from gridglot.schema.loss import Severity

_SMALLEST_SIZE = 0.001  # the site takes a size of 0 for its default


def css(color: str | None) -> str:
    return color.upper() if color else parts.INVISIBLE


class Entries:
    def __init__(self, site: SiteGrid) -> None:
        self.site = site
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        # Of the shape in hand: its place in the stack, the constraint that it shows, and how it was changed.
        self.height = 0
        self.tag = ""
        self.changes: dict[str, Severity] = {}

    def place(self, at: Point) -> list[str]:
        if self.site.overshoot(at) > UNNOTICED_SHIFT:
            self.changes["moved closer to the grid"] = "serious"
        return self.site.cells_at(at)

    def add(self, key: str, **fields: Any) -> None:
        self.lists[key].append(fields | {"fromConstraint": self.tag} if self.tag else fields)

    def add_area(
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
        base = css(fill) + ("FF" if fill and is_opaque(fill) and font in parts.ROLES else "")
        turned = {"angle": round(angle, 2)} if round(angle, 2) else {}
        cells = self.place(at)
        self.add(
            key,
            cells=cells,
            baseC=base,
            outlineC=css(stroke),
            fontC=css(font),
            width=width,
            height=height,
            **turned,
        )

    def add_line(self, cells: Iterable[Cell], color: str, width: float) -> None:
        self.add(
            "line",
            lines=[self.site.names(cells)],
            outlineC=css(color),
            width=max(round(2 * width, 4), _SMALLEST_SIZE),
        )

    def add_bar(self, start: Point, end: Point, width: float, color: str, role: str) -> None:
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
        size = dist(start, end) + (width if width <= parts.THIN else 0), width
        self.add_area("rectangle", middle, size, color, None, role, angle)
