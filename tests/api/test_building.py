import re
import subprocess
import sys

import pytest

import gridglot
from gridglot import rules
from gridglot.rules import AntiKing, Boxes, Killer, Thermo
from gridglot.schema import REGISTRY, Cell, Grid, Puzzle
from gridglot.schema.built_in import is_built_in
from gridglot.schema.grid import default_boxes
from tests.corpus import ROOT


def test_every_built_in_class_imports_from_the_package():
    classes = {rule.__name__: rule for rule in REGISTRY.values() if is_built_in(rule)}
    assert classes == {name: getattr(rules, name) for name in classes if name in rules.__all__}


def test_a_plain_sudoku_has_rows_columns_and_the_usual_boxes():
    puzzle = gridglot.sudoku(6, givens={"R1C1": 2}, title="Six")
    assert [rule.kind for rule in puzzle.rules] == ["rows", "columns", "boxes"]
    assert (puzzle.rules[2].boxes, puzzle.givens, puzzle.title) == (default_boxes(6), {Cell(1, 1): 2}, "Six")
    assert gridglot.load(gridglot.convert(puzzle, to="json").text) == puzzle


def test_boxes_default_in_json_too_and_an_empty_list_stays_empty():
    stored = '{"schema_version": 1, "grid": {"rows": 4, "cols": 4}, "rules": [{"kind": "boxes"%s}]}'
    assert gridglot.load(stored % "").rules[0].boxes == default_boxes(4)
    assert gridglot.load(stored % ', "boxes": []').rules[0].boxes == ()


@pytest.mark.parametrize("rows, cols", [(5, 5), (4, 6)])
def test_a_grid_without_usual_boxes_asks_for_them(rows, cols):
    with pytest.raises(ValueError, match="has no usual boxes"):
        Puzzle(grid=Grid(rows=rows, cols=cols), rules=[Boxes()])


def test_changes_are_checked():
    puzzle = gridglot.sudoku(4)
    assert puzzle.replace(givens={"R1C1": 2}).givens == {Cell(1, 1): 2}
    assert puzzle.with_rules(Thermo(cells=["R1C1", "R1C2"])).rules[-1].cells == (Cell(1, 1), Cell(1, 2))
    with pytest.raises(ValueError, match="R5C5 has a given"):
        puzzle.replace(givens={"R5C5": 2})
    with pytest.raises(ValueError, match="R5C5 is not in the grid"):
        puzzle.with_rules(Thermo(cells=["R5C5"]))
    with pytest.raises(ValueError, match="titel"):
        puzzle.replace(titel="Typo")


def test_model_copy_reads_its_update_as_a_constructor_does():
    copy = gridglot.sudoku(4).model_copy(update={"givens": {"R1C1": 2}})
    assert gridglot.convert(copy, to="classic").text.startswith("2")
    cage = Killer(cells=["R1C1"], total=3).model_copy(update={"cells": ["R2C2"]})
    assert cage == Killer(cells=["R2C2"], total=3)
    with pytest.raises(ValueError, match="cell name"):
        copy.model_copy(update={"givens": {"corner": 2}})


@pytest.mark.parametrize(
    "side, listed",
    [
        (100, [AntiKing()] * 20),
        (4, [rules.ArrowDigits()] * 300),
        (100, [rules.Leaper(moves=[(1, n) for n in range(50)])]),
        (100, [rules.FixedTaxicab(distance=60)]),
        (100, [rules.SumLine(cells=[*Grid(rows=100, cols=5).cells, "R1C1"])]),
    ],
)
def test_rules_that_look_at_too_much_are_refused(side, listed):
    with pytest.raises(ValueError, match="limit of 200,000"):
        Puzzle(grid=Grid(rows=side, cols=side), rules=listed)


def test_too_many_formulas_are_refused_before_they_are_parsed():
    unreadable = [{"kind": "formula", "holds": f"(({n}"} for n in range(1_001)]
    with pytest.raises(ValueError, match="limit of 100,000 characters"):
        Puzzle(grid=Grid(rows=4, cols=4), rules=unreadable)


def test_the_largest_grid_has_room_for_the_usual_rules():
    puzzle = gridglot.sudoku(100, rules=[AntiKing(), rules.AntiKnight(), rules.Nonconsecutive()])
    assert len(puzzle.rules) == 6


def test_the_walk_through_passes_mypy_without_a_plugin(tmp_path):
    page = (ROOT / "docs/python-api.md").read_text("utf-8")
    section = page.partition("## Building a puzzle")[2].partition("\n## ")[0]
    code = "\n".join(re.findall(r"^```python\n(.*?)^```", section, re.MULTILINE | re.DOTALL))
    assert "Thermo(cells=[" in code
    (tmp_path / "mine.py").write_text(code)
    options = ["--strict", "--config-file=", "--follow-imports=silent", f"--cache-dir={tmp_path}"]
    done = subprocess.run(
        [sys.executable, "-m", "mypy", *options, tmp_path / "mine.py"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
