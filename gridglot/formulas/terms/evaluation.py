"""Terms on a board, which may be partly filled."""

from collections.abc import Mapping
from typing import Any

from gridglot.formulas.terms.graphs import GraphState
from gridglot.formulas.terms.intervals import MEANINGS
from gridglot.formulas.terms.nodes import Graph, Interval, Node, Term
from gridglot.schema.board import Board


class Evaluator:
    """Gives the least and the most that a term can still become."""

    def __init__(self, board: Board, known: dict[Node, Interval] | None = None) -> None:
        self.board = board
        self.known = known or {}
        # How many terms and cells it has gone through.
        self.work = 0
        self._entries: dict[str, Mapping[Any, Any]] = {}
        self._states: dict[Graph, GraphState] = {}

    def interval(self, term: Term) -> Interval:
        if not isinstance(term, Node):
            return term, term
        found = self.known.get(term)
        if found is None:
            if term.op == "entry":
                entry = self.entry(term.data.layer, term.data.place)
                found = (term.low, term.high) if entry is None else (entry, entry)
            elif term.args:
                found = MEANINGS[term.op]([self.interval(arg) for arg in term.args], term.data)
            else:
                found = self.state(term.data[0]).interval(term)
            self.known[term] = found
            self.work += 1 + len(term.args) // 4
        return found

    def number(self, term: Term) -> int | None:
        low, high = self.interval(term)
        return int(low) if low == high else None

    def truth(self, term: Term) -> bool | None:
        low, high = self.interval(term)
        return bool(low) if low == high else None

    def state(self, graph: Graph) -> GraphState:
        if graph not in self._states:
            self.work += 2 * len(graph.members)
            self._states[graph] = GraphState(graph, self.interval)
        return self._states[graph]

    def entry(self, layer: str, place: Any) -> int | None:
        """None while it is undecided."""
        if layer not in self._entries:
            self._entries[layer] = self.board.entries(layer)
        entries = self._entries[layer]
        if self.board.spec(layer).type == "regions":
            one, other = map(entries.get, place)
            return None if one is None or other is None else int(one == other)
        found = entries.get(place)
        return None if found is None else int(found)


def evaluator_of(board: Board) -> Evaluator:
    """The one that all the formulas on a board share."""
    if Evaluator not in board.shared:
        board.shared[Evaluator] = Evaluator(board)
    evaluator: Evaluator = board.shared[Evaluator]
    return evaluator
