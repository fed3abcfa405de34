"""The variables of any layer, built in or named, by the layer's name."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from gridglot.schema import Pair
from gridglot.solver.logic import Expression, Literal

if TYPE_CHECKING:
    from gridglot.solver.model import SolverModel

# A number with more values than this is a plain integer variable, until a literal for each is asked for.
_MOST_FLAGS = 40


class LayerVariables:
    def __init__(self, model: "SolverModel") -> None:
        self._model = model
        # By layer, the places whose numbers have been asked for. For unknowns, these are all that there are.
        self.asked: dict[str, dict[Any, Expression]] = {}

    def is_linked(self, name: str) -> bool:
        """Whether a layer of regions is held as links between neighbours, and not as a label in each cell."""
        model = self._model
        return model.board.spec(name).type == "regions" and not (name == "regions" and model.labels_regions)

    def lines(self, name: str) -> dict[Pair, Literal]:
        """Whether each step or edge is drawn. For regions, whether two neighbours share one."""
        model = self._model
        pairs = model.board.spec(name).pairs
        return model.shared(("lines", name), lambda: {pair: model.flag() for pair in pairs(model.grid)})

    def literal(self, name: str, place: Any) -> Literal:
        """Of a flag at a cell, or of any other layer at a pair of cells."""
        model = self._model
        kind = model.board.spec(name).type
        if kind == "flag":
            return model.shared(("flag", name, place), model.flag)
        if kind == "regions" and not self.is_linked(name):
            return model.together(*place)
        return self.lines(name)[place]

    def choices(self, name: str, place: Any) -> dict[int, Literal]:
        model = self._model
        if name == "digits":
            return model.choices(place)

        def make() -> dict[int, Literal]:
            flags = model.one_of(model.board.spec(name).numbers(model.grid))
            model.tie(self._variable(name, place), flags)
            return flags

        return model.shared(("choices", name, place), make)

    def number(self, name: str, place: Any) -> Expression:
        model = self._model
        if name == "digits":
            return model.digit(place)
        if len(model.board.spec(name).numbers(model.grid)) <= _MOST_FLAGS:
            self.choices(name, place)
        return self._variable(name, place)

    def _variable(self, name: str, place: Hashable) -> Expression:
        variables = self.asked.setdefault(name, {})
        if place not in variables:
            numbers = self._model.board.spec(name).numbers(self._model.grid)
            variables[place] = self._model.cp.new_int_var(numbers[0], numbers[-1], "")
        return variables[place]
