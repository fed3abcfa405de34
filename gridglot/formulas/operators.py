"""The signs between two values, on numbers and on lists, square brackets, and the names after a dot."""

import ast
from collections.abc import Callable, Collection
from functools import partial

from gridglot.formulas import arithmetic, comparisons
from gridglot.formulas.choices import in_each_case, is_list, items_of, list_of
from gridglot.formulas.comparisons import contains, filtered
from gridglot.formulas.errors import FormulaError, suggestion
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Term
from gridglot.formulas.values import NOTHING, Choice, Value, kind_of
from gridglot.schema.cells import Cell
from gridglot.schema.mark_facts import MARK_NAMES, MarkFacts

_ON_NUMBERS: dict[type[ast.operator], arithmetic.Operation] = {
    ast.Add: arithmetic.add,
    ast.Sub: arithmetic.subtract,
    ast.Mult: arithmetic.multiply,
    ast.Div: arithmetic.divide,
    ast.FloorDiv: arithmetic.floor_divide,
    ast.Mod: arithmetic.remainder,
    ast.Pow: arithmetic.power,
}
_SIGNS: dict[type[ast.cmpop], str] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_TESTS: dict[type[ast.cmpop], comparisons.Test] = {
    ast.In: comparisons.contains,
    ast.NotIn: comparisons.lacks,
    ast.Is: comparisons.identical,
    ast.IsNot: comparisons.differs,
}
_CELL_NAMES = ("row", "col", "box")


def relation(scope: Scope, op: ast.cmpop, one: Value, other: Value) -> Term:
    sign = _SIGNS.get(type(op))
    return comparisons.compare(scope, sign, one, other) if sign else _TESTS[type(op)](scope, one, other)


def operate(scope: Scope, op: ast.operator, one: Value, other: Value) -> Value:
    if _is_list(one) or _is_list(other):
        return in_each_case(
            scope, one, lambda a: in_each_case(scope, other, lambda b: _on_lists(scope, op, a, b))
        )
    if type(op) in _ON_NUMBERS:
        return arithmetic.calculate(scope, _ON_NUMBERS[type(op)], one, other)
    if one is NOTHING or other is NOTHING:
        return NOTHING
    raise FormulaError("& and | are for lists; between tests, write 'and' or 'or'")


def _is_list(value: Value) -> bool:
    return is_list(value.cases[0][1] if type(value) is Choice and value.cases else value)


def _on_lists(scope: Scope, op: ast.operator, one: Value, other: Value) -> Value:
    if isinstance(op, ast.Mult) and type(other) is int:
        scope.spend(max(other, 0))
        return list_of([item for _ in range(other) for item in items_of(scope, one)])
    if not (is_list(one) and is_list(other)):
        single = kind_of(other if is_list(one) else one)
        raise FormulaError(f"this has a list on one side and {single} on the other; use sum(list), or [item]")
    if isinstance(op, ast.BitAnd):
        return filtered(scope, one, lambda item: contains(scope, item, other))
    if isinstance(op, ast.Sub):
        return filtered(scope, one, lambda item: scope.negation(contains(scope, item, other)))
    if isinstance(op, ast.BitOr):
        other = _on_lists(scope, ast.Sub(), other, one)
    elif not isinstance(op, ast.Add):
        raise FormulaError("lists can be joined with +, reduced with - and intersected with &, and no more")
    return list_of([*items_of(scope, one), *items_of(scope, other)])


def attribute(scope: Scope, name: str, owner: Value) -> Value:
    if isinstance(owner, MarkFacts) and name in MARK_NAMES:
        scope.spend(len(owner.label) + (len(owner.cells) if owner.paths else 0))
        return owner.fact(name)
    if isinstance(owner, Cell) and name in _CELL_NAMES:
        if name != "box":
            return owner.row if name == "row" else owner.col
        return scope.box_of()[owner] + 1 if owner in scope.box_of() else NOTHING
    known: Collection[str] = ()
    if isinstance(owner, MarkFacts):
        known = MARK_NAMES
    elif isinstance(owner, Cell):
        known = _CELL_NAMES
    advice = suggestion(name, known) or (f"; it has .{', .'.join(known)}" if known else "")
    raise FormulaError(f"{kind_of(owner)} has no .{name}{advice}")


def subscript(scope: Scope, items: Value, index: ast.expr, read: Callable[[ast.expr], Value]) -> Value:
    """An item or a slice. `read` gives what a part of the index stands for."""
    if not isinstance(index, ast.Slice):
        return comparisons.item_at(scope, items, read(index), from_end=_has_minus(index))
    written = index.lower, index.upper, index.step
    ends = [end and arithmetic.fixed_whole(scope, read(end)) for end in written]

    def cut(*chosen: Value) -> Value:
        if len(chosen) <= len(ends):
            return in_each_case(scope, (items, *ends)[len(chosen)], partial(cut, *chosen))
        listed, *numbers = chosen
        numbers = [
            n if w is None or _has_minus(w) else max(n, 0) for n, w in zip(numbers, written, strict=True)
        ]
        if numbers[-1] == 0:
            raise FormulaError("a slice cannot go in steps of 0")
        return comparisons.sliced(scope, listed, slice(*numbers))

    return cut()


def _has_minus(part: ast.expr) -> bool:
    """Whether it is written with a minus sign in front."""
    while isinstance(part, ast.BinOp):
        part = part.left
    return isinstance(part, ast.UnaryOp) and isinstance(part.op, ast.USub)
