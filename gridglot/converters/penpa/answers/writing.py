"""A Solution as the marks that a solver makes in Penpa+."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from gridglot.converters.penpa import stored
from gridglot.converters.penpa.answers.symbols import TOOLS, marks_for
from gridglot.converters.penpa.styles import SURFACES
from gridglot.formats.penpa import Element
from gridglot.formats.penpa.answer import CHECKS, DOUBLE_PEN, INK, PEN, SHADES, check_for
from gridglot.schema import Board, Cell, Grid, LayerEntries, LayerSpec, Loss, Point, Puzzle, Solution
from gridglot.schema.cells import some_names
from gridglot.schema.colors import color_distance, color_name, hue_name
from gridglot.schema.entries import by_cell, edge_ends
from gridglot.schema.layers import LookName, layer_words

# Where the marks of a layer go that has no symbol.
_PENPA_LAYERS = {"number": "number", "flag": "surface", "regions": "lineE", "path": "line", "edges": "lineE"}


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


def _entry_mark(cell: Cell, entry: int | str) -> Element:
    return Element("number", (cell.center,), (str(entry), INK, "1", ""))


_digit_mark = lru_cache(maxsize=2048)(_entry_mark)  # only for digits: a symbol may be of any length


class AnswerWriter:
    """The marks, the switches that make the app check them, and what cannot be checked.

    `marks` come from the solution's layers and lie in the grid; `others` were kept from a Penpa+ link.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.marks: list[Element] = []
        self.losses: list[Loss] = []
        self.tool: list[object] | None = None  # the one to start with, if the answer starts with symbols
        solution = puzzle.solution or Solution()
        self._exact = False
        self._add_entries(solution)
        self._add_layers(solution)

        own = stored.hints(solution.extras)
        self.others = kept_marks(solution)
        chosen = CHECKS.intersection(map(str, stored.listed(own.get("_checks"))))
        checks = chosen or set(filter(None, map(check_for, self.marks + self.others)))
        self.checks = tuple(sorted(checks - {"surface"} | {"surface_exact"} if self._exact else checks))
        self.either = bool(chosen) and own.get("_either") is True

    def _by_cell(self, rows: tuple[tuple[Any, ...], ...] | None) -> dict[Cell, Any]:
        return {cell: rows[cell.row - 1][cell.col - 1] for cell in self.puzzle.grid.cells} if rows else {}

    def _unchecked(self, layer: str, why: str = "some cells are undecided") -> None:
        message = f"the answer check leaves out the solution's {layer_words(layer)}, since {why}"
        self.losses.append(Loss(code="answer-check", message=message))

    def _add_entries(self, solution: Solution) -> None:
        digits, symbols, givens = (
            self._by_cell(solution.digits),
            self._by_cell(solution.symbols),
            self.puzzle.givens,
        )
        entries = digits or symbols
        if digits and symbols:
            entries = {cell: symbols[cell] if digit is None else digit for cell, digit in digits.items()}
        self.marks += [
            _digit_mark(cell, entry) if type(entry) is int else _entry_mark(cell, entry)
            for cell, entry in entries.items()
            if entry is not None and entry != "" and cell not in givens
        ]
        if clashes := [cell for cell, given in givens.items() if digits.get(cell) not in (None, given)]:
            message = "the solution differs from a given, and the answer check takes the given"
            self.losses.append(Loss(code="answer-check", place=some_names(clashes), message=message))

    def _add_layers(self, solution: Solution) -> None:
        has_entries = bool(solution.digits or solution.symbols)
        if has_entries and not self.marks and not self.losses:
            self._unchecked("digits", "the solver would have nothing to enter")
        if solution.has_digits_at_most:
            return
        specs = Board.of(self.puzzle, solution).layer_specs
        taken: dict[tuple[str, str | None], str] = {("number", None): "digits"} if has_entries else {}
        for name, layer in solution.all_layers().items():
            spec = specs.get(name, layer.spec)
            if name == "digits" or spec.is_hidden or spec.type != layer.type:
                continue
            if has_entries and spec.type == "flag" and spec.look is None:
                self._unchecked(name, "no look says how a solver would mark it")
                continue
            tool = (_PENPA_LAYERS[spec.type], None if spec.look == "shading" else spec.look)
            if taken.setdefault(tool, name) != name:
                self._unchecked(name, f"it would be marked just as the {layer_words(taken[tool])}")
            else:
                self._add_layer(name, layer, spec, solution)

    def _add_layer(self, name: str, layer: LayerEntries, spec: LayerSpec, solution: Solution) -> None:
        entries = self._by_cell(layer.rows)
        # An empty cell is part of an answer in numbers or circles.
        if None in entries.values() and spec.look != "circle" and (spec.type, spec.look) != ("number", None):
            self._unchecked(name)
            return
        if spec.look in TOOLS:
            marks = symbol_marks(self.puzzle.grid, layer, spec.look)
            self.tool = self.tool if self.marks else TOOLS[spec.look]
        elif spec.type == "flag":
            marks = self._shading(entries, solution if name == "shading" else None)
        elif spec.type == "number":
            marks = [
                _entry_mark(cell, entry)
                for cell, entry in entries.items()
                if entry not in (None, self.puzzle.givens.get(cell))
            ]
        elif spec.type == "regions":
            marks = [Element("lineE", edge, PEN) for edge in borders(entries, self.puzzle.grid)]
        else:
            marks = line_marks(self.puzzle.grid, layer, DOUBLE_PEN if spec.look == "double" else PEN)
        if not {mark[:2] for mark in self.marks}.isdisjoint(mark[:2] for mark in marks):
            self._unchecked(name, "Penpa+ has room for only one such mark in each place")
        elif marks:
            self.marks += marks
        elif layer.rows and not self.losses:
            self._unchecked(name, "the solver would have nothing to enter")

    def _shading(self, shading: dict[Cell, bool], solution: Solution | None) -> list[Element]:
        """A solution's own shading keeps its colours, and follows the puzzle's key to them."""
        colors = self._by_cell(solution.colors) if solution else {}
        key = self.puzzle.shading_key if solution else None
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
        return [Element("surface", (cell.center,), style) for cell, style in styles.items()]


def kept_marks(solution: Solution) -> list[Element]:
    """The marks of a Penpa+ link's answer that no layer holds."""
    return list(
        filter(None, map(stored.from_json, stored.listed(stored.hints(solution.extras).get("marks"))))
    )


def symbol_marks(grid: Grid, layer: LayerEntries, look: LookName) -> list[Element]:
    return [
        mark for cell, entry in by_cell(grid, layer.rows).items() for mark in marks_for(look, cell, entry)
    ]


def line_marks(grid: Grid, layer: LayerEntries, pen: int) -> list[Element]:
    if layer.type == "edges":
        ends = (edge_ends(pair) for pair in layer.lines if not grid.cell_set.isdisjoint(pair))
        return [Element("lineE", edge, pen) for edge in ends if edge]
    steps = (step for step in layer.lines if step[0] != step[1] and grid.cell_set.issuperset(step))
    return [Element("line", (first.center, last.center), pen) for first, last in steps]


def _nearest_surface(color: str) -> int:
    return min(SURFACES, key=lambda style: color_distance(SURFACES[style], color))
