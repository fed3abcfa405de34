"""Terms that are true or false: as demands, and as literals."""

from collections.abc import Collection, Sequence

from ortools.sat.python.cp_model import INT_MIN, Domain

from gridglot.formulas.claims import scope_of
from gridglot.formulas.terms.nodes import GRAPH_OPS, Node, Term, conjuncts, is_truth
from gridglot.solver.constraints import allow_pairs, allow_triples, distinct
from gridglot.solver.logic import Literal
from gridglot.solver.lowering import groups
from gridglot.solver.lowering.facts import Facts
from gridglot.solver.lowering.graphs import Graphs
from gridglot.solver.lowering.numbers import Numbers, digit_cell, is_shifted_wrapper
from gridglot.solver.lowering.tables import Tables
from gridglot.solver.model import SolverModel
from gridglot.solver.sums import distinct_sum

When = Sequence[Literal]

# Demanding these directly prunes better, or costs less, than demanding their literal.
_BEST_DEMANDED = frozenset({"and", "select", "distinct", "same", "consecutive", "connected", "zero", "among"})


class Lowering:
    def __init__(self, model: SolverModel) -> None:
        self.model = model
        self.scope = scope_of(model.board)
        self.scope.pause = model.check_deadline
        self.demanded: list[Term] = []
        self.tables = Tables()
        self.numbers = Numbers(self)
        self.graphs = Graphs(self)
        self.facts = Facts(model, [])
        self._literals: dict[Node, Literal] = {}

    def finish(self, divided: Sequence[str] = ()) -> None:
        """Add the constraints for all that has been demanded. `divided` names the regions that are held as links."""
        terms = list(dict.fromkeys([part for term in self.demanded for part in conjuncts(term)]))
        self.demanded = []
        self.facts = Facts(self.model, terms)
        self.graphs.prepare(terms)
        for name in divided:
            self.graphs.divide(name)
        for term in terms:
            if cells := self.facts.distinct_cells.get(term):
                distinct(self.model, cells)
            else:
                self.require(term, ())
        self.graphs.finish()
        self.model.add_bans()

    def require(self, term: Term, when: When) -> None:
        """Demand a term, if all the literals of `when` hold."""
        model = self.model
        model.check_deadline()
        if not isinstance(term, Node) or term in self._literals or self._is_simple(term):
            model.require(self.literal(term), when=when)
        elif self._is_relation(term):
            self._require_relation(term, 1, when)
        elif self._is_triple(term):
            one, other, third = map(self.numbers.choices, self.tables.atoms(term) or ())
            allow_triples(model, (one, other, third), self.tables.table(term), when=when)
        elif term.op == "and":
            for arg in term.args:
                self.require(arg, when)
        elif term.op == "or":
            self._require_any(term.args, when)
        elif term.op == "not":
            self._require_not(term.args[0], when)
        elif term.op == "select":
            for tests, case in self._cases(term):
                self.require(case, [*when, *tests])
        elif term.op in ("zero", "nonpositive", "among"):
            self._require_comparison(term, when)
        elif term.op in GRAPH_OPS:
            self.graphs.require(term, when)
        else:
            groups.require(self, term, when)

    def _is_simple(self, node: Node) -> bool:
        """Whether it depends on one atom."""
        return len(self.tables.atoms(node) or ()) == 1

    def _is_relation(self, node: Node) -> bool:
        """Whether it is best stated as the pairs of values that two atoms may take."""
        atoms = self.tables.atoms(node)
        if atoms is None or len(atoms) != 2 or atoms[0].is_truth or atoms[1].is_truth:
            return False
        compared = node.args[0]
        if not isinstance(compared, Node):
            return True
        if node.op in ("or", "and") and all(
            isinstance(arg, Node) and self._is_simple(arg) for arg in node.args
        ):
            return False
        return not (_is_count(compared) or (node.op == "nonpositive" and _is_sum_of(compared, atoms)))

    def _is_triple(self, node: Node) -> bool:
        """Whether it compares three atoms by arithmetic that would prune badly."""
        atoms = self.tables.atoms(node) or ()
        if node.op not in ("zero", "among") or len(atoms) != 3 or any(atom.is_truth for atom in atoms):
            return False
        compared = node.args[0]
        return isinstance(compared, Node) and not (_is_count(compared) or _is_sum_of(compared, atoms))

    def _require_relation(self, node: Node, result: int, when: When) -> None:
        one, other = map(self.numbers.choices, self.tables.atoms(node) or ())
        table = self.tables.table(node)
        allow_pairs(
            self.model, one, other, (id(table), result), lambda x, y: table[x, y] == result, when=when
        )

    def _require_any(self, options: Sequence[Term], when: When) -> None:
        """The most complex option is demanded where all the others fail."""
        last = max(options, key=self._complexity)
        if self._complexity(last):
            self.require(last, [*when, *(~self.literal(option) for option in options if option is not last)])
        else:
            self.model.require_any(map(self.literal, options), when=when)

    def _complexity(self, term: Term) -> int:
        if not isinstance(term, Node) or term in self._literals or self._is_simple(term):
            return 0
        return term.depth if term.op in _BEST_DEMANDED or self._is_relation(term) else 0

    def _require_not(self, term: Term, when: When) -> None:
        assert isinstance(term, Node)
        if term.op == "or":
            for arg in term.args:
                self.require(self.scope.negation(arg), when)
        elif term.op == "and":
            self._require_any([self.scope.negation(arg) for arg in term.args], when)
        elif not (term.op == "zero" and self._require_unequal(term.args[0], when)):
            self.model.require(~self.literal(term), when=when)

    def _require_unequal(self, gap: Term, when: When) -> bool:
        if not (isinstance(gap, Node) and self.numbers.is_small(gap)):
            return False
        return groups.require_gap(self, gap, frozenset(self.tables.values(gap)) - {0}, when)

    def _cases(self, select: Node) -> list[tuple[list[Literal], Term]]:
        count = len(select.args) // 2
        tests = [self.literal(test) for test in select.args[:count]]
        conditions = [*([test] for test in tests), [~test for test in tests]]
        return list(zip(conditions, select.args[count:], strict=True))

    def _compared(self, node: Node) -> tuple[Node, Collection[int] | None]:
        """What a comparison is about, and the numbers that it must be among: None for all up to 0."""
        number = node.args[0]
        assert isinstance(number, Node)
        if node.op == "nonpositive":
            if not (is_shifted_wrapper(number) and self.numbers.is_small(number)):
                return number, None
            return self.numbers.unwrapped(number, range(number.low, 1))
        return self.numbers.unwrapped(number, node.data if node.op == "among" else (0,))

    def _require_comparison(self, node: Node, when: When) -> None:
        number, wanted = self._compared(node)
        if wanted and number.op == "times" and not when and groups.require_product(self, number, wanted):
            return
        if wanted and number.op == "linear" and set(number.data[0]) in ({1}, {-1}):
            cells = [cell for cell in map(digit_cell, number.args) if cell]
            if len(cells) == len(number.args) and self.model.differ(cells):
                sign, constant = number.data[0][0], number.data[1]
                distinct_sum(self.model, cells, {sign * (n - constant) for n in wanted}, when=when)
                return
        if not (wanted and groups.require_gap(self, number, wanted, when)):
            self.numbers.require_in(number, _domain(wanted), when)

    def literal(self, term: Term) -> Literal:
        """It holds exactly when the term does."""
        if not isinstance(term, Node):
            return self.model.true if term else self.model.false
        if term not in self._literals:
            self.model.check_deadline()
            self._literals[term] = self._make_literal(term)
        return self._literals[term]

    def _make_literal(self, node: Node) -> Literal:
        model = self.model
        if node.op == "entry":
            return self.graphs.entry(node)
        if node.op == "not":
            return ~self.literal(node.args[0])
        if node.op == "value":
            return self.literal(node.args[0])
        if self._is_simple(node):
            (atom,) = self.tables.atoms(node) or ()
            if node.op == "among" and node.args[0] is atom:
                return self.numbers.atom_among(atom, node.data)
            return self.numbers.atom_among(
                atom, [n for (n,), holds in self.tables.table(node).items() if holds]
            )
        if node.op in ("and", "or"):
            return (model.all_of if node.op == "and" else model.any_of)(map(self.literal, node.args))
        if node.op in GRAPH_OPS:
            return self.graphs.literal(node)
        if node.op in ("distinct", "same", "consecutive"):
            return groups.literal(self, node)
        holds = model.flag()
        if self._is_relation(node):
            self._require_relation(node, 1, [holds])
            self._require_relation(node, 0, [~holds])
        elif node.op == "select":
            for tests, case in self._cases(node):
                model.equate(holds, self.literal(case), when=tests)
        else:
            number, wanted = self._compared(node)
            self.numbers.require_in(number, _domain(wanted), [holds])
            self.numbers.require_in(number, _domain(wanted).complement(), [~holds])
        return holds


def _is_count(node: Node) -> bool:
    return node.op == "linear" and all(map(is_truth, node.args))


def _is_sum_of(node: Node, atoms: tuple[Node, ...]) -> bool:
    return node.op == "linear" and node.args == atoms


def _domain(wanted: Collection[int] | None) -> Domain:
    return Domain(INT_MIN, 0) if wanted is None else Domain.from_values(list(wanted))
