"""The tables, moves and lists of cells found in a solution file, put together as its layers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from gridglot.formats.grids.tables import Table
from gridglot.formats.solutions.digits import DigitRows, is_blank, number_in, read_digits
from gridglot.formats.solutions.headings import Headings
from gridglot.formats.solutions.signs import FLAGS, SURELY_SHADED, can_read, has_own_signs, read_signs
from gridglot.schema import Cell, Grid, GridglotError, LayerEntries, LayerSpec, Pair, Solution
from gridglot.schema.entries import as_rows, closed_steps, edge_ends, in_one_order
from gridglot.schema.layers import BUILT_IN, layer_words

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
    specs: Mapping[str, LayerSpec] = field(default_factory=dict)  # the layers that are not built in


class SolutionBuilder:
    """Each `add` takes one thing of the file, and `solution` gives the whole."""

    def __init__(self, expected: Expected) -> None:
        self.expected = expected
        self.grid = expected.grid
        self.specs = {**BUILT_IN, **expected.specs}
        self.headings = Headings(self.specs)
        self.found: dict[str, tuple[Any, str]] = {}  # each layer, and where it stands
        self.moves: dict[Cell, tuple[str, str]] = {}

    def wanted(self, *types: str) -> list[str]:
        """The layers of these types that an answer needs."""
        return [
            name for name in self.expected.layers if name in self.specs and self.specs[name].type in types
        ]

    def layer_of_cells(self, place: str) -> str:
        """What a list of cells with no heading is."""
        return only_layer(self.wanted("path", "edges") or self.wanted("flag") or ["loop"], place)

    def add_table(self, table: Table, layer: str | None = None) -> None:
        # Where no digits are wanted, a title such as "Values" says nothing.
        if (
            layer == "digits"
            and layer not in self.expected.layers
            and self._marked_layers(table, has_digits=False)
        ):
            layer = None
        layer = layer or self._layer_of(table)
        place, spec = table.places[0], self.specs[layer]
        if spec.is_lines:
            advice = "list its cells in order, as in R1C1 R1C2 R2C2"
            if spec.type == "edges":
                advice = "draw it with +, - and |, or list the cells beside each edge, as in R1C1-R1C2"
            raise GridglotError(f"the {layer_words(layer)} at {place} is a grid; {advice}")
        table = self._without_holes(table, layer)
        rows = (
            self._digits(table) if layer == "digits" else read_signs(table, layer, spec, self.expected.givens)
        )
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

    def add_flagged(self, layer: str, cells: Sequence[Cell], place: str) -> None:
        """The other cells are not marked."""
        self._keep(layer, list(map(list, as_rows(self.grid, dict.fromkeys(cells, True), False))), place)

    def add_walk(self, layer: str, cells: Sequence[Cell], place: str) -> None:
        """The cells of a path in order. The loop closes by itself, and any other path where its list does."""
        if self.specs[layer].type == "edges" and len(cells) not in (0, 2):
            raise GridglotError(
                f"the edges at {place} are not in pairs; write the cells beside each as R1C1-R1C2"
            )
        steps = closed_steps(list(map(str, cells))) if layer == "loop" and cells else list(pairwise(cells))
        self.add_lines(layer, steps, place)

    def add_lines(
        self, layer: str, pairs: Sequence[Pair], place: str, undecided: Sequence[Pair] = ()
    ) -> None:
        if layer == "loop" and undecided:
            raise GridglotError(f"the loop at {place} has a ?; leave out the steps that are undecided")
        is_edges = self.specs[layer].type == "edges"
        for pair in pairs:
            if is_edges and (edge_ends(pair) is None or self.grid.cell_set.isdisjoint(pair)):
                raise GridglotError(
                    f"{place} has {pair[0]}-{pair[1]}, but no edge of the grid separates them; correct it"
                )
        self._keep(layer, (in_one_order(pairs), in_one_order(undecided)), place)

    def add_entries(self, layer: str, entries: LayerEntries, place: str) -> None:
        """A layer that says itself what it is."""
        self._keep(layer, entries, place)

    def check_cell(self, cell: Cell, place: str, layer: str | None = None) -> None:
        """An edge on the rim has one of its cells outside the grid."""
        if cell not in self.grid and not (layer and self.specs[layer].type == "edges"):
            size = f"{self.grid.rows} x {self.grid.cols}"
            raise GridglotError(f"{place} names {cell}, which is not in the {size} grid; correct it")

    def solution(self) -> Solution:
        parts: dict[str, Any] = {name: value for name, (value, _) in self.found.items() if name in BUILT_IN}
        if "loop" in parts:
            parts["loop"] = parts["loop"][0]
        parts["layers"] = {
            name: self._entries(name, value)
            for name, (value, _) in self.found.items()
            if name not in BUILT_IN
        }
        if self.moves:
            parts["digits"] = self._with_moves(parts.get("digits"))
        if self.expected.symbols and (rows := parts.get("digits")):
            parts["digits"] = [[entry if isinstance(entry, int) else None for entry in row] for row in rows]
            if parts["digits"] != rows:
                parts["symbols"] = [
                    [entry if isinstance(entry, str) else None for entry in row] for row in rows
                ]
        return Solution(**parts)

    def _entries(self, layer: str, value: Any) -> LayerEntries:
        if isinstance(value, LayerEntries):
            return value
        spec = self.specs[layer]
        if spec.is_lines:
            return LayerEntries(type=spec.type, look=spec.look, lines=value[0], undecided=value[1])
        return LayerEntries(type=spec.type, look=spec.look, rows=value)

    def _keep(self, layer: str, value: Any, place: str) -> None:
        earlier, where = self.found.setdefault(layer, (value, place))
        if earlier != value:
            raise GridglotError(
                f"{where} and {place} each start a different answer for the {layer_words(layer)};"
                f" keep one, or {_HEADINGS}",
                code="several-answers",
            )

    def _layer_of(self, table: Table) -> str:
        """What a grid with no heading is, by its signs and by what the puzzle asks for."""
        wanted, entries = self.expected.layers, {entry.lower() for entry in table.entries()}
        written = {entry for entry in entries if not is_blank(entry)}
        has_digits = "digits" in self.found or "digits" not in wanted
        if marked := self._marked_layers(table, has_digits=has_digits):
            return only_layer(marked, table.places[0])
        if entries <= FLAGS.keys():
            if entries & SURELY_SHADED:
                return "shading"
        elif written and not any(number_in(entry) is not None for entry in written):
            spelled_digits = self.expected.alphabet or self.expected.symbols or self.grid.digits[-1] > 9
            if has_digits if spelled_digits else (self.wanted("regions") or "digits" in self.found):
                return "regions"
        others = [name for name in self.wanted("number", "regions") if not self.specs[name].look]
        return only_layer(others, table.places[0]) if others and "digits" not in wanted else "digits"

    def _marked_layers(self, table: Table, *, has_digits: bool) -> list[str]:
        """The flags and the symbols among the needed layers that a grid may be."""
        specs = {name: self.specs[name] for name in self.wanted("flag", "number")}
        readable = [
            name
            for name, spec in specs.items()
            if (spec.type == "flag" or spec.look) and can_read(table, spec, self.expected.givens)
        ]
        entries = {entry.lower() for entry in table.entries()}
        # Until the digits are found, a * may be an empty cell among them, and a 1 one of them.
        is_marked = has_digits or not entries.isdisjoint({*SURELY_SHADED, "x", "true"})
        shown = [name for name in readable if has_own_signs(table, specs[name])]
        if is_marked:
            return shown or readable
        return [] if any(map(str.isdigit, entries)) else shown

    def _without_holes(self, table: Table, layer: str) -> Table:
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
        if not rows:
            return moved
        for cell, (entry, place) in self.moves.items():
            old, new = rows[cell.row - 1][cell.col - 1], moved[cell.row - 1][cell.col - 1]
            if old is not None and old != new:
                raise GridglotError(f"{place} puts {entry} in {cell}, but the grid has {old} there; keep one")
        pairs = zip(rows, moved, strict=True)
        return [[new if old is None else old for old, new in zip(*pair, strict=True)] for pair in pairs]


def _number_or_symbol(entry: str) -> int | str | None:
    number = number_in(entry)
    if number is not None:
        return number
    return None if entry in ("", ".", "null") else entry


def only_layer(layers: Sequence[str], place: str) -> str:
    """The layer that something with no heading is, if just one of the puzzle's can be."""
    if len(layers) > 1:
        first, second = map(layer_words, layers[:2])
        raise GridglotError(
            f"what starts at {place} may be the {first} or the {second}; put a heading such as"
            f" {layers[0].capitalize()} above it"
        )
    return layers[0]
