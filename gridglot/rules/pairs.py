"""Rules on two cells: marked edges, and every pair at some distance."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from gridglot.rules import looks, statements
from gridglot.rules.families import Count, EdgeRule, Number, number_in
from gridglot.schema import Board, Cells, Grid, Mark, Pair, Rule, Shape, Violation, Wording
from gridglot.schema.cells import DIAGONAL, KING, KNIGHT, ORTHOGONAL, Offset, middle
from gridglot.schema.colors import BLACK

ROMAN = {"V": 5, "X": 10, "XV": 15, "VI": 6, "XI": 11}
Numbers = Annotated[tuple[Number, ...], Field(min_length=1)]
Reach = Annotated[int, Field(ge=0, le=200)]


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
        return f"an {label}" if label[0] == "X" else f"a {label}" if label in ROMAN else "an edge number"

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

    def holds(self, first: int, second: int) -> bool:
        return first > second

    def demand(self) -> str:
        return "go from larger to smaller"

    def mark_name(self) -> str:
        return self.noun

    def draw(self, grid: Grid) -> list[Shape]:
        larger, smaller = self.cells
        signs = (">", "<") if larger.row == smaller.row else ("∨", "∧")
        return looks.sign(middle(self.cells), signs[larger > smaller])

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        larger, smaller = self.cells
        return [statements.rises(smaller, larger)]


class PairBan(Rule):
    """Bans some pairs of digits in every two cells that lie some way apart."""

    offsets: ClassVar[tuple[Offset, ...]] = ORTHOGONAL

    def pairs(self, board: Board) -> tuple[Pair, ...]:
        return board.grid.pairs(self.offsets)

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

    def _why_banned(self, first: int, second: int) -> str:
        return "are a knight's move apart"


class AntiKing(PairBan):
    kind: str = "anti-king"
    title = "Anti-king"
    offsets = KING
    key_words = ("king",)
    wordings = (Wording("Cells a king's move apart do not hold the same digit."),)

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

    def pairs(self, board: Board) -> tuple[Pair, ...]:
        pairs = board.grid.pairs(tuple(leap for move in self.moves for leap in _leaps(*move)))
        listed = set(self.cells)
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

    def pairs(self, board: Board) -> tuple[Pair, ...]:
        return board.grid.pairs(taxicab_ring(self.distance))

    def _why_banned(self, first: int, second: int) -> str:
        return f"are exactly {self.distance} steps apart"


class AntiTaxicab(Rule):
    kind: str = "anti-taxicab"
    title = "Anti-taxicab"
    wordings = (Wording("The taxicab distance between two equal digits never equals their own value."),)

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

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) == 1

    def _why_banned(self, first: int, second: int) -> str:
        return "touch at a corner, and are consecutive"


Lifter = Literal["difference", "ratio", "xv"]
_DOTS: tuple[Lifter, ...] = ("difference", "ratio")
_UNLESS = {
    _DOTS: " that share no dot",
    ("difference",): " that share no white dot",
    ("ratio",): " that share no black dot",
    (): "",
}


def _negative(claim: str, unless: dict[Any, str]) -> tuple[Wording, ...]:
    """A negative rule's wordings, for each set of marks that lift it."""
    start = "Orthogonally adjacent digits"
    return tuple(
        wording
        for lifted_by, words in unless.items()
        for wording in (
            Wording(f"{start}{words} {claim}.", lifted_by=lifted_by, exempt=()),
            Wording(f"{start}{words} {claim}, apart from the exempt pairs {{exempt}}.", lifted_by=lifted_by),
        )
    )


class NegativeRule(PairBan):
    """Holds on each edge but those that are `exempt` or carry a rule of a kind in `lifted_by`."""

    lifted_by: tuple[Lifter, ...] = _DOTS
    exempt: tuple[Pair, ...] = ()

    def pairs(self, board: Board) -> tuple[Pair, ...]:
        marked = (rule.named_cells() for rule in board.rules if rule.kind in self.lifted_by)
        lifted = {(min(pair), max(pair)) for pair in (*marked, *self.exempt)}
        return tuple(pair for pair in board.grid.pairs(ORTHOGONAL) if pair not in lifted)

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        banned = [pair for pair in combinations(board.grid.digits, 2) if self.bans(*pair)]
        return [("banned", digits, edge) for edge in self.pairs(board) for digits in banned]


class Nonconsecutive(NegativeRule):
    kind: str = "nonconsecutive"
    title = "Nonconsecutive"
    key_words = ("consecutive", "dot")
    wordings = _negative("are not consecutive", _UNLESS)

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) == 1

    def _why_banned(self, first: int, second: int) -> str:
        return "are next to each other, and consecutive"


class NegativeDifference(NegativeRule):
    kind: str = "negative-difference"
    values: Numbers
    title = "Negative difference"
    wordings = _negative("avoid the differences {values}", _UNLESS)

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) in self.values

    def _why_banned(self, first: int, second: int) -> str:
        return f"are next to each other, and differ by {abs(first - second)}"


class NegativeRatio(NegativeRule):
    kind: str = "negative-ratio"
    values: Numbers = (2,)
    title = "Negative ratio"
    key_words = ("dot", "ratio")
    wordings = _negative("avoid the ratios {values}", _UNLESS)

    def bans(self, first: int, second: int) -> bool:
        return any(first == second * value or second == first * value for value in self.values)

    def _why_banned(self, first: int, second: int) -> str:
        return "are next to each other, and in a ratio that is not allowed there"


class AllKropki(NegativeRule):
    kind: str = "all-kropki"
    title = "Missing dot"
    wordings = _negative("are neither consecutive nor double", _UNLESS)

    def bans(self, first: int, second: int) -> bool:
        return abs(first - second) == 1 or first == 2 * second or second == 2 * first

    def _why_banned(self, first: int, second: int) -> str:
        return (
            "are consecutive, with no dot"
            if abs(first - second) == 1
            else "are in a ratio of 1:2, with no dot"
        )


class NegativeXV(NegativeRule):
    kind: str = "negative-xv"
    totals: Numbers = (5, 10)
    lifted_by: tuple[Lifter, ...] = ("xv",)
    title = "Negative XV"
    key_words = ("x", "v", "xv")
    wordings = _negative("avoid the sums {totals}", {("xv",): " that share no sum mark", (): ""})

    def bans(self, first: int, second: int) -> bool:
        return first + second in self.totals

    def _why_banned(self, first: int, second: int) -> str:
        return f"are next to each other, and sum to {first + second}"
