"""Links as solutions, and what `verify` does when it is given none."""

import pytest

from gridglot import GridglotError, Solution, convert, verify
from gridglot.reading.solutions import read_solution
from tests.verification.puzzles import LOOP, OTHER, SHADING, SMALL, latin, sudoku

GIVENS = {"R1C1": 1}
SOLVED = sudoku(4, givens=GIVENS, solution={"digits": SMALL})


@pytest.mark.parametrize("document", [False, True])
@pytest.mark.parametrize("to", ["fpuzzles", "sudokupad", "json"])
def test_a_stored_answer_is_a_solution(to, document):
    assert read_solution(convert(SOLVED, to, document=document).text, SOLVED).digits == SOLVED.solution.digits


def test_a_penpa_answer_has_layers():
    rules = ({"kind": "single-loop"}, {"kind": "loop-avoids-shading"})
    puzzle = latin(4, *rules, solution={"digits": SMALL, "shading": SHADING, "loop": LOOP})
    stored = read_solution(f"Here it is: <{convert(puzzle, 'penpa').text}>", puzzle)
    assert verify(puzzle, stored).verdict == "valid"


def test_entered_digits_come_before_the_stored_answer():
    worked = sudoku(4, givens=GIVENS, solution={"digits": SMALL}, pencil={"digits": {"R1C2": 1}})
    found = read_solution(convert(worked, "fpuzzles").text, SOLVED)
    assert found == Solution(digits=["11..", "....", "....", "...."])


@pytest.mark.parametrize("to", ["fpuzzles", "sudokupad", "penpa"])
def test_a_link_with_no_answer_is_refused(to):
    with pytest.raises(GridglotError, match="holds no"):
        verify(SOLVED, convert(SOLVED, to, with_solution=False).text)


def test_offline_covers_the_solution_too():
    with pytest.raises(GridglotError, match="short link"):
        verify(SOLVED, "https://sudokupad.app/example", offline=True)


def test_with_no_solution_given():
    assert verify(SOLVED).verdict == "valid"
    full = {f"R{r}C{c}": int(digit) for r, row in enumerate(OTHER, 1) for c, digit in enumerate(row, 1)}
    assert verify(sudoku(4, givens=full)).verdict == "valid"
    with pytest.raises(GridglotError, match="carries no solution"):
        verify(SOLVED, with_solution=False)


def test_an_answer_in_marks_of_one_app_is_not_called_incomplete():
    with pytest.raises(GridglotError, match="only marks that its app alone can check"):
        verify(latin(4, solution={"extras": {"penpa": {"marks": []}}}))


def test_other_types_are_refused():
    with pytest.raises(GridglotError, match="not bytes"):
        verify(SOLVED, b"1234")
