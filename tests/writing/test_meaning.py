"""A conversion keeps the meaning, or lists the loss."""

import json
import random

import pytest

import gridglot
from gridglot import GridglotError, Puzzle
from gridglot.schema.cells import KING
from tests.recognition.boards import GRID, HOUSES, RED, cage, dot, line, read, text, thermo, variant_rules

APPS = ("fpuzzles", "sudokupad", "penpa")
LATIN = [{"kind": "rows"}, {"kind": "columns"}]
SQUARE = gridglot.schema.Grid(rows=4, cols=4)


def edited(puzzle, **fields):
    data = json.loads(gridglot.convert(puzzle, "json").text)
    data["rules"][-1] |= fields
    return json.dumps(data)


THERMO = read("Sudoku. Digits increase along thermometers from the bulb.", *thermo("R1C1 R1C2 R1C3"))
RENBAN = read("Sudoku. The red line is a renban.", line("R1C1 R1C2 R1C3", RED))
KILLER = read("Sudoku. Digits in a cage do not repeat and sum to its clue.", cage("R1C1 R1C2 R1C3", "12"))
KROPKI = read("Sudoku. Digits separated by a white dot are consecutive.", dot("R1C1 R1C2"))


@pytest.mark.parametrize("target", APPS)
@pytest.mark.parametrize(
    ("puzzle", "change"),
    [
        (THERMO, {"cells": ["R2C1", "R2C2", "R2C3"]}),
        (THERMO, {"cells": ["R1C3", "R1C2", "R1C1"]}),
        (RENBAN, {"cells": ["R1C1", "R1C2"]}),
        (RENBAN, {"cells": ["R1C1", "R1C2", "R1C3", "R2C3"]}),
        (KILLER, {"total": 7}),
        (KILLER, {"total": 21}),
        (KILLER, {"cells": ["R1C1", "R2C1"]}),
        (KROPKI, {"cells": ["R5C5", "R5C6"]}),
    ],
)
def test_an_edited_rule_is_redrawn(puzzle, change, target):
    source = edited(puzzle, **change)
    result = gridglot.convert(source, target)
    assert result.losses == ()
    assert gridglot.diff(source, result.text).rules == ()
    assert gridglot.render(source) != gridglot.render(puzzle)


@pytest.mark.parametrize(
    ("rules_text", "shapes"),
    [
        ("Numbers in dots give the sum of the cells they join.", [dot("R1C1 R1C2"), text("R1C1 R1C2", "6")]),
        ("Digits separated by IX sum to 9.", [text("R1C1 R1C2", "IX")]),
    ],
)
def test_a_sum_mark_keeps_its_own_label(rules_text, shapes):
    puzzle = read(f"Sudoku. {rules_text}", *shapes)
    result = gridglot.convert(puzzle, "sudokupad")
    labels = [shape.text for shape in gridglot.load(result.text).all_shapes() if shape.kind == "text"]
    assert (puzzle.rules[-1].kind, labels, result.losses) == ("xv", [shapes[-1].text], ())


def test_a_cage_keeps_the_setters_way_of_writing_its_total():
    puzzle = read(KILLER.rules_text, cage("R1C1 R1C2", "05"))
    again = gridglot.load(gridglot.convert(puzzle, "sudokupad").text)
    assert [shape.label for shape in again.all_shapes() if shape.kind == "cage" and shape.color] == ["05"]


@pytest.mark.parametrize("target", APPS)
def test_a_cage_with_two_rules_is_read_back_as_one_cage(target):
    rules_text = (
        "Sudoku. Digits do not repeat in a cage. For each cage there is another cage with the same sum."
    )
    puzzle = read(rules_text, cage("R1C1 R1C2"), cage("R2C1 R2C2"))
    again = gridglot.load(gridglot.convert(puzzle, target).text)
    assert [len(rule.marks) for rule in again.rules if rule.kind == "formula"] == [2]


def test_a_rule_that_was_not_edited_keeps_the_setters_drawing():
    assert gridglot.load(gridglot.convert(THERMO, "sudokupad").text).rules[-1].shapes[
        0
    ].width == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize("target", APPS)
@pytest.mark.parametrize(
    "rule", [{"kind": "difference", "cells": ["R1C1", "R3C3"]}, {"kind": "thermo", "cells": ["R1C1", "R1C4"]}]
)
def test_a_clue_that_cannot_be_drawn_is_a_serious_loss(rule, target):
    loss = gridglot.convert(Puzzle(grid=GRID, rules=(*HOUSES, rule)), target).losses[0]
    assert (loss.severity, "cannot be drawn" in loss.message, "R1C1" in loss.place) == ("serious", True, True)


@pytest.mark.parametrize("target", APPS)
def test_a_stored_answer_that_contradicts_the_puzzle_is_reported(target):
    rows = ["1234", "3412", "2143", "4321"]
    puzzle = Puzzle(grid=SQUARE, rules=LATIN, givens={"R1C1": 2}, solution={"digits": rows})
    assert any("stored answer contradicts" in str(loss) for loss in gridglot.convert(puzzle, target).losses)
    assert "R1C1" in gridglot.convert(puzzle, "json").warnings[0]
    with pytest.raises(GridglotError, match="stored answer"):
        gridglot.convert(puzzle, target, strict=True)


def test_a_link_whose_clues_overlap_is_read_back():
    twice = [{"kind": "xv", "cells": ["R1C1", "R1C2"], "total": total} for total in (5, 10)]
    link = gridglot.convert(Puzzle(grid=SQUARE, rules=[*LATIN, *twice]), "fpuzzles").text
    assert any("read back" in loss.message for loss in gridglot.convert(link, "sudokupad").losses)


def crowded_clue(rng):
    path = [rng.choice(SQUARE.cells)]
    for _ in range(3):
        path += (
            rng.sample(free, 1) if (free := sorted(set(SQUARE.around(path[-1], KING)) - set(path))) else []
        )
    beside = rng.choice(SQUARE.around(path[0], ((0, 1), (1, 0), (0, -1), (-1, 0))))
    kind = rng.choice(["between", "thermo", "renban", "palindrome", "arrow", "odd", "difference", "killer"])
    if kind == "arrow":
        return {"kind": kind, "bulb": path[:1], "cells": path[:3]}
    if kind == "odd":
        return {"kind": kind, "cell": path[0]}
    return {"kind": kind, "cells": [path[0], beside] if kind in ("difference", "killer") else path[:3]}


@pytest.mark.parametrize("target", APPS)
def test_crowded_clues_keep_their_meaning_or_bring_a_loss(target):
    rng, kept = random.Random(12), 0
    for _ in range(30):
        puzzle = Puzzle(grid=SQUARE, rules=[*LATIN, *(crowded_clue(rng) for _ in range(4))])
        # From a link, only overlapping clues are read back.
        for source in (puzzle, gridglot.convert(puzzle, "fpuzzles").text):
            result = gridglot.convert(source, target)
            if not result.losses:
                assert gridglot.diff(source, result.text).rules == (), variant_rules(puzzle)
                kept += 1
    assert kept >= 20


@pytest.mark.parametrize("target", APPS)
def test_a_formula_goes_out_as_its_sentence_and_drawing(target, tmp_path):
    text = "Normal sudoku rules apply. Goblins want an even sum on the red line."
    link = gridglot.convert(read(text, line("R1C1 R1C2", RED)), "sudokupad").text
    (ruleset := tmp_path / "goblins.toml").write_text(
        '[[marks]]\nexplains = "Goblins"\nmark = "line"\nholds = "sum(cells) % 2 == 0"\n'
    )
    result = gridglot.convert(link, target, ruleset=ruleset)
    assert [(loss.severity, "rule set" in loss.message) for loss in result.losses] == [("cosmetic", True)]
    again = gridglot.load(result.text, ruleset=ruleset)
    assert (again.rules_text, again.unexplained, again.rules[-1].kind) == (text, (), "formula")
