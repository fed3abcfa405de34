import re

import pytest

from gridglot.schema import Board, Grid, Puzzle
from gridglot.schema.rule import rule_from_data
from tests.rules.examples import ALL_EXAMPLES, answer


def first_message(**rule):
    puzzle = Puzzle(grid=Grid(rows=3, cols=3), rules=[rule_from_data(rule)])
    return next(puzzle.rules[0].check(Board.of(puzzle, answer(digits="312 123 231")))).message


@pytest.mark.parametrize(
    ("kind", "clue", "direction", "start"),
    [
        ("sandwich", "R0C2", None, "Sandwich above column 2: "),
        ("sandwich", "R1C0", None, "Sandwich left of row 1: "),
        ("x-sum", "R4C3", None, "X-sum below column 3: "),
        ("skyscraper", "R2C4", None, "Skyscraper clue right of row 2: "),
        ("little-killer", "R4C3", "NW", "Little killer pointing at R3C2: "),
    ],
)
def test_an_outside_clue_is_placed_by_its_line(kind, clue, direction, start):
    assert first_message(kind=kind, clue=clue, direction=direction, value=20).startswith(start)


def test_a_line_says_what_two_digits_share():
    message = first_message(kind="parity-line", cells=["R1C1", "R1C2"])
    assert message == "Parity line at R1C1: 3 and 1 are next to each other, and both are odd"


@pytest.mark.parametrize("example", ALL_EXAMPLES, ids=lambda example: example.name)
def test_messages_name_only_cells_of_the_grid(example):
    inside = set(map(str, example.grid.cells))
    for violation in example.rule.check(Board.of(example.puzzle, example.breaks)):
        assert inside.issuperset(re.findall(r"R-?\d+C-?\d+", violation.message))
