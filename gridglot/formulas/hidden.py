"""A small search for the unknowns and scaffolding that an answer need not give."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gridglot.formulas.claims import Claim
from gridglot.formulas.explaining import Failure
from gridglot.formulas.terms.evaluation import Evaluator
from gridglot.formulas.terms.nodes import Interval, Node, Term, cells_in, conjuncts, entries_in
from gridglot.schema.board import Board

# Terms evaluated before the search gives up: about half a second.
MAX_EVALUATIONS = 200_000
# Past this, a failure is about the whole grid and names no cells.
_MOST_BLAMED = 40
# How many of these take about as long as evaluating one term.
_ENTRIES_GROUPED = 8
_INTERVALS_FILTERED = 16
_INTERVALS_COPIED = 64

Assumed = dict[Node, Interval]


class Fit(NamedTuple):
    """`fits` is None if the search was too large, or other layers are unfinished."""

    fits: bool | None
    failure: Failure | None = None


class _Group(NamedTuple):
    """Open terms that share hidden entries, and so are settled together."""

    terms: list[Term]
    entries: set[Node]


def fit_hidden(claims: Sequence[Claim], board: Board) -> Fit:
    """Whether some choice of the hidden entries that the board lacks makes all the claims true."""
    search = _Search(board)
    if any(search.base.truth(claim.term) is False for claim in claims):
        return Fit(False, Failure((), "A rule is broken"))
    open_terms = [term for c in claims for term in conjuncts(c.term) if search.base.truth(term) is None]
    fits: bool | None = True
    for group in search.groups(open_terms):
        found = search.settle(group.terms)
        if found is False:
            names = " and ".join(sorted({entry.data.layer for entry in group.entries}))
            cells = cells_in(group.terms)
            return Fit(
                False, Failure(cells if len(cells) <= _MOST_BLAMED else (), f"No choice of {names} fits")
            )
        fits = fits and found
    return Fit(None if search.left < 0 else fits)


class _Search:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.base = Evaluator(board)
        self.left = MAX_EVALUATIONS
        self._hidden: dict[Term, list[Node]] = {}

    def groups(self, terms: Sequence[Term]) -> list[_Group]:
        group_of: dict[Hashable, _Group] = {}
        for term in terms:
            if self.left < 0:
                return []
            entries = list(entries_in([term]))
            self.left -= len(entries)
            hidden = self._hidden[term] = [entry for entry in entries if self._is_sought(entry)]
            group = _Group([term], set(hidden))
            for other in {id(group_of[e]): group_of[e] for e in hidden if e in group_of}.values():
                group = _Group(other.terms + group.terms, other.entries | group.entries)
            self.left -= len(group.entries) // _ENTRIES_GROUPED
            group_of |= dict.fromkeys(group.entries or [term], group)
        return sorted(
            {id(group): group for group in group_of.values()}.values(), key=lambda g: len(g.entries)
        )

    def _is_sought(self, entry: Node) -> bool:
        spec = self.board.layer_specs.get(entry.data.layer)
        # The pairs of a division cannot be chosen one by one.
        return bool(spec and spec.is_hidden and spec.type != "regions") and self.base.number(entry) is None

    def settle(self, terms: list[Term]) -> bool | None:
        """Halves the range of one entry after another, until the terms all hold or one fails."""
        decided = {node: found for node, found in self.base.known.items() if found[0] == found[1]}
        self.left -= len(self.base.known) // _INTERVALS_FILTERED
        trials: list[tuple[list[Term], Assumed]] = [(terms, {})]
        while trials and self.left >= 0:
            terms, assumed = trials.pop()
            evaluator = Evaluator(self.board, decided | assumed)
            holds = all(evaluator.truth(term) is not False for term in terms)
            self.left -= evaluator.work + len(evaluator.known) // _INTERVALS_COPIED + len(terms)
            if not holds:
                continue
            if not (terms := [term for term in terms if evaluator.truth(term) is None]):
                return True
            unsettled = (e for term in terms for e in self._hidden[term] if evaluator.number(e) is None)
            if (entry := next(unsettled, None)) is None:
                return None
            low, high = evaluator.interval(entry)
            middle = (low + high) // 2
            trials += [(terms, assumed | {entry: half}) for half in ((low, middle), (middle + 1, high))]
        return None if trials else False
