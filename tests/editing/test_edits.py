import pytest

import gridglot
from gridglot import GridglotError
from gridglot.rules import Killer, Renban, Thermo
from gridglot.schema import Cell, Path

APPS = ("fpuzzles", "sudokupad", "penpa")
THERMO = Thermo(cells=["R1C1", "R1C2", "R2C2"])
CAGE = Killer(cells=["R1C1", "R2C1"], total=4)
PUZZLE = gridglot.sudoku(6, rules=[THERMO, CAGE], givens={"R6C6": 1})


def link(app="sudokupad", puzzle=PUZZLE):
    return gridglot.convert(puzzle, to=app).text


def assert_becomes(app, rules, **changes):
    written = gridglot.convert(gridglot.edit(link(app), **changes).puzzle, to=app, strict=True).text
    assert gridglot.diff(written, gridglot.sudoku(6, rules=rules, givens={"R6C6": 1})).rules == ()


@pytest.mark.parametrize("app", APPS)
def test_texts_and_givens_reach_the_link(app):
    edited = gridglot.edit(link(app), title="A, b", author="Me", givens={"R6C6": None, "r5c5": 2})
    puzzle = gridglot.load(link(app, edited.puzzle))
    assert (puzzle.title, puzzle.author, puzzle.givens) == ("A, b", "Me", {Cell(5, 5): 2})


@pytest.mark.parametrize("app", APPS)
def test_clues_are_removed_moved_and_added(app):
    assert_becomes(app, [THERMO], remove=["cage R2C1"], rules_text="Normal sudoku rules apply.")
    assert_becomes(app, [CAGE, Thermo(cells=["R3C4", "R3C5", "R4C5"])], move=["R1C2 to R3C5"])
    assert_becomes(app, [THERMO, Killer(cells=["R4C1", "R5C1"], total=4)], move=["killer R1C1 to R4C1"])
    assert_becomes(app, [THERMO, CAGE, Renban(cells=["R5C1", "R5C2"])], add=["renban R5C1 R5C2"])


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("arrow R3C3 R3C4,R3C5", {"bulb": ["R3C3"], "cells": ["R3C4", "R3C5"]}),
        ("arrow bulb=R3C3,R3C4 R4C4 R5C4", {"bulb": ["R3C3", "R3C4"], "cells": ["R4C4", "R5C4"]}),
        ("sandwich R0C3 value=5", {"clue": "R0C3", "value": 5}),
        ("quadruple R3C3 R3C4 R4C3 R4C4 digits=2", {"digits": [2]}),
        ("clone groups=R3C1,R3C2/R5C4,R5C5", {"groups": [["R3C1", "R3C2"], ["R5C4", "R5C5"]]}),
        ("Anti-King", {"kind": "anti-king"}),
    ],
)
def test_a_new_clue_in_words(words, fields):
    rules = gridglot.edit(PUZZLE, add=[words]).puzzle.rules
    [added] = [rule for rule in rules if rule.kind == words.split()[0].lower()]
    assert fields.items() <= added.model_dump(mode="json").items()


def test_a_mark_with_no_known_rule_can_be_moved():
    vine = Path(points=[(2.5, 4.5), (4.5, 4.5)], color="#884400")
    edited = gridglot.edit(link(puzzle=PUZZLE.replace(drawing=[vine])), move=["line R5C3 to R6C3"])
    assert [shape.points for shape in edited.puzzle.drawing] == [((2.5, 5.5), (4.5, 5.5))]


def test_a_new_clue_takes_the_colour_that_the_text_names():
    yellow = Path(points=[(0.5, 4.5), (1.5, 4.5)], color="#ffee00")
    puzzle = gridglot.sudoku(6, rules=[Renban(cells=["R5C1", "R5C2"], shapes=[yellow])])
    edited = gridglot.edit(link(puzzle=puzzle), add=["renban R2C1 R2C2"])
    assert {rule.shown_color() for rule in edited.puzzle.rules if rule.kind == "renban"} == {"#ffee00"}


def test_a_new_text_is_read_and_its_effects_are_listed():
    text = gridglot.load(link()).rules_text
    edited = gridglot.edit(link(), rules_text=f"{text} Anti-king rules apply. Wyverns avoid the corners.")
    assert any(change.startswith("now holds: Anti-king") for change in edited.changes)
    assert any(change.startswith('not understood: "Wyverns avoid') for change in edited.changes)


def test_an_answer_that_no_longer_fits_is_a_loss():
    solved = gridglot.sudoku(4, solution=gridglot.Solution(digits=["1234", "3412", "2143", "4321"]))
    edited = gridglot.edit(link(puzzle=solved), givens={"R1C1": 2})
    assert "answer-check" in [loss.code for loss in gridglot.convert(edited.puzzle, to="penpa").losses]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"remove": ["R1C1"]}, "fits 2 clues"),
        ({"remove": ["arrow R1C2"]}, "there: thermo R1C1 R1C2 R2C2"),
        ({"remove": ["big thermo"]}, "names no clue"),
        ({"move": ["thermo R1C1"]}, "is no move"),
        ({"move": ["thermo R1C1 to R1C6"]}, "right of row 1"),
        ({"move": ["R1C2 to R2C2", "R2C2 to R4C4"]}, "moved twice"),
        ({"add": ["termo R1C1"]}, "did you mean thermo"),
        ({"add": ["killer R1C1 10"]}, "neither a cell nor name=value"),
        ({"add": ["odd R1C1 R1C2"]}, "no use for the cell R1C2"),
        ({"add": ["odd R9C9"]}, "R9C9 is not in the grid"),
        ({"add": ["odd R1C1"] * 201}, "at most 200"),
        ({"givens": {"R1C1": 7}}, "the digits are 1 to 6"),
        ({"givens": {"R1C1": None}}, "no given to clear"),
        ({"givens": {"R7C1": 1}}, "not in the 6 x 6 grid"),
        ({"givens": {"A1": 1}}, "not a cell name"),
    ],
)
def test_refusals(changes, says):
    with pytest.raises(GridglotError, match=says):
        gridglot.edit(link(), **changes)
