"""A layer's name used as a function: hot(c), loop(a, b), total(m)."""

from collections.abc import Sequence
from functools import partial

from gridglot.formulas.arithmetic import fixed_whole
from gridglot.formulas.choices import in_each_case, is_list, items_of, visits
from gridglot.formulas.comparisons import joined
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.functions.joining import joining
from gridglot.formulas.functions.registry import as_cell
from gridglot.formulas.scope import REGIONS, Scope
from gridglot.formulas.values import Choice, Layer, Value, is_number, wrong_kind
from gridglot.schema.cells import ORTHOGONAL, Cell
from gridglot.schema.mark_facts import MarkFacts

_USAGE = {
    "flag": {1: "(c)"},
    "number": {1: "(c)"},
    "regions": {2: "(a, b)"},
    "path": {1: "(c)", 2: "(a, b)"},
    "edges": {1: "(c)", 2: "(a, b)"},
}


def read_layer(scope: Scope, name: str, layer: Layer, args: Sequence[Value]) -> Value:
    kind = layer.spec.type
    if kind == "unknown":
        args = [fixed_whole(scope, arg) if is_number(arg) and not _is_cell(arg) else arg for arg in args]
    for place, arg in enumerate(args):
        if type(arg) is Choice:
            return in_each_case(scope, arg, partial(_read_with, scope, name, layer, args, place))
    if kind == "unknown":
        return scope.number_at(layer, ", ".join(_label(scope, arg) for arg in args))
    if len(args) not in _USAGE[kind]:
        raise FormulaError(f"write {' or '.join(name + usage for usage in _USAGE[kind].values())}")
    cell, *other = (as_cell(scope, arg) for arg in args)
    if other and kind == "regions" and layer != REGIONS:
        return joined(scope, joining(scope, layer).areas, cell, *other)
    if other:
        return scope.pair_at(layer, cell, *other)
    if kind == "edges":
        return scope.total([scope.pair_at(layer, cell, cell.shifted(way)) for way in ORTHOGONAL])
    return scope.number_at(layer, cell) if kind == "number" else visits(scope, layer, cell)


def _read_with(
    scope: Scope, name: str, layer: Layer, args: Sequence[Value], place: int, case: Value
) -> Value:
    scope.spend(len(args))
    return read_layer(scope, name, layer, [*args[:place], case, *args[place + 1 :]])


def _is_cell(value: Value) -> bool:
    return isinstance(value.cases[0][1] if type(value) is Choice and value.cases else value, Cell)


def _label(scope: Scope, index: Value) -> str:
    """How an answer names one of many unknowns: "R1C1", "3", or "R1C1 R1C2" for a mark."""
    if isinstance(index, Cell | int | str):
        return str(index)
    if not is_list(index) or not isinstance(index, tuple | MarkFacts):
        raise wrong_kind(index, "a mark, a cell or a number")
    return " ".join([_label(scope, item) for _, item in items_of(scope, index)])
