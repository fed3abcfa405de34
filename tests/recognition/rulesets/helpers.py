"""A drawn 9 x 9 puzzle under a rule set that is given as text."""

from gridglot import verify
from gridglot.recognition.rulesets import parse_ruleset
from tests.recognition.boards import read

ANSWER = "123456789 456789123 789123456 231564897 564897231 897231564 312645978 645978312 978312645"
SUDOKU = "Normal sudoku rules apply. "


def under(toml, text, *shapes, **options):
    return read(SUDOKU + text, *shapes, ruleset=parse_ruleset(toml), **options)


def verdict(puzzle):
    return verify(puzzle, ANSWER).verdict


def marks_entry(**keys):
    return "[[marks]]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


def left_open(puzzle):
    return [item.text for item in puzzle.unexplained]
