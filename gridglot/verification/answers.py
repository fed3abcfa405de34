"""An answer laid over a puzzle's board, and how two such answers differ."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from gridglot.schema import Board, Cell, GridglotError, Puzzle, Solution, Violation
from gridglot.schema.cells import some_names
from gridglot.schema.solution import LAYERS, Layer


@dataclass
class Answer:
    board: Board
    symbols: Mapping[Cell, str]
    layers: tuple[Layer, ...]  # those that the solution has

    @classmethod
    def of(cls, puzzle: Puzzle, solution: Solution) -> "Answer":
        grid = puzzle.grid
        for name, rows in solution.tables().items():
            if (size := (len(rows), len(rows[0]) if rows else 0)) != (grid.rows, grid.cols):
                raise GridglotError(
                    f"the solution's {name} layer is {size[0]} x {size[1]}, but the puzzle is"
                    f" {grid.rows} x {grid.cols}; check that it belongs to this puzzle"
                )
        table = solution.symbols or ()
        symbols = {cell: text for cell in grid.cells if table and (text := table[cell[0] - 1][cell[1] - 1])}
        return cls(Board.of(puzzle, solution), symbols, layers_of(solution))

    def entries(self, layer: Layer) -> Mapping[Cell, Any]:
        """The decided cells of any layer but the loop. Symbols stand among the digits, whatever their case."""
        if layer == "digits" and self.symbols:
            written: dict[Cell, int | str] = {**self.board.digits, **self.symbols}
            return {cell: _comparable(entry) for cell, entry in written.items()}
        entries: Mapping[Cell, Any] = getattr(self.board, layer)
        return entries

    def same_as(self, other: "Answer") -> bool:
        return all(getattr(self.board, layer) == getattr(other.board, layer) for layer in LAYERS)

    def differences(self, key: "Answer") -> dict[Layer, list[Cell]]:
        """By layer, the cells at which both answers have decided, and differently."""
        shared = (layer for layer in self.layers if layer in key.layers)
        found = {layer: sorted(set(_COMPARE[layer](self, key, layer))) for layer in shared}
        return {layer: cells for layer, cells in found.items() if cells}


def layers_of(solution: Solution) -> tuple[Layer, ...]:
    has = {**solution.__dict__, "digits": solution.digits or solution.symbols}
    return tuple([layer for layer in LAYERS if has[layer] is not None])


def key_violation(layer: Layer, cells: list[Cell]) -> Violation:
    verb = "differ" if layer.endswith("s") else "differs"
    message = f"Answer key: the {layer} {verb} from the link's own answer at {some_names(cells)}"
    return Violation(rule="answer-key", cells=tuple(cells), message=message)


def _comparable(entry: int | str) -> int | str:
    if isinstance(entry, int):
        return entry
    return int(entry) if entry.isascii() and entry.isdigit() and len(entry) < 9 else entry.casefold()


def _other_entries(answer: Answer, key: Answer, layer: Layer) -> Iterator[Cell]:
    expected = key.entries(layer)
    return (cell for cell, entry in answer.entries(layer).items() if expected.get(cell, entry) != entry)


def _other_division(answer: Answer, key: Answer, layer: Layer) -> Iterator[Cell]:
    """Names don't matter: regions are paired off, largest overlap first, and the cells left over differ."""
    ours, theirs = answer.entries(layer), key.entries(layer)
    pairs = {cell: (name, theirs[cell]) for cell, name in ours.items() if cell in theirs}
    partner: dict[str, str] = {}
    taken = set()
    for (name, key_name), _ in Counter(pairs.values()).most_common():
        if name not in partner and key_name not in taken:
            partner[name] = key_name
            taken.add(key_name)
    return (cell for cell, (name, key_name) in pairs.items() if partner.get(name) != key_name)


def _other_steps(answer: Answer, key: Answer, layer: Layer) -> Iterator[Cell]:
    ours, theirs = set(answer.board.loop or ()), set(key.board.loop or ())
    return chain.from_iterable(ours ^ theirs if answer.board.loop_is_final else ours - theirs)


_COMPARE: dict[Layer, Callable[[Answer, Answer, Layer], Iterator[Cell]]] = {
    "digits": _other_entries,
    "shading": _other_entries,
    "regions": _other_division,
    "loop": _other_steps,
}
