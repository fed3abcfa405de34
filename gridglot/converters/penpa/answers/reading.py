"""The marks of an answer, or of a solver, as a Solution."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from math import dist
from typing import Any

from gridglot.converters.penpa import stored
from gridglot.converters.penpa.answers.symbols import ACROSS, DOWN, MEANINGS
from gridglot.converters.penpa.geometry import mean
from gridglot.converters.penpa.shapes.question import cells_beside
from gridglot.converters.penpa.styles import BORDER, SURFACES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.answer import DOUBLE_PEN, PEN, SHADES, printed_circle
from gridglot.formats.penpa.elements import CLEAR
from gridglot.schema import Cell, Grid, LayerEntries, LayerSpec, Pair, Point
from gridglot.schema.cells import cell_at
from gridglot.schema.entries import as_rows, regions_between
from gridglot.schema.layers import LOOKS, LookName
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

    def _table(self, entries: Mapping[Any, Any], blank: Any = None) -> tuple[tuple[Any, ...], ...]:
        return as_rows(self.grid, entries, blank)

    def _name(self, name: str, **layer: Any) -> None:
        self.fields.setdefault("layers", {})[name] = LayerEntries(**layer)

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

    def take_lines(self, *, any_pen: bool) -> None:
        """The lines through cells. A solver may have used any pen, though the check counts only the green one."""
        single, double = _by_pen([m for m in self._on_cells("line") if len(set(m.points)) == 2], any_pen)
        if single or double:
            self.fields["loop"] = list(_steps(single))
            self._remove(single + double)
        if double:
            self._name("double_lines", type="path", look="double", lines=_steps(double))

    def take_edges(self, question: list[Element], *, any_pen: bool, is_key: bool) -> None:
        """As regions if they divide the grid. Without a frame or borders to build on, they are a line."""
        grid = self.grid
        edges = [m for m in self.rest if m.layer == "lineE" and any(map(grid.__contains__, _beside(m)))]
        single, double = _by_pen(edges, any_pen)
        if not single and not double:
            return
        self._remove(single + double)
        drawn = _pairs(single)
        given = _pairs([e for e in question if e.layer == "lineE" and e.value == BORDER])
        if double:
            self._name("double_edges", type="edges", look="double", lines=_pairs(double))
        elif regions := self._regions(drawn, given):
            self.fields["regions"] = self._table(regions)
            return
        # The check passes over the frame and the puzzle's own borders, so a key does not say what lies there.
        places = LayerSpec(type="edges").pairs(grid) if is_key else ()
        ignored = {p for p in places if p in given or (grid.frame and not grid.cell_set.issuperset(p))}
        self._name("edges", type="edges", lines=drawn, undecided=() if ignored & drawn else ignored)

    def _regions(self, drawn: set[Pair], given: set[Pair]) -> dict[Cell, str] | None:
        grid = self.grid
        if not grid.frame and not (given and all(map(grid.cell_set.issuperset, drawn - given))):
            return None
        regions = regions_between(grid, drawn - given, given)
        return regions if regions and len(set(regions.values())) > 1 else None

    def take_walls(self, *, any_pen: bool) -> None:
        bars = [m for m in self.rest if m.layer == "wall" and mean(m.points) in self._cells]
        marks, _ = _by_pen([m for m in bars if dist(*m.points) == 1], any_pen)
        walls: dict[Cell, int] = {}
        for mark in marks:
            cell, (start, end) = self._cells[mean(mark.points)], mark.points
            walls[cell] = walls.get(cell, 0) | (ACROSS if start[1] == end[1] else DOWN)
        if walls:
            self._name("walls", type="number", look="wall", rows=self._table(walls, 0))
            self._remove(marks)

    def take_symbols(self, question: list[Element], *, skip: Collection[LookName] = ()) -> None:
        found: dict[LookName, dict[Cell, int]] = {}
        taken = []
        for mark in self._on_cells("symbol"):
            if (meaning := MEANINGS.get(mark.value[:2])) and meaning[0] not in skip:
                found.setdefault(meaning[0], {})[self._cells[mark.points[0]]] = meaning[1]
                taken.append(mark)
        self._remove(taken)
        for look, entries in found.items():
            name = LOOKS[look].layer_name
            if look == "circle":
                self._name(
                    name, type="flag", look=look, rows=self._table(self._with_printed(entries, question))
                )
            elif "flag" in LOOKS[look].types and max(entries.values()) == 1:
                self._name(name, type="flag", look=look, rows=self._table(entries, False))
            else:
                self._name(name, type="number", look=look, rows=self._table(entries, 0))

    def _with_printed(self, circles: dict[Cell, int], question: list[Element]) -> dict[Cell, int]:
        """Printed circles belong to an answer that they complete, as givens do."""
        symbols = (e for e in question if e.layer == "symbol" and e.points[0] in self._cells)
        colors = {self._cells[e.points[0]]: printed_circle(e.value) for e in symbols}
        whole = {cell: MEANINGS[color, "circle_M"][1] for cell, color in colors.items() if color} | circles
        return whole if len(whole) == len(self._cells) else circles

    def extras(self, **settings: Any) -> dict[str, Any] | None:
        data = {
            "marks": [stored.to_json(mark) for mark in sorted(self.rest, key=lambda mark: mark[:2])],
            **settings,
        }
        kept = {name: value for name, value in data.items() if value}
        return {stored.TOOL: kept} if kept else None


def _by_pen(marks: list[Element], any_pen: bool) -> tuple[list[Element], list[Element]]:
    """The single lines and the double ones."""
    single, double = ([mark for mark in marks if mark.value == pen] for pen in (PEN, DOUBLE_PEN))
    return (marks if any_pen and not single and not double else single), double


def _steps(marks: list[Element]) -> set[Pair]:
    ends = ([cell_at(point) for point in mark.points] for mark in marks)
    return {(min(cells), max(cells)) for cells in ends}


def _beside(mark: Element) -> tuple[Cell, ...]:
    return cells_beside(*mark.points) if len(mark.points) == 2 else ()


def _pairs(edges: list[Element]) -> set[Pair]:
    return {(cells[0], cells[1]) for cells in map(_beside, edges) if cells}
