"""Groups of cells in which no digit repeats."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import product, zip_longest
from typing import Any, Literal, Self

from pydantic import field_validator

from gridglot.rules import statements
from gridglot.rules.checks import no_repeats
from gridglot.rules.families import SomeCells
from gridglot.rules.meaning import is_modified
from gridglot.schema import Board, Cell, CellFill, Cells, Grid, Mark, Path, Rule, Shape, Violation, Wording
from gridglot.schema.cells import KING, ORTHOGONAL, pieces
from gridglot.schema.colors import GREY, SEE_THROUGH_GREY
from gridglot.schema.grid import default_boxes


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
        return [CellFill(cell=cell, color=SEE_THROUGH_GREY) for cell in self.cells]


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
        return [
            CellFill(cell=cell, color=SEE_THROUGH_GREY) for window in self.windows(grid) for cell in window
        ]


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
