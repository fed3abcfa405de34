from gridglot import Solution
from gridglot.describing.brief import brief_for
from gridglot.recognition.rulesets.template import template_for
from tests.recognition.boards import RED, line, read
from tests.recognition.rulesets.helpers import ANSWER


def test_the_brief_stands_alone_and_leaves_out_the_answer():
    puzzle = read(
        "Sudoku. Goblins ``` lurk.", line("R1C1 R1C2", RED), solution=Solution(digits=ANSWER.split())
    )
    brief = brief_for(puzzle)
    for part in (
        "red line R1C1-R1C2",
        "## What is open",
        "- rows: Digits do not repeat in a row.",
        "windows(",
        "`explains`",
        template_for(puzzle).strip(),
    ):
        assert part in brief
    assert "````text" in brief
    assert "456789123" not in brief.replace(" ", "")
