"""Rules on the cells of a cage."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Annotated, Any

from pydantic import Field

from gridglot.rules import statements
from gridglot.rules.checks import no_repeats, spread, sum_range, sums_to
from gridglot.rules.families import CageRule, Number
from gridglot.schema import Board, Cells, Grid, Rule, Violation, Wording

_PAIRS_OF_FIGURES = r"^([0-9][0-9]){1,50}$"


class CageOfCells(CageRule):
    """A cell that is listed twice counts once, as it is drawn."""

    @property
    def members(self) -> Cells:
        return tuple(dict.fromkeys(self.cells))

    def formula_names(self, board: Board) -> dict[str, Any]:
        return super().formula_names(board) | {"cells": self.members}


class Killer(CageOfCells):
    """Without a total it still bans repeats."""

    kind: str = "killer"
    total: Number | None = None
    title = "Cage"
    label_field = "total"
    bans_repeats = True
    wordings = (Wording("Digits in a {mark} do not repeat, and sum to its clue if it has one."),)
    formula = "distinct(digit(c) for c in cells) and implies(total is not None, sum(cells) == total)"

    def check(self, board: Board) -> Iterator[Violation]:
        yield from no_repeats(self, board, self.members)
        if self.total is not None:
            yield from sums_to(self, board, self.members, self.total)

    def fitted_to_grid(self, grid: Grid) -> Rule:
        """A cage with more cells than there are digits must allow repeats."""
        if self.total is not None and len(self.members) > len(grid.digits):
            return Sum(**{**self.__dict__, "kind": "sum"})
        return self

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        yield statements.distinct(self.members)
        if self.total is not None:
            yield statements.total(self.members, self.total)


class Sum(CageRule):
    """`weights`, if given, has one factor for each cell."""

    kind: str = "sum"
    total: Number
    weights: tuple[Annotated[int, Field(ge=-(10**6), le=10**6)], ...] = ()
    title = "Sum cage"
    color = "#1a6fd1"
    label_field = "total"
    wordings = (
        Wording("Digits in a {mark} may repeat, and sum to its clue.", weights=()),
        Wording("The digits in {cells}, multiplied in turn by the weights {weights}, sum to {total}."),
    )
    formula = "(sum(w * c for w, c in zip(weights, cells)) if len(weights) > 0 else sum(cells)) == total"

    def misfit(self, grid: Grid) -> str | None:
        return (
            "it needs one weight for each cell"
            if len(self.weights) not in (0, len(self.cells))
            else super().misfit(grid)
        )

    def check(self, board: Board) -> Iterator[Violation]:
        if not self.weights:
            yield from sums_to(self, board, self.cells, self.total)
            return
        terms = [
            sorted(w * end for end in sum_range(board, [c]))
            for c, w in zip(self.cells, self.weights, strict=True)
        ]
        low, high = map(sum, zip(*terms, strict=True))
        if not low <= self.total <= high:
            yield self.broken(self.cells, f"weighted digits sum to {spread(low, high)}, not {self.total}")

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        if self.weights:
            return [(self.kind, self.total, self.cells, self.weights)]
        return [statements.total(self.cells, self.total)]


class MultiSum(CageOfCells):
    kind: str = "multi-sum"
    totals: Annotated[tuple[Number, ...], Field(min_length=1)]
    title = "Multi-sum cage"
    color = "#8e2fc9"
    label_field = "totals"
    refines_kinds = ("killer",)
    wordings = (Wording("Digits in a {mark} do not repeat, and sum to one of its alternative clues."),)
    formula = "distinct(digit(c) for c in cells) and sum(cells) in totals"

    def label(self) -> str:
        return "/".join(map(str, self.totals))

    @classmethod
    def read_label(cls, label: str) -> Any:
        return tuple(map(int, label.split("/"))) if re.fullmatch(r"[0-9]{1,9}(/[0-9]{1,9})*", label) else None

    def check(self, board: Board) -> Iterator[Violation]:
        yield from no_repeats(self, board, self.members)
        low, high = sum_range(board, self.members)
        if not any(low <= total <= high for total in self.totals):
            yield self.broken(
                self.members, f"digits sum to {spread(low, high)}, but its clue is {self.label()}"
            )


class Product(CageRule):
    kind: str = "product"
    total: Number
    title = "Product cage"
    color = "#c9661a"
    label_field = "total"
    wordings = (Wording("Digits in a {mark} may repeat, and multiply to its clue."),)
    formula = "product(cells) == total"

    def check(self, board: Board) -> Iterator[Violation]:
        digits, product = board.values(self.cells), 1
        for digit in digits:
            product *= 1 if digit is None else digit
        if None not in digits and product != self.total:
            shown = product if abs(product) < 10**18 else "far more"
            yield self.broken(self.cells, f"digits multiply to {shown}, not {self.total}")
        elif self.total % product if product else self.total:
            yield self.broken(self.cells, f"its digits so far cannot multiply to {self.total}")


class LookAndSay(CageRule):
    """`counts` is pairs of figures: "2305" is two 3s and no 5."""

    kind: str = "look-and-say"
    counts: Annotated[str, Field(pattern=_PAIRS_OF_FIGURES)]
    title = "Look-and-say cage"
    color = "#208020"
    label_field = "counts"
    wordings = (Wording("The clue of a {mark} is a look-and-say: pairs of an exact count and a digit."),)
    formula = "all(count(cells, d) == n for n, d in counts)"
    uses_values = False

    def formula_names(self, board: Board) -> dict[str, Any]:
        """`counts` is each count with its digit."""
        return super().formula_names(board) | {"counts": tuple(self.wanted())}

    def wanted(self) -> list[tuple[int, int]]:
        """Each count, with its digit."""
        return [(int(self.counts[i]), int(self.counts[i + 1])) for i in range(0, len(self.counts), 2)]

    @classmethod
    def read_label(cls, label: str) -> Any:
        return label if re.fullmatch(_PAIRS_OF_FIGURES, label) else None

    def check(self, board: Board) -> Iterator[Violation]:
        digits = board.values(self.cells)
        for count, digit in self.wanted():
            if not digits.count(digit) <= count <= digits.count(digit) + digits.count(None):
                yield self.broken(self.cells, f"the number of {digit}s is {digits.count(digit)}, not {count}")


class Rellik(CageOfCells):
    kind: str = "rellik"
    total: Number
    distinct: bool = True
    title = "Rellik cage"
    color = "#d11a1a"
    label_field = "total"
    wordings = (
        Wording("Digits in a {mark} do not repeat, and no subset of them sums to its clue.", distinct=True),
        Wording("Digits in a {mark} may repeat, and no subset of them sums to its clue.", distinct=False),
    )
    formula = """
        (not distinct or distinct(digit(c) for c in cells))
        and all(sum(some) != total for n in range(1, len(cells) + 1) for some in combinations(cells, n))
    """

    def unlisted_work(self, grid: Grid) -> int:
        return len(self.members) ** 2

    def check(self, board: Board) -> Iterator[Violation]:
        if self.distinct:
            yield from no_repeats(self, board, self.members)
        sums: set[int] = set()
        for digit in board.values(self.members):
            if digit is not None:
                sums |= {digit, *(earlier + digit for earlier in sums)}
        if self.total in sums:
            yield self.broken(self.members, f"some of its digits sum to {self.total}, which is not allowed")

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.total, self.distinct, frozenset(self.members))]


class Equality(CageOfCells):
    """The middle digit of an odd number of digits is neither low nor high, so it is barred."""

    kind: str = "equality"
    title = "Equality cage"
    color = "#17a2a2"
    wordings = (
        Wording("Digits in a {mark} do not repeat, and are half odd, half even, half low and half high."),
    )
    formula = """
        distinct(digit(c) for c in cells)
        and count(odd(c) for c in cells) == count(even(c) for c in cells) == len(cells) / 2
        and count(2 * c < digits[0] + digits[-1] for c in cells) == len(cells) / 2
        and count(2 * c > digits[0] + digits[-1] for c in cells) == len(cells) / 2
    """

    def check(self, board: Board) -> Iterator[Violation]:
        yield from no_repeats(self, board, self.members)
        known = [digit for digit in board.values(self.members) if digit is not None]
        doubled_middle = board.grid.digits[0] + board.grid.digits[-1]
        tallies = {
            "odd": sum(digit % 2 for digit in known),
            "even": sum(1 - digit % 2 for digit in known),
            "low": sum(2 * digit < doubled_middle for digit in known),
            "high": sum(2 * digit > doubled_middle for digit in known),
        }
        for name, tally in tallies.items():
            if 2 * tally > len(self.members):
                yield self.broken(self.members, f"more than half of its digits are {name}")
        if any(2 * digit == doubled_middle for digit in known):
            yield self.broken(self.members, f"{doubled_middle // 2} is neither low nor high")


class Lunchbox(CageOfCells):
    """`cells` is in order along the strip."""

    kind: str = "lunchbox"
    total: Number
    title = "Lunchbox"
    color = "#8a5a1f"
    label_field = "total"
    wordings = (
        Wording(
            "In the lunchbox {cells}, digits do not repeat and those between the extremes sum to {total}."
        ),
    )
    formula = "distinct(digit(c) for c in cells) and sum(between(cells, min(cells), max(cells))) == total"

    def check(self, board: Board) -> Iterator[Violation]:
        yield from no_repeats(self, board, self.members)
        if digits := board.filled(self.members):
            start, end = sorted((digits.index(min(digits)), digits.index(max(digits))))
            if (filling := sum(digits[start + 1 : end])) != self.total:
                yield self.broken(
                    self.members,
                    f"the digits between its smallest and largest sum to {filling}, not {self.total}",
                )

    def canonical_statements(self, board: Board) -> Iterable[Hashable]:
        return [(self.kind, self.total, self.members)]
