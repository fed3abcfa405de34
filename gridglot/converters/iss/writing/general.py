"""Any formula about digits, as the app's general constraints: candidates, sums, tables of pairs and machines."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, product

from gridglot.converters.iss.machines import DEAD, Steps, TooLargeError, unrolled
from gridglot.formats.iss.packing import pack_machine, pack_set
from gridglot.formats.iss.text import IssConstraint, candidates, cell_name, label_argument
from gridglot.formulas.terms.evaluation import Evaluator
from gridglot.formulas.terms.nodes import Interval, Node, Term, conjuncts, entries_in, parts_in
from gridglot.schema import Board

MAX_FACTOR = 100  # of a cell in a .Sum
_MOST_CELLS_IN_A_CHOICE = 9  # with more, an .Or is far smaller than a state machine
# Terms that are evaluated for one rule, and for all the rules of a puzzle.
MAX_RULE_WORK = 600_000
MAX_PUZZLE_WORK = 3_000_000


class UnwrittenError(Exception):
    """The app cannot hold the rule. The message says why."""


@dataclass(frozen=True)
class _Start:
    """The first digits of a line. Two starts are equal if they leave the same to be decided."""

    rest: Hashable
    digits: tuple[int, ...] = field(compare=False)


class GeneralWriter:
    """`digits` are the app's, which may be more than the puzzle's."""

    def __init__(self, board: Board, digits: Sequence[int]) -> None:
        self.board, self.digits = board, digits
        self._work = self._work_limit = 0
        self._tables: dict[Hashable, list[Steps]] = {}

    @property
    def has_machines(self) -> bool:
        return bool(self._tables)

    def constraints(self, terms: Sequence[Term], label: str) -> list[IssConstraint]:
        self._work_limit = min(self._work + MAX_RULE_WORK, MAX_PUZZLE_WORK)
        if other := sorted({entry.data.layer for entry in entries_in(terms)} - {"digits"}):
            raise UnwrittenError(f"it needs more than digits ({', '.join(other)})")
        try:
            return [c for term in terms for part in conjuncts(term) for c in self._part(part, label)]
        except TooLargeError:
            raise UnwrittenError("it is too large for a state machine") from None

    def _part(self, term: Term, label: str) -> Iterator[IssConstraint]:
        if not isinstance(term, Node):
            if not term:
                yield IssConstraint("Or")  # a choice of nothing never holds
            return
        entries = list(entries_in([term]))
        names = [cell_name(entry.data.place) for entry in entries]
        if total := _as_sum(term):
            yield total
        elif _is_all_different(term, entries):
            yield IssConstraint("AllDifferent", tuple(names))
        elif term.op == "or" and len(entries) > _MOST_CELLS_IN_A_CHOICE:
            yield IssConstraint("Or", members=tuple(self._choice(arg, label) for arg in term.args))
        elif not (tables := self._machine(term, entries)):
            yield IssConstraint("Or")
        elif len(entries) == 1:
            allowed = (
                digit for digit, target in zip(self.digits, tables[0][0], strict=True) if target != DEAD
            )
            yield candidates(entries[0].data.place, allowed)
        elif len(entries) == 2:
            yield IssConstraint("Pair", (_pair_key(*tables), label_argument(label), *names))
        else:
            yield IssConstraint("NFA", (_machine_key(tables), label_argument(label), *names))

    def _choice(self, term: Term, label: str) -> IssConstraint:
        members = (constraint for part in conjuncts(term) for constraint in self._part(part, label))
        return IssConstraint("And", members=tuple(members))

    def _machine(self, term: Node, entries: Sequence[Node]) -> list[Steps]:
        """Terms that differ only in their cells share one machine."""
        parts = list(parts_in([term]))
        numbers: dict[Term, int] = {part: number for number, part in enumerate(parts)}
        form = tuple(
            (part.op, None if part.op == "entry" else part.data, *(numbers.get(a, (a,)) for a in part.args))
            for part in parts
        )
        self._work += len(parts)
        if form not in self._tables:
            self._tables[form] = self._unrolled(term, entries)
        return self._tables[form]

    def _unrolled(self, term: Node, entries: Sequence[Node]) -> list[Steps]:
        def step(position: int, start: _Start, symbol: int) -> _Start | None:
            if self.digits[symbol] not in self.board.grid.digits:
                return None
            digits = (*start.digits, self.digits[symbol])
            known: dict[Node, Interval] = {e: (d, d) for e, d in zip(entries, digits, strict=False)}
            evaluator = Evaluator(self.board, known)
            undecided: dict[Node, Hashable] = {}
            rest = _rest(term, evaluator, undecided, digits)
            self._work += evaluator.work + len(digits) + sum(len(part.args) for part in undecided)
            if self._work > self._work_limit:
                raise TooLargeError
            return None if rest == 0 else _Start(rest, digits)

        return unrolled(_Start(None, ()), step, lambda end: end.rest == 1, len(entries), len(self.digits))


def _rest(term: Term, evaluator: Evaluator, found: dict[Node, Hashable], digits: tuple[int, ...]) -> Hashable:
    """What is left of a term once some digits are known: a number if it is decided."""
    if not isinstance(term, Node):
        return term
    if (number := evaluator.number(term)) is not None:
        return number
    if term not in found:
        parts = [_rest(arg, evaluator, found, digits) for arg in term.args]
        decided = [(index, part) for index, part in enumerate(parts) if isinstance(part, int)]
        known: Hashable = tuple(decided)
        if term.op == "linear":
            known = sum(term.data[0][index] * part for index, part in decided)
        elif term.op in ("min", "max") and decided:
            known = (min if term.op == "min" else max)(part for _, part in decided)
        elif term.op == "consecutive":
            known = frozenset(part for _, part in decided)
        elif term.op != "entry" and not term.args:  # it is about a graph
            known = digits
        found[term] = known, tuple((i, part) for i, part in enumerate(parts) if not isinstance(part, int))
    return found[term]


def _as_sum(term: Node) -> IssConstraint | None:
    totals = {"zero": {0}, "among": term.data}.get(term.op, ())
    line = term.args[0] if len(totals) == 1 else None
    if not isinstance(line, Node) or line.op != "linear" or len(line.args) < 2:
        return None
    factors, constant = line.data
    cells = [arg.data.place for arg in line.args if isinstance(arg, Node) and arg.op == "entry"]
    if len(cells) < len(factors) or max(map(abs, factors)) > MAX_FACTOR:
        return None
    sign = 1 if factors[0] > 0 else -1
    total = str((min(totals) - constant) * sign)
    if set(factors) != {sign}:
        total += "_=_" + "_".join(str(factor * sign) for factor in factors)
    return IssConstraint("Sum", (total, *map(cell_name, cells)))


def _is_all_different(term: Node, entries: Sequence[Node]) -> bool:
    return term.op == "distinct" and term.args == (*entries, *[True] * len(entries))


def _pair_key(first: Steps, second: Steps) -> str:
    count = len(first[0])
    return pack_set(
        one * count + other
        for one, other in product(range(count), repeat=2)
        if first[0][one] != DEAD and second[first[0][one]][other] != DEAD
    )


def _machine_key(tables: Sequence[Steps]) -> str:
    firsts = [0, *accumulate(map(len, tables))]  # the number of each cell's first state
    steps = {
        (firsts[position] + state, symbol): firsts[position + 1] + target
        for position, table in enumerate(tables)
        for state, row in enumerate(table)
        for symbol, target in enumerate(row)
        if target != DEAD
    }
    return pack_machine(steps, {firsts[-1]}, len(tables[0][0]))
