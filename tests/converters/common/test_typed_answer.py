import json

import pytest

from gridglot import GridglotError, convert
from tests.verification.puzzles import flags, latin, plain

STARS = plain(
    3, rules_text="Place two stars.", solution={"layers": {"stars": flags("#..", "...", "..#", look="star")}}
)


def metadata(conversion):
    return json.loads(conversion.text)["metadata"]


@pytest.mark.parametrize("target", ["sudokupad", "fpuzzles"])
def test_stars_are_a_loss_where_only_digits_are_checked(target):
    (loss,) = [loss for loss in convert(STARS, target).losses if loss.code == "answer-check"]
    assert "not the answer's stars" in loss.message


def test_stars_become_a_digit_to_type():
    result = convert(STARS, "sudokupad", type_as=7, document=True)
    sentence = "For the answer check, type 7 in each cell with a star, and leave the other cells empty."
    assert metadata(result)["solution"] == "7.......7"
    assert "answer-check" not in {loss.code for loss in result.losses}
    assert metadata(result)["rules"] == f"Place two stars.\n\n{sentence}"
    assert sentence in result.warnings[0]


def test_givens_stay_in_the_check():
    puzzle = plain(2, givens={"R1C1": 1}, solution={"shading": [".#", "##"]})
    assert metadata(convert(puzzle, "sudokupad", type_as=0, document=True))["solution"] == "1000"


@pytest.mark.parametrize(
    ("puzzle", "options", "message"),
    [
        (STARS, {"type_as": 10}, "from 0 to 9"),
        (STARS, {"to": "penpa"}, "only for SudokuPad"),
        (plain(2), {}, "has no answer"),
        (plain(2, solution={"loop": ["R1C1", "R1C2", "R2C2", "R2C1"]}), {}, "the answer has loop"),
        (plain(2, solution={"shading": ["#?", ".."]}), {}, "undecided"),
        (latin(2, solution={"digits": ["12", "21"], "shading": ["#.", ".."]}), {}, "R1C1 already holds 1"),
    ],
)
def test_what_cannot_be_typed_is_refused(puzzle, options, message):
    with pytest.raises(GridglotError, match=message):
        convert(puzzle, **{"to": "sudokupad", "type_as": 1, **options})
