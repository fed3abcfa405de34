"""Lines on which classes of digits take turns."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations, pairwise
from typing import Annotated, Any

from pydantic import Field

from gridglot.rules.checks import windows
from gridglot.rules.families import LineRule
from gridglot.schema import Board, Cells, Grid, Violation, Wording

DigitGroups = Annotated[tuple[Annotated[tuple[int, ...], Field(min_length=1)], ...], Field(min_length=1)]


def entropic_groups(grid: Grid) -> tuple[tuple[int, ...], ...]:
    """Low, middle and high. The outer groups are equal, as near a third as can be."""
    digits = grid.digits
    outer = max(1, (len(digits) + 1) // 3)
    return tuple(group for group in (digits[:outer], digits[outer:-outer], digits[-outer:]) if group)


class ClassLine(LineRule):
    """Within any run as long as there are classes, no two digits are of one class."""

    forks = "paths"
    loops = True

    def class_of(self, digit: int) -> int | None:
        raise NotImplementedError

    def class_count(self) -> int:
        raise NotImplementedError

    def _what_both_are(self, digit: int) -> str:
        """How a message about two digits of this digit's class ends, after "both"."""
        return "are in the same group"

    def unlisted_work(self, grid: Grid) -> int:
        return len(self.cells) * min(self.class_count(), len(self.cells)) ** 2 // 2

    def near_pairs(self) -> list[Cells]:
        runs = windows(self.cells, self.class_count())
        return list(dict.fromkeys(pair for run in runs for pair in combinations(run, 2)))

    def check(self, board: Board) -> Iterator[Violation]:
        for cell in self.cells:
            if (digit := board.digits.get(cell)) is not None and self.class_of(digit) is None:
                yield self.broken([cell], f"{digit} is in none of the line's groups of digits")
        steps = set(pairwise(self.cells))
        for pair in self.near_pairs():
            if (digits := board.filled(pair)) and self.class_of(digits[0]) == self.class_of(digits[1]):
                near = "next to" if pair in steps else "too near"
                alike = self._what_both_are(digits[0])
                yield self.broken(
                    pair, f"{digits[0]} and {digits[1]} are {near} each other, and both {alike}"
                )

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        digits = board.grid.digits
        classes = frozenset(
            frozenset(d for d in digits if self.class_of(d) == self.class_of(e)) for e in digits
        )
        return [("classes", classes, frozenset(pair)) for pair in self.near_pairs()]


class Entropic(ClassLine):
    """Any groups of digits may stand in for low, middle and high."""

    kind: str = "entropic"
    groups: DigitGroups = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
    title = "Entropic line"
    color = "#ffccaa"
    wordings = (Wording("Along a {mark}, digits take turns from the groups {groups}, in a fixed rotation."),)
    formula = """
        all(c in flatten(groups) for c in cells)
        and all(count(c in group for c in run) <= 1 for run in stretches for group in groups)
    """

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`stretches` is each run that is as long as there are groups. A digit belongs to its first group."""
        groups = tuple(
            tuple(d for d in group if self.class_of(d) == n) for n, group in enumerate(self.groups)
        )
        return {"cells": self.cells, "groups": groups, "stretches": tuple(windows(self.cells, len(groups)))}

    def class_of(self, digit: int) -> int | None:
        return next((index for index, group in enumerate(self.groups) if digit in group), None)

    def class_count(self) -> int:
        return len(self.groups)

    def _what_both_are(self, digit: int) -> str:
        group = next((group for group in self.groups if digit in group), None)
        return f"are in the group {', '.join(map(str, group))}" if group else "are in no group"


class Modular(ClassLine):
    kind: str = "modular"
    modulus: Annotated[int, Field(ge=2, le=100)] = 3
    title = "Modular line"
    color = "#33bbbb"
    wordings = (Wording("Any {modulus} successive digits on a {mark} differ modulo {modulus}."),)
    formula = "all(distinct(c % modulus for c in run) for run in stretches)"

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`stretches` is each run that is as long as the modulus, or the whole of a shorter line."""
        return super().formula_names(board) | {"stretches": tuple(windows(self.cells, self.class_count()))}

    def class_of(self, digit: int) -> int:
        return digit % self.modulus

    def class_count(self) -> int:
        return self.modulus

    def _what_both_are(self, digit: int) -> str:
        return f"leave {digit % self.modulus} when divided by {self.modulus}"


class ParityLine(ClassLine):
    kind: str = "parity-line"
    title = "Parity line"
    color = "#ff6666"
    wordings = (Wording("Digits on a {mark} alternate between odd and even."),)
    formula = "all((odd(a) and even(b)) or (even(a) and odd(b)) for a, b in pairs(cells))"

    def class_of(self, digit: int) -> int:
        return digit % 2

    def class_count(self) -> int:
        return 2

    def _what_both_are(self, digit: int) -> str:
        return "are odd" if digit % 2 else "are even"
