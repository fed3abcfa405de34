"""Comparing values, and finding them in lists."""

from collections.abc import Callable, Sequence

from gridglot.formulas.arithmetic import as_number, as_whole, fixed_whole, over_one_bottom
from gridglot.formulas.choices import (
    as_list,
    as_truth,
    choose,
    in_each_case,
    is_list,
    items_of,
    list_of,
    visits,
)
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Graph, Node, Term
from gridglot.formulas.values import (
    NOTHING,
    Area,
    Case,
    Choice,
    Guarded,
    Layer,
    Value,
    ValueSet,
    is_number,
    kind_of,
)
from gridglot.schema.cells import Cell
from gridglot.schema.mark_facts import Line, MarkFacts

Test = Callable[[Scope, Value, Value], Term]
# Comparing two values takes about as long as this many steps of the budget.
COMPARISON_STEPS = 4
_WHOLE = (int, Node)

_RELATIONS: dict[str, Callable[[Scope, Term, Term], Term]] = {
    "==": Scope.equal,
    "!=": lambda scope, a, b: scope.negation(scope.equal(a, b)),
    "<=": Scope.at_most,
    "<": lambda scope, a, b: scope.at_most(a, b, 1),
    ">=": lambda scope, a, b: scope.at_most(b, a),
    ">": lambda scope, a, b: scope.at_most(b, a, 1),
}


def _by_cases(scope: Scope, test: Test, one: Value, other: Value) -> Term:
    """A test of two values, at least one of them a choice."""
    if type(one) is Choice:
        return as_truth(scope, in_each_case(scope, one, lambda case: test(scope, case, other)))
    return as_truth(scope, in_each_case(scope, other, lambda case: test(scope, one, case)))


def compare(scope: Scope, sign: str, one: Value, other: Value) -> Term:
    """False, whatever the sign, if either value does not exist."""
    scope.spend(COMPARISON_STEPS)
    if type(one) is Cell:
        one = scope.value(one)
    if type(other) is Cell:
        other = scope.value(other)
    if type(one) in _WHOLE and type(other) in _WHOLE:
        return _RELATIONS[sign](scope, one, other)
    choices = (type(one) is Choice) + (type(other) is Choice)
    if choices == 1 or (choices and not {kind_of(one), kind_of(other)} <= {"a number", "a cell"}):
        return _by_cases(scope, lambda scope, a, b: compare(scope, sign, a, b), one, other)
    if sign in ("==", "!=") and (same := _equal_if_not_numbers(scope, one, other)) is not None:
        return same if sign == "==" else scope.negation(same)
    if sign in ("<=", ">=") and isinstance(one, ValueSet) and isinstance(other, ValueSet):
        return _has_values_of(scope, one, other) if sign == ">=" else _has_values_of(scope, other, one)
    (first, first_exists), (second, second_exists) = as_number(scope, one), as_number(scope, other)
    tops, _ = over_one_bottom(scope, (first, second))
    holds = _RELATIONS[sign](scope, *tops)
    if first_exists is True and second_exists is True:
        return holds
    return scope.all_of([first_exists, second_exists, holds])


def equal(scope: Scope, one: Value, other: Value) -> Term:
    return compare(scope, "==", one, other)


def _equal_if_not_numbers(scope: Scope, one: Value, other: Value) -> Term | None:
    if isinstance(one, str | None) and isinstance(other, str | None):
        return one == other
    if isinstance(one, str) or isinstance(other, str):
        kind = kind_of(other if isinstance(one, str) else one)
        raise FormulaError(f"a text cannot be compared with {kind}; a mark's number is its clue")
    if not (is_list(one) and is_list(other)):
        return None
    if isinstance(one, ValueSet) or isinstance(other, ValueSet):
        return scope.all_of([_has_values_of(scope, one, other), _has_values_of(scope, other, one)])
    first, second = packed(scope, one), packed(scope, other)
    tests = [scope.equal(length(scope, one), length(scope, other))]
    for (here, a), (there, b) in zip(first, second, strict=False):
        tests.append(scope.implies(scope.all_of([here, there]), equal(scope, a, b)))
    return scope.all_of(tests)


def _has_values_of(scope: Scope, items: Value, other: Value) -> Term:
    own = items_of(scope, items)
    return scope.all_of(
        scope.implies(
            test, scope.any_of([scope.all_of([has, equal(scope, item, wanted)]) for has, item in own])
        )
        for test, wanted in items_of(scope, other)
    )


def identical(scope: Scope, one: Value, other: Value) -> Term:
    """Whether two are the same cell, mark or list of cells, whatever they hold."""
    scope.spend(COMPARISON_STEPS)
    if type(one) is Choice or type(other) is Choice:
        return _by_cases(scope, identical, one, other)
    if one is None or other is None or isinstance(one, MarkFacts) or isinstance(other, MarkFacts):
        return bool(one == other)
    if type(one) is Cell and type(other) is Cell:
        return one == other
    if kind_of(one) == kind_of(other) == "a list" and isinstance(one, tuple) and isinstance(other, tuple):
        alike = (matches(scope, a, b) for a, b in zip(one, other, strict=True))
        return len(one) == len(other) and scope.all_of(alike)
    raise FormulaError("'is' asks whether two cells or marks are the same one; write == to compare values")


def matches(scope: Scope, one: Value, other: Value) -> Term:
    """What `in` looks for: the same cell or mark if both are such, and otherwise an equal value."""
    if type(one) is Cell and type(other) is Cell:
        return one == other
    if type(one) is Choice or type(other) is Choice:
        return _by_cases(scope, matches, one, other)
    if one is None or other is None or (isinstance(one, MarkFacts) and isinstance(other, MarkFacts)):
        return identical(scope, one, other)
    if is_list(one) and is_list(other) and isinstance(one, tuple) and isinstance(other, tuple):
        return identical(scope, one, other)
    return equal(scope, one, other)


def contains(scope: Scope, item: Value, items: Value) -> Term:
    if type(item) is Choice or type(items) is Choice:
        return _by_cases(scope, contains, item, items)
    if isinstance(item, str) and isinstance(items, str):
        return item in items
    if type(items) is tuple and items and is_number(item) and (numbers := _plain_numbers(scope, items)):
        term, exists = as_whole(scope, item)
        among = scope.shared(("among", term, numbers), lambda: scope.among(term, numbers))
        return among if exists is True else scope.all_of([exists, among])
    if type(item) is Cell and (found := _contains_cell(scope, item, items)) is not None:
        return found
    return scope.any_of(
        [scope.all_of([test, matches(scope, item, other)]) for test, other in items_of(scope, items)]
    )


def _plain_numbers(scope: Scope, items: tuple[Value, ...]) -> frozenset[int] | None:
    scope.spend(1 + len(items) // 4)
    return frozenset(items) if set(map(type, items)) == {int} else None


def _contains_cell(scope: Scope, cell: Cell, items: Value) -> Term | None:
    """The answer without a walk along the list, if it is a list of cells or of marks."""
    if isinstance(items, Layer) and is_list(items):
        return visits(scope, items, cell)
    if isinstance(items, Area) and items.by_cell is area_items(scope, items.graph):
        return joined(scope, items.graph, items.cell, cell)

    def index() -> tuple[Value, dict[Cell, Term] | None]:
        tests: dict[Cell, Term] = {}
        for test, item in items_of(scope, items):
            if not isinstance(item, Cell | MarkFacts):
                return items, None
            for _, own in items_of(scope, item) if isinstance(item, MarkFacts) else [(True, item)]:
                tests[own] = scope.any_of([tests[own], test]) if own in tests else test
        return items, tests  # the list is kept so that its id stays its own

    tests = scope.shared(("cells in", id(items)), index)[1]
    return None if tests is None else tests.get(cell, False)


def area_items(scope: Scope, graph: Graph) -> dict[Cell, Case]:
    """The `by_cell` of an area that lists its own cells."""
    return scope.shared(("area", graph), lambda: {cell: (True, cell) for cell in graph.members})


def joined(scope: Scope, graph: Graph, one: Cell, other: Cell) -> Term:
    if one == other or not (one in graph.members and other in graph.members):
        return one == other and graph.members.get(one, False)
    return scope.node("joined", (), (graph, one, other), truth=True)


def lacks(scope: Scope, item: Value, items: Value) -> Term:
    if type(item) is Choice or type(items) is Choice:
        return _by_cases(scope, lacks, item, items)
    exists = True
    if type(item) is Cell and item not in scope.inside:
        exists = all(isinstance(other, Cell | MarkFacts) for _, other in items_of(scope, items))
    return scope.all_of([exists, scope.negation(contains(scope, item, items))])


def differs(scope: Scope, one: Value, other: Value) -> Term:
    if type(one) is Choice or type(other) is Choice:
        return _by_cases(scope, differs, one, other)
    return scope.negation(identical(scope, one, other))


def length(scope: Scope, items: Value) -> Term:
    return scope.total([test for test, _ in items_of(scope, items)])


def in_order(scope: Scope, items: Value) -> Sequence[Case]:
    """The items of a list whose order matters."""
    listed = as_list(scope, items)
    if isinstance(listed, Line) and len(listed.paths) > 1:
        raise FormulaError("this line forks, so its cells have no one order; loop over its paths instead")
    return items_of(scope, listed)


def _counts_before(scope: Scope, items: Sequence[Case]) -> list[Term]:
    counts: list[Term] = [0]
    for test, _ in items:
        counts.append(scope.total([counts[-1], test]))
    return counts


def packed(scope: Scope, items: Value) -> Sequence[Case]:
    """A list with its gaps closed: for each place, whether the list is that long, and the item there."""
    listed = in_order(scope, items)
    if all(test is True for test, _ in listed):
        return listed
    counts = _counts_before(scope, listed)
    places = [(scope.at_most(place, counts[-1], 1), place) for place in range(len(listed))]
    return [(there, _item_at(scope, listed, counts, place, there)) for there, place in places]


def _item_at(scope: Scope, items: Sequence[Case], counts: Sequence[Term], place: int, exists: Term) -> Value:
    cases = [
        (scope.all_of([test, scope.equal(count, place)]), item)
        for (test, item), count in zip(items[place:], counts[place:], strict=False)
    ]
    return choose(scope, cases, exists)


def item_at(scope: Scope, items: Value, index: Value, *, from_end: bool = False) -> Value:
    """Counted from 0. Only with `from_end` does a negative index count back from the last item."""
    if type(items) is Choice:
        return in_each_case(scope, items, lambda case: item_at(scope, case, index, from_end=from_end))
    if type(items) is tuple and type(index) is int:
        lowest = -len(items) if from_end else 0
        return items[index] if lowest <= index < len(items) else NOTHING
    listed = in_order(scope, items)
    is_fixed = all(test is True for test, _ in listed)

    def at(place: int) -> Value:
        ordered = listed
        if place < 0 and from_end:
            ordered, place = listed[::-1], -1 - place
        if not 0 <= place < len(listed):
            return NOTHING
        if is_fixed:
            return ordered[place][1]
        counts = _counts_before(scope, ordered)
        return _item_at(scope, ordered, counts, place, scope.at_most(place, counts[-1], 1))

    return in_each_case(scope, fixed_whole(scope, index), at)


def sliced(scope: Scope, items: Value, cut: slice) -> Value:
    listed = in_order(scope, items)
    if all(test is True for test, _ in listed):
        return list_of(listed[cut])
    if cut == slice(None, None, -1):
        return Guarded(listed[::-1])
    if cut.step not in (None, 1):
        raise FormulaError("a list that depends on the answer can be sliced only in steps of 1")
    counts = _counts_before(scope, listed)
    start, stop = (
        scope.total([counts[-1], end]) if end is not None and end < 0 else end
        for end in (cut.start, cut.stop)
    )
    kept = []
    for (test, item), place in zip(listed, counts, strict=False):
        begun = True if start is None else scope.at_most(start, place)
        unfinished = True if stop is None else scope.at_most(place, stop, 1)
        kept.append((scope.all_of([test, begun, unfinished]), item))
    return list_of(kept)


def filtered(scope: Scope, items: Value, keep: Callable[[Value], Term]) -> Value:
    if isinstance(items, Area):
        scope.spend(COMPARISON_STEPS * len(items.by_cell))
        return items.having(
            {c: (scope.all_of([t, keep(item)]), item) for c, (t, item) in items.by_cell.items()}
        )
    return list_of([(scope.all_of([test, keep(item)]), item) for test, item in items_of(scope, items)])
