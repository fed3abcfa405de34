"""Functions that make lists from lists, or pick from them."""

from collections.abc import Sequence
from itertools import combinations

from gridglot.formulas import arithmetic
from gridglot.formulas.arithmetic import numbers_in, ratio
from gridglot.formulas.choices import choose, items_of, list_of, provided
from gridglot.formulas.comparisons import equal, in_order, item_at, matches, packed, sliced
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.functions.registry import as_cell, function
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Node, Term, span
from gridglot.formulas.values import Case, Value, ValueSet, is_number, wrong_kind
from gridglot.schema.cells import Cell
from gridglot.schema.mark_facts import Line, is_closed


@function("range(from[, to, step])")
def numbers_from(scope: Scope, *ends: int) -> Value:
    if ends[2:] == (0,):
        raise FormulaError("a range cannot go in steps of 0")
    numbers = range(*ends)
    scope.spend(max(0, (numbers.stop - numbers.start) // numbers.step) // 8)
    return tuple(numbers)


@function("enumerate(list[, n])")
def numbered(scope: Scope, items: Value, start: Term = 0) -> Value:
    found = []
    for test, item in in_order(scope, items):
        found.append((test, (start, item)))
        start = scope.total([start, test])
    return list_of(found)


@function("zip(list, list[, list, list])")
def side_by_side(scope: Scope, *lists: Value) -> Value:
    places = zip(*[packed(scope, items) for items in lists], strict=False)
    return list_of([_together(scope, place) for place in places])


def _together(scope: Scope, cases: Sequence[Case]) -> Case:
    """A tuple of some items, which is there if they all are."""
    scope.spend(2 + len(cases))
    return scope.all_of([test for test, _ in cases]), tuple([item for _, item in cases])


@function("words(text)")
def words(scope: Scope, text: Value) -> tuple[str, ...]:
    if not isinstance(text, str):
        raise wrong_kind(text, "a text, such as a mark's label,")
    scope.spend(len(text))
    return tuple(text.replace(",", " ").split())


@function("reversed(list)")
def backwards(scope: Scope, items: Value) -> Value:
    return sliced(scope, items, slice(None, None, -1))


@function("sorted(items)")
def from_least(scope: Scope, items: Value) -> Value:
    tops, bottom, tests, exist = numbers_in(scope, items)
    highest = max((span(top)[1] for top in tops), default=0)
    row = [scope.select([(test, top)], highest) for test, top in zip(tests, tops, strict=True)]
    if not any(isinstance(term, Node) for term in row):
        row.sort()
    else:
        for turn in range(len(row)):  # swapping neighbours, the even and the odd ones in turn
            for left in range(turn % 2, len(row) - 1, 2):
                pair = row[left], row[left + 1]
                row[left : left + 2] = scope.node("min", pair), scope.node("max", pair)
    count = scope.total(tests)
    found = [(scope.at_most(place, count, 1), ratio(scope, top, bottom)) for place, top in enumerate(row)]
    return provided(scope, exist, list_of(found))


@function("set(items)")
def different_values(scope: Scope, items: Value) -> Value:
    listed = items_of(scope, items)
    if not all(is_number(item) for _, item in listed):
        return ValueSet(_first_of_each(scope, listed))
    tops, bottom, tests, exist = numbers_in(scope, items)
    holders: dict[int, list[Term]] = {}
    for test, top in zip(tests, tops, strict=True):
        for number in scope.numbers(top):
            scope.spend(4)
            holders.setdefault(number, []).append(scope.all_of([test, scope.equal(top, number)]))
    found = [(scope.any_of(holders[number]), ratio(scope, int(number), bottom)) for number in sorted(holders)]
    return provided(scope, exist, ValueSet(case for case in found if case[0] is not False))


def _first_of_each(scope: Scope, items: Sequence[Case]) -> list[Case]:
    found: list[Case] = []
    for test, item in items:
        repeats = scope.any_of([scope.all_of([there, equal(scope, item, other)]) for there, other in found])
        if (is_new := scope.all_of([test, scope.negation(repeats)])) is not False:
            found.append((is_new, item))
    return found


@function("flatten(lists)")
def flatten(scope: Scope, lists: Value) -> Value:
    return list_of(
        (scope.all_of([outer, inner]), item)
        for outer, items in items_of(scope, lists)
        for inner, item in items_of(scope, items)
    )


@function("union(items)")
def union(scope: Scope, lists: Value) -> Value:
    tests: dict[Cell, list[Term]] = {}
    for test, item in items_of(scope, flatten(scope, lists)):
        tests.setdefault(as_cell(scope, item), []).append(test)
    return list_of([(scope.any_of(some), cell) for cell, some in tests.items()])


def _first_case(scope: Scope, cases: Sequence[Case]) -> Value:
    found, passed = [], False
    for test, item in cases:
        found.append((scope.all_of([test, scope.negation(passed)]), item))
        passed = scope.any_of([passed, test])  # type: ignore[assignment]
    return choose(scope, found, passed)


@function("first(list)")
def first(scope: Scope, items: Value) -> Value:
    return _first_case(scope, in_order(scope, items))


@function("last(list)")
def last(scope: Scope, items: Value) -> Value:
    return _first_case(scope, in_order(scope, items)[::-1])


@function("nth(list, x)")
def nth(scope: Scope, items: Value, place: Value) -> Value:
    return item_at(scope, items, arithmetic.calculate(scope, arithmetic.subtract, place, 1))


@function("index(list, item)")
def place_of(scope: Scope, items: Value, wanted: Value) -> Value:
    places = items_of(scope, numbered(scope, items, 1))
    return _first_case(
        scope, [(scope.all_of([t, matches(scope, wanted, item)]), n) for t, (n, item) in places]
    )


@function("pairs(list)")
def pairs(scope: Scope, items: Value) -> Value:
    if isinstance(items, tuple):
        return windows(scope, items, 2)
    listed, found = in_order(scope, items), []
    for place, (clear, one) in enumerate(listed):
        for test, other in listed[place + 1 :]:
            found.append((scope.all_of([clear, test]), (one, other)))
            if (clear := scope.all_of([clear, scope.negation(test)])) is False:
                break
    return list_of(found)


@function("windows(list, n)")
def windows(scope: Scope, items: Value, size: int) -> Value:
    if size < 1:
        raise FormulaError("a window has at least 1 item")
    if not isinstance(items, Line):
        listed = packed(scope, items)
        return list_of([_together(scope, listed[end - size : end]) for end in range(size, len(listed) + 1)])
    found: dict[Value, Value] = {}
    for path in items.paths:
        if is_closed(path):
            path = path[:-1] + path[: size - 1] if size < len(path) else ()
        for end in range(size, len(path) + 1):
            scope.spend(2 + size)
            window = path[end - size : end]
            found.setdefault(min(window, window[::-1]), window)
    return tuple(found.values())


@function("combinations(list, n)")
def groups_of(scope: Scope, items: Value, size: int) -> Value:
    listed = items_of(scope, items)
    if not 0 <= size <= len(listed):
        return ()
    return list_of([_together(scope, some) for some in combinations(listed, size)])
