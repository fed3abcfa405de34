"""The tables, moves and lists of cells found in a solution file, put together as its layers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gridglot.formats.grids.tables import Table
from gridglot.formats.solutions.digits import DigitRows, is_blank, number_in, read_digits
from gridglot.schema import Cell, Grid, GridglotError, Pair, Solution
from gridglot.schema.solution import Layer

_SURELY_SHADED = frozenset("#■█▓⬛◼●")
_SHADES: dict[str, bool | None] = {
    **dict.fromkeys([*_SURELY_SHADED, "x", "s", "b", "*", "1", "1.0", "true"], True),
    **dict.fromkeys([*".-_·□░⬜◻○", "", "u", "w", "0", "0.0", "false"], False),
    **dict.fromkeys(["?", "null", "none"], None),
}
_HEADINGS = "put a heading such as Digits, Shading or Regions above each"


@dataclass(frozen=True)
class Expected:
    """What the puzzle tells about how to read its answer."""

    grid: Grid
    layers: Sequence[str] = ("digits",)
    givens: Mapping[Cell, int] = field(default_factory=dict)
    alphabet: str | None = None
    symbols: bool = False  # entries that are no numbers are kept as they are
    zero: bool | None = False  # whether 0 is a digit although the grid doesn't list it; None if it may be


class SolutionBuilder:
    """Each `add` takes one thing of the file, and `solution` gives the whole."""

    def __init__(self, expected: Expected) -> None:
        self.expected = expected
        self.grid = expected.grid
        self.found: dict[Layer, tuple[Any, str]] = {}  # each layer, and where it stands
        self.moves: dict[Cell, tuple[str, str]] = {}

    def add_table(self, table: Table, layer: Layer | None = None) -> None:
        layer = layer or self._layer_of(table)
        place = table.places[0]
        if layer == "loop":
            raise GridglotError(
                f"the loop at {place} is a grid; list its cells in order, as in R1C1 R1C2 R2C2"
            )
        read = {"digits": self._digits, "shading": _shading, "regions": _regions}[layer]
        rows = read(self._without_holes(table, layer))
        if layer == "digits" and layer in self.found:  # a file may show the puzzle as well as its answer
            if self._is_the_puzzle(rows):
                return
            if self._is_the_puzzle(self.found[layer][0]):
                del self.found[layer]
        self._keep(layer, rows, place)

    def add_move(self, cell: Cell, entry: str, place: str) -> None:
        self.check_cell(cell, place)
        earlier, where = self.moves.setdefault(cell, (entry, place))
        if earlier != entry:
            raise GridglotError(f"{place} puts {entry} in {cell}, but {where} puts {earlier} there; keep one")

    def add_shaded(self, cells: Sequence[Cell], place: str) -> None:
        """The other cells are unshaded."""
        shaded = set(cells)
        rows = [
            [(r, c) in shaded for c in range(1, self.grid.cols + 1)] for r in range(1, self.grid.rows + 1)
        ]
        self._keep("shading", rows, place)

    def add_loop(self, loop: Sequence[Cell] | Sequence[Pair], place: str) -> None:
        self._keep("loop", [str(item) if isinstance(item, Cell) else item for item in loop], place)

    def check_cell(self, cell: Cell, place: str) -> None:
        if cell not in self.grid:
            size = f"{self.grid.rows} x {self.grid.cols}"
            raise GridglotError(f"{place} names {cell}, which is not in the {size} grid; mend it")

    def solution(self) -> Solution:
        parts: dict[str, Any] = {layer: value for layer, (value, _) in self.found.items()}
        if self.moves:
            parts["digits"] = self._with_moves(parts.get("digits"))
        if self.expected.symbols and (rows := parts.get("digits")):
            parts["digits"] = [[entry if isinstance(entry, int) else None for entry in row] for row in rows]
            if parts["digits"] != rows:
                parts["symbols"] = [
                    [entry if isinstance(entry, str) else None for entry in row] for row in rows
                ]
        return Solution(**parts)

    def _keep(self, layer: Layer, value: Any, place: str) -> None:
        earlier, where = self.found.setdefault(layer, (value, place))
        if earlier != value:
            raise GridglotError(
                f"{where} and {place} each start a different answer for the {layer}; keep one, or {_HEADINGS}"
            )

    def _layer_of(self, table: Table) -> Layer:
        """What a grid with no heading is, by its signs and by what the puzzle asks for."""
        wanted, entries = self.expected.layers, {entry.lower() for entry in table.entries()}
        written = {entry for entry in entries if not is_blank(entry)}
        has_digits = "digits" in self.found or "digits" not in wanted
        if entries <= _SHADES.keys():
            if entries & _SURELY_SHADED or ("shading" in wanted and (has_digits or written & {"x", "true"})):
                return "shading"
        elif written and not any(number_in(entry) is not None for entry in written):
            spelled_digits = self.expected.alphabet or self.expected.symbols or self.grid.digits[-1] > 9
            if has_digits if spelled_digits else ("regions" in wanted or "digits" in self.found):
                return "regions"
        return "regions" if "regions" in wanted and "digits" not in wanted else "digits"

    def _without_holes(self, table: Table, layer: Layer) -> Table:
        if not self.grid.holes:
            return table
        cells = [list(row) for row in table.cells]
        for hole in self.grid.holes:
            if layer == "digits" and number_in(entry := cells[hole.row - 1][hole.col - 1]):
                place = table.places[hole.row - 1]
                raise GridglotError(f"{place} has {entry} at {hole}, a hole in the grid; write . there")
            cells[hole.row - 1][hole.col - 1] = "."
        return Table(cells, table.places)

    def _digits(self, table: Table) -> list[list[Any]]:
        expected, digits = self.expected, self.grid.digits
        if expected.symbols and expected.alphabet is None:
            return [list(map(_number_or_symbol, row)) for row in table.cells]
        zero = all(row.count("0") < 2 for row in table.cells) if expected.zero is None else expected.zero
        if zero and 0 not in digits and expected.alphabet is None:
            digits = (0, *digits)
        return read_digits(table, digits, expected.alphabet, expected.givens)

    def _is_the_puzzle(self, rows: DigitRows) -> bool:
        written = ((Cell(r, c), entry) for r, row in enumerate(rows, 1) for c, entry in enumerate(row, 1))
        return {cell: entry for cell, entry in written if entry is not None} == self.expected.givens

    def _with_moves(self, rows: DigitRows | None) -> DigitRows:
        cells = [[""] * self.grid.cols for _ in range(self.grid.rows)]
        for (row, col), (entry, _) in self.moves.items():
            cells[row - 1][col - 1] = entry
        moved = self._digits(Table(cells, ["a move"] * self.grid.rows))
        for cell, (entry, place) in self.moves.items() if rows else ():
            old, new = (rows or moved)[cell.row - 1][cell.col - 1], moved[cell.row - 1][cell.col - 1]
            if old is not None and old != new:
                raise GridglotError(f"{place} puts {entry} in {cell}, but the grid has {old} there; keep one")
        pairs = zip(rows or moved, moved, strict=True)
        return [[new if old is None else old for old, new in zip(*pair, strict=True)] for pair in pairs]


def _number_or_symbol(entry: str) -> int | str | None:
    number = number_in(entry)
    return number if number is not None else None if entry in ("", ".", "null") else entry


def _shading(table: Table) -> list[list[bool | None]]:
    for entry in sorted(table.entries()):
        if entry.lower() not in _SHADES:
            raise table.fault(entry, "which is no shading; write # (shaded), . (unshaded) or ? (undecided)")
    return [[_SHADES[entry.lower()] for entry in row] for row in table.cells]


def _regions(table: Table) -> list[list[str | None]]:
    names = table.entries()
    twins = sorted(name for name in names if name != name.upper() and name.upper() in names)
    if twins and len(names) <= 26:  # past that, both cases are needed
        raise table.fault(
            twins[0], f"which may or may not be region {twins[0].upper()}; write each in one case"
        )
    return [[None if is_blank(entry) else entry for entry in row] for row in table.cells]
