"""A Solution as the marks that a solver makes in Penpa+."""

from collections.abc import Iterator, Mapping
from typing import Any

from gridglot.converters.penpa import stored
from gridglot.converters.penpa.styles import SURFACES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.answer import CHECKS, INK, PEN, SHADES, check_for
from gridglot.schema import Cell, Grid, Loss, Point, Puzzle, Solution
from gridglot.schema.cells import some_names
from gridglot.schema.colors import color_distance, color_name, hue_name

_LAYERS = {"digits": "number", "shading": "surface", "regions": "lineE", "loop": "line"}


def borders(
    regions: Mapping[Cell, object], grid: Grid, *, outline: bool = False
) -> Iterator[tuple[Point, Point]]:
    """The edges between cells of different regions, and perhaps those on the grid's outline too."""
    inside = grid.cell_set
    for (row, col), region in regions.items():
        left, top, right, bottom = col - 1.0, row - 1.0, float(col), float(row)
        for near, edge in (
            ((row - 1, col), ((left, top), (right, top))),
            ((row, col - 1), ((left, top), (left, bottom))),
            ((row, col + 1), ((right, top), (right, bottom))),
            ((row + 1, col), ((left, bottom), (right, bottom))),
        ):
            other = regions.get(near)  # type: ignore[call-overload]
            if other != region and (other is None or near > (row, col)) and (outline or near in inside):
                yield edge


class AnswerWriter:
    """The marks, the switches that make the app check them, and what cannot be checked.

    `marks` come from the solution's layers and lie in the grid; `others` were kept from a Penpa+ link.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.marks: list[Element] = []
        self.losses: list[Loss] = []
        solution = puzzle.solution or Solution()
        self._exact = False
        self._add_entries(solution)
        self._add_shading(solution)
        self._add_regions(solution)
        steps = (
            step for step in solution.loop or () if step[0] != step[1] and puzzle.grid.cell_set >= set(step)
        )
        self.marks += [Element("line", (first.center, last.center), PEN) for first, last in steps]

        drawn = {mark.layer for mark in self.marks}
        for name, layer in _LAYERS.items():
            if getattr(solution, name) and layer not in drawn and not self.losses:
                self._unchecked(name, "the solver would have nothing to enter")

        own = stored.hints(solution.extras)
        self.others = list(filter(None, map(stored.from_json, stored.listed(own.get("marks")))))
        chosen = CHECKS.intersection(map(str, stored.listed(own.get("_checks"))))
        checks = chosen or {name for name in map(check_for, self.marks + self.others) if name}
        self.checks = tuple(sorted(checks - {"surface"} | {"surface_exact"} if self._exact else checks))
        self.either = bool(chosen) and own.get("_either") is True

    def _by_cell(self, rows: tuple[tuple[Any, ...], ...] | None) -> dict[Cell, Any]:
        return {cell: rows[cell.row - 1][cell.col - 1] for cell in self.puzzle.grid.cells} if rows else {}

    def _unchecked(self, layer: str, why: str = "some cells are undecided") -> None:
        message = f"the answer check leaves out the solution's {layer}, since {why}"
        self.losses.append(Loss(code="answer-check", message=message))

    def _add_entries(self, solution: Solution) -> None:
        digits, symbols, givens = (
            self._by_cell(solution.digits),
            self._by_cell(solution.symbols),
            self.puzzle.givens,
        )
        for cell in digits or symbols:
            entry = symbols.get(cell) if digits.get(cell) is None else digits[cell]
            if entry is not None and entry != "" and cell not in givens:
                self.marks.append(Element("number", (cell.center,), (str(entry), INK, "1", "")))
        if clashes := [cell for cell, given in givens.items() if digits.get(cell) not in (None, given)]:
            message = "the solution differs from a given, and the answer check takes the given"
            self.losses.append(Loss(code="answer-check", place=some_names(clashes), message=message))

    def _add_shading(self, solution: Solution) -> None:
        shading, colors, key = (
            self._by_cell(solution.shading),
            self._by_cell(solution.colors),
            self.puzzle.shading_key,
        )
        if None in shading.values():
            self._unchecked("shading")
            return
        styles = {cell: _nearest_surface(color) for cell, color in colors.items() if color}
        if (
            key
            or not colors
            or any((styles.get(cell) in SHADES) != shaded for cell, shaded in shading.items())
        ):
            colored = not key or key.means == "shaded"
            named = (
                s
                for s, color in SURFACES.items()
                if key and key.color in (color_name(color), hue_name(color))
            )
            style = next(named, SHADES[0])
            self._exact = style != SHADES[0]
            styles = {cell: style for cell, shaded in shading.items() if shaded == colored}
        self.marks += [Element("surface", (cell.center,), style) for cell, style in styles.items()]

    def _add_regions(self, solution: Solution) -> None:
        regions = self._by_cell(solution.regions)
        if None in regions.values():
            self._unchecked("regions")
        else:
            self.marks += [Element("lineE", edge, PEN) for edge in borders(regions, self.puzzle.grid)]


def _nearest_surface(color: str) -> int:
    return min(SURFACES, key=lambda style: color_distance(SURFACES[style], color))
