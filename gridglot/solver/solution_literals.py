"""Between a solution and the literals that stand for it."""

from collections.abc import Callable, Sequence
from typing import Any

from gridglot.schema import Cell, Solution
from gridglot.schema.solution import Layer
from gridglot.solver.logic import Literal
from gridglot.solver.model import SolverModel


class SolutionLiterals:
    """Some layers of a model. Making one creates their variables."""

    def __init__(self, model: SolverModel, layers: Sequence[Layer]) -> None:
        self._model = model
        self._has_loop = "loop" in layers
        self._options = {
            layer: {cell: self._options_of(layer, cell) for cell in model.grid.cells}
            for layer in layers
            if layer != "loop"
        }
        self._steps = model.steps if self._has_loop else {}

    def _options_of(self, layer: Layer, cell: Cell) -> dict[Any, Literal]:
        model = self._model
        model.check_deadline()
        if layer == "shading":
            return {True: model.shaded(cell), False: ~model.shaded(cell)}
        if layer == "regions":
            return {_region_name(index): flag for index, flag in enumerate(model.regions[cell])}
        return model.choices(cell)

    def read(self, is_true: Callable[[Literal], bool]) -> Solution:
        grid = self._model.grid
        layers: dict[str, Any] = {}
        for layer, options in self._options.items():
            rows = layers[layer] = [[None] * grid.cols for _ in range(grid.rows)]
            for (row, col), flags in options.items():
                rows[row - 1][col - 1] = next(value for value, flag in flags.items() if is_true(flag))
        if self._has_loop:
            layers["loop"] = [pair for pair, flag in self._steps.items() if is_true(flag)]
        return Solution(**layers)

    def literals(self, solution: Solution) -> list[Literal]:
        """What holds when the layers are as in a solution, which may be partly filled."""
        model, found = self._model, []
        for layer, options in self._options.items():
            rows = getattr(solution, layer) or ()
            entries = {
                c: entry for c in options if rows and (entry := rows[c.row - 1][c.col - 1]) is not None
            }
            if layer == "regions":
                found += self._division(entries)
            else:
                found += [options[cell].get(entry, model.false) for cell, entry in entries.items()]
        if self._has_loop and solution.loop is not None:
            taken = set(solution.loop)
            found += [flag if pair in taken else ~flag for pair, flag in self._steps.items()]
            if len(taken & self._steps.keys()) < len(solution.loop):
                found.append(model.false)
        return found

    def _division(self, names: dict[Cell, str]) -> list[Literal]:
        """Names do not matter: each cell lies with its region's first cell, and those lie apart."""
        model = self._model
        firsts: dict[str, Cell] = {}
        found = []
        for cell, name in names.items():
            if name in firsts:
                found.append(model.together(firsts[name], cell))
            else:
                found += [~model.together(first, cell) for first in firsts.values()]
                firsts[name] = cell
        return found


def _region_name(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (_region_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
