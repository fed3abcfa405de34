"""A formula laid on a puzzle's grid, ready to be judged on any answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from gridglot.formulas.arithmetic import value_term
from gridglot.formulas.errors import FormulaError, too_deep
from gridglot.formulas.explaining import Failure, failures
from gridglot.formulas.grounding import Grounder
from gridglot.formulas.scope import Modifier, Scope
from gridglot.formulas.syntax import Formula
from gridglot.formulas.terms.evaluation import evaluator_of
from gridglot.formulas.terms.nodes import Term
from gridglot.formulas.values import Layer, Value
from gridglot.schema.board import Board
from gridglot.schema.cells import Cell

# Starting on a formula takes about as long as this many steps of the budget.
_START_STEPS = 50


@dataclass(frozen=True, eq=False)
class Claim:
    """`layers` names the layers that it reads, such as "digits", "shading" and "hot"."""

    term: Term
    layers: frozenset[str]
    grounder: Grounder
    modifier: Modifier | None

    def truth(self, board: Board) -> bool | None:
        """None while later entries may still decide it."""
        return evaluator_of(board).truth(self.term)

    def failures(self, board: Board, message: str = "") -> list[Failure]:
        """Why it is false, if it is. `message` replaces the usual words, and its {formulas} are filled in."""
        if self.truth(board) is not False:
            return []
        self.grounder.scope.reads_built_in = self.grounder.is_built_in
        with self.grounder.scope.working_on("messages", self.modifier):
            return failures(self.grounder, evaluator_of(board), self.term, message)


def ground(
    formula: Formula,
    board: Board,
    names: Mapping[str, Value] | None = None,
    value: Formula | None = None,
    *,
    limited: bool = True,
    built_in: bool = False,
) -> Claim:
    """Uses only the board's layout. `value` is what `cell` counts as in arithmetic. Raises FormulaError.

    The `limited` formulas of one board share one budget of steps. In one that is `built_in` or not limited,
    a layer of the puzzle cannot hide a name of the language.
    """
    scope = scope_of(board)
    modifier = scope.shared(value, lambda: _modifier(scope, value)) if value else None
    grounder = Grounder(
        scope, formula, {**formula.bound, **(names or {})}, is_built_in=built_in or not limited
    )
    scope.reads_built_in = grounder.is_built_in
    with scope.working_on("rules" if limited else "built-in rules", modifier):
        try:
            scope.spend(_START_STEPS + len(formula.names))
            grounder.check_names()
            term = grounder.truth(formula.source.tree, {})
        except RecursionError:
            raise too_deep() from None
    named = (scope.layer(name) for name in formula.names.difference(grounder.names))
    layers = scope.layers_in(term).union(layer.name for layer in named if isinstance(layer, Layer))
    return Claim(term, layers, grounder, modifier)


def scope_of(board: Board) -> Scope:
    """Boards that name the same `layout` board among what they share ground each rule only once."""
    if Scope not in board.shared:
        layout = board.shared.get("layout")
        is_alike = layout is not None and scope_of(layout).suits(board)
        board.shared[Scope] = scope_of(board.shared["layout"]) if is_alike else Scope(board)
    scope: Scope = board.shared[Scope]
    return scope


def _modifier(scope: Scope, formula: Formula) -> Modifier:
    values: dict[Cell, Value] = {}

    def value_of(cell: Cell) -> Value:
        if cell not in values:
            grounder = Grounder(scope, formula, {**formula.bound, "cell": cell})
            try:
                with scope.working_on("rules", None):  # within it, a cell stands for its digit
                    values[cell] = value_term(scope, grounder.value(formula.source.tree, {}))
            except FormulaError as error:
                raise formula.source.blame(error, formula.source.tree) from None
        return values[cell]

    return value_of
