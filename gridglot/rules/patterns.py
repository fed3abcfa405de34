"""Rules on where digits lie across the whole grid."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gridglot.rules.checks import cut_off
from gridglot.rules.families import Count
from gridglot.rules.lines import DigitGroups
from gridglot.schema import Board, Rule, Violation, Wording


class SquareGroups(Rule):
    """Every 2x2, across box borders too, holds a digit of each group."""

    fixed_groups: ClassVar[tuple[tuple[int, ...], ...]]
    formula = "all(any(c in group for c in block) for block in blocks(2, 2) for group in groups)"
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`groups` is its groups of digits."""
        return {"groups": self.digit_groups()}

    def digit_groups(self) -> tuple[tuple[int, ...], ...]:
        return self.fixed_groups

    def check(self, board: Board) -> Iterator[Violation]:
        groups = [set(group) for group in self.digit_groups()]
        overlap = sum(map(len, groups)) > len(set().union(*groups))
        for square in board.grid.squares():
            digits = board.values(square)
            missing, empty = [group for group in groups if group.isdisjoint(digits)], digits.count(None)
            if len(missing) > empty and not (overlap and empty):
                yield self.broken(square, f"this 2x2 has none of {', '.join(map(str, sorted(missing[0])))}")


class GlobalEntropy(SquareGroups):
    kind: str = "global-entropy"
    title = "Global entropy"
    fixed_groups = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
    wordings = (
        Wording(
            "Every 2x2 holds a low digit (1, 2, 3), a middle digit (4, 5, 6) and a high digit (7, 8, 9)."
        ),
    )


class GlobalModular(SquareGroups):
    kind: str = "global-modular"
    title = "Global modular"
    fixed_groups = ((1, 4, 7), (2, 5, 8), (3, 6, 9))
    wordings = (Wording("Every 2x2 holds one digit from each of (1, 4, 7), (2, 5, 8) and (3, 6, 9)."),)


class GlobalGroups(SquareGroups):
    kind: str = "global-groups"
    groups: DigitGroups
    title = "Global groups"
    wordings = (Wording("Every 2x2 draws on all of the chosen groups {groups}."),)

    def digit_groups(self) -> tuple[tuple[int, ...], ...]:
        return self.groups


class DutchFlatmates(Rule):
    kind: str = "dutch-flatmates"
    title = "Dutch flatmates"
    wordings = (Wording("Every 5 has a 1 directly above it or a 9 directly below it."),)
    formula = "all(shift(c, up) == 1 or shift(c, down) == 9 for c in grid if c == 5)"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        for cell in [cell for cell, digit in board.digits.items() if digit == 5]:
            mates = ((cell.shifted((-1, 0)), 1), (cell.shifted((1, 0)), 9))
            if not any(near in board.grid and board.digits.get(near, mate) == mate for near, mate in mates):
                yield self.broken([cell], "this 5 has no 1 above it and no 9 below it")


class ConnectedValues(Rule):
    kind: str = "connected-values"
    digits: Annotated[tuple[int, ...], Field(min_length=1)]
    size: Count | None = None
    title = "Connected digits"
    wordings = (
        Wording("All cells with the digits {digits} form a single orthogonally connected area.", size=None),
        Wording(
            "All cells with the digits {digits} form a single orthogonally connected area of {size} cells."
        ),
    )
    formula = """
        connected([c for c in grid if c in digits])
        and (size is None or count(c in digits for c in grid) == size)
    """
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        members = {cell for cell, digit in board.digits.items() if digit in self.digits}
        empty = board.grid.cell_set - board.digits.keys()
        for piece in cut_off(members, empty):
            yield self.broken(piece, "these cells are cut off from the rest")
        if self.size is not None and not len(members) <= self.size <= len(members) + len(empty):
            yield self.broken(sorted(members), f"they fill {len(members)} cells, not {self.size}")
