"""Rules on arrows that carry a digit across the grid."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Any, Self

from pydantic import Field

from gridglot.rules import looks
from gridglot.rules.checks import repeats
from gridglot.rules.families import DIRECTIONS, OFFSETS, Direction
from gridglot.schema import Board, Cell, Cells, Grid, Mark, Rule, Shape, Violation, Wording
from gridglot.schema.limits import whole_grid_work


class ArrowRepeat(Rule):
    kind: str = "arrow-repeat"
    cell: Cell
    direction: Direction
    title = "Arrow"
    mark = "cell-arrow"
    noun = "small arrow"
    wordings = (Wording("A digit on a {mark} recurs that many steps away in the way it points."),)
    formula = "shift(cell, direction, cell) == cell"
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        return {"cell": self.cell, "direction": OFFSETS[self.direction]}

    def mark_name(self) -> str:
        return self.noun

    def target(self, digit: int) -> Cell:
        return self.cell.shifted(OFFSETS[self.direction], digit)

    def check(self, board: Board) -> Iterator[Violation]:
        if (digit := board.digits.get(self.cell)) is None:
            return
        if (target := self.target(digit)) not in board.grid:
            yield self.broken([self.cell], f"{digit} steps lead out of the grid")
        elif (found := board.digits.get(target, digit)) != digit:
            yield self.broken((self.cell, target), f"it points at {target}, which is {found}, not {digit}")

    def draw(self, grid: Grid) -> list[Shape]:
        return [looks.cell_arrow(self.cell, OFFSETS[self.direction], looks.ARROW_GREY)]

    @classmethod
    def from_mark(cls, mark: Mark, grid: Grid, **fields: Any) -> list[Self]:
        return (
            [cls(cell=mark.cells[0], direction=DIRECTIONS[mark.direction], **fields)]
            if mark.direction
            else []
        )

    def to_mark(self, grid: Grid) -> Mark:
        return Mark("cell-arrow", (self.cell,), color=looks.ARROW_GREY, direction=OFFSETS[self.direction])


def all_diagonals(grid: Grid) -> list[Cells]:
    diagonals: dict[tuple[str, int], list[Cell]] = {}
    for cell in grid.cells:
        diagonals.setdefault(("falling", cell.row - cell.col), []).append(cell)
        diagonals.setdefault(("rising", cell.row + cell.col), []).append(cell)
    return [tuple(cells) for cells in diagonals.values()]


class DiagonalRepeats(Rule):
    """Pairs are judged one by one: an arrow frees only its own cell and its target."""

    kind: str = "diagonal-repeats"
    title = "Diagonal"
    wordings = (
        Wording(
            "Equal digits share a diagonal, of whatever length, only as the ends of a small arrow's bridge."
        ),
    )
    formula = """
        all(
            a != b
            or any(shift(a, way, a) is b for c, way in arrows if c is a)
            or any(shift(b, way, b) is a for c, way in arrows if c is b)
            for line in diagonals for a, b in combinations(line, 2)
        )
    """
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`arrows` is each small arrow's cell and direction, and `diagonals` has those of every length."""
        arrows = tuple((arrow.cell, OFFSETS[arrow.direction]) for arrow in board.rules_of(ArrowRepeat))
        return {"arrows": arrows, "diagonals": tuple(all_diagonals(board.grid))}

    def unlisted_work(self, grid: Grid) -> int:
        return whole_grid_work(len(grid.cells), min(grid.rows, grid.cols))

    def check(self, board: Board) -> Iterator[Violation]:
        arrows = [arrow for arrow in board.rules_of(ArrowRepeat) if arrow.cell in board.digits]
        bridges = {frozenset((arrow.cell, arrow.target(board.digits[arrow.cell]))) for arrow in arrows}
        for diagonal in all_diagonals(board.grid):
            for digit, cells in repeats(board, diagonal):
                for pair in combinations(cells, 2):
                    if frozenset(pair) not in bridges:
                        yield self.broken(pair, f"{digit} repeats at {pair[1]} with no arrow between them")


class ArrowDigits(Rule):
    """Left out, `digits` is every digit that is short enough for a bridge."""

    kind: str = "arrow-digits"
    digits: Annotated[tuple[int, ...], Field(min_length=1)] | None = None
    title = "Arrows"
    wordings = (
        Wording("Every digit but the largest stands on some small arrow.", digits=None),
        Wording("Each of the digits {digits} stands on some small arrow."),
    )
    formula = "all(d in cells for d in digits)"
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`cells` is those with a small arrow."""
        cells = tuple(arrow.cell for arrow in board.rules_of(ArrowRepeat))
        return {"cells": cells, "digits": self.needed(board.grid)}

    def needed(self, grid: Grid) -> tuple[int, ...]:
        return self.digits or grid.digits[:-1]

    def check(self, board: Board) -> Iterator[Violation]:
        cells = sorted({arrow.cell for arrow in board.rules_of(ArrowRepeat)})
        found = board.values(cells)
        missing = sorted(set(self.needed(board.grid)).difference(found))
        if len(missing) > found.count(None):
            yield Violation(
                rule=self.kind,
                cells=tuple(cells),
                message=f"Arrows: no arrow holds {', '.join(map(str, missing))}",
            )
