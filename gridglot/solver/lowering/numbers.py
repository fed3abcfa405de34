"""Terms as integer expressions, and as a literal for each value."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from ortools.sat.python.cp_model import Domain, LinearExpr

from gridglot.formulas.terms.intervals import MEANINGS
from gridglot.formulas.terms.nodes import GRAPH_OPS, Interval, Node, Term, span
from gridglot.schema import Cell, GridglotError
from gridglot.solver.constraints import Choices, function_of
from gridglot.solver.logic import Expression, Literal
from gridglot.solver.lowering.tables import MOST_ROWS, MOST_VALUES
from gridglot.solver.sums import total

if TYPE_CHECKING:
    from gridglot.solver.lowering.truths import Lowering

# CP-SAT adds up the sizes of all its variables in 63 bits.
LARGEST = 10**16
_SHORT_COUNT = 9


_WRAPPERS = ("remainder", "quotient", "abs")


def is_shifted_wrapper(node: Node) -> bool:
    """Such as abs(x) - 2."""
    return node.op == "linear" and len(node.args) == 1 and getattr(node.args[0], "op", "") in _WRAPPERS


def digit_cell(term: Term) -> Cell | None:
    """The cell whose plain digit a term is."""
    is_digit = isinstance(term, Node) and term.op == "entry" and term.data.layer == "digits"
    return term.data.place if is_digit else None  # type: ignore[union-attr]


class Numbers:
    def __init__(self, lowering: "Lowering") -> None:
        self._lowering = lowering
        self._model = lowering.model
        self._tables = lowering.tables
        self._expressions: dict[Node, Expression] = {}
        self._choices: dict[Node, Choices] = {}

    def of(self, term: Term) -> Expression:
        if not isinstance(term, Node):
            return _held(int(term))
        if term not in self._expressions:
            self._model.check_deadline()
            _held(term.low), _held(term.high)
            self._expressions[term] = self._make(term)
        return self._expressions[term]

    def _make(self, node: Node) -> Expression:
        model = self._model
        if node.is_truth:
            return self._lowering.literal(node)
        if node.op == "entry":
            return model.layers.number(node.data.layer, node.data.place)
        if node.op == "linear":
            return self._linear(node)
        if node.op in GRAPH_OPS:
            return self._lowering.graphs.number(node)
        if self._is_tabled(node):
            return model.as_number(dict(self.choices(node)))
        if node.op == "value":
            return self.variable(node.args[0])
        if node.op in ("quotient", "remainder"):
            quotient, remainder = self._division(*node.args)
            return quotient if node.op == "quotient" else remainder
        result = self._new(self._tables.values(node))
        if node.op == "select":
            self._select(node, result)
        elif node.op == "times":
            model.cp.add_multiplication_equality(result, [self.variable(arg) for arg in node.args])
        elif node.op == "abs":
            model.cp.add_abs_equality(result, self.variable(node.args[0]))
        else:
            equate = model.cp.add_min_equality if node.op == "min" else model.cp.add_max_equality
            equate(result, [self.variable(arg) for arg in node.args])
        return result

    def _new(self, values: Sequence[int]) -> Expression:
        if isinstance(values, range):
            return self._model.cp.new_int_var(_held(values[0]), _held(values[-1]), "")
        return self._model.number(values)

    def variable(self, term: Term) -> Expression:
        """As one variable or number, for the constraints that take no sums."""
        if not (isinstance(term, Node) and term.op == "linear" and len(term.args) > 1):
            return self.of(term)

        def make() -> Expression:
            variable = self._new(self._tables.values(term))
            self._model.add(variable == self.of(term))
            return variable

        return self._model.shared(("variable", term), make)

    def _linear(self, node: Node) -> Expression:
        """Digits that have the same factor are summed as a group, which prunes better."""
        factors, constant = node.data
        groups: dict[int, list[Cell]] = defaultdict(list)
        counted: dict[tuple[int, int], list[Node]] = defaultdict(list)
        parts, weights = [], []
        for factor, arg in zip(map(_held, factors), node.args, strict=True):
            if cell := digit_cell(arg):
                groups[factor].append(cell)
            elif (found := self._atom_and_value(arg)) and len(node.args) > _SHORT_COUNT:
                counted[factor, found[1]].append(found[0])
            else:
                parts.append(self.of(arg))
                weights.append(factor)
        for (factor, value), atoms in counted.items():
            parts.append(self._counts(tuple(atoms)).get(value, 0))
            weights.append(factor)
        parts += [
            total(self._model, cells, self._bounds_of_part(node, factor, len(cells)))
            for factor, cells in groups.items()
        ]
        return LinearExpr.weighted_sum(parts, [*weights, *groups]) + _held(constant)

    def _bounds_of_part(self, node: Node, factor: int, count: int) -> Interval:
        """What is demanded of a sum bounds the total of the `count` digits that have one factor in it."""
        low, high = self._lowering.facts.bounds(node)
        digits = self._model.grid.digits
        least, most = count * digits[0], count * digits[-1]
        rise, fall = (high - node.low) // abs(factor), (node.high - low) // abs(factor)
        return (most - fall, least + rise) if factor > 0 else (most - rise, least + fall)

    def _atom_and_value(self, term: Term) -> tuple[Node, int] | None:
        """For a term that says that an atom has one value."""
        if isinstance(term, Node) and term.op == "among" and len(term.data) == 1:
            atom = term.args[0]
            if isinstance(atom, Node) and self._tables.atoms(atom) == (atom,):
                return atom, min(term.data)
        return None

    def _counts(self, atoms: tuple[Node, ...]) -> dict[int, Expression]:
        """How many of some atoms have each value. That the counts add up is a great help."""

        def make() -> dict[int, Expression]:
            model, holders = self._model, defaultdict(list)
            for atom in atoms:
                for value, has in self.choices(atom).items():
                    holders[value].append(has)
            counts = {value: model.cp.new_int_var(0, len(flags), "") for value, flags in holders.items()}
            for value, flags in holders.items():
                model.add(counts[value] == sum(flags))
            model.add(sum(counts.values()) == len(atoms))
            return counts

        return self._model.shared(("counts", atoms), make)

    def _select(self, node: Node, result: Expression) -> None:
        count = len(node.args) // 2
        tests = [self._lowering.literal(test) for test in node.args[:count]]
        for when, case in zip(
            [*([test] for test in tests), [~test for test in tests]], node.args[count:], strict=True
        ):
            self._model.add(result == self.of(case), when=when)

    def _division(self, top: Term, bottom: Term) -> tuple[Expression, Expression]:
        """The quotient and the remainder, rounded down as in Python, where CP-SAT rounds toward 0."""

        def make() -> tuple[Expression, Expression]:
            model, ranges = self._model, [span(top), span(bottom)]
            whole, rest = (
                model.cp.new_int_var(*MEANINGS[op](ranges, None), "") for op in ("quotient", "remainder")
            )
            if not isinstance(bottom, Node):
                model.add(self.of(top) == whole * _held(bottom) + rest)
                return whole, rest
            divisor = self.variable(bottom)
            reach = _held(sum(max(map(abs, ends)) for ends in ranges))
            multiple = model.cp.new_int_var(-reach, reach, "")
            model.cp.add_multiplication_equality(multiple, [whole, divisor])
            above, below = model.truth(divisor > 0, divisor <= 0), model.truth(divisor < 0, divisor >= 0)
            for sign, has_sign in ((1, above), (-1, below)):
                model.add(self.of(top) == multiple + rest, when=[has_sign])
                model.add(sign * rest >= 0, when=[has_sign])
                model.add(sign * rest < sign * divisor, when=[has_sign])
            for part in (whole, rest):
                model.add(part == 0, when=[~above, ~below])
            return whole, rest

        return self._model.shared(("division", top, bottom), make)

    def is_small(self, term: Term) -> bool:
        """Whether it may be given a literal for each value."""
        low, high = span(term)
        return high - low < LARGEST and len(self._tables.values(term)) <= MOST_VALUES

    def _is_tabled(self, node: Node) -> bool:
        """Whether its value is best found from the literals of its atoms."""
        inner = node.args[0] if node.op == "value" else node
        atoms = self._tables.atoms(inner) if isinstance(inner, Node) else None
        prunes_badly = node.op in ("value", "times", "quotient", "remainder")
        return atoms is not None and self.is_small(node) and len(atoms) <= (2 if prunes_badly else 1)

    def choices(self, term: Term) -> Choices:
        """A literal for each value of a small term. Exactly one holds."""
        if not isinstance(term, Node):
            return {int(term): self._model.true}
        if term not in self._choices:
            self._model.check_deadline()
            self._choices[term] = self._make_choices(term)
        return self._choices[term]

    def _make_choices(self, node: Node) -> Choices:
        model = self._model
        if node.is_truth:
            holds = self._lowering.literal(node)
            return {0: ~holds, 1: holds}
        if node.op == "entry":
            return model.layers.choices(node.data.layer, node.data.place)
        if node.op == "value":
            return self.choices(node.args[0])
        atoms = self._tables.atoms(node)
        if atoms and len(atoms) == 2:
            return function_of(
                model, self.choices(atoms[0]), self.choices(atoms[1]), self._tables.table(node)
            )
        if atoms and len(atoms) == 1:
            sources = defaultdict(list)
            for (source,), result in self._tables.table(node).items():
                sources[result].append(source)
            return {result: self.atom_among(atoms[0], sources[result]) for result in sorted(sources)}
        number, flags = self.variable(node), model.one_of(self._tables.values(node))
        model.tie(number, flags)
        return flags

    def atom_among(self, atom: Node, wanted: Collection[int]) -> Literal:
        return self._model.choice_among(atom, self.choices(atom), wanted)

    def unwrapped(self, node: Node, wanted: Collection[int]) -> tuple[Node, Collection[int]]:
        """For "x % 5 is among some numbers", x and the numbers that it must then be among."""
        while node.op in _WRAPPERS or is_shifted_wrapper(node):
            inner, *others = [arg for arg in node.args if isinstance(arg, Node)]
            if others or inner.high - inner.low > MOST_ROWS:
                break
            result = _as_function(node)
            node, wanted = inner, frozenset([n for n in self._tables.values(inner) if result(n) in wanted])
        return node, wanted

    def require_in(self, node: Node, domain: Domain, when: Sequence[Literal]) -> None:
        self._model.cp.add_linear_expression_in_domain(self.of(node), domain).only_enforce_if(*when)


def _as_function(node: Node) -> Callable[[int], int]:
    """Of the one part that is not a number."""
    return lambda n: MEANINGS[node.op](
        [(n, n) if isinstance(a, Node) else (a, a) for a in node.args], node.data
    )[0]


def _held(number: int) -> int:
    if abs(number) > LARGEST:
        raise GridglotError(
            "the solver cannot hold this puzzle's numbers: one could have more than 16 figures; use smaller ones"
        )
    return number
