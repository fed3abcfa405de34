"""Between a solution and the literals that stand for it."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from gridglot.schema import Board, Cell, Solution
from gridglot.schema.grid import walled_areas
from gridglot.solver.engine import Valuation
from gridglot.solver.logic import Literal
from gridglot.solver.model import SolverModel


class SolutionLiterals:
    """Some layers of a model. Making one creates their variables."""

    def __init__(self, model: SolverModel, layers: Sequence[str]) -> None:
        self._model = model
        self._specs = {name: model.board.spec(name) for name in layers}
        self._variables = {name: self._variables_of(name) for name in layers}

    def _variables_of(self, name: str) -> Mapping[Any, Any]:
        """By place, a literal, an integer variable, or a literal for each entry."""
        model, spec = self._model, self._specs[name]
        if spec.type == "unknown":
            return model.layers.asked.setdefault(name, {})
        if spec.is_lines or model.layers.is_linked(name):
            return model.layers.lines(name)
        variables: dict[Cell, Any] = {}
        for cell in spec.cells(model.grid):
            model.check_deadline()
            if spec.type == "regions":
                variables[cell] = {
                    _region_name(index): flag for index, flag in enumerate(model.regions[cell])
                }
            elif spec.type == "flag":
                variables[cell] = model.layers.literal(name, cell)
            else:
                variables[cell] = model.choices(cell) if name == "digits" else model.layers.number(name, cell)
        return variables

    def read(self, value: Valuation) -> Solution:
        entries = {name: self._entries(name, value) for name in self._specs}
        return Solution.from_entries(self._model.grid, self._specs, entries)

    def _entries(self, name: str, value: Valuation) -> dict[Any, Any]:
        variables = self._variables[name]
        if self._model.layers.is_linked(name):
            areas = walled_areas(
                self._model.grid, {pair for pair, link in variables.items() if not value(link)}
            )
            return {cell: _region_name(index) for index, area in enumerate(areas) for cell in area}
        if name in ("digits", "regions"):
            return {
                c: next(entry for entry, flag in flags.items() if value(flag))
                for c, flags in variables.items()
            }
        kind = int if self._specs[name].type in ("number", "unknown") else bool
        return {place: kind(value(variable)) for place, variable in variables.items()}

    def visible_part(self, solution: Solution) -> Solution:
        """Two solutions are one if this is equal."""
        return solution.with_layers({name: None for name, spec in self._specs.items() if spec.is_hidden})

    def literals(self, solution: Solution) -> list[Literal]:
        """What holds when the layers, but for hidden ones, are as in a solution, which may be partly filled."""
        board = Board.of(self._model.puzzle, solution, without_digits=True)
        visible = [name for name, spec in self._specs.items() if not spec.is_hidden]
        found = [literal for name in visible for literal in self._literals(name, board.entries(name))]
        if "loop" in self._specs and len(set(solution.loop or ())) < len(solution.loop or ()):
            found.append(self._model.false)  # a step is taken twice
        return found

    def _literals(self, name: str, entries: Mapping[Any, Any]) -> Iterator[Literal]:
        model, variables, kind = self._model, self._variables[name], self._specs[name].type
        if model.layers.is_linked(name):
            for (one, other), link in variables.items():
                if one in entries and other in entries:
                    yield link if entries[one] == entries[other] else ~link
            return
        if kind == "regions":
            yield from self._division(entries)
            return
        for place, entry in entries.items():
            if name == "digits":
                yield model.holds(place, entry)
            elif kind == "number" and place not in variables:
                yield model.false
            elif kind == "number":
                yield model.truth(variables[place] == entry, variables[place] != entry)
            else:
                yield variables.get(place, model.false) if entry else ~variables.get(place, model.false)

    def _division(self, names: Mapping[Cell, str]) -> Iterator[Literal]:
        """Names do not matter: each cell lies with its region's first cell, and those lie apart."""
        model = self._model
        firsts: dict[str, Cell] = {}
        for cell, name in names.items():
            if name in firsts:
                yield model.together(firsts[name], cell)
            else:
                yield from (~model.together(first, cell) for first in firsts.values())
                firsts[name] = cell


def _region_name(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_region_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]
