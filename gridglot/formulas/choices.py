"""Values that depend on the answer, and the reading of any value as a truth or as a list."""

from collections.abc import Callable, Iterable, Sequence

from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Node, Term
from gridglot.formulas.values import Case, Choice, Guarded, Layer, Rational, Value, wrong_kind
from gridglot.schema.cells import Cell
from gridglot.schema.mark_facts import MarkFacts

# Handling one case or item takes about as long as this many steps of the budget.
ITEM_STEPS = 2


def choose(scope: Scope, cases: Iterable[Case], exists: Term | None = None) -> Value:
    """The value whose test holds. `exists` says when one does, if the caller knows."""
    tests: list[Term] = []
    flat: list[Case] = []
    inner_exist: list[Term] = []
    for test, value in cases:
        scope.spend(ITEM_STEPS)
        if test is True:
            return value
        if test is False:
            continue
        tests.append(test)
        if type(value) is Choice:
            flat += [(scope.all_of([test, inner]), result) for inner, result in value.cases]
            if value.exists is not True:
                inner_exist.append(scope.implies(test, value.exists))
        else:
            flat.append((test, value))
    exists = scope.any_of(tests) if exists is None else exists
    return Choice(tuple(flat), scope.all_of([exists, *inner_exist]))


def provided(scope: Scope, test: Term, value: Value) -> Value:
    """A value that exists only where a test holds."""
    return value if test is True else choose(scope, [(test, value)], test)


def in_each_case(scope: Scope, value: Value, change: Callable[[Value], Value]) -> Value:
    if type(value) is not Choice:
        return change(value)
    return choose(scope, [(test, change(case)) for test, case in value.cases], value.exists)


def as_truth(scope: Scope, value: Value) -> Term:
    """As in Python, 0, None and an empty list or text are false. So is a value that does not exist."""
    if type(value) is bool or (type(value) is Node and value.is_truth):
        return value
    if isinstance(value, int | Node | Rational):
        return scope.negation(scope.equal(value.top if isinstance(value, Rational) else value, 0))
    if isinstance(value, Choice):
        cases = [(test, as_truth(scope, case)) for test, case in value.cases]
        if len(cases) == 1:
            return scope.all_of(cases[0])
        if value.exists is True:
            return scope.select(cases[:-1], cases[-1][1])
        return scope.select(cases, False)
    if value is None or isinstance(value, str):
        return bool(value)
    if isinstance(value, Cell) or not is_list(value):
        raise wrong_kind(value, "true or false")
    return scope.any_of([test for test, _ in items_of(scope, value)])


def is_list(value: Value) -> bool:
    if isinstance(value, tuple):
        return type(value) is not Cell
    if isinstance(value, Layer):
        return value.spec.type in ("flag", "path")
    # Not isinstance: its detour through the model metaclass is slow.
    return isinstance(value, Guarded) or type(value) is MarkFacts


def as_list(scope: Scope, value: Value) -> tuple[Value, ...] | Guarded:
    """A mark stands for its cells, a flag layer for the cells that have it, and a path for those it visits."""
    if not is_list(value):
        raise wrong_kind(value, "a list")
    if type(value) is MarkFacts:
        value = value.fact("cells")
    elif isinstance(value, Layer):
        value = Guarded([(visits(scope, value, cell), cell) for cell in scope.grid.cells])
    listed: tuple[Value, ...] | Guarded = value
    return listed


def visits(scope: Scope, layer: Layer, cell: Cell) -> Term:
    """Whether a cell has a flag, or is on a path."""
    if layer.spec.type == "flag":
        return scope.flag_at(layer, cell)
    steps = [scope.pair_at(layer, cell, near) for near in scope.grid.around(cell, layer.spec.offsets)]
    return scope.any_of(steps)


def items_of(scope: Scope, value: Value) -> Sequence[Case]:
    """A list's items, each after the test of its being there. A list that does not exist has none."""
    if type(value) is Choice:
        return [
            (scope.all_of([test, there]), item)
            for test, case in value.cases
            for there, item in items_of(scope, case)
        ]
    listed = as_list(scope, value)
    scope.spend(ITEM_STEPS * len(listed.items if isinstance(listed, Guarded) else listed) + 1)
    return listed.items if isinstance(listed, Guarded) else [(True, item) for item in listed]


def list_of(items: Iterable[Case]) -> Value:
    """A plain tuple, unless the answer decides which items are there."""
    kept = [(test, item) for test, item in items if test is not False]
    if all(test is True for test, _ in kept):
        return tuple([item for _, item in kept])
    return Guarded(kept)
