"""The marks of an answer, or of a solver, as a Solution."""

import re
from collections.abc import Mapping
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from gridglot.converters.penpa import stored
from gridglot.converters.penpa.shapes.question import cells_beside
from gridglot.converters.penpa.styles import BORDER, SURFACES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.answer import PEN, SHADES
from gridglot.formats.penpa.elements import CLEAR
from gridglot.schema import Cell, Cells, Grid, Point
from gridglot.schema.cells import cell_at
from gridglot.schema.grid import walled_areas
from gridglot.schema.limits import MAX_DIGIT


@lru_cache(maxsize=8)
def _cells_by_center(grid: Grid) -> dict[Point, Cell]:
    return {cell.center: cell for cell in grid.cells}


def digit_in(text: str) -> int | None:
    """The number that a text spells in the usual way."""
    if len(text) == 1:
        return int(text) if "0" <= text <= "9" else None
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,4}", text) and abs(int(text)) <= MAX_DIGIT else None


class AnswerReader:
    """Sorts marks into a solution's layers. Those that no layer can hold stay in `rest`."""

    def __init__(self, marks: list[Element], grid: Grid) -> None:
        self.grid = grid
        self._cells = _cells_by_center(grid)
        self.rest = marks
        self.fields: dict[str, Any] = {}

    def _table(self, entries: Mapping[Any, Any], blank: Any = None) -> list[list[Any]]:
        rows, cols = range(1, self.grid.rows + 1), range(1, self.grid.cols + 1)
        return [[entries.get((row, col), blank) for col in cols] for row in rows]

    def _on_cells(self, layer: str) -> list[Element]:
        cells = self._cells
        return [m for m in self.rest if m.layer == layer and m.points[0] in cells and m.points[-1] in cells]

    def _remove(self, marks: list[Element]) -> None:
        taken = set(marks)
        self.rest = [mark for mark in self.rest if mark not in taken]

    def entries(self, givens: Mapping[Cell, int]) -> dict[Cell, str]:
        """Takes what is written in cells. Several small digits are notes, and stay, as does one over a given."""
        marks = [
            mark
            for mark in self._on_cells("number")
            if mark.value[2] in ("1", "10") or (mark.value[2] in ("5", "6", "7") and len(mark.value[0]) == 1)
            if str(givens.get(self._cells[mark.points[0]], mark.value[0])) == mark.value[0]
        ]
        self._remove(marks)
        return {self._cells[mark.points[0]]: mark.value[0] for mark in marks if mark.value[0].strip()}

    def take_digits(self, givens: Mapping[Cell, int]) -> None:
        entries = {cell: text for cell, text in self.entries(givens).items() if cell not in givens}
        digits = {cell: digit for cell, text in entries.items() if (digit := digit_in(text)) is not None}
        if digits:
            self.fields["digits"] = self._table({**givens, **digits})
        if len(digits) < len(entries):
            self.fields["symbols"] = self._table({c: text for c, text in entries.items() if c not in digits})

    def take_shading(self, *, any_color: bool) -> None:
        """Pale fills alone are only notes, unless any colour counts."""
        marks = [mark for mark in self._on_cells("surface") if mark.value in SURFACES and mark.color != CLEAR]
        if marks and (any_color or any(mark.value in SHADES for mark in marks)):
            fills = {self._cells[mark.points[0]]: mark for mark in marks}
            self.fields["shading"] = self._table(
                {c: mark.value in SHADES for c, mark in fills.items()}, False
            )
            self.fields["colors"] = self._table({c: m.color or SURFACES[m.value] for c, m in fills.items()})
            self._remove(marks)

    def take_loop(self, *, any_pen: bool) -> None:
        """A solver may have used any pen, though the check counts only the green one."""
        steps = self._on_cells("line")
        marks = [mark for mark in steps if mark.value == PEN] or (steps if any_pen else [])
        if marks := [mark for mark in marks if len(set(mark.points)) == 2]:
            self.fields["loop"] = list({tuple(sorted(map(cell_at, mark.points))) for mark in marks})
            self._remove(marks)

    def take_regions(self, question: list[Element], *, any_pen: bool) -> None:
        """Only if every edge drawn parts two regions: a loop along edges is not a division."""
        edges = [mark for mark in self.rest if mark.layer == "lineE" and len(mark.points) == 2]
        marks = [mark for mark in edges if mark.value == PEN] or (edges if any_pen else [])
        if not marks:
            return
        drawn = {cells_beside(*mark.points) for mark in marks}
        given = {cells_beside(*e.points) for e in question if e.layer == "lineE" and e.value == BORDER}
        regions = _named_regions(self.grid, drawn | given)
        for pair in drawn - given:
            names = {regions.get(cell) for cell in pair}
            if len(names) < 2 or (None in names and not self.grid.frame):
                return
        if len(set(regions.values())) > 1:
            self.fields["regions"] = self._table(regions)
            self._remove(marks)

    def extras(self, **settings: Any) -> dict[str, Any] | None:
        data = {
            "marks": [stored.to_json(mark) for mark in sorted(self.rest, key=lambda mark: mark[:2])],
            **settings,
        }
        kept = {name: value for name, value in data.items() if value}
        return {stored.TOOL: kept} if kept else None


def _named_regions(grid: Grid, walls: set[Cells]) -> dict[Cell, str]:
    return {
        cell: ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else str(number)
        for number, area in enumerate(walled_areas(grid, walls), 1)
        for cell in area
    }
