"""Functions that are true or false of a whole list."""

from itertools import combinations, pairwise

from gridglot.formulas import arithmetic
from gridglot.formulas.arithmetic import as_whole, numbers_in
from gridglot.formulas.choices import as_truth, items_of
from gridglot.formulas.comparisons import compare, equal, in_order
from gridglot.formulas.functions import numbers
from gridglot.formulas.functions.registry import function
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Node, Op, Term, span
from gridglot.formulas.values import Area, Value, is_number


@function("all(items)")
def every(scope: Scope, items: Value) -> Term:
    if isinstance(items, Area):
        return scope.equal(numbers.tally(scope, items, lambda item: scope.negation(as_truth(scope, item))), 0)
    return scope.all_of([scope.implies(test, as_truth(scope, item)) for test, item in items_of(scope, items)])


@function("any(items)")
def some(scope: Scope, items: Value) -> Term:
    if isinstance(items, Area):
        return scope.at_most(1, numbers.count(scope, items))
    return scope.any_of(
        [scope.all_of([test, as_truth(scope, item)]) for test, item in items_of(scope, items)]
    )


@function("exactly(x, list)")
def exactly(scope: Scope, wanted: Value, items: Value) -> Term:
    return equal(scope, numbers.count(scope, items), wanted)


@function("implies(x, y)")
def implies(scope: Scope, given: Value, then: Value) -> Term:
    return scope.implies(as_truth(scope, given), as_truth(scope, then))


def _each_two(scope: Scope, items: Value, sign: str) -> Term:
    return scope.all_of(
        scope.implies(scope.all_of([here, there]), compare(scope, sign, one, other))
        for (here, one), (there, other) in combinations(items_of(scope, items), 2)
    )


def _all_compared(scope: Scope, items: Value, op: Op, sign: str) -> Term:
    listed = items_of(scope, items)
    if len(listed) <= 2 or not all(is_number(item) for _, item in listed):
        return _each_two(scope, items, sign)
    tops, _, tests, exist = numbers_in(scope, items)
    return scope.all_of([exist, scope.node(op, (*tops, *tests), truth=True)])


@function("distinct(items)")
def distinct(scope: Scope, items: Value) -> Term:
    differ = _all_compared(scope, items, "distinct", "!=")
    if not (isinstance(items, Area) and isinstance(differ, Node) and differ.op == "distinct"):
        return differ
    # Implied, and it tells the solver how far the area can reach.
    lows, highs = zip(*map(span, differ.args[: len(differ.args) // 2]), strict=True)
    return scope.all_of([differ, scope.at_most(numbers.length(scope, items), max(highs) - min(lows) + 1)])


@function("same(items)")
def same(scope: Scope, items: Value) -> Term:
    return _all_compared(scope, items, "same", "==")


@function("consecutive(items)")
def consecutive(scope: Scope, items: Value) -> Term:
    tops, bottom, tests, exist = numbers_in(scope, items)
    if bottom == 1 and all(test is True for test in tests):
        return scope.all_of([exist, len(tops) < 2 or scope.node("consecutive", tuple(tops), truth=True)])
    least, most = numbers.least(scope, items), numbers.most(scope, items)
    spread = arithmetic.calculate(scope, arithmetic.subtract, most, least)
    unbroken = [distinct(scope, items), equal(scope, spread, scope.minus(scope.total(tests), 1))]
    for test, item in items_of(scope, items) if bottom != 1 else ():
        _, is_whole = as_whole(scope, arithmetic.calculate(scope, arithmetic.subtract, item, least))
        unbroken.append(scope.implies(test, is_whole))
    return scope.implies(scope.any_of(tests), scope.all_of(unbroken))


@function("increasing(items)")
def increasing(scope: Scope, items: Value) -> Term:
    listed = in_order(scope, items)
    if not all(test is True for test, _ in listed):
        return _each_two(scope, items, "<")
    return scope.all_of([compare(scope, "<", one, other) for (_, one), (_, other) in pairwise(listed)])
