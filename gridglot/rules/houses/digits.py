"""The givens, and which digits the grid and its houses use."""

from collections.abc import Iterator
from typing import Any

from gridglot.rules.checks import main_houses
from gridglot.schema import Board, Cell, Cells, Rule, Violation, Wording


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
