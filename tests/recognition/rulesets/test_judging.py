"""What `inspect` and `check` tell somebody who is writing a rule set."""

import json

import pytest

import gridglot
from gridglot import Checkup, Solution
from gridglot.recognition.rulesets import parse_ruleset
from tests.recognition.boards import BLUE, line
from tests.recognition.rulesets.helpers import marks_entry, under

ANSWER = Solution(digits=["1234", "3412", "2143", "4321"])
SPROUT = marks_entry(mark="line", explains="sprout", holds="sum(cells) == 4")


def small(text, *shapes, toml=None, **fields):
    """Its givens leave two solutions, which differ in the first two rows."""
    givens = {
        f"R{r}C{c}": ANSWER.digits[r - 1][c - 1]
        for r in range(1, 5)
        for c in range(1, 5)
        if r > 2 or c % 2 == 0
    }
    puzzle = gridglot.sudoku(4).replace(
        givens=givens, rules_text=text, drawing=shapes, solution=ANSWER, **fields
    )
    return gridglot.load(puzzle, ruleset=parse_ruleset(toml or "keeps_text = true"))


def test_inspect_shows_each_explained_sentence_beside_its_formula():
    shown = str(gridglot.inspect(under(SPROUT, "Vines sprout four leaves.", line("R1C1 R1C2", BLUE))))
    assert '"Vines sprout four leaves."\n      [[marks]] entry 1: sum(cells) == 4' in shown


def test_the_right_rule_makes_the_puzzle_ready():
    toml = marks_entry(mark="line", explains="sprout", holds="sum(cells) == 3")
    checkup = gridglot.check(small("Sudoku. Vines sprout.", line("R1C1 R1C2", BLUE), toml=toml))
    data = json.loads(checkup.model_dump_json())
    assert (data["ready"], data["outcome"]["proven"], checkup.other_solution) == (True, True, None)
    assert Checkup.model_validate(data) == checkup


def test_a_rule_that_is_too_weak_is_shown_by_a_second_solution():
    checkup = gridglot.check(small("Sudoku. Vines sprout.", line("R1C1 R2C1", BLUE), toml=SPROUT))
    assert (checkup.exit_code, checkup.other_solution.digits[0]) == (1, (3, 2, 1, 4))


@pytest.mark.parametrize(
    ("toml", "why"),
    [
        (marks_entry(mark="cage", holds="cell > 1"), "it picks no mark; the board has: blue line (1)"),
        (marks_entry(mark="cage", rule="killer"), "it fits no mark"),
        (marks_entry(mark="line", holds="len(cells) == 2"), "true whatever the answer is"),
        (marks_entry(mark="line", name="vines"), "no formula uses the name vines"),
        ("[layers.hot]\ntype = 'flag'", "no formula uses the name hot"),
        ("[define]\nbig = '9'", "[define] big is idle"),
    ],
)
def test_an_idle_entry_fails_the_check(toml, why):
    findings = gridglot.check(small("Sudoku.", line("R1C1 R1C2", BLUE), toml=toml)).findings
    assert [(f.passed, why in f.message) for f in findings if f.topic == "entries"] == [(False, True)]


def test_an_answer_that_breaks_our_reading_is_not_told_that_there_is_no_solution():
    puzzle = small("Sudoku. Blue lines are palindromes.", line("R1C1 R1C2", BLUE))
    for result in (gridglot.solve(puzzle), gridglot.check(puzzle)):
        assert result.exit_code == 4
        assert "either that reading or the answer is wrong" in str(result)
        assert "no solution" not in str(result)
