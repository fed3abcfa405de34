"""Rules from outside the package. They give `kind` no default, so the registry never sees them."""

import pytest

from gridglot import GridglotError, solve
from gridglot.rules.tipped_lines import Thermo
from gridglot.schema import Cells, Grid, Puzzle, Rule
from gridglot.schema.cells import KNIGHT
from tests.rules.examples import EXAMPLES, answer, houses


class Descent(Rule):
    cells: Cells

    def check(self, board):
        if (digits := board.filled(self.cells)) and digits != sorted(digits, reverse=True):
            yield self.broken(self.cells, "it rises")


class EncodedDescent(Descent):
    def encode(self, model):
        for higher, lower in zip(self.cells, self.cells[1:], strict=False):
            model.add(model.digit(higher) >= model.digit(lower))


class LaxDescent(Descent):
    def encode(self, model):
        model.forbid(model.holds(self.cells[0], 1))


class CarelessDescent(Descent):
    """It takes a half-filled line for a wrong one."""

    def check(self, board):
        if (digits := list(filter(None, board.values(self.cells)))) and digits != [4, 3, 2, 1]:
            yield self.broken(self.cells, "it is not 4321")


class FragileDescent(Descent):
    """It raises on an empty cell."""

    def check(self, board):
        if [board.digits[cell] for cell in self.cells] != [4, 3, 2, 1]:
            yield self.broken(self.cells, "it is not 4321")


class UpsideDownThermo(Thermo):
    check = Descent.check


TOP_ROW = ["R1C1", "R1C2", "R1C3", "R1C4"]


def sudoku(rule):
    givens = {"R2C1": 2, "R2C3": 4, "R3C1": 3, "R3C3": 1, "R4C2": 2}
    return Puzzle(grid=Grid(rows=4, cols=4), givens=givens, rules=(*houses(4), rule))


@pytest.mark.parametrize(
    "kind", [Descent, EncodedDescent, LaxDescent, CarelessDescent, FragileDescent, UpsideDownThermo]
)
def test_a_plugin_rule_is_obeyed_however_it_is_written(kind):
    puzzle = sudoku(kind(kind="descent", cells=TOP_ROW))
    outcome = solve(puzzle.model_copy(update={"givens": {}}))
    assert [solution.digits[0] for solution in outcome.solutions] == [(4, 3, 2, 1)] * 2
    outcome = solve(puzzle)
    assert (outcome.proven, outcome.solutions) == (True, (answer(digits="4321 2143 3412 1234"),))


class KnightsDiffer(Rule):
    def check(self, board):
        for pair in board.grid.pairs(KNIGHT):
            if (digits := board.filled(pair)) and digits[0] == digits[1]:
                yield self.broken(pair, "they are equal")


def test_refutations_make_a_rule_on_the_whole_grid_tractable():
    example = EXAMPLES["anti-knight"][0]
    outcome = solve(Puzzle(grid=example.grid, rules=(*example.companions, KnightsDiffer(kind="knights"))))
    assert outcome.status == "multiple"


class Broken(Descent):
    def encode(self, model):
        model.no_such_method()


def test_a_failing_encoding_is_named():
    with pytest.raises(GridglotError, match=r"AttributeError.*fix Broken\.encode"):
        solve(sudoku(Broken(kind="descent", cells=TOP_ROW)))
