"""Makes terms: each only once, with constants folded away, and within a budget of steps."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from gridglot.formulas.errors import (
    MAX_NUMBER,
    MAX_STEPS,
    MAX_TERM_DEPTH,
    number_too_large,
    too_deep,
    too_large,
)
from gridglot.formulas.terms.graphs import GraphState
from gridglot.formulas.terms.intervals import MEANINGS
from gridglot.formulas.terms.nodes import Graph, LayerPlace, Node, Op, Term, is_truth, span

T = TypeVar("T")

# Making a node takes about as long as this many steps of the budget.
NODE_STEPS = 8


class Builder:
    def __init__(self) -> None:
        self.steps_left = MAX_STEPS
        self._made: dict[Hashable, Any] = {}
        self.has_graphs = False
        self._layer_bits: dict[str, int] = {}

    def layers_in(self, term: Term) -> frozenset[str]:
        bits = term.layers if isinstance(term, Node) else 0
        return frozenset([layer for layer, bit in self._layer_bits.items() if bits & bit])

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            self._out_of_steps()

    def _out_of_steps(self) -> None:
        raise too_large()

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, made once for each key."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def entry(self, layer: str, place: Hashable, numbers: Sequence[int] | None = None) -> Node:
        """Without numbers, it is true or false."""
        node: Node | None = self._made.get(("entry", layer, place))
        if node is None:
            self.spend(NODE_STEPS)
            entry = LayerPlace(layer, place, numbers or (0, 1))
            node = self._made["entry", layer, place] = Node("entry", (), entry, numbers is None)
            node.low, node.high = entry.numbers[0], entry.numbers[-1]
            node.layers = self._layer_bits.setdefault(layer, 1 << len(self._layer_bits))
        return node

    def node(self, op: Op, args: tuple[Term, ...], data: Any = None, *, truth: bool = False) -> Term:
        self.spend(NODE_STEPS + len(args))
        key = op, args, data, truth
        made: Term | None = self._made.get(key)
        if made is None:
            node = Node(op, args, data, truth)
            if args:
                low, high = MEANINGS[op]([(a.low, a.high) if type(a) is Node else (a, a) for a in args], data)  # type: ignore[misc]
                node.depth, node.layers = _depth_and_layers(args)
            else:
                low, high = self._graph_span(node)
            if node.depth > MAX_TERM_DEPTH:
                raise too_deep()
            if low <= -MAX_NUMBER or high >= MAX_NUMBER:
                raise number_too_large()
            node.low, node.high = low, high
            constant = bool(low) if truth else int(low)
            made = self._made[key] = node if low < high else constant
        return made

    def _graph_span(self, node: Node) -> tuple[int, int]:
        graph: Graph = node.data[0]
        self.has_graphs = True

        def prepare() -> tuple[GraphState, tuple[int, int]]:
            self.spend(NODE_STEPS * len(graph.members))
            terms = (*graph.members.values(), *graph.links.values())
            return GraphState(graph, span), _depth_and_layers(terms)

        def pay_for_a_walk() -> None:
            self.spend(3 * len(graph.members))

        state, (depth, node.layers) = self.shared(graph, prepare)
        if node.op == "distance":
            self.shared(("walk", graph, node.data[1]), pay_for_a_walk)
        if node.op == "area_total":
            weights = node.data[2]
            self.shared(("walk", graph, weights), pay_for_a_walk)
            deepest, layers = self.shared(weights, lambda: _depth_and_layers(weights.of.values()))
            depth, node.layers = max(depth, deepest), node.layers | layers
        node.depth = depth + 2  # evaluating a graph takes more calls than other terms do
        return state.interval(node)

    def linear(self, terms: Iterable[tuple[int, Term]], constant: int = 0) -> Term:
        """A constant plus some terms, each with its factor."""
        factors: dict[Term, int] = {}
        for factor, term in terms:
            if not isinstance(term, Node):
                constant += factor * term
            elif term.op == "linear":
                self.spend(len(term.args))
                constant += factor * term.data[1]
                for inner, arg in zip(term.data[0], term.args, strict=True):
                    factors[arg] = factors.get(arg, 0) + factor * inner
            else:
                factors[term] = factors.get(term, 0) + factor
        if 0 in factors.values():
            factors = {term: factor for term, factor in factors.items() if factor}
        if not factors:
            return checked(constant)
        if constant == 0 and len(factors) == 1 and 1 in factors.values():
            (only,) = factors
            if not is_truth(only):
                return only
        return self.node("linear", tuple(factors), (tuple(factors.values()), constant))

    def total(self, terms: Iterable[Term]) -> Term:
        return self.linear([(1, term) for term in terms])

    def minus(self, one: Term, other: Term) -> Term:
        return self.linear(((1, one), (-1, other)))

    def times(self, one: Term, other: Term) -> Term:
        if not isinstance(one, Node):
            return self.linear([(one, other)])
        if not isinstance(other, Node):
            return self.linear([(other, one)])
        if one.is_truth or other.is_truth:
            return self.only_if(one, other) if one.is_truth else self.only_if(other, one)
        return self.node("times", (one, other))

    def only_if(self, test: Term, term: Term) -> Term:
        """A term where a test holds, and otherwise 0."""
        if not isinstance(test, Node):
            return term if test else 0
        if not isinstance(term, Node):
            return self.linear([(term, test)])
        return self.all_of([test, term]) if term.is_truth else self.select([(test, term)], 0)

    def select(self, cases: Iterable[tuple[Term, Term]], otherwise: Term) -> Term:
        """The result whose test holds. The tests exclude each other."""
        tests: list[Term] = []
        results: list[Term] = []
        for test, result in cases:
            if isinstance(test, Node):
                tests.append(test)
                results.append(result)
            elif test:
                return result
        if all(result == otherwise for result in results):
            return otherwise
        truth = is_truth(otherwise) and all(map(is_truth, results))
        return self.node("select", (*tests, *results, otherwise), truth=truth)

    def negation(self, test: Term) -> Term:
        if not isinstance(test, Node):
            return not test
        return test.args[0] if test.op == "not" else self.node("not", (test,), truth=True)

    def all_of(self, tests: Iterable[Term]) -> Term:
        return self._join("and", tests, decisive=False)

    def any_of(self, tests: Iterable[Term]) -> Term:
        return self._join("or", tests, decisive=True)

    def implies(self, given: Term, then: Term) -> Term:
        return then if given is True else self.any_of([self.negation(given), then])

    def _join(self, op: Op, tests: Iterable[Term], decisive: bool) -> Term:
        parts: dict[Term, None] = {}
        for test in tests:
            if not isinstance(test, Node):
                if bool(test) == decisive:
                    return decisive
            elif test.op == op:
                self.spend(len(test.args))
                parts |= dict.fromkeys(test.args)
            else:
                parts[test] = None
        if len(parts) < 2:
            return next(iter(parts), not decisive)
        return self.node(op, tuple(parts), truth=True)

    def equal(self, one: Term, other: Term) -> Term:
        if not isinstance(other, Node):
            if (made := self._made.get(("equal", one, other))) is None:
                made = self._made["equal", one, other] = self.among(one, [other])
            return made
        if not isinstance(one, Node):
            return self.among(other, [one])
        gap = self.minus(one, other)
        if isinstance(gap, Node) and (gap.op != "linear" or len(gap.args) > 1):
            return self.node("zero", (gap,), truth=True)
        return self.among(gap, [0])

    def at_most(self, one: Term, other: Term, less: int = 0) -> Term:
        """Whether one + less <= other."""
        gap = self.linear(((1, one), (-1, other)), less)
        return self.node("nonpositive", (gap,), truth=True) if isinstance(gap, Node) else gap <= 0

    def among(self, term: Term, numbers: Iterable[int]) -> Term:
        if not isinstance(term, Node):
            return term in numbers
        if term.op == "linear" and len(term.args) == 1:
            (factor,), constant = term.data
            return self.among(
                term.args[0], [(n - constant) // factor for n in numbers if (n - constant) % factor == 0]
            )
        possible = frozenset([int(n) for n in numbers if term.low <= n <= term.high])
        self.spend(len(possible))
        if term.is_truth and len(possible) == 1:
            return term if 1 in possible else self.negation(term)
        return self.node("among", (term,), possible, truth=True)

    def numbers(self, term: Term) -> Sequence[int]:
        """Every number that a term can be, and perhaps more."""
        if isinstance(term, Node) and term.op == "entry":
            numbers: Sequence[int] = term.data.numbers
            self.spend(len(numbers))
            return numbers
        low, high = span(term)
        self.spend(high - low)
        return range(low, high + 1)


def _depth_and_layers(parts: Iterable[Term]) -> tuple[int, int]:
    """Of a term that is made of these parts."""
    depth = layers = 0
    for part in parts:
        if isinstance(part, Node):
            layers |= part.layers
            if part.depth > depth:
                depth = part.depth
    return depth + 1, layers


def checked(number: int) -> int:
    if not -MAX_NUMBER < number < MAX_NUMBER:
        raise number_too_large()
    return number
