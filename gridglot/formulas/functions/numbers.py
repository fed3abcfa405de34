"""Functions that give a number, or test one."""

import math
from collections.abc import Callable

from gridglot.formulas import arithmetic
from gridglot.formulas.arithmetic import as_number, as_whole, fixed_whole, numbers_in, ratio
from gridglot.formulas.choices import as_truth, in_each_case, items_of, list_of, provided
from gridglot.formulas.comparisons import equal
from gridglot.formulas.errors import FormulaError
from gridglot.formulas.functions.registry import function
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.nodes import Node, Op, Term, Weights, span
from gridglot.formulas.values import NOTHING, Area, Guarded, Value, is_number, kind_of

# prime and square list the numbers that pass, up to this.
LARGEST_TESTED = 1_000_000
_SHORT_LIST = 5
_FEW_VALUES = 16


def tally(scope: Scope, items: Value, amount: Callable[[Value], Term], key: object = None) -> Term:
    """The total of an amount for each item that is there. With a `key`, areas share the work."""
    if not isinstance(items, Area):
        return scope.total([scope.only_if(test, amount(item)) for test, item in items_of(scope, items)])

    def weigh() -> tuple[Weights, object]:
        scope.spend(2 * len(items.by_cell))
        of = {cell: scope.only_if(test, amount(item)) for cell, (test, item) in items.by_cell.items()}
        # `by_cell` is kept so that its id stays its own.
        return scope.shared(("weights", *of.items()), lambda: Weights(of)), items.by_cell

    weights, _ = weigh() if key is None else scope.shared((key, id(items.by_cell)), weigh)
    return scope.node("area_total", (), (items.graph, items.cell, weights))


@function("len(list)")
def length(scope: Scope, items: Value) -> Term:
    return len(items) if isinstance(items, tuple) else tally(scope, items, lambda item: 1, "len")


@function("count(list[, item])")
def count(scope: Scope, items: Value, *wanted: Value) -> Term:
    if (
        wanted
        and is_number(wanted[0])
        and not isinstance(items, Area)
        and len(items_of(scope, items)) > _SHORT_LIST
    ):
        sought, exists = as_number(scope, wanted[0])
        if (
            exists is True
            and isinstance(sought, Node)
            and sought.op == "entry"
            and len(sought.data.numbers) <= _FEW_VALUES
        ):
            # One count for each value serves all who ask.
            cases = [(scope.equal(sought, n), count(scope, items, n)) for n in sought.data.numbers]
            return scope.select(cases[:-1], cases[-1][1])

    def counts(item: Value) -> Term:
        if wanted:
            return equal(scope, item, wanted[0])
        if kind_of(item) in ("a cell", "a mark"):
            return as_truth(scope, in_each_case(scope, item, lambda case: True))
        return as_truth(scope, item)

    return tally(scope, items, counts)


@function("sum(items)")
def total(scope: Scope, items: Value) -> Value:
    if isinstance(items, Area):
        each = numbers_in(scope, Guarded(items.by_cell.values()))
        if each.exist is True:
            by_cell = dict(zip(items.by_cell, zip(each.tests, each.tops, strict=True), strict=True))
            return ratio(scope, tally(scope, items.having(by_cell), lambda top: top), each.bottom)
    tops, bottom, tests, exist = numbers_in(scope, items)
    top = scope.total(map(scope.only_if, tests, tops))
    return provided(scope, exist, ratio(scope, top, bottom))


@function("product(items)")
def product(scope: Scope, items: Value) -> Value:
    result: Value = 1
    exist = []
    for test, item in items_of(scope, items):
        number, exists = as_number(scope, item)
        exist.append(scope.implies(test, exists))
        top, bottom = (scope.select([(test, part)], 1) for part in arithmetic.parts(number))
        result = arithmetic.multiply(scope, result, ratio(scope, top, bottom))
    return provided(scope, scope.all_of(exist), result)


@function("mean(items)")
def mean(scope: Scope, items: Value) -> Value:
    return arithmetic.calculate(scope, arithmetic.divide, total(scope, items), length(scope, items))


def _extreme(scope: Scope, op: Op, items: Value) -> Value:
    tops, bottom, tests, exist = numbers_in(scope, items)
    if not tops:
        return NOTHING
    # What stands in for an item that is not there.
    beaten = max(span(top)[1] for top in tops) if op == "min" else min(span(top)[0] for top in tops)
    rivals = [scope.select([(test, top)], beaten) for test, top in zip(tests, tops, strict=True)]
    best = scope.node(op, tuple(rivals)) if len(rivals) > 1 else rivals[0]
    return provided(scope, scope.all_of([exist, scope.any_of(tests)]), ratio(scope, best, bottom))


@function("min(items)")
def least(scope: Scope, items: Value) -> Value:
    return _extreme(scope, "min", items)


@function("max(items)")
def most(scope: Scope, items: Value) -> Value:
    return _extreme(scope, "max", items)


@function("abs(x)")
def size(scope: Scope, value: Value) -> Value:
    number, exists = as_number(scope, value)
    top, bottom = arithmetic.parts(number)
    return provided(
        scope, exists, ratio(scope, top if span(top)[0] >= 0 else scope.node("abs", (top,)), bottom)
    )


@function("number(items)")
def written_together(scope: Scope, items: Value) -> Value:
    tops, bottom, tests, exist = numbers_in(scope, items)
    result: Term = 0
    for test, top in zip(tests, tops, strict=True):
        result = scope.select([(test, scope.linear([(10, result), (1, top)]))], result)
    return provided(scope, scope.all_of([exist, scope.any_of(tests)]), ratio(scope, result, bottom))


@function("figures(x)")
def figures(scope: Scope, value: Value) -> Value:
    if isinstance(value, str):
        scope.spend(len(value))
        return tuple([int(sign) for sign in value if sign in "0123456789"])
    term, exists = as_whole(scope, value)
    term = term if span(term)[0] >= 0 else scope.node("abs", (term,))
    units = [10**place for place in reversed(range(len(str(int(span(term)[1])))))]
    found = [
        (
            unit == 1 or scope.at_most(unit, term),
            scope.node("remainder", (scope.node("quotient", (term, unit)), 10)),
        )
        for unit in units
    ]
    return provided(scope, exists, list_of(found))


@function("gcd(x, y)")
def common_factor(scope: Scope, one: Value, other: Value) -> Value:
    second = fixed_whole(scope, other)
    return in_each_case(
        scope, fixed_whole(scope, one), lambda x: in_each_case(scope, second, lambda y: math.gcd(x, y))
    )


def _has_parity(scope: Scope, value: Value, parity: int) -> Value:
    term, exists = as_whole(scope, value)
    return scope.all_of([exists, scope.equal(scope.node("remainder", (term, 2)), parity)])


@function("odd(x)")
def odd(scope: Scope, value: Value) -> Value:
    return _has_parity(scope, value, 1)


@function("even(x)")
def even(scope: Scope, value: Value) -> Value:
    return _has_parity(scope, value, 0)


def _is_among(scope: Scope, value: Value, up_to: Callable[[int], list[int]]) -> Term:
    term, exists = as_whole(scope, value)
    high = max(span(term)[1], 1)
    if high > LARGEST_TESTED:
        raise FormulaError(f"this number could be over {LARGEST_TESTED:,}, the limit for prime and square")
    numbers = scope.shared((up_to, high), lambda: up_to(high))
    scope.spend(len(numbers) // 4)
    return scope.all_of([exists, scope.among(term, numbers)])


def _primes(high: int) -> list[int]:
    sieve = bytearray([0, 0]) + bytearray([1]) * (high - 1)
    for factor in range(2, math.isqrt(high) + 1):
        sieve[factor * factor :: factor] = bytes(len(range(factor * factor, high + 1, factor)))
    return [number for number, is_prime in enumerate(sieve) if is_prime]


def _squares(high: int) -> list[int]:
    return [root * root for root in range(math.isqrt(high) + 1)]


@function("prime(x)")
def prime(scope: Scope, value: Value) -> Term:
    return _is_among(scope, value, _primes)


@function("square(x)")
def square(scope: Scope, value: Value) -> Term:
    return _is_among(scope, value, _squares)
