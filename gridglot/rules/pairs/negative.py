"""Rules on the edges that carry no mark."""

from collections.abc import Hashable, Iterable
from itertools import combinations
from typing import Any, Literal

from gridglot.rules.pairs.moves import Numbers, PairBan
from gridglot.schema import Board, Pair, Wording
from gridglot.schema.cells import ORTHOGONAL

Lifter = Literal["difference", "ratio", "xv"]
_DOTS: tuple[Lifter, ...] = ("difference", "ratio")
_UNLESS = {
    _DOTS: " that share no dot",
    ("difference",): " that share no white dot",
    ("ratio",): " that share no black dot",
    (): "",
}


def _negative(claim: str, unless: dict[Any, str]) -> tuple[Wording, ...]:
    """A negative rule's wordings, for each set of marks that lift it."""
    start = "Orthogonally adjacent digits"
    return tuple(
        wording
        for lifted_by, words in unless.items()
        for wording in (
            Wording(f"{start}{words} {claim}.", lifted_by=lifted_by, exempt=()),
            Wording(f"{start}{words} {claim}, apart from the exempt pairs {{exempt}}.", lifted_by=lifted_by),
        )
    )


class NegativeRule(PairBan):
    """Holds on each edge but those that are `exempt` or carry a rule of a kind in `lifted_by`."""

    lifted_by: tuple[Lifter, ...] = _DOTS
    exempt: tuple[Pair, ...] = ()

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`unmarked` is the adjacent pairs for which it is not lifted."""
        return super().formula_names(board) | {"unmarked": self.pairs(board)}

    def pairs(self, board: Board) -> tuple[Pair, ...]:
        marked = (rule.named_cells() for rule in board.rules if rule.kind in self.lifted_by)
        lifted = {(min(pair), max(pair)) for pair in (*marked, *self.exempt)}
        return tuple(pair for pair in board.grid.pairs(ORTHOGONAL) if pair not in lifted)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        banned = [pair for pair in combinations(board.grid.digits, 2) if self.bans(*pair)]
        return [("banned", digits, edge) for edge in self.pairs(board) for digits in banned]


class Nonconsecutive(NegativeRule):
    kind: str = "nonconsecutive"
    title = "Nonconsecutive"
    key_words = ("consecutive", "dot")
    wordings = _negative("are not consecutive", _UNLESS)
    formula = "all(abs(a - b) != 1 for a, b in unmarked)"

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) == 1

    def _why_banned(self, first: int, second: int) -> str:
        return "are next to each other, and consecutive"


class NegativeDifference(NegativeRule):
    kind: str = "negative-difference"
    values: Numbers
    title = "Negative difference"
    wordings = _negative("avoid the differences {values}", _UNLESS)
    formula = "all(abs(a - b) not in values for a, b in unmarked)"

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) in self.values

    def _why_banned(self, first: int, second: int) -> str:
        return f"are next to each other, and differ by {abs(first - second)}"


class NegativeRatio(NegativeRule):
    kind: str = "negative-ratio"
    values: Numbers = (2,)
    title = "Negative ratio"
    key_words = ("dot", "ratio")
    wordings = _negative("avoid the ratios {values}", _UNLESS)
    formula = "all(a != n * b and b != n * a for a, b in unmarked for n in values)"

    def bans(self, first: int, second: int) -> bool:
        return any(first == second * value or second == first * value for value in self.values)

    def _why_banned(self, first: int, second: int) -> str:
        return "are next to each other, and in a ratio that is not allowed there"


class AllKropki(NegativeRule):
    kind: str = "all-kropki"
    title = "Missing dot"
    wordings = _negative("are neither consecutive nor double", _UNLESS)
    formula = "all(abs(a - b) != 1 and a != 2 * b and b != 2 * a for a, b in unmarked)"

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) == 1 or first == 2 * second or second == 2 * first

    def _why_banned(self, first: int, second: int) -> str:
        return (
            "are consecutive, with no dot"
            if abs(first - second) == 1
            else "are in a ratio of 1:2, with no dot"
        )


class NegativeXV(NegativeRule):
    kind: str = "negative-xv"
    totals: Numbers = (5, 10)
    lifted_by: tuple[Lifter, ...] = ("xv",)
    title = "Negative XV"
    key_words = ("x", "v", "xv")
    wordings = _negative("avoid the sums {totals}", {("xv",): " that share no sum mark", (): ""})
    formula = "all(a + b not in totals for a, b in unmarked)"

    def bans(self, first: int, second: int) -> bool:
        return first + second in self.totals

    def _why_banned(self, first: int, second: int) -> str:
        return f"are next to each other, and sum to {first + second}"
