import re

import pytest

import gridglot
from gridglot import Puzzle, Solution, describe
from gridglot.schema import Fog, Grid, Pencil
from gridglot.schema.cells import Cell
from tests.recognition.boards import BLUE, RED, cage, cells, circle, line, read, text, thermo
from tests.recognition.rulesets.helpers import ANSWER, marks_entry, under
from tests.rules.examples import ALL_EXAMPLES

each_example = pytest.mark.parametrize("example", ALL_EXAMPLES, ids=lambda example: example.name)


@each_example
def test_the_json_form_determines_the_same_rules(example):
    said = describe(example.puzzle).model_dump(mode="json")
    rules = [rule for stated in said["rules"] for rule in stated["rules"]]
    again = Puzzle(grid=said["grid"], givens=said["givens"], rules=rules)
    assert gridglot.diff(example.puzzle, again).same


def changed(value):
    """Values that differ from one in a single detail."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield value + 1
    elif isinstance(value, Cell):
        yield from (value.shifted(way) for way in ((0, 1), (1, 0)))
    elif isinstance(value, tuple) and value:
        yield from (value[::-1], value[1:])
        for index in (0, len(value) - 1):
            yield from ((*value[:index], other, *value[index + 1 :]) for other in changed(value[index]))
        if len(value) == 2 and all(isinstance(group, tuple) and len(group) > 1 for group in value):
            one, other = value
            yield (other[0], *one[1:]), (one[0], *other[1:])


@each_example
def test_the_text_tells_a_rule_from_any_that_differs_in_one_detail(example):
    puzzle, rule = example.puzzle, example.rule
    said = str(describe(puzzle))
    for name, value in rule.parameters().items():
        for other in changed(value):
            try:
                twin = puzzle.replace(
                    rules=(*example.companions, type(rule)(**rule.parameters() | {name: other}))
                )
            except ValueError:
                continue
            assert str(describe(twin)) != said or gridglot.diff(puzzle, twin).same, (name, other)


def test_marks_that_nothing_explains_are_given_by_their_look():
    shapes = line("R1C1 R1C2 R2C2", RED), circle("R5C5", BLUE), text("R0C3", "12")
    said = str(describe(read("Sudoku. Goblins lurk.", *shapes)))
    for part in ("Goblins lurk.", "red line R1C1-R1C2-R2C2", "blue circle at R5C5", '"12" above column 3'):
        assert part in said


def test_a_reading_in_doubt_is_not_passed_off_as_a_rule():
    said = describe(read("Sudoku. One cage lies.", cage("R1C1 R1C2", "3")))
    assert [mark.text for mark in said.marks] == ['"3" at R1C1 R1C2']
    assert "killer" not in said.model_dump_json()


def test_a_formula_is_told_by_its_sentence_and_its_marks():
    toml = marks_entry(mark="line", explains="Vines", holds="odd(sum(cells))")
    said = str(describe(under(toml, "Vines are strange.", line("R1C1 R1C2", BLUE))))
    assert "- Vines are strange.\n  - blue line R1C1-R1C2" in said


def test_the_answer_is_left_out_unless_it_is_asked_for():
    bare = Puzzle(grid=Grid(rows=9, cols=9), rules=[{"kind": "rows"}])
    secrets = {"pencil": Pencil(digits={"R1C1": 1}), "success_message": "The code is 123456789"}
    solved = bare.replace(solution=Solution(digits=ANSWER.split()), **secrets)
    assert describe(solved) == describe(bare)
    assert "123456789" in str(describe(solved, show_solution=True)).replace(" ", "")


def test_fog_hides_givens_clues_and_the_far_end_of_a_line():
    shapes = cage("R1C1 R1C2", "3"), cage("R8C8 R8C9", "17"), *thermo("R4C1 R3C1 R2C1"), circle("R7C7", BLUE)
    puzzle = read("Sudoku. Normal killer rules apply. Normal thermo rules apply.", *shapes)
    puzzle = puzzle.replace(fog=Fog(lit=cells("R1C1 R1C2 R2C1 R2C2")), givens={"R2C2": 5, "R9C1": 9})
    said = describe(puzzle)
    clues = [clue for rule in said.rules for clue in rule.clues if not clue.look.startswith("box")]
    assert [f"{mark.look} {mark.text}" for mark in (*clues, *said.marks)] == [
        'black cage "3" at R1C1 R1C2',
        "part of a grey line at R2C1",
    ]
    assert (said.givens, re.search(r"\b17\b|bulb", said.model_dump_json())) == ({Cell(2, 2): 5}, None)
    assert '"17" at R8C8 R8C9' in str(describe(puzzle, show_fogged=True))


@pytest.mark.parametrize("rules_text", ["Sudoku. Normal sandwich rules apply.", "Sudoku. Goblins lurk."])
def test_fog_on_the_margin_hides_an_outside_clue(rules_text):
    puzzle = read(rules_text, text("R0C3", "23"), text("R0C5", "17"))
    puzzle = puzzle.replace(fog=Fog(lit=cells("R1C3")), extras={"sudokupad": {"foggedMargin": ["R0C3"]}})
    said = describe(puzzle).model_dump_json()
    assert ("23" in said, "17" in said) == (False, True)
    assert '"23" above column 3' in str(describe(puzzle, show_fogged=True))
