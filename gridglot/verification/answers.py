"""An answer laid over a puzzle's board, and how two such answers differ."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from gridglot.schema import Board, Cell, GridglotError, LayerSpec, Puzzle, Solution, Violation
from gridglot.schema.cells import some_names
from gridglot.schema.entries import by_cell
from gridglot.schema.layers import BUILT_IN, layer_words
from gridglot.verification.lining_up import line_up
from gridglot.verification.needs import Needs, layers_of


@dataclass
class Answer:
    board: Board  # it has the solution's own layers too, for comparing them
    symbols: Mapping[Cell, str]
    layers: dict[str, LayerSpec]  # those that the solution has
    solution: Solution  # lined up with the puzzle
    notes: list[str]

    @classmethod
    def of(cls, puzzle: Puzzle, solution: Solution, needs: Needs | None = None) -> "Answer":
        grid = puzzle.grid
        for name, rows in solution.tables().items():
            if (size := (len(rows), len(rows[0]) if rows else 0)) != (grid.rows, grid.cols):
                raise GridglotError(
                    f"the solution's {name} layer is {size[0]} x {size[1]}, but the puzzle is"
                    f" {grid.rows} x {grid.cols}; check that it belongs to this puzzle"
                )
        needs = needs or Needs.of(puzzle)
        solution, notes = line_up(grid, needs, solution)
        layers = layers_of(solution)
        for name, wanted in (needs.layers | needs.read).items():
            if (spec := layers.get(name, wanted)).type != wanted.type:
                raise GridglotError(
                    f"the solution's {layer_words(name)} has the type {spec.type}, but the puzzle's has the"
                    f" type {wanted.type}; check that it belongs to this puzzle"
                )
        board = Board.of(
            puzzle, solution, without_digits="digits" not in (needs.layers or layers), layout=needs.layout
        )
        symbols = {cell: text for cell, text in by_cell(grid, solution.symbols).items() if text}
        return cls(board, symbols, layers, solution, notes)

    def entries(self, layer: str) -> Mapping[Any, Any]:
        """What is decided in a layer. Symbols stand among the digits, whatever their case."""
        if layer == "digits" and self.symbols:
            written: dict[Cell, int | str] = {**self.board.digits, **self.symbols}
            return {cell: _comparable(entry) for cell, entry in written.items()}
        return self.board.entries(layer)

    def without(self, layers: Iterable[str]) -> Board:
        """Its board with some named layers left undecided."""
        board = replace(self.board, layers={**self.board.layers, **{name: {} for name in layers}})
        board.shared["layout"] = self.board.shared["layout"]
        return board

    def as_unfinished(self) -> "Answer":
        """Where nothing is marked in a flag, and where no line is drawn, the solver has yet to decide."""
        board, colored = self.board, by_cell(self.board.grid, self.solution.colors)
        shading = {cell: shaded for cell, shaded in board.shading.items() if shaded or cell in colored}
        layers = {name: _marked(board.spec(name), entries) for name, entries in board.layers.items()}
        opened = replace(board, shading=shading, layers=layers)
        opened.shared["layout"] = board.shared["layout"]
        opened.lines_are_final = False
        return replace(self, board=opened)

    def same_as(self, other: "Answer") -> bool:
        return all(getattr(self.board, part) == getattr(other.board, part) for part in (*BUILT_IN, "layers"))

    def shared_layers(self, key: "Answer") -> list[str]:
        """Those that can be compared. Scaffolding may differ between two equal answers."""
        return [
            name
            for name, spec in self.layers.items()
            if name in key.layers and key.layers[name].type == spec.type
            if not self.board.spec(name).is_hidden
        ]

    def differences(self, key: "Answer") -> dict[str, list[Cell]]:
        """By layer, the cells at which both answers have decided, and differently."""
        found = {name: self._differing(key, name) for name in self.shared_layers(key)}
        if "regions" in key.layers and "regions" not in self.layers and "edges" not in found:
            found["edges"] = self._edges_within(key.entries("regions"))
        differences = {name: sorted(set(cells) & self.board.grid.cell_set) for name, cells in found.items()}
        return {name: cells for name, cells in differences.items() if cells}

    def _differing(self, key: "Answer", name: str) -> Iterable[Cell]:
        spec, ours, theirs = key.layers[name], self.entries(name), key.entries(name)
        if spec.type == "regions":
            return _other_division(ours, theirs)
        if spec.is_lines:
            held = key.solution.layers.get(name)
            left_open = set(held.undecided if held else ())
            return chain.from_iterable(
                pair
                for pair, drawn in ours.items()
                if drawn != theirs.get(pair, False) and pair not in left_open
            )
        if spec.look == "circle":  # where the key has neither colour, no circle may stand
            return (cell for cell, black in ours.items() if theirs.get(cell) != black)
        return (cell for cell, entry in ours.items() if theirs.get(cell, entry) != entry)

    def _edges_within(self, regions: Mapping[Cell, str]) -> Iterator[Cell]:
        """Edges that do not yet divide the grid are still wrong where they cut through a region."""
        for (one, other), drawn in self.entries("edges").items() if "edges" in self.layers else ():
            if drawn and one in regions and regions[one] == regions.get(other):
                yield from (one, other)

    def misfits(self, layers: Iterable[str]) -> Iterator[Violation]:
        """Entries that the description of their layer does not allow."""
        grid = self.board.grid
        for name in sorted(set(layers).difference(BUILT_IN)):
            spec, entries = self.board.spec(name), self.entries(name)
            if spec.type == "unknown":
                if not set(entries.values()).issubset(spec.numbers(grid)):
                    yield Violation(rule="layer", cells=(), message=f"The unknown {name} is out of its range")
                continue
            if cells := [cell for cell in spec.skipped if cell in entries]:
                problem = "no number may stand"
            elif spec.type == "number":
                allowed = spec.numbers(grid)
                cells = [cell for cell, entry in entries.items() if entry not in allowed]
                problem = f"a number is not from {allowed[0]} to {allowed[-1]}"
            elif spec.is_lines:
                cells = sorted(set(chain.from_iterable(entries.keys() - set(spec.pairs(grid)))))
                problem = "no step can join the cells" if spec.type == "path" else "no edge parts the cells"
            else:
                continue
            if cells:
                message = f"In the {layer_words(name)}, {problem} at {some_names(cells)}"
                yield Violation(rule="layer", cells=tuple(cells), message=message)


def _marked(spec: LayerSpec, entries: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """A white circle is a mark too, and so is a plain 0."""
    if spec.look == "circle" or (spec.type == "number" and not spec.look):
        return entries
    return {place: entry for place, entry in entries.items() if entry}


def _comparable(entry: int | str) -> int | str:
    if isinstance(entry, int):
        return entry
    return int(entry) if entry.isascii() and entry.isdigit() and len(entry) < 9 else entry.casefold()


def _other_division(ours: Mapping[Cell, str], theirs: Mapping[Cell, str]) -> Iterator[Cell]:
    """Names don't matter: regions are paired off, largest overlap first, and the cells left over differ."""
    pairs = {cell: (name, theirs[cell]) for cell, name in ours.items() if cell in theirs}
    partner: dict[str, str] = {}
    taken = set()
    for (name, key_name), _ in Counter(pairs.values()).most_common():
        if name not in partner and key_name not in taken:
            partner[name] = key_name
            taken.add(key_name)
    return (cell for cell, (name, key_name) in pairs.items() if partner.get(name) != key_name)
