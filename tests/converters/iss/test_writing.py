import json

import pytest

import gridglot
from gridglot.schema import GridglotError, Puzzle, Solution
from tests.rules.examples import ALL_EXAMPLES, houses

TOP = ["R1C1", "R1C2", "R1C3"]
ANSWER = Solution(digits=["1234", "3412", "2143", "4321"])
ABOUT_DIGITS = [
    example
    for example in ALL_EXAMPLES
    if example.rule.formula_text() and all(rule.reads == ("digits",) for rule in example.puzzle.rules)
]


def small(*rules, **fields):
    return Puzzle(**{"grid": {"rows": 4, "cols": 4}, "rules": [*houses(4), *rules]} | fields)


def lines(puzzle):
    return gridglot.convert(puzzle, "iss", document=True).text.split("\n")


def serious(conversion):
    return [loss.message for loss in conversion.losses if loss.severity == "serious"]


@pytest.mark.parametrize("example", ABOUT_DIGITS, ids=lambda example: example.name)
def test_each_rule_about_digits_keeps_its_verdicts(example):
    conversion = gridglot.convert(example.puzzle, "iss")
    again = gridglot.load(conversion.text)
    assert not serious(conversion)
    assert [gridglot.verify(again, s).verdict for s in (example.passes, example.breaks)] == [
        "valid",
        "invalid",
    ]


def formula(holds):
    return {"kind": "formula", "holds": holds, "name": "Mine"}


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ({"kind": "killer", "cells": TOP, "total": 6}, ".Cage~6~R1C1~R1C2~R1C3"),
        ({"kind": "x-sum", "clue": "R2C5", "value": 3}, ".XSum~R2~~3"),
        ({"kind": "little-killer", "clue": "R5C5", "value": 9, "direction": "NW"}, ".LittleKiller~9~R1C1"),
        ({"kind": "sum", "cells": TOP, "total": 6}, ".Sum~6~R1C1~R1C2~R1C3"),
        ({"kind": "equal-sums", "groups": [TOP, ["R1C3", "R2C3"]]}, ".Sum~0_=_1_1_-1~R1C1~R1C2~R2C3"),
        ({"kind": "odd", "cell": "R1C1"}, ".~R1C1_1_3"),
        (formula("R1C1 + 1 == 2 * R1C2"), ".Sum~-1_=_1_-2~R1C1~R1C2"),
        (formula("distinct(R1C1, R2C3, R3C2)"), ".AllDifferent~R1C1~R2C3~R3C2"),
        (formula("R1C1 * R1C2 == 2 and R2C3 * R2C4 == 2"), ".Pair~S~_Mine~R1C1~R1C2~~R2C3~R2C4"),
        (formula("R1C1 * R1C2 * R1C3 == 6"), ".NFA~SMk6cBrlvPdCREg~_Mine~R1C1~R1C2~R1C3"),
    ],
)
def test_the_constraint_that_a_rule_becomes(rule, text):
    assert lines(small(rule)) == [".Shape~4x4", text]


def test_a_negative_rule_is_native_only_if_it_spares_just_the_apps_dots():
    dot = {"kind": "difference", "cells": TOP[:2]}
    assert ".StrictKropki" in lines(small(dot, {"kind": "all-kropki"}))
    assert lines(small(dot, {"kind": "nonconsecutive"}))[-1].count("~R") == 2 * 23


def test_a_second_clue_in_one_place_is_not_left_for_the_app_to_drop():
    ends = [{"kind": "sandwich", "clue": clue, "value": n} for clue, n in (("R1C0", 5), ("R1C5", 0))]
    assert [line.split("~")[0] for line in lines(small(*ends))][:3] == [".Shape", ".Sandwich", ".NFA"]


def test_a_rule_is_written_with_the_values_that_it_uses():
    puzzle = small(
        {"kind": "sum", "cells": TOP[:2], "total": 5}, {"kind": "values", "formula": "digit(cell) ** 2"}
    )
    assert gridglot.verify(gridglot.convert(puzzle, "iss").text, ANSWER).verdict == "valid"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rules": [{"kind": "yin-yang"}]}, "needs more than digits (shading)"),
        ({"rules": [{"kind": "anti-king", "basis": "prose", "suspended": "why"}]}, "unsure of it"),
        ({"unexplained": [{"kind": "sentence", "text": "Owls hoot."}]}, "Owls hoot."),
    ],
)
def test_what_is_left_out_is_a_loss_and_stays_a_doubt(fields, message):
    conversion = gridglot.convert(small(**fields), "iss")
    assert message in serious(conversion)[0]
    assert gridglot.verify(conversion.text, ANSWER).verdict == "unproven"


def test_other_digits_become_candidates():
    puzzle = Puzzle(grid={"rows": 1, "cols": 2, "digits": [2, 4]}, givens={"R1C1": 4})
    assert lines(puzzle) == [".Shape~1x2~1-4~Raw", ".~R1C1_4~R1C2_2_4"]


def test_a_grid_that_the_app_cannot_hold_is_refused():
    with pytest.raises(GridglotError, match="at most 16 rows"):
        lines(Puzzle(grid={"rows": 17, "cols": 17}))


def test_a_text_comes_back_as_it_was_until_the_puzzle_is_edited():
    listed = [".Shape~4x4", ".Var~A~Total~1", ".Or.Arrow~VA~R1C1~R1C2.Spiral.End", ".SearchPriority~9~R1C1"]
    puzzle = gridglot.load("".join(listed))
    assert lines(puzzle) == listed
    edited = gridglot.convert(puzzle.replace(givens={"R1C1": 1}), "iss", document=True)
    assert ".~R1C1_1" in edited.text and "Spiral" in serious(edited)[0]


def test_a_rule_that_a_sentence_may_alter_accuses_nobody_afterwards():
    cage = {"kind": "killer", "cells": TOP, "total": 9}
    link = gridglot.convert(small(cage), "fpuzzles", document=True).text
    puzzle = gridglot.load(json.dumps(json.loads(link) | {"ruleset": "Owls add three to each cage total."}))
    conversion = gridglot.convert(puzzle, "iss", document=True)
    assert ".Cage~9~R1C1~R1C2~R1C3" in conversion.text
    assert [gridglot.verify(p, ANSWER).verdict for p in (puzzle, conversion.text)] == ["unproven"] * 2


@pytest.mark.parametrize(("cells", "is_read_back"), [(3, True), (4, False)])
def test_a_machine_that_cannot_be_read_back_has_a_loss(cells, is_read_back):
    rule = {"kind": "formula", "holds": f"not distinct(rows[0][:{cells}])"}
    result = gridglot.convert(gridglot.Puzzle(grid={"rows": 9, "cols": 9}, rules=[rule]), to="iss")
    assert (not gridglot.load(result.text).unexplained) == is_read_back
    assert [loss.code for loss in result.losses] == ([] if is_read_back else ["rule-as-text"])
