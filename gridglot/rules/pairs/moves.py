"""Rules on every two cells that are some move apart."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gridglot.rules.families import Number
from gridglot.schema import Board, Cells, Grid, Pair, Rule, Violation, Wording
from gridglot.schema.cells import DIAGONAL, KING, KNIGHT, ORTHOGONAL, Offset
from gridglot.schema.limits import whole_grid_work

Numbers = Annotated[tuple[Number, ...], Field(min_length=1)]
Reach = Annotated[int, Field(ge=0, le=200)]


class PairBan(Rule):
    """Bans some pairs of digits in every two cells that lie some way apart."""

    offsets: ClassVar[tuple[Offset, ...]] = ORTHOGONAL

    def _moves(self) -> tuple[Offset, ...]:
        return self.offsets

    def pairs(self, board: Board) -> tuple[Pair, ...]:
        return board.grid.pairs(self._moves())

    def unlisted_work(self, grid: Grid) -> int:
        ways = {max((down, right), (-down, -right)) for down, right in self._moves()}
        return whole_grid_work(len(grid.cells), len(ways))

    def bans(self, first: int, second: int) -> bool:
        return first == second

    def _why_banned(self, first: int, second: int) -> str:
        """How a message ends after "3 at R1C1 and 4 at R1C2"."""
        return "are not allowed together"

    def place(self) -> None:
        return None

    def check(self, board: Board) -> Iterator[Violation]:
        digit_in, bans = board.digits.get, self.bans
        for one, other in self.pairs(board):
            first, second = digit_in(one), digit_in(other)
            if first is not None and second is not None and bans(first, second):
                yield self.broken(
                    (one, other),
                    f"{first} at {one} and {second} at {other} {self._why_banned(first, second)}",
                )


class AntiKnight(PairBan):
    kind: str = "anti-knight"
    title = "Anti-knight"
    offsets = KNIGHT
    key_words = ("knight",)
    wordings = (Wording("Cells a knight's move apart do not hold the same digit."),)
    formula = "all(a != b for a, b in apart(knight))"
    uses_values = False

    def _why_banned(self, first: int, second: int) -> str:
        return "are a knight's move apart"


class AntiKing(PairBan):
    kind: str = "anti-king"
    title = "Anti-king"
    offsets = KING
    key_words = ("king",)
    wordings = (Wording("Cells a king's move apart do not hold the same digit."),)
    formula = "all(a != b for a, b in apart(king))"
    uses_values = False

    def _why_banned(self, first: int, second: int) -> str:
        return "are a king's move apart"


def _leaps(down: int, across: int) -> tuple[Offset, ...]:
    return (down, across), (down, -across), (across, down), (across, -down)


class Leaper(PairBan):
    """Empty `digits` or `cells` mean all of them. With `cells`, both cells of a pair must be listed."""

    kind: str = "leaper"
    moves: Annotated[tuple[tuple[Reach, Reach], ...], Field(min_length=1)]
    digits: tuple[int, ...] = ()
    cells: Cells = ()
    title = "Leaper"
    wordings = (
        Wording("Equal digits are never a leap of {moves} apart.", digits=(), cells=()),
        Wording("Equal digits from {digits} are never a leap of {moves} apart.", cells=()),
        Wording("Among {cells}, equal digits are never a leap of {moves} apart.", digits=()),
        Wording("Among {cells}, equal digits from {digits} are never a leap of {moves} apart."),
    )
    formula = "all(a != b or (len(digits) > 0 and a not in digits) for a, b in leaps)"
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`leaps` is each two of its cells that are one of its moves apart."""
        return {"leaps": self.pairs(board), "digits": self.digits}

    def _moves(self) -> tuple[Offset, ...]:
        return tuple(leap for move in self.moves for leap in _leaps(*move))

    def pairs(self, board: Board) -> tuple[Pair, ...]:
        pairs, listed = super().pairs(board), set(self.cells)
        return tuple(pair for pair in pairs if listed.issuperset(pair)) if listed else pairs

    def bans(self, first: int, second: int) -> bool:
        return first == second and (not self.digits or first in self.digits)

    def _why_banned(self, first: int, second: int) -> str:
        return "are one leap apart"


class Knightmare(PairBan):
    kind: str = "knightmare"
    totals: Numbers = (5, 15)
    title = "Knightmare"
    offsets = KNIGHT
    key_words = ("knight",)
    wordings = (Wording("Cells a knight's move apart do not sum to any of {totals}."),)
    formula = "all(a + b not in totals for a, b in apart(knight))"

    def bans(self, first: int, second: int) -> bool:
        return first + second in self.totals

    def _why_banned(self, first: int, second: int) -> str:
        return f"are a knight's move apart, and sum to {first + second}"


def taxicab_ring(distance: int) -> tuple[Offset, ...]:
    """Half of the offsets at a distance; the other half are their opposites."""
    return tuple((down, sign * (distance - down)) for down in range(distance + 1) for sign in (1, -1))


class FixedTaxicab(PairBan):
    kind: str = "fixed-taxicab"
    distance: Reach
    title = "Taxicab"
    wordings = (Wording("Cells at a taxicab distance of exactly {distance} do not hold the same digit."),)
    formula = """
        all(a != b for a, b in apart([(n, way * (distance - n)) for n in range(distance + 1) for way in [1, -1]]))
    """
    uses_values = False

    def _moves(self) -> tuple[Offset, ...]:
        return taxicab_ring(self.distance)

    def _why_banned(self, first: int, second: int) -> str:
        return f"are exactly {self.distance} steps apart"


class AntiTaxicab(Rule):
    kind: str = "anti-taxicab"
    title = "Anti-taxicab"
    wordings = (Wording("The taxicab distance between two equal digits never equals their own value."),)
    formula = "all(a != distance(a, b) or b != distance(a, b) for a, b in combinations(grid, 2))"
    uses_values = False

    def unlisted_work(self, grid: Grid) -> int:
        return whole_grid_work(len(grid.cells), grid.rows + grid.cols)

    def check(self, board: Board) -> Iterator[Violation]:
        grid = board.grid
        for cell, digit in board.digits.items():
            near = grid.around(cell, taxicab_ring(digit)) if digit <= grid.rows + grid.cols else ()
            for other in sorted(
                {other for other in near if other > cell and board.digits.get(other) == digit}
            ):
                yield self.broken(
                    (cell, other), f"this {digit} is exactly {digit} steps from another, at {other}"
                )


class DiagonalNonconsecutive(PairBan):
    kind: str = "diagonal-nonconsecutive"
    title = "Diagonal nonconsecutive"
    offsets = DIAGONAL
    wordings = (Wording("Diagonally adjacent cells do not hold consecutive digits."),)
    formula = "all(abs(a - b) != 1 for a, b in apart(diagonal))"

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) == 1

    def _why_banned(self, first: int, second: int) -> str:
        return "touch at a corner, and are consecutive"
