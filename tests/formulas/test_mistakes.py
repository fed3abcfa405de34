"""A mistake is pointed at, with what to write instead; a formula past a limit is refused."""

import pytest

from gridglot.formulas import FormulaError, ground, parse
from tests.formulas.boards import board, cells, truth


@pytest.mark.parametrize(
    ("text", "advice", "pointed_at"),
    [
        ("summ(cells) == 3", "did you mean sum?", "summ"),
        ("sum(cels) == 3", "did you mean cells?", "cels"),
        ("true or shadded(R1C1)", "did you mean shaded?", "shadded"),
        ("R1C1.rwo == 1", "did you mean row?", "R1C1.rwo"),
        ("sum(cells) = 3", "write ==", "="),
        ("R1C1 <> 3", "write !=", "<>"),
        ("R1C1 ^ 2 == 4", "write **", "^"),
        ("2R1C1 == 4", "write 2 * x", "2R"),
        ("sum(cells == 3", "never closed", "("),
        ("R1C1 == 1 if odd(R1C2)", "implies(a, b)", "R"),
        ("cells.count(5) == 1", "write count(cells, 5)", "cells.count(5)"),
        ("cells > 3", "use sum(...) or len(...)", "cells > 3"),
        ("windows(cells)", "write windows(list, n)", "windows(cells)"),
        ("R9C9 == 1", "not in the grid", "R9C9"),
        ("R1C1 is 3", "write == to compare values", "R1C1 is 3"),
        ("R1C1 in {R1C2, R1C3}", "write [...]", "{R1C2, R1C3}"),
        ("sum(cells) == clue", "'clue is None'", "sum(cells) == clue"),
        ("all(a for a, b in cells)", "cannot be filled from a cell", "a, b"),
        ("shaded(R1C1, R1C2)", "write shaded(c)", "shaded(R1C1, R1C2)"),
        ("__import__('os')", "nothing is called __import__", "__import__"),
        ("cells.__class__", "has no .__class__", "cells.__class__"),
        ("(lambda: 1)()", "no lambda", "lambda"),
        ("f'{cells}'", "not part of the formula language", "f'{cells}'"),
    ],
)
def test_a_mistake_is_pointed_at(text, advice, pointed_at):
    with pytest.raises(FormulaError) as caught:
        truth(text, cells=cells("R1C1 R1C2"), clue=None)
    problem, line, marker = str(caught.value).split("\n")
    assert advice in problem
    assert line[marker.index("^") : len(marker)] == pointed_at


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1 + " * 2000 + "1", "4,000 characters"),
        ("(" * 31 + "1" + ")" * 31, "30 deep"),
        ("not " * 900 + "1", "100 deep"),
        ("-" * 3900 + "1", "100 deep"),
        ("9 ** 9 ** 9 > 0", "30 figures"),
        ("len([0] * 10**9) > 0", "steps"),
        ("len(range(10**20)) > 0", "steps"),
        ("len(combinations(grid + grid + grid, 20)) > 0", "steps"),
    ],
)
def test_a_formula_past_a_limit_is_refused(text, limit):
    with pytest.raises(FormulaError, match=limit):
        truth(text)


def test_the_formulas_of_one_board_share_the_limit():
    on, formula = board(), parse("len([0] * 10**4 + [0] * 10**4) > 0")
    with pytest.raises(FormulaError, match="steps"):
        for _ in range(100):
            ground(formula, on)
    assert ground(formula, on, limited=False).truth(on)


@pytest.mark.parametrize(
    ("define", "problem"),
    [({"f(x)": "g(x)", "g(x)": "f(x)"}, "in terms of itself"), ({"f(x": "1"}, "cannot be defined")],
)
def test_a_wrong_definition_is_refused(define, problem):
    with pytest.raises(FormulaError, match=problem):
        parse("f(1)", define)


def test_a_misspelt_name_in_a_message_is_found_before_anything_fails():
    with pytest.raises(FormulaError, match="did you mean boxes"):
        ground(parse("true", message="{sum(boxess[0])}"), board())


def test_a_layer_may_take_a_functions_name_but_not_from_a_built_in_rule():
    on = board(odd=({"type": "flag"}, dict.fromkeys(cells("R1C1"), False)))
    assert ground(parse("odd(R1C1)"), on).truth(on) is False
    assert ground(parse("odd(R1C1)"), on, limited=False).truth(on) is True


@pytest.mark.parametrize(
    "text", ["all(b for b in boxes)", "R1C1 in box(1)", "R1C1.box == 1", "len(pieces(grid)) > 0"]
)
def test_boxes_are_not_silently_none(text):
    with pytest.raises(FormulaError, match="write tiles"):
        truth(text, board("12 21"))
