"""Where a puzzle can be read in two ways, a verdict needs both to agree."""

import pytest

import gridglot
from gridglot.recognition import recognise
from gridglot.recognition.rulesets import parse_ruleset
from gridglot.recognition.rulesets.template import template_for
from gridglot.rules import FormulaRule, Killer
from gridglot.schema import Path
from tests.recognition.boards import (
    GREY,
    HOUSES,
    PURPLE,
    RED,
    cage,
    cells,
    circle,
    line,
    read,
    thermo,
    variant_rules,
)
from tests.recognition.rulesets.helpers import marks_entry

SUDOKU = "Normal sudoku rules apply. "
RENBAN = SUDOKU + "Digits on a purple line form a consecutive set without repeats, in any order."
BETWEEN = SUDOKU + "Digits on a grey line with circles lie strictly between the digits in its circles."
CROSS = line("R2C1 R2C3", PURPLE), line("R1C2 R3C2", PURPLE)
ROWS = [[(3 * row + row // 3 + col) % 9 + 1 for col in range(9)] for row in range(9)]


def verdict(puzzle, names, digits):
    """On a full grid with these digits in these cells, under the variant rules alone."""
    rows = [list(row) for row in ROWS]
    for (row, col), digit in zip(cells(names), digits, strict=True):
        rows[row - 1][col - 1] = digit
    variants = tuple(rule for rule in puzzle.rules if rule.kind not in ("rows", "columns", "boxes"))
    return gridglot.verify(
        puzzle.model_copy(update={"rules": variants}), gridglot.Solution(digits=rows)
    ).verdict


def other_readings(puzzle):
    return {reading.when for rule in puzzle.rules for reading in rule.other_readings}


@pytest.mark.parametrize(
    ("digits", "expected"),
    [
        ((3, 5, 4, 6, 7), "valid"),
        ((3, 5, 7, 4, 6), "unproven"),
        ((4, 5, 6, 6, 4), "unproven"),
        ((1, 5, 9, 2, 3), "invalid"),
    ],
)
def test_crossing_lines_may_be_one_line(digits, expected):
    assert verdict(read(RENBAN, *CROSS), "R2C1 R2C2 R2C3 R1C2 R3C2", digits) == expected


def test_readings_survive_json_and_recognition():
    puzzle = read(RENBAN, *CROSS)
    assert other_readings(puzzle) == {"if the lines that meet at R2C2 are one line"}
    assert gridglot.load(gridglot.convert(puzzle, to="json").text) == puzzle
    assert other_readings(recognise(puzzle)) == other_readings(puzzle)


@pytest.mark.parametrize("target", ["sudokupad", "fpuzzles", "penpa"])
def test_a_link_keeps_both_readings(target):
    puzzle = read(RENBAN, *CROSS)
    assert other_readings(gridglot.load(gridglot.convert(puzzle, to=target).text)) == other_readings(puzzle)


def test_a_rule_that_follows_its_line_goes_straight_over_a_crossing():
    puzzle = read(SUDOKU + "Adjacent digits on a purple line differ by at least 5.", *CROSS)
    assert (len(variant_rules(puzzle)), other_readings(puzzle)) == (2, set())


def test_lines_that_barely_touch_may_be_separate():
    grazing = Path(points=((1.5, 0.5), (1.5, 1.36)), color=PURPLE)
    assert other_readings(read(RENBAN, CROSS[0], grazing)) == {
        "if the lines that barely touch at R2C2 are separate"
    }


def test_lines_that_turn_at_a_crossing_may_mean_it():
    puzzle = read(RENBAN, line("R2C1 R2C2 R1C2", PURPLE), line("R2C3 R2C2 R3C2", PURPLE))
    assert "if the lines turn where they meet at R2C2" in other_readings(puzzle)


def test_a_view_that_changes_nothing_is_no_doubt():
    teeth = [line(f"R1C{col} R2C{col}", PURPLE) for col in range(2, 8)]
    grazing = Path(points=((7.5, 2.5), (7.5, 1.64)), color=PURPLE)
    text = SUDOKU + "Adjacent digits on a purple line differ by at least 5."
    puzzle = read(text, line("R2C1 R2C9", PURPLE), *teeth, grazing)
    assert not any(rule.suspended or rule.other_readings for rule in puzzle.rules)


@pytest.mark.parametrize("declared", [False, True])
@pytest.mark.parametrize(
    ("digits", "expected"), [((1, 2, 4), "valid"), ((2, 3, 2), "unproven"), ((1, 2, 3), "invalid")]
)
def test_a_ban_on_repeats_that_nobody_stated_is_in_doubt(declared, digits, expected):
    text, names = SUDOKU + "Digits in a cage sum to the number in its corner.", "R3C3 R3C4 R4C4"
    if declared:
        puzzle = read(text, declared=(*HOUSES, Killer(cells=cells(names), total=7)))
    else:
        puzzle = read(text, cage(names, "7"))
    assert verdict(puzzle, names, digits) == expected


def test_a_cage_within_one_house_has_one_reading():
    assert not other_readings(read(SUDOKU + "Digits in a cage sum to its clue.", cage("R1C1 R1C2 R2C2", "7")))


def test_a_line_may_run_on_through_the_circle_of_a_line_of_another_colour():
    lines = line("R1C1 R1C5", width=0.07), line("R1C3 R3C3", RED, width=0.07)
    own = [circle(name, stroke=GREY) for name in ("R1C1", "R1C5")]
    for rim, expected in ((RED, {"if a line runs on through the circle at R1C3"}), (GREY, set())):
        others = [circle(name, stroke=rim) for name in ("R1C3", "R3C3")]
        assert other_readings(read(BETWEEN, *lines, *own, *others)) == expected


def test_a_between_line_runs_on_through_a_circle_of_another_look():
    ends = [circle(name, stroke=GREY) for name in ("R1C1", "R1C5")]
    puzzle = read(BETWEEN, line("R1C1 R1C5", width=0.07), *ends, circle("R1C3", RED))
    assert variant_rules(puzzle) == ["between R1C1 R1C2 R1C3 R1C4 R1C5"]


def test_a_clue_that_no_digits_can_satisfy_accuses_nobody():
    assert verdict(read(SUDOKU, cage("R1C1 R1C2", "170")), "R1C1 R1C2", (8, 9)) == "unproven"


def test_without_a_text_conventions_are_suspended():
    falling = "R1C1 R1C2", (2, 1)
    assert verdict(read("", *thermo("R1C1 R1C2")), *falling) == "unproven"
    assert verdict(read("", *thermo("R1C1 R1C2"), standard=True), *falling) == "invalid"
    assert verdict(read(SUDOKU, *thermo("R1C1 R1C2")), *falling) == "invalid"


VINES = SUDOKU + "Vines are strange."
CROSSED = "R2C1 R2C2 R2C3 R1C2 R3C2"
ONE_BY_ONE = marks_entry(mark="line", explains="Vines", holds="sum(cells) % 5 == 0")
BY_NAME = (
    marks_entry(mark="line", name="vines")
    + "[[rules]]\nexplains = 'Vines'\nholds = 'all(sum(vine) % 5 == 0 for vine in vines)'"
)


def vines(toml):
    return read(VINES, *CROSS, ruleset=parse_ruleset(toml))


@pytest.mark.parametrize("toml", [ONE_BY_ONE, BY_NAME])
@pytest.mark.parametrize(
    ("digits", "expected"),
    [
        ((1, 5, 4, 2, 3), "valid"),
        ((1, 2, 7, 3, 5), "unproven"),
        ((1, 2, 3, 4, 5), "unproven"),
        ((1, 2, 3, 4, 6), "invalid"),
    ],
)
def test_a_formula_on_crossing_lines_has_both_readings(toml, digits, expected):
    puzzle = gridglot.load(gridglot.convert(vines(toml), to="json").text)
    assert verdict(puzzle, CROSSED, digits) == expected


@pytest.mark.parametrize(
    "holds", ["all(odd(c) for c in cells)", "increasing(cells)", "pairs(cells)[0][0] > 1"]
)
def test_a_formula_has_one_reading_if_the_other_says_the_same_or_makes_no_sense(holds):
    assert not other_readings(vines(marks_entry(mark="line", explains="Vines", holds=holds)))


@pytest.mark.parametrize("meaning", [{"holds": "sum(cells) == 10"}, {"rule": "renban"}])
def test_a_rule_set_can_settle_the_reading(meaning):
    entry = marks_entry(mark="line", explains="Vines", **meaning)
    assert other_readings(vines(entry))
    assert not other_readings(vines(entry + "as_listed = true"))
    assert "as_listed = false" in template_for(read(VINES, *CROSS))


def test_lines_that_entries_tell_apart_have_one_reading():
    entries = (
        marks_entry(mark="line", explains="Vines", at=place, holds="sum(cells) == 10")
        for place in ("R2C1", "R1C2")
    )
    assert not other_readings(vines("".join(entries)))


@pytest.mark.parametrize(
    ("blank", "likeliest", "other", "status", "proven"),
    [
        ("R1C1", "R1C1 < 3", "R1C1 < 4", "unique", True),
        ("R1C1", "R1C1 == 1", "R1C1 == 2", "unique", False),
        ("R1C1", "R1C1 == 2", "R1C1 == 3", "none", True),
        ("R1C1", "R1C1 == 2", "R1C1 == 1", "none", False),
        ("R1C1 R1C2 R3C1 R3C2", "R1C1 == 1", "R1C1 < 3", "unique", False),
        ("R1C1 R1C2 R3C1 R3C2", "R1C1 < 3", "R1C1 < 4", "multiple", True),
        ("R1C1 R1C2 R3C1 R3C2", "R1C1 < 3", "R1C1 == 1", "multiple", False),
        ("R1C1 R1C2 R3C1 R3C2", "R1C1 < 3", "R1C1 == 2", "multiple", False),
    ],
)
def test_a_search_is_proven_if_every_reading_gives_its_result(blank, likeliest, other, status, proven):
    full = dict(zip(gridglot.sudoku(4).grid.cells, map(int, "1234341221434321"), strict=True))
    reading = {"when": "if it is read otherwise", "rules": [{"kind": "formula", "holds": other}]}
    puzzle = gridglot.sudoku(
        4,
        givens={cell: digit for cell, digit in full.items() if cell not in cells(blank)},
        rules=[FormulaRule(holds=likeliest, other_readings=[reading])],
    )
    outcome = gridglot.solve(puzzle)
    assert (outcome.status, outcome.proven) == (status, proven)
