"""Rules on the two cells beside a dot or sign."""

from collections.abc import Hashable, Iterable
from typing import Any, Self

from gridglot.rules import looks, statements
from gridglot.rules.families import Count, EdgeRule, Number, number_in
from gridglot.schema import Board, Grid, Mark, Shape, Wording
from gridglot.schema.cells import middle
from gridglot.schema.colors import BLACK

ROMAN = {"V": 5, "X": 10, "XV": 15, "VI": 6, "XI": 11}


class NumberedDot(EdgeRule):
    """A dot shows its value unless that is the usual one."""

    value: Count

    def label(self) -> str:
        return "" if self.value == type(self).__pydantic_fields__["value"].default else str(self.value)

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        if mark.label and mark.kind == "dot":
            fields["value"] = number_in(mark.label.removeprefix("1:"))
            if fields["value"] is None or fields["value"] < 0:
                return []
        return [cls(cells=mark.cells, **fields)]

    def describe(self, mark: str | None = None) -> str:
        labelled = self.label() and (
            self.shapes is None or any(shape.kind == "text" for shape in self.shapes)
        )
        return self.wordings[bool(labelled)].fill(self.__dict__, mark or self.mark_name())


class Difference(NumberedDot):
    kind: str = "difference"
    value: Count = 1
    title = "Difference dot"
    defined_with = ("ratio",)
    negative_kind = "nonconsecutive"
    wordings = (
        Wording("Digits separated by a {mark} differ by {value}."),
        Wording("A number on a {mark} is the difference of its digits."),
    )
    formula = "abs(cells[0] - cells[1]) == value"

    def holds(self, first: int, second: int) -> bool:
        return abs(first - second) == self.value

    def demand(self) -> str:
        return f"differ by {self.value}"


class Ratio(NumberedDot):
    kind: str = "ratio"
    value: Count = 2
    title = "Ratio dot"
    color = BLACK
    defined_with = ("difference",)
    negative_kind = "negative-ratio"
    wordings = (
        Wording("Digits separated by a {mark} are in a ratio of 1:{value}."),
        Wording("A number on a {mark} is the ratio of its digits."),
    )
    formula = "cells[0] == value * cells[1] or cells[1] == value * cells[0]"

    def holds(self, first: int, second: int) -> bool:
        return first == second * self.value or second == first * self.value

    def demand(self) -> str:
        return f"have a ratio of 1:{self.value}"


class XV(EdgeRule):
    """X is 10 and V is 5 on any grid. Without a total, the mark only lifts the negative rule."""

    kind: str = "xv"
    total: Number | None = None
    title = "Sum mark"
    mark = "letter"
    color = None
    negative_kind = "negative-xv"
    wordings = (
        Wording("Digits separated by a blank mark have any sum.", total=None),
        Wording("Digits separated by {mark} sum to {total}."),
    )
    formula = "implies(total is not None, sum(cells) == total)"

    def holds(self, first: int, second: int) -> bool:
        return self.total in (None, first + second)

    def demand(self) -> str:
        return f"sum to {self.total}"

    def label(self) -> str:
        letter = next((letter for letter, total in ROMAN.items() if total == self.total), None)
        return letter or ("-" if self.total is None else str(self.total))

    def mark_name(self) -> str:
        if self.shapes and not any(shape.kind == "text" for shape in self.shapes):
            return "a " + looks.name_of(self.shapes[0]).replace("circle", "dot")
        label = self.label()
        if label[0] == "X":
            return f"an {label}"
        return f"a {label}" if label in ROMAN else "an edge number"

    def draw(self, grid: Grid) -> list[Shape]:
        return looks.sign(middle(self.cells), self.label())

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        shown = ROMAN.get(mark.label.upper(), number_in(mark.label))
        total = fields.pop("total", shown)
        if shown != total if mark.label.isdigit() else total is None and mark.label != "-":
            return []
        return [cls(cells=mark.cells, total=total, **fields)]


class GreaterThan(EdgeRule):
    """The first cell is the larger."""

    kind: str = "greater-than"
    title = "Inequality"
    mark = "inequality"
    noun = "inequality sign"
    color = None
    wordings = (Wording("An {mark} points to the smaller digit."),)
    formula = "cells[0] > cells[1]"

    def holds(self, first: int, second: int) -> bool:
        return first > second

    def demand(self) -> str:
        return "go from larger to smaller"

    def mark_name(self) -> str:
        return self.noun

    def draw(self, grid: Grid) -> list[Shape]:
        larger, smaller = self.cells
        forward, backward = (">", "<") if larger.row == smaller.row else ("∨", "∧")
        return looks.sign(middle(self.cells), backward if larger > smaller else forward)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        larger, smaller = self.cells
        return [statements.rises(smaller, larger)]
