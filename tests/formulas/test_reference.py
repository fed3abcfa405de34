"""The page of reference is true and whole. Its Python example runs with those of the other pages."""

import re

import gridglot
from gridglot.formulas import parse, reference
from gridglot.formulas.functions import FUNCTIONS
from gridglot.formulas.scope import CONSTANTS, LAYERS, LAYOUT
from gridglot.rules import Columns, FormulaRule, Rows
from gridglot.schema import CageOutline, Grid, Puzzle, Solution
from gridglot.schema import Path as Line
from gridglot.schema.mark_facts import MARK_NAMES
from tests.corpus import ROOT
from tests.formulas.boards import cells

QUOTED = re.findall(r"`([^`\n]+)`", reference())


def test_it_has_every_name_and_function_and_no_other():
    words = set(re.findall(r"\w+", " ".join(QUOTED)))
    slanted = {"up_right", "down_left", "down_right", "true", "false"}
    assert {*FUNCTIONS, *LAYERS, *LAYOUT, *CONSTANTS, *MARK_NAMES} - slanted - words == set()
    called = set(re.findall(r"(\w+)\(", " ".join(QUOTED)))
    assert called - {*FUNCTIONS, *LAYERS} == {"f", "hot", "height", "zone", "fence", "total"}


def test_its_longer_examples_can_be_read():
    examples = [text for text in QUOTED if "(" in text and "[," not in text and "[from" not in text]
    assert len(examples) > 50
    for text in examples:
        parse(text)


def test_its_rule_set_judges_an_answer(tmp_path):
    [ruleset] = re.findall(r"```toml\n(.*?)```", reference(), re.S)
    (tmp_path / "rules.toml").write_text(ruleset)
    drawing = [
        Line(points=[cell.center for cell in cells("R1C1 R1C2 R1C3")], color="#2060ff", width=0.2),
        CageOutline(cells=cells("R2C1 R2C2 R3C1 R3C2")),
        CageOutline(cells=cells("R2C3 R2C4 R3C3 R3C4")),
    ]
    link = gridglot.convert(
        Puzzle(grid=Grid(rows=4, cols=4), rules=[Rows(), Columns()], drawing=drawing), "sudokupad"
    )
    puzzle = gridglot.load(link.text, ruleset=tmp_path / "rules.toml")
    assert sum(isinstance(rule, FormulaRule) for rule in puzzle.rules) == 2
    # The line's 2, 3 and 4 make 10 if one of them is hot. Its 1, 2 and 3 make from 6 to 9.
    answers = (["2341", "4123", "3214", "1432"], ["1234", "3412", "2143", "4321"])
    assert [gridglot.verify(puzzle, Solution(digits=rows)).verdict for rows in answers] == [
        "valid",
        "invalid",
    ]


def test_the_package_ships_the_manuals_page():
    """It is a copy, since a checkout on Windows has no symbolic links."""
    page = (ROOT / "docs/formulas.md").read_text("utf-8")
    assert reference() == page, "cp docs/formulas.md gridglot/formulas/reference.md"
