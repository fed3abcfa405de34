import json

import pytest

import gridglot
from gridglot.rules import (
    AntiKnight,
    Arrow,
    Diagonal,
    Doublers,
    FormulaRule,
    Halvers,
    Killer,
    LineRule,
    Negators,
    Quadruple,
    Ratio,
    Rellik,
    Renban,
    Sum,
    SumLine,
    Thermo,
    Values,
)
from gridglot.schema import Board, Solution, UnknownRule
from tests.registry import own_registry  # noqa: F401

DIGITS = ["1234", "3412", "2143", "4321"]
# They hold 1, 2, 4 and 3.
MARKED = ["#...", "...#", "..#.", ".#.."]
CORNER = ["R1C1", "R1C2"]


def answer(*names, rows=MARKED):
    return Solution(digits=DIGITS, layers={name: {"type": "flag", "rows": rows} for name in names})


def report(*rules, rows=MARKED):
    names = [name for rule in rules for name in rule.own_layers()]
    return gridglot.verify(gridglot.sudoku(4, rules=rules), answer(*names, rows=rows))


def messages(*rules, **options):
    return [violation.message for violation in report(*rules, **options).violations]


@pytest.mark.parametrize(
    "rules",
    [
        [Doublers(), Killer(cells=CORNER, total=4)],
        [Negators(), Killer(cells=CORNER, total=1)],
        [Halvers(), Killer(cells=["R1C1", "R4C2"], total=2)],
        [Doublers(), Negators(), Sum(cells=CORNER, total=0)],
        [Doublers(), Doublers(applies_to=["sum"]), Sum(cells=CORNER, total=4)],
        [Values(formula="digit(cell) + cell.row"), Killer(cells=CORNER, total=5)],
        [Values(formula="next(cell)", define={"next(c)": "c + 1"}), Doublers(), Sum(cells=CORNER, total=7)],
        [Doublers(), Arrow(bulb=["R1C4"], cells=["R1C4", "R1C1", "R1C2"])],
        [Doublers(), Renban(cells=["R1C1", "R1C3"])],
        [Doublers(), SumLine(cells=["R1C1", "R1C2", "R2C2"], total=4)],
        [Doublers(), FormulaRule(holds="R1C1 == 2 and digit(R1C1) == 1")],
        [Doublers(), Quadruple(cells=[*CORNER, "R2C1", "R2C2"], digits=[1])],
        [Doublers(applies_to=["quadruple"]), Quadruple(cells=[*CORNER, "R2C1", "R2C2"], digits=[2, 2])],
        [Doublers(applies_to=["killer"]), Killer(cells=CORNER, total=4), Thermo(cells=CORNER)],
    ],
)
def test_these_hold(rules):
    assert report(*rules).verdict == "valid"


@pytest.mark.parametrize(
    "rule, message",
    [
        (
            Killer(cells=CORNER, total=3),
            "Cage at R1C1: the sum of R1C1, R1C2 is 4, but must be 3 (the 1 in R1C1 counts as 2)",
        ),
        (Killer(cells=["R1C2", "R1C3"], total=6), "Cage at R1C2: digits sum to 5, not 6"),
        (
            Ratio(cells=CORNER),
            'Ratio dot at R1C1: the values in R1C1, R1C2 break the rule "Digits separated by a black dot are'
            ' in a ratio of 1:2" (the 1 in R1C1 counts as 2)',
        ),
    ],
)
def test_a_message_says_what_a_cell_counts_as(rule, message):
    assert messages(Doublers(), rule) == [message]


def test_a_cage_bans_repeated_digits_whatever_their_values():
    assert report(Doublers(), Killer(cells=["R1C1", "R2C3"], total=3)).verdict == "invalid"


def test_placement():
    assert messages(Doublers(), rows=["##..", "...#", "..#.", "...."]) == [
        "Doublers: row 1 has 2 of them, not 1",
        "Doublers: row 4 has 0 of them, not 1",
        "Doublers: box 1 has 2 of them, not 1",
        "Doublers: box 3 has 0 of them, not 1",
        "Doublers: 2 is in 2 of them, not 1: R1C2, R2C4",
    ]
    assert messages(Doublers(per_house=None, each_digit=False), rows=["####"] * 4) == []
    assert messages(Doublers(per_house=2), rows=["##..", "##..", "..##", "..##"]) == [
        "Doublers: box 1 has 4 of them, not 2",
        "Doublers: box 2 has 0 of them, not 2",
        "Doublers: box 3 has 0 of them, not 2",
        "Doublers: box 4 has 4 of them, not 2",
    ]


def test_the_shading_may_be_the_doublers():
    puzzle = gridglot.sudoku(4, rules=[Doublers(layer="shaded"), Killer(cells=CORNER, total=4)])
    assert gridglot.verify(puzzle, Solution(digits=DIGITS, shading=MARKED)).verdict == "valid"


def test_digits_alone_are_blamed_only_for_what_no_doubler_can_repair():
    def verdict(total):
        puzzle = gridglot.sudoku(4, rules=[Doublers(), Killer(cells=CORNER, total=total)])
        return gridglot.verify(puzzle, Solution(digits=DIGITS)).verdict

    assert (verdict(5), verdict(7)) == ("incomplete", "invalid")


def test_a_rule_whose_formula_is_huge_is_refused():
    puzzle = gridglot.sudoku(6, rules=[Doublers()])
    puzzle = puzzle.with_rules(Rellik(cells=puzzle.grid.cells, total=500, distinct=False))
    with pytest.raises(gridglot.GridglotError, match="limit"):
        gridglot.verify(puzzle, Solution(digits=["123456"] * 6))


def test_the_board_still_gives_digits():
    puzzle = gridglot.sudoku(4, rules=[Doublers()])
    assert Board.of(puzzle, answer("doubler")).values(puzzle.grid.row(1)) == [1, 2, 3, 4]


def test_a_house_of_values_is_not_taken_to_hold_different_digits():
    diagonal = Diagonal(direction="negative")
    puzzle = gridglot.sudoku(4, rules=[Doublers(applies_to=["diagonal"]), diagonal])
    assert diagonal.distinct_groups(Board.of(puzzle, Solution())) == ()


@pytest.mark.usefixtures("own_registry")
def test_what_cannot_follow_a_modifier_is_suspended():
    class Small(LineRule):
        kind: str = "small"

        def check(self, board):
            yield self.broken(self.cells, "too large")

    cage = Killer(cells=CORNER, total=3)
    for rules, why in (
        ([Doublers(), Small(cells=CORNER)], "cannot be checked on the values"),
        ([Negators(), SumLine(cells=CORNER, total=5)], "cannot be checked on the values"),
        ([Doublers(suspended="in doubt"), cage], "which is not enforced"),
        ([Values(formula="cell"), Values(formula="cell + 1"), cage], "two values rules"),
    ):
        found = report(*rules)
        assert found.verdict == "unproven"
        assert any(why in item.why for item in found.unchecked)
    assert report(Doublers(applies_to=["killer"]), Small(cells=CORNER)).verdict == "invalid"
    assert report(Doublers(suspended="in doubt"), AntiKnight()).verdict == "invalid"


@pytest.mark.parametrize(
    "rule, problem",
    [
        ({"kind": "doublers", "applies_to": ["kiler"]}, "did you mean killer"),
        ({"kind": "doublers", "applies_to": ["rows"]}, "always about digits"),
        ({"kind": "values", "formula": "digit(cell"}, "never closed"),
    ],
)
def test_mistakes_are_named(rule, problem):
    with pytest.raises(gridglot.GridglotError, match=problem):
        gridglot.load(stored(rule))


def stored(rule):
    return json.dumps({"schema_version": 1, "grid": {"rows": 4, "cols": 4}, "rules": [rule]})


@pytest.mark.parametrize("kind", ["doublers", "negators", "values", "formula"])
def test_a_new_kind_with_other_fields_stays_an_unknown_rule(kind):
    own = {"kind": kind, "cells": CORNER, "says": 3}
    [rule] = gridglot.load(stored(own)).rules
    assert (type(rule), rule.model_dump(mode="json")) == (UnknownRule, own)


@pytest.mark.usefixtures("own_registry")
@pytest.mark.filterwarnings("error")
def test_a_plugin_may_take_a_new_kind_and_the_new_words():
    class Mine(LineRule):
        kind: str = "negators"
        holds: int
        says: int
        explains: int
        formula: int

    fields = {"cells": CORNER, "holds": 1, "says": 2, "explains": 3, "formula": 4}
    [rule] = gridglot.load(stored({"kind": "negators", **fields})).rules
    assert (type(rule), rule.formula, rule.formula_text()) == (Mine, 4, "")
    with pytest.raises(gridglot.GridglotError, match="is taken"):

        class Taken(LineRule):
            kind: str = "thermo"


@pytest.mark.parametrize("kinds", [["killer"], ["arrow"], ["arrow", "killer"], ["thermo", "formula"]])
def test_a_link_never_widens_what_doublers_apply_to(kinds):
    puzzle = gridglot.sudoku(4, rules=[Doublers(applies_to=kinds)])
    again = gridglot.load(gridglot.convert(puzzle, to="sudokupad").text)
    scopes = [rule.applies_to for rule in again.rules if rule.kind == "doublers"]
    assert scopes == [tuple(sorted(kinds))] or (again.unexplained and not scopes)


def test_any_number_of_doublers_can_be_said_without_null():
    assert Doublers(per_house="any") == Doublers(per_house=None)
