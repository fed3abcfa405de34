"""Each fixture has one solution, which is its right.txt, and its wrong.txt breaks a rule."""

import pytest

import gridglot
from tests.corpus import FIXTURES

RULESETS = ["renban-cycles", "bridges", "still-life", "checkmate-chaos", "postman"]
CASES = [
    *((f"featured/{name}/puzzle.txt", ruleset) for name in RULESETS for ruleset in (None, name)),
    *((f"tour/{name}", None) for name in ("puzzle.json", "fpuzzles.txt", "sudokupad.txt", "penpa.txt")),
]


@pytest.mark.parametrize(("name", "ruleset"), CASES)
def test_verdicts_and_uniqueness(name, ruleset):
    path = FIXTURES / name
    puzzle = gridglot.load(path, ruleset=ruleset, with_solution=False)
    right, wrong = (gridglot.verify(puzzle, path.with_name(f"{which}.txt")) for which in ("right", "wrong"))
    assert (right.verdict, wrong.verdict) == ("valid", "invalid")
    outcome = gridglot.solve(puzzle, timeout=600)
    assert (outcome.status, outcome.proven, outcome.solutions) == ("unique", True, (right.solution,))


@pytest.mark.parametrize("name", ["tour/sudokupad.txt", "featured/postman/puzzle.txt"])
def test_it_is_ready_to_publish(name):
    checkup = gridglot.check(FIXTURES / name, timeout=600)
    assert (checkup.ready, checkup.answer.verdict) == (True, "valid")
