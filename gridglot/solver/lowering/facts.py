"""What the demanded terms say outright. It guides the choice of encodings, and narrows their variables."""

from collections.abc import Sequence

from gridglot.formulas.claims import scope_of
from gridglot.formulas.terms.nodes import Interval, Node, Term, conjuncts, span
from gridglot.schema import Cell
from gridglot.solver.lowering.numbers import digit_cell
from gridglot.solver.model import SolverModel


class Facts:
    def __init__(self, model: SolverModel, demanded: Sequence[Term]) -> None:
        self._model = model
        self._bounds: dict[Node, Interval] = {}
        nodes = [term for term in demanded if isinstance(term, Node)]
        # The terms that say just that some cells hold different digits.
        self.distinct_cells: dict[Term, list[Cell]] = {}
        for node in nodes:
            if cells := _distinct_cells(node) or _unequal_pair(node):
                self.distinct_cells[node] = cells
                model.note_house(cells)
            else:
                self._narrow(node, 1, 1)

    def bounds(self, term: Term) -> Interval:
        """The least and the most that it is in any solution."""
        if not isinstance(term, Node):
            return term, term
        if (cell := digit_cell(term)) and cell in self._model.fixed:
            return self._model.fixed[cell], self._model.fixed[cell]
        return self._bounds.get(term, span(term))

    def _narrow(self, term: Term, low: int, high: int) -> None:
        least, most = self.bounds(term)
        low, high = max(low, least), min(high, most)
        if not isinstance(term, Node) or low > high:
            return
        self._bounds[term] = low, high
        if term.op == "not":
            self._narrow(term.args[0], 1 - high, 1 - low)
        elif term.op == "linear":
            self._narrow_sum(term, low, high)
        elif low == 1 and term.op == "or" and len(term.args) == 2:
            self._narrow_if_member(*term.args)
        elif low == 1 and term.op == "zero":
            self._narrow(term.args[0], 0, 0)
        elif low == 1 and term.op == "nonpositive":
            self._narrow(term.args[0], span(term.args[0])[0], 0)
        elif low == 1 and term.op == "among":
            self._narrow(term.args[0], min(term.data), max(term.data))

    def _narrow_if_member(self, excuse: Term, demand: Term) -> None:
        """For "a cell is no member, or its area is small". The area of such a cell is empty, so it is small anyway."""
        scope = scope_of(self._model.board)
        if not scope.has_graphs:
            return
        trial = Facts(self._model, [])
        for part in conjuncts(demand):
            trial._narrow(part, 1, 1)
        for node, (low, high) in trial._bounds.items():
            if node.op == "area_total" and node.data[0].members.get(node.data[1]) is scope.negation(excuse):
                self._narrow(node, min(low, 0), max(high, 0))

    def _narrow_sum(self, node: Node, low: int, high: int) -> None:
        """Only the totals of areas are worth narrowing."""
        if not any(isinstance(arg, Node) and arg.op == "area_total" for arg in node.args):
            return
        factors, constant = node.data
        parts = [
            sorted([f * end for end in self.bounds(arg)]) for f, arg in zip(factors, node.args, strict=True)
        ]
        least, most = (constant + sum(ends) for ends in zip(*parts, strict=True))
        for factor, arg, (own_least, own_most) in zip(factors, node.args, parts, strict=True):
            if abs(factor) == 1:
                ends = factor * (low - most + own_most), factor * (high - least + own_least)
                self._narrow(arg, min(ends), max(ends))


def _distinct_cells(node: Node) -> list[Cell] | None:
    if node.op != "distinct":
        return None
    cells = list(dict.fromkeys(cell for cell in map(digit_cell, node.args) if cell))
    all_count = all(test is True for test in node.args[len(cells) :])
    return cells if 2 * len(cells) == len(node.args) and all_count else None


def _unequal_pair(term: Term) -> list[Cell] | None:
    for op in ("not", "zero"):
        if not isinstance(term, Node) or term.op != op:
            return None
        term = term.args[0]
    if not isinstance(term, Node) or term.op != "linear" or term.data not in (((1, -1), 0), ((-1, 1), 0)):
        return None
    cells = [cell for cell in map(digit_cell, term.args) if cell]
    return cells if len(cells) == 2 else None
