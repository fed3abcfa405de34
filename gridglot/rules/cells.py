"""Rules on single marked cells."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from gridglot.rules import looks, statements
from gridglot.rules.families import CellRule, SomeCells
from gridglot.schema import (
    Board,
    Cell,
    CellFill,
    Cells,
    Grid,
    Mark,
    Pair,
    Rule,
    Shape,
    Text,
    Violation,
    Wording,
)
from gridglot.schema.cells import ORTHOGONAL
from gridglot.schema.colors import GREY, SEE_THROUGH_GREY


class Parity(CellRule):
    color = GREY
    remainder: ClassVar[int]

    def check(self, board: Board) -> Iterator[Violation]:
        if (digit := board.digits.get(self.cell)) is not None and digit % 2 != self.remainder:
            yield self.broken([self.cell], f"{digit} is not {self.kind}")


class Odd(Parity):
    kind: str = "odd"
    title = "Odd cell"
    remainder = 1
    defined_with = ("even",)
    wordings = (Wording("A digit in a {mark} is odd."),)
    formula = "odd(cell)"


class Even(Parity):
    kind: str = "even"
    title = "Even cell"
    mark = "square"
    noun = "square"
    remainder = 0
    defined_with = ("odd",)
    wordings = (Wording("A digit in a {mark} is even."),)
    formula = "even(cell)"


class Candidates(Rule):
    kind: str = "candidates"
    cell: Cell
    digits: Annotated[tuple[int, ...], Field(min_length=1)]
    title = "Candidates"
    wordings = (Wording("The digit in {cell} is among the candidates {digits}."),)
    formula = "cell in digits"
    uses_values = False

    def check(self, board: Board) -> Iterator[Violation]:
        if (digit := board.digits.get(self.cell)) is not None and digit not in self.digits:
            yield self.broken([self.cell], f"{digit} is not one of {', '.join(map(str, self.digits))}")

    def draw(self, grid: Grid) -> list[Shape]:
        text = (" " if max(self.digits) > 9 else "").join(map(str, self.digits))
        x, y = self.cell.center
        return [Text(center=(x, y + 0.3), text=text, size=0.25 if len(text) < 7 else 0.17, color="#666666")]

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.cell, frozenset(self.digits))]


class Extreme(Rule):
    """`cells` is a group: its members are compared with their other neighbours, never with each other."""

    cells: SomeCells
    color = None
    gathers = True
    sign: ClassVar[int]

    def mark_name(self) -> str:
        fills = [shape for shape in self.shapes or () if shape.kind != "path"]
        return looks.name_of(fills[0]) if self.shapes and len(fills) == len(self.shapes) else self.noun

    def pairs(self, grid: Grid) -> list[Pair]:
        """Each marked cell with each neighbour that it is compared to."""
        group = set(self.cells)
        return [
            (cell, near) for cell in self.cells for near in grid.around(cell, ORTHOGONAL) if near not in group
        ]

    def check(self, board: Board) -> Iterator[Violation]:
        word = "greater" if self.sign > 0 else "smaller"
        for pair in self.pairs(board.grid):
            if (digits := board.filled(pair)) and (digits[0] - digits[1]) * self.sign <= 0:
                yield self.broken(
                    pair, f"{digits[0]} is not {word} than {digits[1]} at {pair[1]}", at=pair[0]
                )

    def draw(self, grid: Grid) -> list[Shape]:
        fills = [CellFill(cell=cell, color=SEE_THROUGH_GREY) for cell in self.cells]
        return [*fills, *looks.chevrons(self.cells, grid.cell_set, outward=self.sign > 0)]

    def to_mark(self, grid: Grid) -> Mark:
        return Mark(self.mark or "shaded", self.cells, color=GREY)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        pairs = self.pairs(board.grid)
        if self.sign > 0:
            return [statements.rises(near, cell) for cell, near in pairs]
        return [statements.rises(cell, near) for cell, near in pairs]


class Maximum(Extreme):
    kind: str = "maximum"
    title = "Maximum"
    mark = "maximum"
    noun = "maximum cell"
    sign = 1
    defined_with = ("minimum",)
    wordings = (Wording("A digit in a {mark} is greater than each orthogonally adjacent unmarked digit."),)
    formula = "all(c > near for c in cells for near in neighbours(c) - cells)"


class Minimum(Extreme):
    kind: str = "minimum"
    title = "Minimum"
    mark = "minimum"
    noun = "minimum cell"
    sign = -1
    defined_with = ("maximum",)
    wordings = (Wording("A digit in a {mark} is smaller than each orthogonally adjacent unmarked digit."),)
    formula = "all(c < near for c in cells for near in neighbours(c) - cells)"


class Indexer(CellRule):
    """Its digit names a place in a house, and that place holds the number of the indexer's own place."""

    mark = "shaded"
    noun = "cell"
    uses_values = False

    def house(self, board: Board) -> Cells:
        raise NotImplementedError

    def check(self, board: Board) -> Iterator[Violation]:
        house, digit = self.house(board), board.digits.get(self.cell)
        if digit is None or not house:
            return
        own = house.index(self.cell) + 1
        if not 1 <= digit <= len(house):
            yield self.broken(
                [self.cell], f"{digit} points at no cell, since they count from 1 to {len(house)}"
            )
        elif (found := board.digits.get(target := house[digit - 1], own)) != own:
            yield self.broken((self.cell, target), f"{digit} says that {target} is {own}, but it is {found}")


class RowIndexer(Indexer):
    kind: str = "row-indexer"
    title = "Row indexer"
    color = "#b5e3b5"
    wordings = (
        Wording(
            "A digit in a {mark} indexes vertically: it says in which row of its column its own row number lies."
        ),
    )
    formula = "nth(column(cell), cell) == index(column(cell), cell)"

    def house(self, board: Board) -> Cells:
        return board.grid.column(self.cell.col)


class ColumnIndexer(Indexer):
    kind: str = "column-indexer"
    title = "Column indexer"
    color = "#f5b5b5"
    wordings = (
        Wording(
            "A digit in a {mark} indexes horizontally: it says in which column of its row its own column number lies."
        ),
    )
    formula = "nth(row(cell), cell) == index(row(cell), cell)"

    def house(self, board: Board) -> Cells:
        return board.grid.row(self.cell.row)


class BoxIndexer(Indexer):
    kind: str = "box-indexer"
    title = "Box indexer"
    color = "#b5c4f5"
    wordings = (
        Wording(
            "A digit in a {mark} indexes its box: it says in which position of the box its own position number lies."
        ),
    )
    formula = "cell not in flatten(boxes) or nth(box(cell), cell) == index(box(cell), cell)"

    def house(self, board: Board) -> Cells:
        return board.boxes[board.box_of[self.cell]] if self.cell in board.box_of else ()
