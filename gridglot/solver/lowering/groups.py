"""What is said of a whole group of numbers: that they differ, are equal, form a run, or have some product."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from gridglot.formulas.terms.nodes import Node, Term, span
from gridglot.solver.constraints import allow_pairs, automaton, unbroken_run
from gridglot.solver.logic import Literal

if TYPE_CHECKING:
    from gridglot.solver.lowering.truths import Lowering

_MOST_PRODUCTS = 20
_WIDEST_TOTAL = 50


def _items(node: Node) -> list[tuple[Term, Term]]:
    """Each number of a "distinct" or "same", with the test of its counting."""
    half = len(node.args) // 2
    return list(zip(node.args[:half], node.args[half:], strict=True))


def require(lowering: "Lowering", node: Node, when: Sequence[Literal]) -> None:
    model, numbers = lowering.model, lowering.numbers
    is_small = all(map(numbers.is_small, node.args))
    if node.op == "same":
        _require_same(lowering, _items(node), when)
    elif node.op == "consecutive" and is_small and not when:
        unbroken_run(model, [numbers.choices(arg) for arg in node.args])
    elif node.op == "distinct" and is_small:
        holders = _holders(lowering, node)
        uses_all = len(holders) == len(node.args) // 2 and all(test is True for _, test in _items(node))
        for literals in holders:
            if when:
                model.add(sum(literals) <= 1, when=when)
            else:
                (model.exactly_one if uses_all else model.at_most_one)(literals)
    else:
        lowering.require(_in_simpler_terms(lowering, node), when)


def literal(lowering: "Lowering", node: Node) -> Literal:
    model = lowering.model
    if node.op != "distinct" or not all(map(lowering.numbers.is_small, node.args)):
        return lowering.literal(_in_simpler_terms(lowering, node))
    counts = [sum(literals) for literals in _holders(lowering, node) if len(literals) > 1]
    return model.all_of([model.truth(count <= 1, count > 1) for count in counts])


def _holders(lowering: "Lowering", node: Node) -> list[list[Literal]]:
    """For each value, whether each item counts and has it."""
    holders = defaultdict(list)
    for term, test in _items(node):
        for value, has in lowering.numbers.choices(term).items():
            holders[value].append(
                has if test is True else lowering.model.all_of([lowering.literal(test), has])
            )
    return list(holders.values())


def _require_same(lowering: "Lowering", items: list[tuple[Term, Term]], when: Sequence[Literal]) -> None:
    model, scope, numbers = lowering.model, lowering.scope, lowering.numbers
    sure = [term for term, test in items if test is True]
    for one, other in pairwise(sure):
        lowering.require(scope.equal(one, other), when)
    if len(sure) < len(items):
        lows, highs = zip(*[span(term) for term, _ in items], strict=True)
        parts = [numbers.of(term) for term, _ in items]
        shared = numbers.of(sure[0]) if sure else model.cp.new_int_var(min(lows), max(highs), "")
        for part, (_, test) in zip(parts, items, strict=True):
            if test is not True:
                model.add(part == shared, when=[*when, lowering.literal(test)])


def _in_simpler_terms(lowering: "Lowering", node: Node) -> Term:
    scope, count = lowering.scope, len(node.args)
    if node.op == "consecutive":
        spread = scope.minus(scope.node("max", node.args), scope.node("min", node.args))
        differ = scope.node("distinct", (*node.args, *[True] * count), truth=True)
        return scope.all_of([differ, scope.at_most(spread, count - 1)])
    tests = []
    for (one, here), (other, there) in combinations(_items(node), 2):
        lowering.model.check_deadline()
        equal = scope.equal(one, other)
        tests.append(
            scope.implies(scope.all_of([here, there]), equal if node.op == "same" else scope.negation(equal))
        )
    return scope.all_of(tests)


def require_product(lowering: "Lowering", node: Node, wanted: Collection[int]) -> bool:
    """Follows the product factor by factor, which prunes far better than multiplying. False if it cannot."""
    factors, left = [], node
    while left.op == "times":
        factors.append(left.args[1])
        left = left.args[0]  # type: ignore[assignment]
    factors.append(left)
    if 0 in wanted or len(wanted) > _MOST_PRODUCTS or not all(map(lowering.numbers.is_small, factors)):
        return False

    def multiply(so_far: int, factor: int) -> int | None:
        return so_far * factor if factor and any(n % (so_far * factor) == 0 for n in wanted) else None

    automaton(
        lowering.model, [lowering.numbers.choices(f) for f in factors], 1, multiply, wanted.__contains__
    )
    return True


def require_gap(lowering: "Lowering", gap: Node, wanted: Collection[int], when: Sequence[Literal]) -> bool:
    """Bounds cannot keep two sums from being equal or close, but a literal for each total can. False if unfit."""
    if when or gap.op != "linear" or not wanted or max(wanted) - min(wanted) < len(wanted):
        return False
    factors, constant = gap.data
    added, taken = (
        lowering.scope.linear(
            [(sign * f, arg) for f, arg in zip(factors, gap.args, strict=True) if sign * f > 0]
        )
        for sign in (1, -1)
    )
    if not all(isinstance(side, Node) and side.high - side.low <= _WIDEST_TOTAL for side in (added, taken)):
        return False
    one, other, gaps = lowering.numbers.choices(added), lowering.numbers.choices(taken), frozenset(wanted)
    allow_pairs(lowering.model, one, other, (gaps, constant), lambda x, y: x - y + constant in gaps)
    return True
