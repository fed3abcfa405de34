"""Rules on which digits some listed cells hold."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from gridglot.rules import looks, statements
from gridglot.rules.checks import counts, equal_sums
from gridglot.rules.families import SomeCells
from gridglot.schema import (
    Board,
    CageOutline,
    Cell,
    CellFill,
    Ellipse,
    Grid,
    Mark,
    Rule,
    Shape,
    Text,
    Violation,
    Wording,
)
from gridglot.schema.cells import middle, pieces
from gridglot.schema.colors import BLACK, SEE_THROUGH_GREY, WHITE

Groups = Annotated[tuple[SomeCells, ...], Field(min_length=1)]


class Contains(Rule):
    """A digit that is listed twice is needed twice."""

    cells: SomeCells
    digits: tuple[int, ...]
    exact: ClassVar[bool] = False
    formula = "all(count(cells, d) >= count(digits, d) for d in set(digits))"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        found, wanted = Counter(board.values(self.cells)), Counter[int | None](self.digits)
        missing = wanted - found
        if missing.total() > found[None]:
            yield self.broken(self.cells, f"its cells still need {', '.join(map(str, missing.elements()))}")
        for digit, count in wanted.items():
            if self.exact and found[digit] > count:
                yield self.broken(self.cells, f"the number of {digit}s is {found[digit]}, not {count}")

    def draw(self, grid: Grid) -> list[Shape]:
        return [CellFill(cell=cell, color="#ffe9a8") for cell in self.cells]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [("contains", self.exact, frozenset(self.cells), *sorted(self.digits))]


class ContainsAtLeast(Contains):
    kind: str = "contains-at-least"
    title = "Group"
    wordings = (Wording("The cells {cells} include the digits {digits}, at least as often as listed."),)


class ContainsExactly(Contains):
    kind: str = "contains-exactly"
    title = "Exact group"
    exact = True
    wordings = (Wording("The cells {cells} include the digits {digits}, exactly as often as listed."),)
    formula = "all(count(cells, d) == count(digits, d) for d in set(digits))"


class Quadruple(Contains):
    kind: str = "quadruple"
    title = "Quadruple"
    mark = "quadruple"
    noun = "circle on a corner"
    wordings = (Wording("Digits in a {mark} appear in the four cells around it."),)

    def mark_name(self) -> str:
        return self.noun

    def label(self) -> str:
        digits = [str(digit) for digit in self.digits]
        return "\n".join(" ".join(digits[i : i + 2]) for i in range(0, len(digits), 2))

    def draw(self, grid: Grid) -> list[Shape]:
        at = middle(self.cells)
        circle = Ellipse(center=at, width=0.64, height=0.64, fill=WHITE, stroke=BLACK)
        return [circle, Text(center=at, text=self.label(), size=0.26, order=1)] if self.digits else [circle]

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        words = mark.label.replace(",", " ").split()
        figures = words if grid.digits[-1] > 9 and len(words) > 1 else list("".join(words))
        if not all(figure.isascii() and figure.isdigit() and len(figure) < 4 for figure in figures):
            return []
        return [cls(cells=mark.cells, digits=tuple(map(int, figures)), **fields)] if len(figures) < 5 else []

    def to_mark(self, grid: Grid) -> Mark:
        return Mark("quadruple", self.cells, color=WHITE, label=self.label())


class Clone(Rule):
    """Each of `groups` is cells that hold one digit, such as a cell and its copy."""

    kind: str = "clone"
    groups: Groups
    title = "Clone"
    mark = "shaded"
    gathers = True
    wordings = (Wording("Clones hold equal digits within each of {groups}."),)
    formula = "all(same(group) for group in groups)"
    uses_values = False

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        """Areas of one colour are copies of each other if all have one shape, unturned."""
        areas = list(pieces(mark.cells))
        forms = {tuple((row - area[0].row, col - area[0].col) for row, col in area) for area in areas}
        return [cls(groups=tuple(zip(*areas, strict=True)), **fields)] if len(forms) == 1 < len(areas) else []

    def check(self, board: Board) -> Iterator[Violation]:
        for group in self.groups:
            if len(digits := {digit for digit in board.values(group) if digit is not None}) > 1:
                yield self.broken(
                    group,
                    f"this cell and its copy should match, but hold {' and '.join(map(str, sorted(digits)))}",
                    at=group[0],
                )

    def draw(self, grid: Grid) -> list[Shape]:
        return [CellFill(cell=cell, color=SEE_THROUGH_GREY) for cell in sorted(set(self.named_cells()))]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return statements.equal(self.groups)


class OutlinedGroups(Rule):
    groups: Groups

    def draw(self, grid: Grid) -> list[Shape]:
        return [CageOutline(cells=tuple(sorted(set(cells))), color="#e07bb5") for cells in self.groups]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, frozenset(map(frozenset, self.groups)))]


class SameValues(OutlinedGroups):
    kind: str = "same-values"
    title = "Matching sets"
    wordings = (Wording("The sets {groups} hold matching digits, arranged freely."),)
    formula = "all(same(count(group, d) for group in groups) for d in set(flatten(groups)))"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        found = [
            Counter(digit for digit in board.values(group) if digit is not None) for group in self.groups
        ]
        needed: Counter[int] = Counter()
        for digits in found:
            needed |= digits
        if needed.total() > min(map(len, self.groups)):
            yield self.broken(self.named_cells(), "its sets do not hold the same digits")


class EqualSums(OutlinedGroups):
    kind: str = "equal-sums"
    title = "Equal sums"
    wordings = (Wording("The sets {groups} have the same sum."),)
    formula = "same(sum(group) for group in groups)"

    def check(self, board: Board) -> Iterator[Violation]:
        yield from equal_sums(self, board, self.groups, "its sets")


class CountDistinct(Rule):
    kind: str = "count-distinct"
    cell: Cell
    cells: SomeCells
    title = "Distinct count"
    wordings = (Wording("The digit in {cell} counts the distinct digits in {cells}."),)
    formula = "cell == len(set(cells))"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        digits = board.values(self.cells)
        known = len(set(digits) - {None})
        yield from counts(
            self, board, self.cell, known, known + digits.count(None), "the number of different digits"
        )

    def draw(self, grid: Grid) -> list[Shape]:
        outline = CageOutline(cells=tuple(sorted(set(self.cells))), color="#b59a00")
        return [outline, *looks.in_cell("diamond", self.cell, "#fff3b0")]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [statements.in_any_order(self)]


class CountingCircles(Rule):
    """Each set of circles is one rule."""

    kind: str = "counting-circles"
    cells: SomeCells
    title = "Counting circles"
    mark = "circle"
    noun = "circle"
    color = WHITE
    gathers = True
    counts_marks = True
    wordings = (Wording("A digit in a {mark} counts how many such circles hold that digit."),)
    formula = "all(count(cells, d) == d for d in set(cells))"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        found = Counter(board.values(self.cells))
        for digit, count in found.items():
            if digit is not None and not count <= digit <= count + found[None]:
                cells = [cell for cell in self.cells if board.digits.get(cell) == digit]
                yield self.broken(
                    cells, f"the number of circles that hold a {digit} is {count}, not {digit}", at=cells[0]
                )

    def draw(self, grid: Grid) -> list[Shape]:
        return [shape for cell in self.cells for shape in looks.in_cell("circle", cell, WHITE)]

    def to_mark(self, grid: Grid) -> Mark:
        return Mark("circle", self.cells, color=self.shown_color())

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [statements.in_any_order(self)]
