"""Lines whose ends matter: thermometers, arrows, and lines between circles or diamonds."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from gridglot.rules import looks, statements
from gridglot.rules.checks import beyond_formula, equal_sums, spread, sum_range
from gridglot.rules.families import Count, LineRule, SomeCells
from gridglot.schema import Board, Cells, Grid, Mark, Rule, Shape, Violation, Wording
from gridglot.schema.cells import names
from gridglot.schema.colors import GREY, color_name
from gridglot.schema.marks import MarkKind

LARGEST_FIGURE = 9
TwoOrMore = Annotated[Cells, Field(min_length=2)]


class BulbLine(LineRule):
    """`cells` starts at the bulb. Each fork is a rule of its own."""

    mark = "thermometer"
    noun = "thermometer"
    forks = "paths"
    width = 0.3
    least_step: ClassVar[int]

    def check(self, board: Board) -> Iterator[Violation]:
        known = [(i, digit) for i, digit in enumerate(board.values(self.cells)) if digit is not None]
        for (i, before), (j, after) in pairwise(known):
            if after - before < self.least_step * (j - i):
                pair = self.cells[i], self.cells[j]
                yield self.broken(pair, f"{after} at {pair[1]} is too small to follow {before} at {pair[0]}")

    def draw(self, grid: Grid) -> list[Shape]:
        return looks.thermometer(self.cells, self.shown_color() or GREY, self.width)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [statements.rises(*step, self.least_step) for step in pairwise(self.cells)]


class Thermo(BulbLine):
    kind: str = "thermo"
    title = "Thermometer"
    least_step = 1
    wordings = (Wording("Digits on a {mark} increase from the bulb."),)
    formula = "increasing(cells)"


class SlowThermo(BulbLine):
    kind: str = "slow-thermo"
    title = "Slow thermometer"
    color = "#6495ed"
    least_step = 0
    wordings = (Wording("Digits on a {mark} increase or stay the same from the bulb."),)
    formula = "all(a <= b for a, b in pairs(cells))"


class Arrow(Rule):
    """`bulb` is the circle, or a pill's cells as its number is read. `cells` starts in the bulb, with a cell
    that is not summed. Each shaft is a rule of its own.
    """

    kind: str = "arrow"
    bulb: SomeCells
    cells: TwoOrMore
    title = "Arrow"
    mark = "arrow"
    noun = "arrow"
    color = looks.ARROW_GREY
    wordings = (Wording("Digits on a {mark} sum to the number in its circle or pill."),)
    formula = "sum(cells[1:]) == number(bulb)"

    def has_long_figures(self, grid: Grid) -> bool:
        """Whether it has a pill in which one cell may hold several figures."""
        return len(self.bulb) > 1 and max(map(abs, grid.digits)) > LARGEST_FIGURE

    def formula_names(self, board: Board) -> dict[str, Any]:
        if self.has_long_figures(board.grid):
            raise beyond_formula("an arrow with a pill, on a grid with digits of two figures,")
        return super().formula_names(board)

    def check(self, board: Board) -> Iterator[Violation]:
        low, high = sum_range(board, self.cells[1:])
        least, most = board.grid.digits[0], board.grid.digits[-1]
        digits = board.values(self.bulb)
        smallest, largest = (_joined([end if d is None else d for d in digits]) for end in (least, most))
        if high < smallest or low > largest:
            problem = f"its digits sum to {spread(low, high)}, not {spread(smallest, largest)}"
            yield self.broken(self.bulb + self.cells, problem)

    def draw(self, grid: Grid) -> list[Shape]:
        color = self.shown_color() or looks.ARROW_GREY
        return [looks.shaft(self.cells, color, start=0.4), *looks.bulb(self.bulb, color)]

    def mark_name(self) -> str:
        return f"{color_name(self.shown_color() or GREY)} arrow"

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        return [] if mark.label else [cls(bulb=mark.bulb, cells=path, **fields) for path in mark.paths]

    def to_mark(self, grid: Grid) -> Mark:
        cells = tuple(dict.fromkeys(self.bulb + self.cells))
        return Mark("arrow", cells, color=self.shown_color(), paths=(self.cells,), bulb=self.bulb)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.bulb, *sorted(self.cells[1:]))]


def _joined(digits: list[int]) -> int:
    """A pill's number: its digits written one after another."""
    number = 0
    for digit in digits:
        number = number * 10 ** len(str(abs(digit))) + digit
    return number


class EndedLine(LineRule):
    """The first and last of `cells` are its circles."""

    cells: TwoOrMore
    mark: ClassVar[MarkKind | None] = "circle-line"
    noun = "line with circles"
    forks = "paths"
    width = 0.07

    def draw(self, grid: Grid) -> list[Shape]:
        color = self.shown_color() or GREY
        return [*looks.line(self.cells, color, self.width), *looks.ends(self.cells, color)]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        ends = frozenset((self.cells[0], self.cells[-1]))
        return [(self.kind, ends, tuple(sorted(self.cells[1:-1])))]


class Between(EndedLine):
    kind: str = "between"
    title = "Between line"
    color = "#aaaaaa"
    wordings = (Wording("Digits on a {mark} lie strictly between the digits in its circles."),)
    formula = "all(min(cells[0], cells[-1]) < c < max(cells[0], cells[-1]) for c in cells[1:-1])"

    def check(self, board: Board) -> Iterator[Violation]:
        tips = (self.cells[0], self.cells[-1])
        ends = [digit for digit in board.values(tips) if digit is not None]
        inner = {cell: board.digits[cell] for cell in self.cells[1:-1] if cell in board.digits}
        if len(ends) == 2:
            if wrong := [cell for cell, digit in inner.items() if not min(ends) < digit < max(ends)]:
                yield self.broken(
                    (*wrong, *tips), f"{names(wrong)} must lie between {min(ends)} and {max(ends)}"
                )
        elif ends and inner and min(inner.values()) <= ends[0] <= max(inner.values()):
            yield self.broken(
                self.cells, f"its digits must be all larger or all smaller than the {ends[0]} in its circle"
            )


class DoubleArrow(EndedLine):
    kind: str = "double-arrow"
    title = "Double arrow"
    color = "#c54b8b"
    wordings = (Wording("Digits on a {mark} have the same sum as the digits in its circles."),)
    formula = "len(cells) == 2 or sum(cells[1:-1]) == cells[0] + cells[-1]"

    def check(self, board: Board) -> Iterator[Violation]:
        if inner := self.cells[1:-1]:
            yield from equal_sums(
                self, board, [(self.cells[0], self.cells[-1]), inner], "its circles and its line"
            )


class Lockout(EndedLine):
    kind: str = "lockout"
    gap: Count = 4
    title = "Lockout line"
    mark = "diamond-line"
    noun = "line with diamonds"
    color = "#aabeef"
    wordings = (
        Wording(
            "On a {mark}, the diamonds differ by at least {gap}, and no other digit is between or equal to them."
        ),
    )
    formula = """
        abs(cells[0] - cells[-1]) >= gap
        and all(c < min(cells[0], cells[-1]) or c > max(cells[0], cells[-1]) for c in cells[1:-1])
    """

    def check(self, board: Board) -> Iterator[Violation]:
        tips = (self.cells[0], self.cells[-1])
        ends = [digit for digit in board.values(tips) if digit is not None]
        if len(ends) == 2 and abs(ends[0] - ends[1]) < self.gap:
            yield self.broken(tips, f"{ends[0]} and {ends[1]} in its diamonds differ by less than {self.gap}")
        for cell in self.cells[1:-1]:
            if ends and (digit := board.digits.get(cell)) is not None and min(ends) <= digit <= max(ends):
                yield self.broken(
                    (cell, *tips), f"{digit} at {cell} is equal to or between the digits in its diamonds"
                )

    def draw(self, grid: Grid) -> list[Shape]:
        diamonds = looks.ends(self.cells, "#0000ff", diamonds=True, fill="#e7e6ff")
        return [*looks.line(self.cells, self.shown_color() or GREY, 0.1), *diamonds]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(line, self.gap) for line in super().canonical_statements(board)]


class ValueIndexing(LineRule):
    kind: str = "value-indexing"
    cells: Annotated[Cells, Field(min_length=3)]
    title = "Value indexing arrow"
    mark = "pointer"
    noun = "dashed arrow"
    color = "#777777"
    wordings = (
        Wording("The first digit on a {mark} recurs as many cells past the second as the second digit says."),
    )
    formula = "nth(cells[2:], cells[1]) == cells[0]"

    def check(self, board: Board) -> Iterator[Violation]:
        first, steps, *rest = board.values(self.cells)
        if steps is not None and not 1 <= steps <= len(rest):
            yield self.broken(
                self.cells[1:2], f"its second digit is {steps}, which points at no later cell of the arrow"
            )
        elif steps is not None and first is not None and rest[steps - 1] not in (None, first):
            target = self.cells[steps + 1]
            yield self.broken(
                (*self.cells[:2], target),
                f"its second digit points at {target}, which is {rest[steps - 1]}, not {first}",
            )

    def draw(self, grid: Grid) -> list[Shape]:
        return [looks.shaft(self.cells, "#777777", dash=(0.12, 0.14))]
