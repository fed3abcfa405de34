import pytest

from gridglot import GridglotError, Solution, verify
from tests.verification.puzzles import OTHER, SMALL, flags, plain, sudoku

RIGHT = Solution(digits=SMALL)
DOUBT = [{"kind": "sentence", "text": "Cats purr."}]
STARS = {"stars": flags("#.", ".#", look="star")}
BROKEN_CAGE = {"kind": "killer", "cells": ["R2C2", "R2C3"], "total": 6}


@pytest.mark.parametrize("doubt", [[], DOUBT])
@pytest.mark.parametrize(("rows", "matches"), [(SMALL, True), (OTHER, False), ([*SMALL[:3], "...."], False)])
def test_a_report_says_whether_the_answer_is_the_links_own(doubt, rows, matches):
    assert verify(sudoku(4, solution=RIGHT, unexplained=doubt), Solution(digits=rows)).matches_key is matches
    assert verify(sudoku(4, unexplained=doubt), Solution(digits=rows)).matches_key is None


@pytest.mark.parametrize("basis", ["prose", "convention"])
def test_an_inferred_rule_that_the_key_breaks_is_in_doubt(basis):
    puzzle = sudoku(4, {**BROKEN_CAGE, "basis": basis}, solution=RIGHT)
    report = verify(puzzle)
    assert (report.verdict, report.matches_key, report.key_faults[0].rule) == ("unproven", True, "killer")
    assert "either that reading or the link's answer is wrong" in report.notes[0]
    assert verify(puzzle, Solution(digits=OTHER)).verdict == "unproven"
    assert verify(puzzle, "11..\n....\n....\n....").verdict == "invalid"


def test_a_key_that_breaks_a_sure_rule_casts_no_doubt():
    assert verify(sudoku(4, BROKEN_CAGE, solution=RIGHT)).verdict == "invalid"
    puzzle = sudoku(4, {**BROKEN_CAGE, "basis": "prose"}, solution={"digits": ["1111"] * 4})
    assert verify(puzzle, RIGHT).verdict == "invalid"


@pytest.mark.parametrize(
    ("rows", "verdict"), [(("#.", ".#"), "unproven"), (("##", ".#"), "invalid"), (("#.", "??"), "incomplete")]
)
def test_any_layer_is_compared_when_no_rule_is_known(rows, verdict):
    report = verify(
        plain(2, solution={"layers": STARS}), Solution(layers={"stars": flags(*rows, look="star")})
    )
    assert (report.verdict, report.matches_key) == (verdict, verdict == "unproven")


def test_an_answer_of_another_kind_is_refused():
    with pytest.raises(
        GridglotError, match="own answer is its stars, while this one has only digits"
    ) as caught:
        verify(plain(2, solution={"layers": STARS}), Solution(digits=["12", "34"]))
    assert caught.value.code == "other-layers"


def test_a_circle_where_the_key_has_none_is_wrong():
    puzzle = plain(2, solution={"layers": {"circles": flags("#?", "??", look="circle")}})
    assert verify(puzzle).matches_key
    assert verify(puzzle, Solution(layers={"circles": flags("#.", "??", look="circle")})).verdict == "invalid"


def test_an_edge_through_one_of_the_keys_regions_is_wrong():
    puzzle = plain(2, solution={"regions": ["AA", "BB"]})
    wrong, unfinished = (
        verify(puzzle, Solution(layers={"edges": {"type": "edges", "lines": [("R1C1", other)]}}))
        for other in ("R1C2", "R2C1")
    )
    assert (wrong.verdict, unfinished.verdict) == ("invalid", "incomplete")


def test_one_layer_may_be_enough():
    key = {"shading": ["#.", ".#"], "layers": STARS}
    assert verify(plain(2, solution=key), Solution(layers=STARS)).verdict == "incomplete"
    assert verify(plain(2, solution={**key, "one_is_enough": True}), Solution(layers=STARS)).matches_key


def test_what_cannot_be_compared_is_said():
    report = verify(plain(2, solution={"layers": STARS, "uncompared": ["other lines"]}))
    assert (report.verdict, report.matches_key) == ("unproven", None)
    assert report.notes == (
        "The link's own answer also has other lines, which only its app can compare.",
        "It agrees with the link's own answer in its stars.",
    )
    report = verify(plain(2, solution={"digits": ["1.", ".."]}), "12\n..")
    assert "has nothing at R1C2" in report.notes[-1]


def test_a_doubtful_rule_asks_for_no_digits_where_the_key_has_none():
    puzzle = plain(2, {"kind": "anti-king", "suspended": "it may be about stars"}, solution={"layers": STARS})
    assert (verify(puzzle).verdict, verify(puzzle).matches_key) == ("unproven", True)
