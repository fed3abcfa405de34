import base64
import re
from itertools import product

import pytest
from hypothesis import given, settings, strategies

import gridglot
from gridglot.converters.iss import read
from gridglot.schema import Cell, GridglotError

SMALL = ".Shape~4x4"
TOP = ["R1C1", "R1C2", "R1C3"]
ANSWER = "1234 3412 2143 4321"


def clues(text):
    rules = read(SMALL + text).rules[3:]
    return [r.model_dump(mode="json", exclude_defaults=True) | {"kind": r.kind} for r in rules]


def verdict(text, answer=ANSWER):
    return gridglot.verify(SMALL + text, gridglot.Solution(digits=answer.split())).verdict


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (".~R1C1_1_3", {"kind": "candidates", "cell": "R1C1", "digits": [1, 3]}),
        (".Cage~0~R1C1~R1C2~R1C3", {"kind": "killer", "cells": TOP}),
        (".Whisper~R1C1~R1C2~R1C3", {"kind": "whisper", "cells": TOP}),
        (".Whisper~2~r1c1~r1c2~r1c3", {"kind": "whisper", "cells": TOP, "gap": 2}),
        (".Sum~1_=_2_-1_1~R1C1~R1C2~R1C1", {"kind": "sum", "cells": TOP[:2], "total": 1, "weights": [3, -1]}),
        (".PillArrow~2~R1C2~R1C1~R1C3", {"kind": "arrow", "bulb": TOP[:2], "cells": ["R1C1", "R1C3"]}),
        (".GreaterThan~R1C2~R1C1~R4C4", {"kind": "greater-than", "cells": ["R1C2", "R1C1"]}),
        (".SumLine~5~R1C1~R1C2~R1C3~LOOP", {"kind": "sum-line", "cells": [*TOP, "R1C1"], "total": 5}),
        (".XSum~C2~~7", {"kind": "x-sum", "clue": "R5C2", "value": 7}),
        (".Sandwich~0~R3", {"kind": "sandwich", "clue": "R3C0", "value": 0}),
        (".LittleKiller~6~R4C2", {"kind": "little-killer", "clue": "R5C1", "value": 6, "direction": "NE"}),
        (".Diagonal~1", {"kind": "diagonal", "direction": "positive"}),
        (".Indexing~C~R2C1", {"kind": "column-indexer", "cell": "R2C1"}),
        (".AntiConsecutive", {"kind": "nonconsecutive", "lifted_by": []}),
    ],
)
def test_a_constraint_is_a_rule(text, rule):
    assert clues(text) == [rule]


@pytest.mark.parametrize(
    ("text", "size", "digits", "box"),
    [
        (".AntiKing", (9, 9), (1, 9), (3, 3)),
        (".Shape~6x6~0-5", (6, 6), (0, 5), (2, 3)),
        (".Shape~6x8", (6, 8), (1, 8), (2, 4)),
        (".Shape~6x6~9.RegionSize~9", (6, 6), (1, 9), (3, 3)),
        (".Shape~4x4.NoBoxes.Jigsaw~AAABABBBCCCDCDDD", (4, 4), (1, 4), (2, 1)),
        (".Shape~5x5", (5, 5), (1, 5), None),
        (".Shape~4x4~2~Raw", (4, 4), (1, 2), None),
    ],
)
def test_the_grid(text, size, digits, box):
    puzzle = gridglot.load(text)
    grid, boxes = puzzle.grid, [box for rule in puzzle.rules for box in rule.given_boxes()]
    assert ((grid.rows, grid.cols), (grid.digits[0], grid.digits[-1])) == (size, digits)
    assert (boxes[0][-1] if boxes else None) == box
    assert bool(puzzle.rules) != text.endswith("Raw")


@pytest.mark.parametrize(
    ("kept", "broken"),
    [
        (".Cage~4~R1C1~R1C1~R1C2", ".Cage~3~R1C1~R1C1~R1C2"),
        (".Pair~C~_one%20two~R1C1~R1C2~~R2C3~R2C4", ".Pair~C~_one%20two~R1C1~R1C2~~R2C4~R2C3"),
        (".Or.~R1C1_2.Cage~7~R1C3~R1C4.End", ".Or.~R1C1_2.And.~R1C1_1.Cage~6~R1C3~R1C4.End.End"),
        (".Or.AntiKing.XSum~R1~1.End", ".Or.AntiKnight.XSum~R1~2.End"),
        (".Replicate~F.WhiteDot~R1C1~R1C2.End", ".Replicate~g.WhiteDot~R1C1~R1C2.End"),
        (".Var~A~~1.Arrow~VA~R1C1~R1C2.~VA_3", ".Var~A~~1.Arrow~VA~R1C1~R1C2.~VA_4"),
        (".Var~A~~2.Cage~3~VA1~VA2.Thermo~VA1~R1C2", ".Var~A~~2.Cage~7~VA1~VA2.Thermo~VA1~R1C2"),
    ],
)
def test_general_constraints_are_checked(kept, broken):
    assert (verdict(kept), verdict(broken)) == ("valid", "invalid")


@pytest.mark.parametrize("pattern", ["1.*", "(12|3)+", "[^1]{2}3?", "1{1,2}[2-3]{1,}", "(1*2)*", "1111"])
def test_a_pattern_matches_as_a_regular_expression_does(pattern):
    packed = base64.urlsafe_b64encode(pattern.encode()).decode().rstrip("=")
    puzzle = gridglot.load(f".Shape~1x3~3~Raw.Regex~{packed}~R1C1~R1C2~R1C3")
    for digits in map("".join, product("123", repeat=3)):
        found = gridglot.verify(puzzle, gridglot.Solution(digits=[digits])).verdict
        assert found == ("valid" if re.fullmatch(pattern, digits) else "invalid")


@pytest.mark.parametrize("text", [".Spiral~R1C1", ".Or.~R1C1_1.Spiral.End", ".Var~A~~4.ConnectedValues~VA~1"])
def test_what_no_rule_can_say_is_a_doubt(text):
    assert verdict(text) == "unproven"


@pytest.mark.parametrize(
    "text",
    [
        ".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2",
        "# Mine\r\n.Shape~4x4\r\n  .~R1C1_1\r\n.Thermo~R2C1\r\n  ~R2C2.\r\n",
        "1...\n....\n....\n....\n\n.Thermo~R2C1~R2C2",
        "https://sigh.github.io/Interactive-Sudoku-Solver/?mode=x&q=.Shape%7E4x4.%7ER1C1_1.Ther\nmo%7ER2C1%7ER2C2",
        "Try <https://example.org/Interactive-Sudoku-Solver/?q=.Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2>, please.",
    ],
)
def test_spellings(text):
    puzzle = gridglot.load(text, offline=True)
    assert (puzzle.givens, puzzle.rules[-1].cells) == ({Cell(1, 1): 1}, (Cell(2, 1), Cell(2, 2)))


def test_two_clues_in_one_place_are_reported():
    assert "keeps only the later" in read(".Sandwich~3~R1.Sandwich~4~R1").losses[0].message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".Shape~17x17", "1 to 16 rows"),
        (SMALL + ".Thermo~R1C1~R5C1", "'R5C1' is no cell of the 4 x 4 grid"),
        (SMALL + ".~R1C1_5", "digits from 1 to 4"),
        (".Cage~ten~R1C1", "'ten' where a number should be"),
        (".WhiteDot~R1C1~R3C3", "none of its cells share a side"),
        (".Jigsaw~AAB", "3 letters for 81 cells"),
        (".Or.~R1C1_1", "cut off inside .Or"),
        (".AntiKing.End", "closes nothing"),
        (".NFA~V~_~R1C1", "state machine is cut off"),
        (".Regex~KDE~R1C1", "lacks a closing bracket"),
        (SMALL + ".Replicate~I.V~R1C1~R1C2.End", "outside the grid"),
        (".And" * 70, "groups inside each other"),
        (".AntiKing" * 20_001, "20,000 constraints"),
        (".Var~A~~1001", "1,000 extra cells"),
        ("My puzzle\n.AntiKing", "'My puzzle"),
        ("https://sigh.github.io/Interactive-Sudoku-Solver/?q=", "no puzzle after"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_is_named(text, message):
    with pytest.raises(GridglotError, match=re.escape(message)):
        gridglot.load(text, offline=True)


NAMES = [*gridglot.converters.iss.reading.puzzle._READERS, "Pair", "NFA", "Regex", "Or", "Replicate", "End"]
WORDS = ["", "-", "0", "2", "3_1", "C", "R1", "R1C1", "R1C2", "R4C4", "VA1", "CC1", "LOOP", "_x", "VgGv"]
constraints = strategies.builds(
    lambda name, words: "." + "~".join([name, *words]),
    strategies.sampled_from(NAMES),
    strategies.lists(strategies.sampled_from(WORDS), max_size=4),
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(constraints)
def test_any_arguments_give_a_puzzle_or_a_message(text):
    try:
        assert gridglot.load(f"{SMALL}.Var~A~~2{text}").grid.rows == 4
    except GridglotError as error:
        assert "; " in str(error) or "does not fit" in str(error)
