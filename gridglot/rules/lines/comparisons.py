"""Lines whose digits are compared with each other."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from gridglot.rules import statements
from gridglot.rules.checks import no_repeats
from gridglot.rules.families import Count, LineRule
from gridglot.schema import Board, Grid, Violation, Wording


def german_gap(grid: Grid) -> int:
    return (len(grid.digits) + 1) // 2


class Palindrome(LineRule):
    kind: str = "palindrome"
    title = "Palindrome"
    width = 0.2
    wordings = (Wording("Digits on a {mark} read the same in both directions."),)
    formula = "all(cells[i] == cells[-1 - i] for i in range(len(cells) // 2))"

    def check(self, board: Board) -> Iterator[Violation]:
        for pair in zip(self.cells[: len(self.cells) // 2], reversed(self.cells), strict=False):
            if (digits := board.filled(pair)) and digits[0] != digits[1]:
                yield self.broken(
                    pair, f"{digits[0]} at {pair[0]} and {digits[1]} at {pair[1]} should be the same"
                )

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return statements.equal(zip(self.cells, reversed(self.cells), strict=True))


class Renban(LineRule):
    """Order does not matter, so a forked line is one rule with all its cells."""

    kind: str = "renban"
    title = "Renban line"
    color = "#f067f0"
    forks = "union"
    loops = True
    bans_repeats = True
    wordings = (Wording("Digits on a {mark} form a consecutive set without repeats, in any order."),)
    formula = "consecutive(cells)"

    def check(self, board: Board) -> Iterator[Violation]:
        cells = tuple(dict.fromkeys(self.cells))
        yield from no_repeats(self, board, cells)
        known = [digit for digit in board.values(cells) if digit is not None]
        if known and max(known) - min(known) >= len(cells):
            yield self.broken(
                cells, f"{min(known)} and {max(known)} are too far apart for {len(cells)} consecutive digits"
            )

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, frozenset(self.cells))]


class Whisper(LineRule):
    """German whispers on nine digits have a gap of 5, and Dutch whispers 4."""

    kind: str = "whisper"
    gap: Count = 5
    title = "Whisper line"
    color = "#67f067"
    forks = "paths"
    loops = True
    wordings = (Wording("Adjacent digits on a {mark} differ by at least {gap}."),)
    formula = "all(abs(a - b) >= gap for a, b in pairs(cells))"

    @classmethod
    def usual_color(cls, fields: Mapping[str, Any]) -> str | None:
        return "#ff9a00" if fields.get("gap") == 4 else cls.color

    def check(self, board: Board) -> Iterator[Violation]:
        for pair in pairwise(self.cells):
            if (digits := board.filled(pair)) and abs(digits[0] - digits[1]) < self.gap:
                yield self.broken(pair, f"{digits[0]} and {digits[1]} differ by less than {self.gap}")

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [("apart", self.gap, frozenset(step)) for step in pairwise(self.cells)]


class Nabner(LineRule):
    kind: str = "nabner"
    title = "Nabner line"
    color = "#c9c883"
    forks = "union"
    loops = True
    bans_repeats = True
    wordings = (Wording("No two digits anywhere on a {mark} are equal or consecutive."),)
    formula = "all(abs(a - b) not in [0, 1] for a, b in combinations(cells, 2))"

    def check(self, board: Board) -> Iterator[Violation]:
        known = sorted((board.digits[cell], cell) for cell in set(self.cells) if cell in board.digits)
        for (low, first), (high, second) in pairwise(known):
            if high - low < 2:
                yield self.broken(
                    (first, second), f"{low} repeats" if low == high else f"{low} and {high} are consecutive"
                )

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, frozenset(self.cells))]


class Sequence(LineRule):
    kind: str = "sequence"
    title = "Sequence line"
    color = "#a0662d"
    wordings = (Wording("Digits on a {mark} form an arithmetic sequence, whose step may be zero."),)
    formula = "all(b - a == c - b for a, b, c in windows(cells, 3))"

    def check(self, board: Board) -> Iterator[Violation]:
        known = [(i, digit) for i, digit in enumerate(board.values(self.cells)) if digit is not None]
        steps = {(b - a) / (j - i) for (i, a), (j, b) in pairwise(known)}
        if len(steps) > 1 or not all(step.is_integer() for step in steps):
            yield self.broken(self.cells, "its digits do not go in equal steps")

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, statements.either_way(self.cells))]
