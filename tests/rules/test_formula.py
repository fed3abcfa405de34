"""A formula rule works wherever a rule does."""

import json

import pytest
from fastapi.testclient import TestClient

import gridglot
from gridglot.rules import Columns, FormulaRule, Rows
from gridglot.rules.formula_looks import usual_look
from gridglot.schema import Grid, LayerSpec, Puzzle, Solution
from gridglot.schema.colors import color_name
from gridglot.schema.mark_facts import MarkFacts, color_called
from gridglot.schema.marks import MarkKind
from gridglot.server import create_app

SAYS = "A blue line pays its toll in fivers."
LINE = {"kind": "line", "color": "blue", "cells": ["R1C1", "R1C2"]}
OTHER = {"kind": "line", "color": "blue", "cells": ["R2C1", "R2C2"]}
RIGHT, WRONG = Solution(digits=["231", "312", "123"]), Solution(digits=["123", "231", "312"])


def puzzle_of(*rules, **fields):
    return Puzzle(grid=Grid(rows=3, cols=3), rules=[Rows(), Columns(), *rules], **fields)


def fives(holds="sum(cells) % 5 == 0", marks=(LINE,), **fields):
    return puzzle_of(FormulaRule(holds=holds, marks=marks, **fields))


def test_a_violation_names_the_mark_and_what_is_wrong():
    assert gridglot.verify(fives(), RIGHT).verdict == "valid"
    [violation] = gridglot.verify(fives("sum(cells) == 5", says=SAYS), WRONG).violations
    assert (
        violation.message
        == f'Blue line at R1C1: the sum of R1C1, R1C2 is 3, but must be 5; the rule is "{SAYS}"'
    )


def test_the_setters_own_words_replace_ours():
    puzzle = fives(name="Five line", message="it makes {twice(sum(cells))}", define={"twice(x)": "2 * x"})
    assert gridglot.verify(puzzle, WRONG).violations[0].message == "Five line at R1C1: it makes 6"


def test_json_keeps_the_text_and_only_the_definitions_that_it_uses():
    puzzle = fives("ok(cells)", define={"ok(m)": "sum(m) % 5 == 0", "idle": "1"})
    text = puzzle.model_dump_json()
    assert json.loads(text)["rules"][-1]["define"] == {"ok(m)": "sum(m) % 5 == 0"}
    assert gridglot.load(text).rules == puzzle.rules


def test_a_formula_that_cannot_be_read_is_refused_when_the_json_is_loaded():
    with pytest.raises(gridglot.GridglotError, match="write =="):
        gridglot.load(fives().model_dump_json().replace("==", "="))


def test_diff_ignores_spacing_and_how_the_marks_are_shared_out():
    apart = [FormulaRule(holds="(sum( cells )%5==0)", marks=[mark]) for mark in (OTHER, LINE)]
    assert gridglot.diff(fives(marks=[LINE, OTHER]), puzzle_of(*apart)).same
    assert not gridglot.diff(fives(), fives("sum(cells) % 4 == 0")).same


def test_the_http_api_checks_it():
    body = {"input": fives().model_dump_json(), "solution": "123231312"}
    assert TestClient(create_app()).post("/v1/verify", json=body).json()["verdict"] == "invalid"


@pytest.mark.parametrize("target", ["fpuzzles", "sudokupad", "penpa"])
def test_a_link_keeps_the_sentence_and_the_drawing_and_says_what_it_lost(target):
    converted = gridglot.convert(fives(says=SAYS), target)
    back = gridglot.load(converted.text)
    assert SAYS in back.rules_text
    assert "blue" in [color_name(shape.color) for shape in back.all_shapes() if shape.kind == "path"]
    assert any("rule set" in loss.message for loss in converted.losses)


@pytest.mark.parametrize("kind", MarkKind.__args__)
def test_every_kind_of_mark_has_a_look(kind):
    mark = MarkFacts(kind=kind, cells=["R1C1", "R1C2"], label="4", color="peach", direction=(0, 1))
    assert usual_look(mark, Grid(rows=3, cols=3))


def test_a_colours_name_gives_a_colour_of_that_name():
    names = "red orange yellow green teal blue purple pink peach lavender brown grey black white".split()
    assert [color_name(color_called(name)) for name in names] == names


def test_uniqueness_ignores_scaffolding_and_complete_finds_a_layer():
    rule = FormulaRule(holds="count(hot) == 1 and all(c == 3 for c in hot)")
    givens = {"R1C1": 2, "R1C2": 3, "R2C1": 3}
    shown, hidden = (
        puzzle_of(rule, givens=givens, layers={"hot": LayerSpec(type="flag", scaffolding=is_hidden)})
        for is_hidden in (False, True)
    )
    assert gridglot.solve(hidden).status == "unique"
    assert list(gridglot.solve(shown).differences) == ["hot"]
    assert [gridglot.verify(puzzle, RIGHT).verdict for puzzle in (shown, hidden)] == ["incomplete", "valid"]
    report = gridglot.complete(shown, RIGHT)
    assert report.verdict == "valid" and "hot" in report.solution.layers


def test_an_exception_from_progress_stops_the_building_of_the_model(monkeypatch):
    def hang_up(progress):
        raise ConnectionError

    monkeypatch.setattr("gridglot.solver.logic.TICK_SECONDS", -1)
    monkeypatch.setattr("gridglot.solver.engine.run", None)
    with pytest.raises(ConnectionError):
        gridglot.solve(fives(), on_progress=hang_up)
