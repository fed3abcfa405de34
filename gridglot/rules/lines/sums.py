"""Lines whose parts are summed."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import Field

from gridglot.rules import statements
from gridglot.rules.checks import beyond_formula, box_pieces, equal_sums, is_loop, tour
from gridglot.rules.families import LineRule
from gridglot.schema import Board, Cells, Grid, Mark, Path, Shape, Violation, Wording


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
