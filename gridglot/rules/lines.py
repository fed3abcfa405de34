"""Rules along a plain line."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import combinations, pairwise
from typing import Annotated, Any, Self

from pydantic import Field

from gridglot.rules import statements
from gridglot.rules.checks import beyond_formula, box_pieces, equal_sums, is_loop, no_repeats, tour, windows
from gridglot.rules.families import Count, LineRule
from gridglot.schema import Board, Cells, Grid, Mark, Path, Shape, Violation, Wording

DigitGroups = Annotated[tuple[Annotated[tuple[int, ...], Field(min_length=1)], ...], Field(min_length=1)]


def german_gap(grid: Grid) -> int:
    return (len(grid.digits) + 1) // 2


def entropic_groups(grid: Grid) -> tuple[tuple[int, ...], ...]:
    """Low, middle and high. The outer groups are equal, as near a third as can be."""
    digits = grid.digits
    outer = max(1, (len(digits) + 1) // 3)
    return tuple(group for group in (digits[:outer], digits[outer:-outer], digits[-outer:]) if group)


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


class RegionSum(LineRule):
    """Coming back into a box starts a new piece, unless the line is `pooled`. To fork, it retraces its steps."""

    kind: str = "region-sum"
    pooled: bool = False
    title = "Region sum line"
    color = "#2ecbff"
    loops = True
    wordings = (
        Wording("Box borders divide a {mark} into segments with the same sum.", pooled=False),
        Wording(
            "All the visits of a {mark} to one box are pooled, and each box gives the same sum.", pooled=True
        ),
    )
    formula = "same(sum(segment) for segment in segments)"

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`segments` is the line cut at box borders."""
        return {"segments": tuple(self.pieces(board))}

    def pieces(self, board: Board) -> list[Cells]:
        return box_pieces(board, self.cells, pooled=self.pooled)

    def check(self, board: Board) -> Iterator[Violation]:
        yield from equal_sums(self, board, self.pieces(board), "its segments")

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        if len(mark.paths) == 1:
            return [cls(cells=mark.paths[0], **fields)]
        # Pieces that close a ring may as well be several lines that touch.
        steps = {frozenset(step) for path in mark.paths for step in pairwise(path)}
        return [cls(cells=tour(mark.paths), **fields)] if len(steps) < len(mark.cells) else []

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [("equal-sums", frozenset(map(frozenset, self.pieces(board))))]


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


class Zipper(LineRule):
    kind: str = "zipper"
    title = "Zipper line"
    color = "#cdb1ec"
    wordings = (
        Wording(
            "Digits equally far from the centre of a {mark} have the same sum, which a central digit equals."
        ),
    )
    formula = "same(sum(group) for group in groups)"

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`groups` is each two cells equally far from the centre, and a central cell alone."""
        return {"groups": tuple(self.groups())}

    def groups(self) -> list[Cells]:
        cells = self.cells
        return [
            tuple({i: cells[i], len(cells) - 1 - i: cells[-1 - i]}.values())
            for i in range((len(cells) + 1) // 2)
        ]

    def check(self, board: Board) -> Iterator[Violation]:
        yield from equal_sums(self, board, self.groups(), "its pairs of digits, from the ends inward,")

    def decorated_cells(self) -> Cells:
        return (self.cells[len(self.cells) // 2],) if len(self.cells) % 2 else ()

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, statements.either_way(self.cells))]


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


class SumLine(LineRule):
    """On a loop the split may start anywhere."""

    kind: str = "sum-line"
    total: Annotated[int, Field(ge=1, le=10**6)] = 10
    title = "Sum line"
    color = "#444444"
    loops = True
    wordings = (Wording("A {mark} divides into segments that each sum to {total}."),)
    formula = """
        any(
            sum(way) > 0 and sum(way) % total == 0
            and all(sum(way[:i]) % total + c <= total for i, c in enumerate(way))
            for way in ways
        )
    """

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`ways` is the line, or a loop from each of its starts. The formula is for values of 0 or more."""
        if board.grid.digits[0] < 0:
            raise beyond_formula("a sum line on a grid with negative digits")
        return {"ways": tuple(self.readings()), "total": self.total}

    def follows_values(self, *, may_be_negative: bool) -> bool:
        return not may_be_negative

    def readings(self) -> list[Cells]:
        """The orders in which its cells may be split."""
        ring = self.cells[:-1]
        return [ring[i:] + ring[:i] for i in range(len(ring))] if is_loop(self.cells) else [self.cells]

    def unlisted_work(self, grid: Grid) -> int:
        return len(self.cells) ** 2 if is_loop(self.cells) else 0

    def _can_split(self, board: Board, cells: Cells) -> bool:
        running = {0}
        # Negative digits can bring a segment back down to its total.
        ceiling = self.total - min(0, board.grid.digits[0]) * len(cells)
        for index, digit in enumerate(board.values(cells)):
            choices = board.grid.digits if digit is None else (digit,)
            starts = running | {0} if self.total in running and index else running
            running = {start + choice for start in starts for choice in choices if start + choice <= ceiling}
        return self.total in running

    def check(self, board: Board) -> Iterator[Violation]:
        if not any(self._can_split(board, cells) for cells in self.readings()):
            yield self.broken(self.cells, f"it does not split into segments that sum to {self.total}")

    def draw(self, grid: Grid) -> list[Shape]:
        points = tuple(cell.center for cell in self.cells)
        if len(points) == 1:
            points *= 2
        return [Path(points=points, color="#444444", width=0.08, dash=(0.12, 0.14))]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.total, statements.either_way(self.cells))]
