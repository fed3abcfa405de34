"""Values in words, and the setter's own message with its {formulas} filled in."""

import re
from fractions import Fraction

from gridglot.formulas.arithmetic import as_number, parts
from gridglot.formulas.choices import is_list, items_of
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.grounding import Grounder, Names
from gridglot.formulas.scope import Scope
from gridglot.formulas.syntax import GAP, parse
from gridglot.formulas.terms.evaluation import Evaluator
from gridglot.formulas.terms.nodes import is_truth
from gridglot.formulas.values import NOTHING, Area, Choice, Value, is_number, kind_of
from gridglot.schema.cells import Cell

_MOST_LISTED = 12
# Filling one gap takes about as long as this many steps of the budget.
_GAP_STEPS = 50


def filled_in(message: str, grounder: Grounder, evaluator: Evaluator, local: Names) -> str:
    def fill(gap: re.Match[str]) -> str:
        if gap[1] is None:
            return gap[0][0]
        try:
            grounder.scope.spend(_GAP_STEPS)
            formula = parse(gap[1], grounder.formula.define)
            value = Grounder(grounder.scope, formula, grounder.names).value(formula.source.tree, local)
            return shown(grounder.scope, evaluator, value)
        except FormulaError:
            return "?"  # such as the name of a loop that did not fail

    return GAP.sub(fill, message)


def chosen(evaluator: Evaluator, value: Value) -> Value:
    """The case of a choice that holds on this board. The choice itself while that is open."""
    if not isinstance(value, Choice):
        return value
    if evaluator.truth(value.exists) is False:
        return NOTHING
    return next((case for test, case in value.cases if evaluator.truth(test)), value)


def bounds(scope: Scope, evaluator: Evaluator, value: Value) -> tuple[Fraction, Fraction] | None:
    """The least and the most that a number can still be; None if it does not exist."""
    number, exists = as_number(scope, chosen(evaluator, value))
    if evaluator.truth(exists) is False:
        return None
    tops, bottoms = map(evaluator.interval, parts(number))
    corners = [Fraction(top, max(bottom, 1)) for top in tops for bottom in bottoms]
    return min(corners), max(corners)


def figure(number: Fraction) -> str:
    """7, 3.5 or 10/3."""
    return str(float(number)) if number.denominator in (2, 4, 5, 10) else str(number)


def shown(scope: Scope, evaluator: Evaluator, value: Value, *, nested: bool = False) -> str:
    """A cell is shown by its name."""
    value = chosen(evaluator, value)
    if value is NOTHING or value is None:
        return "nothing"
    if isinstance(value, Cell | str):
        return str(value)
    if is_truth(value):
        return {True: "true", False: "false", None: "undecided"}[evaluator.truth(value)]
    if is_number(value) and kind_of(value) != "a cell":
        if (found := bounds(scope, evaluator, value)) is None:
            return "nothing"
        low, high = found
        return figure(low) if low == high else f"{figure(low)} to {figure(high)}"
    if not is_list(value):
        return "undecided" if isinstance(value, Choice) else kind_of(value)
    items = present(scope, evaluator, value)
    words = [shown(scope, evaluator, item, nested=True) for item in items[:_MOST_LISTED]]
    text = ", ".join(words)
    if len(items) > _MOST_LISTED:
        text += f" and {len(items) - _MOST_LISTED} more"
    return f"[{text}]" if nested else text or "none"


def present(scope: Scope, evaluator: Evaluator, items: Value) -> list[Value]:
    """The items that are sure to be in a list."""
    if isinstance(items, Area):
        area = evaluator.state(items.graph).sure.area(items.cell)
        cases = [case for cell, case in items.by_cell.items() if cell in area]
    else:
        cases = list(items_of(scope, items))
    return [item for test, item in cases if evaluator.truth(test)]
