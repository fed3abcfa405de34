"""Each recipe of the cookbook, on a board with an answer that obeys it and one that does not."""

import re

import pytest

from gridglot import Puzzle, verify
from gridglot.recognition import recognise
from gridglot.recognition.rulesets import parse_ruleset
from gridglot.schema import Grid, Solution
from tests.corpus import ROOT
from tests.recognition.boards import (
    BLUE,
    GREEN,
    PURPLE,
    RED,
    arrow,
    cage,
    circle,
    dot,
    fills,
    line,
    square,
    text,
)

PAGE = (ROOT / "docs/cookbook.md").read_text("utf-8")
RECIPES = {
    heading: (sentence, toml)
    for heading, sentence, toml in re.findall(r"### (.*?)\n\n> (.*?)\n.*?```toml\n(.*?)```", PAGE, re.DOTALL)
}
TWO_BOXES = {"kind": "boxes", "boxes": [["R1C1", "R1C2"], ["R1C3", "R1C4"]]}


def answer(digits, **layers):
    return {"digits": digits.split(), **layers}


def with_layer(digits, name, kind, rows):
    return answer(digits, layers={name: {"type": kind, "rows": rows.split()}})


def with_loop(digits):
    return answer(digits, loop=["R1C1", "R1C2", "R2C2", "R2C1"])


def circles(names):
    return [circle(name, stroke="#000000") for name in names.split()]


# What is on the board, a right answer and a wrong one.
BOARDS = {
    "Sums": ([line("R1C1 R1C4", BLUE)], answer("1234"), answer("1235")),
    "Products": (arrow("R1C1 R1C2 R1C3"), answer("623"), answer("523")),
    "Numbers of several digits": ([cage("R1C1 R1C2", "7")], answer("77"), answer("34")),
    "Primes": ([line("R1C1 R1C3", RED)], answer("123"), answer("127")),
    "A line in segments": ([line("R1C1 R1C4", GREEN), TWO_BOXES], answer("1234"), answer("1324")),
    "Outside clues": ([text("R1C0", "7")], answer("3415"), answer("3145")),
    "Indexing": ([square("R1C1")], answer("321"), answer("231")),
    "What a cell sees": (circles("R1C2"), answer("1321 4444"), answer("1341 4244")),
    "Counting": (circles("R1C1 R1C2 R1C3"), answer("133"), answer("122")),
    "All marks are given": ([dot("R1C1 R1C2")], answer("351"), answer("353")),
    "Liars": ([cage("R1C1 R1C2", "3"), cage("R1C3 R1C4", "7")], answer("1235"), answer("1234")),
    "An unknown total": (
        [line("R1C1 R1C4", PURPLE), line("R2C1 R2C2", PURPLE)],
        answer("1625 3499"),
        answer("1625 3599"),
    ),
    "A built-in rule in other words": ([line("R1C1 R1C3", GREEN)], answer("159"), answer("158")),
    "A pattern that is banned everywhere": ([], answer("123 357"), answer("213 457")),
    "Blank cells": ([{"kind": "rows"}, {"kind": "columns"}], answer("100 012"), answer("101 012")),
    "Shading": ([], answer("212 111", shading=["###", "..."]), answer("212 111", shading=["#.#", "..."])),
    "A snake": (
        circles("R1C1 R2C3"),
        answer("123 459", shading=["###", "..#"]),
        answer("123 454", shading=["###", ".##"]),
    ),
    "A loop": ([square("R1C2")], with_loop("123 456"), with_loop("123 426")),
    "Regions": (
        [],
        with_layer("221 333", "garden", "regions", "AAB CCC"),
        with_layer("221 333", "garden", "regions", "AAB CCB"),
    ),
    "Doublers": (
        [cage("R1C1 R1C2", "4")],
        with_layer("123", "doubler", "flag", "#.."),
        with_layer("133", "doubler", "flag", "#.."),
    ),
    "Values of your own": ([cage("R1C1 R1C2", "13"), *fills("R1C1", "#f7d038")], answer("12"), answer("67")),
}


def test_every_recipe_has_a_board():
    assert list(BOARDS) == list(RECIPES)


def test_an_entry_takes_the_colour_words_of_a_rules_text():
    assert parse_ruleset("[[marks]]\nmark = 'line'\ncolor = ['Gold', 'gray']").marks[0].colors == (
        "yellow",
        "grey",
    )


@pytest.mark.parametrize("heading", BOARDS)
def test_a_recipe_tells_a_right_answer_from_a_wrong_one(heading):
    (sentence, toml), (things, right, wrong) = RECIPES[heading], BOARDS[heading]
    drawn = Puzzle(
        grid=Grid(rows=len(right["digits"]), cols=len(right["digits"][0]), digits=range(1, 10)),
        rules_text=sentence,
        rules=[thing for thing in things if isinstance(thing, dict)],
        drawing=[thing for thing in things if not isinstance(thing, dict)],
    )
    puzzle = recognise(drawn, ruleset=parse_ruleset(toml))
    assert [entry.idle for entry in puzzle.ruleset.entries if entry.idle] == []
    report = verify(puzzle, Solution(**right))
    assert report.verdict == "valid", str(report)
    assert verify(puzzle, Solution(**wrong)).verdict == "invalid"
