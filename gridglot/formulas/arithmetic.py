"""Exact arithmetic on numbers that may be fractions, and may not exist."""

from collections.abc import Callable, Sequence
from functools import reduce
from math import gcd, lcm
from typing import NamedTuple

from gridglot.formulas.choices import choose, in_each_case, items_of, provided
from gridglot.formulas.errors import MAX_NUMBER, FormulaError, number_too_large
from gridglot.formulas.scope import Scope
from gridglot.formulas.terms.builder import checked
from gridglot.formulas.terms.nodes import Node, Term, span
from gridglot.formulas.values import NOTHING, Choice, Layer, Number, Rational, Value, wrong_kind
from gridglot.schema.cells import Cell

# Not a union, which would be built anew at each call.
_NUMBERS = (Node, int, Rational)


class NumberList(NamedTuple):
    """A list of numbers over one denominator. `tests` says which are there, and `exist` that those all exist."""

    tops: list[Term]
    bottom: Term
    tests: list[Term]
    exist: Term


def as_number(scope: Scope, value: Value) -> tuple[Number, Term]:
    """The number that a value stands for, and whether it exists. A cell stands for its value."""
    if type(value) is Cell:
        value = scope.value(value)
    if isinstance(value, _NUMBERS):
        return value, True
    if isinstance(value, Layer) and value.spec.type == "unknown":
        return scope.number_at(value, ""), True
    if not isinstance(value, Choice):
        raise wrong_kind(value, "a number")
    if not value.cases:
        return 0, False
    tops, bottom, tests, exist = _listed(scope, value.cases)
    top = scope.select(zip(tests[:-1], tops, strict=False), tops[-1])
    return ratio(scope, top, bottom), scope.all_of([value.exists, exist])


def numbers_in(scope: Scope, value: Value) -> NumberList:
    return _listed(scope, items_of(scope, value))


def _listed(scope: Scope, items: Sequence[tuple[Term, Value]]) -> NumberList:
    numbers, exist = [], []
    for test, item in items:
        number, exists = as_number(scope, item)
        numbers.append(number)
        if exists is not True:
            exist.append(scope.implies(test, exists))
    tops, bottom = over_one_bottom(scope, numbers)
    return NumberList(tops, bottom, [test for test, _ in items], scope.all_of(exist) if exist else True)


def over_one_bottom(scope: Scope, numbers: Sequence[Number]) -> tuple[list[Term], Term]:
    bottoms = dict.fromkeys([number.bottom for number in numbers if isinstance(number, Rational)])
    if not bottoms:
        return list(numbers), 1  # type: ignore[arg-type]
    fixed = reduce(lambda a, b: checked(lcm(a, b)), [b for b in bottoms if not isinstance(b, Node)], 1)
    varying = [bottom for bottom in bottoms if isinstance(bottom, Node)]
    tops = []
    for top, bottom in map(parts, numbers):
        scaled = scope.times(top, fixed if isinstance(bottom, Node) else fixed // bottom)
        tops.append(reduce(scope.times, [other for other in varying if other is not bottom], scaled))
    return tops, reduce(scope.times, varying, fixed)  # type: ignore[arg-type]


def parts(number: Number) -> tuple[Term, Term]:
    return (number.top, number.bottom) if isinstance(number, Rational) else (number, 1)


def ratio(scope: Scope, top: Term, bottom: Term) -> Number:
    if not isinstance(top, Node) and not isinstance(bottom, Node):
        shared = gcd(top, bottom)
        top, bottom = top // shared, bottom // shared
    return top if bottom == 1 else Rational(top, bottom)


def as_whole(scope: Scope, value: Value) -> tuple[Term, Term]:
    """A number, and whether it exists and is whole."""
    number, exists = as_number(scope, value)
    if not isinstance(number, Rational):
        return number, exists
    both = parts(number)
    return scope.node("quotient", both), scope.all_of([exists, scope.equal(scope.node("remainder", both), 0)])


def fixed_whole(scope: Scope, value: Value) -> Value:
    """A plain int, or a choice with a case for each that the value can be."""
    if type(value) is int:
        return value
    if type(value) is Choice:
        return in_each_case(scope, value, lambda case: fixed_whole(scope, case))
    term, exists = as_whole(scope, value)
    cases = [(scope.all_of([exists, scope.equal(term, n)]), int(n)) for n in scope.numbers(term)]
    return choose(scope, cases, exists)


Operation = Callable[[Scope, Number, Number], Value]


def calculate(scope: Scope, operation: Operation, one: Value, other: Value) -> Value:
    (first, first_exists), (second, second_exists) = as_number(scope, one), as_number(scope, other)
    result = operation(scope, first, second)
    if first_exists is True and second_exists is True:
        return result
    return provided(scope, scope.all_of([first_exists, second_exists]), result)


def add(scope: Scope, one: Number, other: Number) -> Number:
    if not isinstance(one, Rational) and not isinstance(other, Rational):
        return scope.linear(((1, one), (1, other)))
    tops, bottom = over_one_bottom(scope, (one, other))
    return ratio(scope, scope.total(tops), bottom)


def subtract(scope: Scope, one: Number, other: Number) -> Number:
    if not isinstance(one, Rational) and not isinstance(other, Rational):
        return scope.minus(one, other)
    tops, bottom = over_one_bottom(scope, (one, other))
    return ratio(scope, scope.minus(*tops), bottom)


def multiply(scope: Scope, one: Number, other: Number) -> Number:
    (a, b), (c, d) = parts(one), parts(other)
    return ratio(scope, scope.times(a, c), scope.times(b, d))


def _unless_zero(scope: Scope, divisor: Term, result: Number) -> Value:
    return provided(scope, scope.negation(scope.equal(divisor, 0)), result)


def divide(scope: Scope, one: Number, other: Number) -> Value:
    (top, bottom), _ = over_one_bottom(scope, (one, other))
    size = bottom
    if span(bottom)[0] < 1:
        top = scope.select([(scope.at_most(bottom, -1), scope.minus(0, top))], top)
        size = scope.node("max", (scope.node("abs", (bottom,)), 1))
    return _unless_zero(scope, bottom, ratio(scope, top, size))


def floor_divide(scope: Scope, one: Number, other: Number) -> Value:
    tops, _ = over_one_bottom(scope, (one, other))
    return _unless_zero(scope, tops[1], scope.node("quotient", tuple(tops)))


def remainder(scope: Scope, one: Number, other: Number) -> Value:
    tops, bottom = over_one_bottom(scope, (one, other))
    return _unless_zero(scope, tops[1], ratio(scope, scope.node("remainder", tuple(tops)), bottom))


def power(scope: Scope, base: Number, exponent: Number) -> Value:
    def raised(times: int) -> Value:
        if abs(times) > MAX_NUMBER.bit_length():
            if base not in (0, 1, -1):
                raise number_too_large()
            times = (2 + times % 2) * (1 if times > 0 else -1)
        result: Number = 1
        scope.spend(4 * abs(times))
        for _ in range(abs(times)):
            result = multiply(scope, result, base)
        return result if times >= 0 else divide(scope, 1, result)

    if isinstance(exponent, Rational):
        raise FormulaError("a power must be whole; for a square root, write x * x == y")
    return in_each_case(scope, fixed_whole(scope, exponent), raised)


def value_term(scope: Scope, value: Value) -> Value:
    """A cell's modified value, marked so that the solver treats it as one quantity."""
    number, exists = as_number(scope, value)
    if exists is False:
        return NOTHING
    top, bottom = parts(number)
    if isinstance(top, Node) and top.op != "entry":
        top = scope.node("value", (top,))
    return provided(scope, exists, ratio(scope, top, bottom))
