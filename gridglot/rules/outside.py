"""Clues outside the grid, read from the clue inward."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import takewhile
from typing import Any, Literal

from gridglot.rules import statements
from gridglot.rules.checks import sums_to, visible
from gridglot.rules.families import OutsideRule
from gridglot.schema import Board, Cells, Grid, Violation, Wording
from gridglot.schema.limits import whole_grid_work


def known_start(board: Board, cells: Cells) -> list[int]:
    """The digits up to the first empty cell."""
    return [board.digits[cell] for cell in takewhile(board.digits.__contains__, cells)]


class LittleKiller(OutsideRule):
    kind: str = "little-killer"
    title = "Little killer"
    mark = "outside-arrow"
    wordings = (
        Wording("A {mark} is the sum of the diagonal that it points along, where digits may repeat."),
    )
    formula = "sum(cells) == clue"

    def check(self, board: Board) -> Iterator[Violation]:
        yield from sums_to(self, board, self.sight(board.grid), self.value)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [statements.total(self.sight(board.grid), self.value)]


class Sandwich(OutsideRule):
    """The crusts are two given digits, or else the smallest and largest digit of the line itself."""

    kind: str = "sandwich"
    crusts: tuple[int, int] | None = None
    title = "Sandwich"
    wordings = (
        Wording(
            "A {mark} is the sum of the digits between the smallest and the largest in its row or column.",
            crusts=None,
        ),
        Wording(
            "A {mark} is the sum of the digits sandwiched between the crusts {crusts} in its row or column."
        ),
    )
    formula = """
        clue == sum(between(
            cells,
            [c for c in cells if digit(c) == (min(digit(d) for d in cells) if crusts is None else crusts[0])],
            [c for c in cells if digit(c) == (max(digit(d) for d in cells) if crusts is None else crusts[1])],
        ))
    """

    def check(self, board: Board) -> Iterator[Violation]:
        cells = self.sight(board.grid)
        digits = board.values(cells)
        known = [digit for digit in digits if digit is not None]
        complete = len(known) == len(cells)
        ends = (min(known), max(known)) if complete else (board.grid.digits[0], board.grid.digits[-1])
        crusts = self.crusts or ends
        if all(crust in known for crust in crusts):
            start, end = sorted(map(digits.index, crusts))
            yield from sums_to(self, board, cells[start + 1 : end], self.value, cells[start : end + 1])
        elif complete:
            yield self.broken(cells, f"its row or column needs both a {crusts[0]} and a {crusts[1]}")

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        crusts = frozenset(self.crusts or (board.grid.digits[0], board.grid.digits[-1]))
        return [(self.kind, self.value, crusts, frozenset(self.sight(board.grid)))]


class XSum(OutsideRule):
    kind: str = "x-sum"
    title = "X-sum"
    frame = "circle"
    wordings = (Wording("A {mark} is the sum of the first X digits from it, where X is the first digit."),)
    formula = "0 <= cells[0] <= len(cells) and sum(cells[:cells[0]]) == clue"

    def check(self, board: Board) -> Iterator[Violation]:
        cells = self.sight(board.grid)
        if (count := board.digits.get(cells[0])) is None:
            return
        if 0 <= count <= len(cells):
            yield from sums_to(self, board, cells[:count], self.value, cells[: max(1, count)])
        else:
            yield self.broken(
                cells[:1], f"the first digit is {count}, but there are {len(cells)} cells to sum"
            )


class Skyscraper(OutsideRule):
    kind: str = "skyscraper"
    title = "Skyscraper clue"
    frame = "square"
    wordings = (
        Wording("A {mark} counts the skyscrapers seen from it, where larger digits hide smaller ones."),
    )
    formula = "count(c > 0 for c in visible(cells)) == clue"

    def check(self, board: Board) -> Iterator[Violation]:
        cells = self.sight(board.grid)
        start = known_start(board, cells)
        seen, room = visible(start), board.grid.digits[-1] - max(start, default=0)
        if not seen <= self.value <= seen + max(0, min(room, len(cells) - len(start))):
            yield self.broken(
                cells,
                f"{seen} of its digits can be seen{'' if len(start) == len(cells) else ' so far'}, not {self.value}",
            )


class HiddenSkyscraper(OutsideRule):
    kind: str = "hidden-skyscraper"
    title = "Hidden skyscraper clue"
    color = "#1a6fd1"
    wordings = (Wording("A {mark} is the first digit from it that is hidden behind a larger one."),)
    formula = "first([b for a, b in pairs(cells) if b < a]) == clue"

    def check(self, board: Board) -> Iterator[Violation]:
        cells = self.sight(board.grid)
        start = known_start(board, cells)
        hidden = next((digit for i, digit in enumerate(start[1:]) if digit < start[i]), None)
        if hidden != self.value and (hidden is not None or len(start) == len(cells)):
            found = "no digit is hidden" if hidden is None else f"the first hidden digit is {hidden}"
            yield self.broken(cells, f"{found}, but the clue is {self.value}")


class NumberedRoom(OutsideRule):
    kind: str = "numbered-room"
    title = "Numbered room"
    color = "#208020"
    wordings = (Wording("A {mark} is the digit in the Xth cell from it, where X is the first digit."),)
    formula = "nth(cells, cells[0]) == clue"

    def check(self, board: Board) -> Iterator[Violation]:
        cells = self.sight(board.grid)
        if (index := board.digits.get(cells[0])) is None:
            return
        if not 1 <= index <= len(cells):
            yield self.broken(
                cells[:1], f"the first digit is {index}, but its cells count from 1 to {len(cells)}"
            )
        elif (found := board.digits.get(room := cells[index - 1], self.value)) != self.value:
            yield self.broken(
                (cells[0], room), f"the first digit points at {room}, which is {found}, not {self.value}"
            )


def ranked_lines(grid: Grid) -> list[Cells]:
    """Every row and column, both ways."""
    return [way for line in (*grid.all_rows, *grid.all_columns) for way in (line, line[::-1])]


class FullRank(OutsideRule):
    """A rank is 1 plus the number of smaller lines. `ties` says which lines may be equal."""

    kind: str = "full-rank"
    ties: Literal["none", "unclued", "any"] = "unclued"
    title = "Full rank clue"
    color = "#8e2fc9"
    wordings = tuple(
        Wording(
            f"A {{mark}} ranks its line, from lowest, among all rows and columns read both ways, {words}.",
            ties=ties,
        )
        for ties, words in (
            ("none", "with no ties at all"),
            ("unclued", "with ties only among unclued lines"),
            ("any", "with ties allowed"),
        )
    )
    formula = """
        clue == 1 + count(
            len(line) < len(cells) if len(line) != len(cells)
            else any(line[:i] == cells[:i] and line[i] < cells[i] for i in range(len(cells)))
            for line in others
        )
        and (ties == "any" or all(line != cells for line in others))
        and (ties != "none" or distinct(others))
    """
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`cells` is its line, `clue` its `value`, and `others` every other row and column, both ways."""
        cells = self.sight(board.grid)
        others = tuple(line for line in ranked_lines(board.grid) if line != cells)
        return super().formula_names(board) | {"others": others}

    def unlisted_work(self, grid: Grid) -> int:
        return whole_grid_work(len(grid.cells))

    def check(self, board: Board) -> Iterator[Violation]:
        cells = self.sight(board.grid)
        if (own := board.filled(cells)) is None:
            return
        others = [board.filled(line) for line in ranked_lines(board.grid) if line != cells]
        known = [digits for digits in others if digits is not None]
        rank = 1 + sum((len(digits), digits) < (len(own), own) for digits in known)
        if not rank <= self.value <= rank + len(others) - len(known):
            yield self.broken(cells, f"its row or column has rank {rank}, not {self.value}")
        if self.ties != "any" and own in known:
            yield self.broken(cells, "its row or column reads the same as another")
        elif self.ties == "none" and len(set(map(tuple, known))) < len(known):
            yield self.broken(cells, "two other rows or columns read the same")

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.value, self.ties, self.sight(board.grid))]
