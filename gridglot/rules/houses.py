"""Groups of cells in which no digit repeats, and the digits themselves."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import product, zip_longest
from typing import Any, Literal, Self

from pydantic import field_validator

from gridglot.rules import statements
from gridglot.rules.checks import main_houses, no_repeats
from gridglot.rules.families import SomeCells
from gridglot.rules.meaning import is_modified
from gridglot.schema import Board, Cell, CellFill, Cells, Grid, Mark, Path, Rule, Shape, Violation, Wording
from gridglot.schema.cells import KING, ORTHOGONAL, pieces
from gridglot.schema.colors import GREY, VEIL
from gridglot.schema.grid import default_boxes


class Givens(Rule):
    """Always in force, whether or not a puzzle lists it."""

    kind: str = "givens"
    title = "Given"
    always_in_force = True
    is_classic_rule = True
    keeps_givens = True
    wordings = (Wording("The given digits stay as they are printed."),)
    formula = "all(digit(c) == given(c) for c in givens)"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        for cell, given in board.givens.items():
            if (digit := board.digits.get(cell, given)) != given:
                yield self.broken([cell], f"the digit is {digit}, not the given {given}")


class DigitSet(Rule):
    """Every cell holds one of `grid.digits`. Always in force; a puzzle lists it only to state or suspend it."""

    kind: str = "digits"
    title = "Digit"
    always_in_force = True
    is_classic_rule = True
    fills_every_cell = True
    wordings = (Wording("Every cell holds one of the puzzle's digits."),)
    formula = "all(digit(c) in digits for c in grid)"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        if strays := set(board.digits.values()).difference(board.grid.digits):
            for cell, digit in board.digits.items():
                if digit in strays:
                    yield self.broken([cell], f"{digit} is not one of the puzzle's digits")


ALWAYS_IN_FORCE = (Givens, DigitSet)


class House(Rule):
    """No digit repeats within any of its houses."""

    formula = "all(distinct(house) for house in houses)"
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`houses` is its groups of cells."""
        return {"houses": tuple(tuple(dict.fromkeys(house)) for house in self.houses(board))}

    def houses(self, board: Board) -> tuple[Cells, ...]:
        raise NotImplementedError

    def house_name(self, number: int) -> str:
        return f"{self.title} {number}"

    def check(self, board: Board) -> Iterator[Violation]:
        digit_in = board.digits.get
        for number, house in enumerate(self.houses(board), 1):
            if len(set(map(digit_in, house))) < len(house):
                yield from no_repeats(self, board, house, self.house_name(number))

    def distinct_groups(self, board: Board) -> tuple[Cells, ...]:
        return () if is_modified(self, board) else self.houses(board)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return map(statements.distinct, self.houses(board))


class Rows(House):
    kind: str = "rows"
    title = "Row"
    is_classic_rule = True
    wordings = (Wording("Digits do not repeat in a row."),)

    def houses(self, board: Board) -> tuple[Cells, ...]:
        return board.grid.all_rows


class Columns(House):
    kind: str = "columns"
    title = "Column"
    is_classic_rule = True
    wordings = (Wording("Digits do not repeat in a column."),)

    def houses(self, board: Board) -> tuple[Cells, ...]:
        return board.grid.all_columns


class Boxes(House):
    """The outlined boxes or irregular regions. Left out, `boxes` is the usual ones of a square grid."""

    kind: str = "boxes"
    boxes: tuple[SomeCells, ...] = ()
    title = "Box"
    is_classic_rule = True
    wordings = (Wording("Digits do not repeat in a box."),)

    @field_validator("boxes")
    @classmethod
    def _in_reading_order(cls, boxes: tuple[Cells, ...]) -> tuple[Cells, ...]:
        return tuple(sorted(tuple(sorted(set(box))) for box in boxes))

    def with_defaults(self, grid: Grid) -> Rule:
        if "boxes" in self.model_fields_set:
            return self
        boxes = default_boxes(grid.rows)
        if grid.rows != grid.cols or grid.holes or boxes == grid.all_rows:
            raise ValueError(
                f"this {grid.rows} x {grid.cols} grid has no usual boxes; list their cells in boxes"
            )
        return self.model_copy(update={"boxes": boxes})

    def houses(self, board: Board) -> tuple[Cells, ...]:
        return self.boxes

    def given_boxes(self) -> tuple[Cells, ...]:
        return self.boxes


class Diagonal(House):
    """The positive diagonal starts at the bottom left."""

    kind: str = "diagonal"
    direction: Literal["positive", "negative"]
    title = "Diagonal"
    mark = "diagonal"
    noun = "diagonal"
    color = "#34bbe6"
    wordings = (Wording("Digits do not repeat on a {mark}."),)

    def cells_on(self, grid: Grid) -> Cells:
        rising = self.direction == "positive"
        return grid.ray(Cell(grid.rows + 1 if rising else 0, 0), (-1 if rising else 1, 1))

    def houses(self, board: Board) -> tuple[Cells, ...]:
        return (self.cells_on(board.grid),)

    def house_name(self, number: int) -> str:
        return f"{self.direction.capitalize()} diagonal"

    def draw(self, grid: Grid) -> list[Shape]:
        left, right = (grid.rows, 0) if self.direction == "positive" else (0, grid.rows)
        return [Path(points=((0, left), (grid.cols, right)), color="#34bbe6", width=0.0313)]

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        rising = min(mark.cells).col > max(mark.cells).col
        rule = cls(direction="positive" if rising else "negative", **fields)
        return [rule] if set(rule.cells_on(grid)) == set(mark.cells) else []

    def to_mark(self, grid: Grid) -> Mark:
        return Mark("diagonal", self.cells_on(grid), color=self.shown_color())


class ExtraRegion(House):
    kind: str = "extra-region"
    cells: SomeCells
    title = "Extra region"
    mark = "shaded"
    noun = "cells"
    color = GREY
    gathers = True
    only_bans_repeats = True
    wordings = (Wording("Digits do not repeat in the extra region {cells}."),)

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        """Shading of one colour is one region, or several that each have room for just the digits."""
        size = len(grid.digits)
        if mark.kind != "shaded" or len(mark.cells) == size:
            return [cls(cells=mark.cells, **fields)] if len(mark.cells) <= size else []
        for offsets in (ORTHOGONAL, KING):
            parts = list(pieces(mark.cells, offsets))
            if all(len(part) == size for part in parts):
                return [cls(cells=tuple(part), **fields) for part in parts]
        return []

    def houses(self, board: Board) -> tuple[Cells, ...]:
        return (self.cells,)

    def house_name(self, number: int) -> str:
        return f"Extra region at {self.cells[0]}"

    def draw(self, grid: Grid) -> list[Shape]:
        return [CellFill(cell=cell, color=VEIL) for cell in self.cells]


class Windoku(House):
    """Extra regions of a box's size, one cell in from the border and one cell apart."""

    kind: str = "windoku"
    title = "Window"
    wordings = (Wording("Windoku: digits do not repeat in a shaded window."),)

    def windows(self, grid: Grid) -> tuple[Cells, ...]:
        high, wide = default_boxes(min(grid.rows, grid.cols))[0][-1]
        corners = product(range(2, grid.rows - high + 1, high + 1), range(2, grid.cols - wide + 1, wide + 1))
        return tuple(grid.around(Cell(*at), tuple(product(range(high), range(wide)))) for at in corners)

    def houses(self, board: Board) -> tuple[Cells, ...]:
        return self.windows(board.grid)

    def draw(self, grid: Grid) -> list[Shape]:
        return [CellFill(cell=cell, color=VEIL) for window in self.windows(grid) for cell in window]


class DisjointGroups(House):
    """With irregular regions, f-puzzles keeps the default boxes; `by_region` takes each region's k-th cell."""

    kind: str = "disjoint-groups"
    by_region: bool = True
    title = "Disjoint group"
    key_words = ("disjoint",)
    wordings = (
        Wording("Digits in the same position in different boxes do not repeat.", by_region=True),
        Wording("Digits in the same position in different default boxes do not repeat.", by_region=False),
    )

    def houses(self, board: Board) -> tuple[Cells, ...]:
        boxes = (self.by_region and board.boxes) or default_boxes(max(board.grid.rows, board.grid.cols))
        return tuple(tuple(cell for cell in group if cell in board.grid) for group in zip_longest(*boxes))


class SameDigitSet(Rule):
    """For grids that have more digits than a house has cells."""

    kind: str = "same-digit-set"
    title = "Digit set"
    wordings = (Wording("Every full-size row, column and box uses the same selection of digits."),)
    formula = "all(same(d in house for house in houses) for d in set(flatten(houses)))"
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`houses` is the full-size rows, columns and boxes."""
        return {"houses": tuple(self.largest_houses(board))}

    def largest_houses(self, board: Board) -> list[Cells]:
        houses = [house for group in main_houses(board).values() for house in group]
        size = max(map(len, houses))
        return [house for house in houses if len(house) == size]

    def check(self, board: Board) -> Iterator[Violation]:
        houses = self.largest_houses(board)
        used = [{digit for digit in board.values(house) if digit is not None} for house in houses]
        everywhere = set().union(*used)
        for house, digits in zip(houses, used, strict=True):
            if len(everywhere - digits) > board.values(house).count(None):
                lacking = ", ".join(map(str, sorted(everywhere - digits)))
                yield self.broken(
                    house, f"this row, column or box has no room for {lacking}, which others use"
                )


class Doppelganger(Rule):
    """For digits 0 to N on an N x N grid."""

    kind: str = "doppelganger"
    title = "Doppelganger"
    wordings = (
        Wording(
            "Each row, column and box has a zero and lacks one other digit, which differs between any two"
            " rows, columns or boxes and between the three that meet at a zero."
        ),
    )
    formula = """
        all(0 in house and count(d not in house for d in digits) == 1 for house in rows + columns + boxes)
        and all(count(d not in house for house in houses) <= 1 for houses in [rows, columns, boxes] for d in digits)
        and all(
            count(d not in house for house in rows + columns + boxes if c in house) <= 1
            for c in grid if c == 0 for d in digits
        )
    """
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        lacking_at: dict[Cell, list[int]] = {}
        for name, houses in main_houses(board).items():
            seen: dict[int, Cells] = {}
            for house in houses:
                if (digits := board.filled(house)) is None:
                    continue
                missing = set(board.grid.digits).difference(digits)
                if 0 not in digits or len(missing) != 1:
                    yield self.broken(house, f"this {name} must hold a 0 and lack just one digit")
                    continue
                lacked = missing.pop()
                for zero in (cell for cell in house if board.digits[cell] == 0):
                    lacking_at.setdefault(zero, []).append(lacked)
                if (other := seen.setdefault(lacked, house)) is not house:
                    yield self.broken(other + house, f"this {name} and another both lack {lacked}")
        for cell, lacked_here in lacking_at.items():
            if len(set(lacked_here)) < len(lacked_here):
                yield self.broken([cell], "two of the row, column and box of this 0 lack the same digit")
