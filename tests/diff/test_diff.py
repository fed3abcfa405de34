import subprocess
import sys

import pytest

from gridglot import Puzzle, convert, diff
from gridglot.schema.grid import default_boxes

A, B, C, D = "R1C1", "R1C2", "R1C3", "R2C3"
HOUSES = [{"kind": "rows"}, {"kind": "columns"}, {"kind": "boxes", "boxes": default_boxes(4)}]


def sudoku(*rules, **fields):
    return Puzzle.model_validate({"grid": {"rows": 4, "cols": 4}, "rules": [*HOUSES, *rules], **fields})


def rule(kind, *cells, **fields):
    return {"kind": kind, **({"cells": cells} if cells else {}), **fields}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([rule("thermo", A, B, C)], [rule("thermo", B, C), rule("greater-than", B, A)]),
        ([rule("whisper", A, B, C)], [rule("whisper", C, B), rule("whisper", A, B)]),
        ([rule("renban", A, B, C)], [rule("renban", C, B, A)]),
        ([rule("between", A, B, C)], [rule("between", C, B, A)]),
        ([rule("zipper", A, B, C)], [rule("zipper", C, B, A)]),
        ([rule("ratio", A, B)], [rule("ratio", B, A)]),
        ([rule("killer", A, D)], [rule("extra-region", D, A)]),
        ([rule("all-kropki")], [rule("negative-ratio"), rule("nonconsecutive")]),
        ([rule("sandwich", clue="R1C0", value=2)], [rule("sandwich", clue="R1C5", value=2, crusts=(1, 4))]),
    ],
)
def test_order_direction_and_splitting_do_not_count(first, second):
    assert diff(sudoku(*first), sudoku(*second)).rules == ()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([rule("thermo", A, B)], [rule("thermo", B, A)]),
        ([rule("thermo", A, B)], [rule("slow-thermo", A, B)]),
        ([rule("renban", A, B, C)], [rule("renban", A, B), rule("renban", B, C)]),
        ([rule("parity-line", A, B)], [rule("modular", A, B)]),
        ([rule("x-sum", clue="R1C0", value=3)], [rule("x-sum", clue="R1C5", value=3)]),
        ([rule("anti-king")], [rule("anti-king", suspended="in doubt")]),
        ([rule("mine", n=1)], [rule("mine", n=2)]),
    ],
)
def test_a_change_of_meaning_counts(first, second):
    assert not diff(sudoku(*first), sudoku(*second)).same


def test_differences_are_named_and_sorted():
    first = sudoku(rule("killer", A, B, total=5), title="One", givens={C: 1})
    second = sudoku(rule("killer", A, B, total=6), drawing=[{"kind": "fill", "cell": D, "color": "#ff0000"}])
    assert diff(first, second).model_dump(mode="json") == {
        "same": False,
        "rules": [
            "the givens differ at R1C3",
            "only the first has Cage at R1C1 (total 5)",
            "only the second has Cage at R1C1 (total 6)",
        ],
        "looks": ["only the second shows the red square at R2C3"],
        "texts": ['the title is "One" in the first and "" in the second'],
    }


def test_another_colour_is_the_same_puzzle():
    red = {"kind": "path", "points": [(0.5, 0.5), (1.5, 0.5)], "color": "#ff0000"}
    found = diff(sudoku(rule("whisper", A, B)), sudoku(rule("whisper", A, B, shapes=[red])))
    assert found.same
    assert found.looks == ("Whisper line at R1C1 is green in the first and red in the second",)


def test_solutions_count_only_where_both_have_one():
    one, other = (sudoku(solution={"digits": [row, "....", "....", "...."]}) for row in ("12..", "13.4"))
    assert diff(one, other).rules == ("the solutions differ in their digits at R1C2",)
    assert diff(one, sudoku()).same


@pytest.mark.parametrize("target", ["fpuzzles", "sudokupad", "penpa"])
def test_a_conversion_is_the_same_puzzle(target):
    puzzle = sudoku(rule("thermo", A, B, C), rule("killer", "R3C1", "R4C1", total=5), givens={D: 2})
    found = diff(puzzle, convert(puzzle, to=target).text)
    assert (found.rules, found.looks) == ((), ())


def test_the_package_does_not_hide_the_function_of_its_name():
    program = "import gridglot.diff.puzzles, gridglot; assert callable(gridglot.diff)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_formula_is_named_by_what_it_holds_and_a_modifier_by_its_reach():
    rules = rule("formula", holds="R1C1 > 2", says="It is large."), rule("doublers", applies_to=["killer"])
    assert [line.removeprefix("only the first has ") for line in diff(sudoku(*rules), sudoku()).rules] == [
        "Formula (R1C1 > 2)",
        "Doubler (per_house 1, layer doubler, only for killer)",
    ]
