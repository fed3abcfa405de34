import pickle

import pytest

from gridglot import GridglotError, Report, Solution, Verdict, verify
from gridglot.schema import Cell, Rule, display
from tests.verification.puzzles import LOOP, OTHER, REGIONS, SHADING, SMALL, latin, layered, plain, sudoku

RIGHT = Solution(digits=SMALL)
DOUBT = [{"kind": "sentence", "text": "Cats <b>purr</b>."}]
WHOLE = {"digits": SMALL, "shading": SHADING, "regions": REGIONS, "loop": LOOP}


def kinds(report):
    return [violation.rule for violation in report.violations]


def test_the_four_verdicts_and_their_exit_codes():
    reports = [
        verify(sudoku(4), RIGHT),
        verify(sudoku(4), "11..\n....\n....\n...."),
        verify(sudoku(4), "12..\n....\n....\n...."),
        verify(sudoku(4, unexplained=DOUBT), RIGHT),
    ]
    assert [report.verdict for report in reports] == ["valid", "invalid", "incomplete", "unproven"]
    assert [report.verdict.exit_code for report in reports] == [0, 1, 3, 4]


def test_givens_and_the_digit_set_need_no_listing():
    assert kinds(verify(latin(2, givens={"R1C1": 2}), "13\n31")) == ["givens", "digits", "digits"]


def test_a_suspended_digit_set_accuses_nobody():
    report = verify(latin(2, {"kind": "digits", "suspended": "other digits are named"}), "13\n31")
    assert report.verdict == "unproven"
    assert len(report.unchecked[0].standard) == 2


def test_numbers_printed_in_a_loop_puzzle_are_not_its_digits():
    puzzle = plain(2, {"kind": "single-loop"}, givens={"R1C1": 7})
    report = verify(puzzle, "R1C1 R1C2 R2C2 R2C1")
    assert (report.verdict, report.unchecked[0].what) == ("unproven", "The numbers in the grid")
    assert verify(plain(2, {"kind": "single-loop"}), "R1C1 R1C2 R2C2 R2C1").verdict == "valid"
    assert verify(puzzle, Solution(loop=[["R1C1", "R1C2"]])).verdict == "invalid"


@pytest.mark.parametrize("layer", WHOLE)
def test_each_layer_that_a_rule_reads_is_needed(layer):
    assert verify(layered(), Solution(**WHOLE)).verdict == "valid"
    report = verify(layered(), Solution(**{**WHOLE, layer: None}))
    assert (report.verdict, report.missing) == ("incomplete", (f"The answer has no {layer}.",))


def test_a_suspended_rule_still_needs_its_layer():
    assert verify(latin(4, {"kind": "single-loop", "suspended": "why"}), RIGHT).verdict == "incomplete"


def test_a_layer_that_no_rule_reads_is_mentioned():
    report = verify(latin(4), Solution(digits=SMALL, shading=SHADING))
    assert (report.verdict, report.notes) == (
        "valid",
        ("No rule is about the shading, so that part of the answer was not checked.",),
    )


def test_a_puzzle_without_rules_is_never_valid():
    assert verify(plain(4), RIGHT).verdict == "unproven"
    assert verify(plain(4, {"kind": "givens"}, solution=RIGHT)).verdict == "unproven"


def test_like_suspended_rules_are_one_entry_with_the_standard_reading():
    thermos = [
        {"kind": "thermo", "cells": cells, "suspended": "one lies"}
        for cells in (["R1C1", "R1C2"], ["R4C1", "R4C2"])
    ]
    report = verify(sudoku(4, *thermos), RIGHT)
    (entry,) = report.unchecked
    assert (report.verdict, entry.why, len(entry.cells)) == ("unproven", "one lies", 4)
    assert [violation.cells[0] for violation in entry.standard] == [Cell(4, 1)]
    assert "the standard reading would say" in str(entry)


def test_unknown_rules_and_sentences_are_unchecked():
    report = verify(sudoku(4, {"kind": "mystery"}, {"kind": "mystery", "n": 2}, unexplained=DOUBT), RIGHT)
    assert [entry.what for entry in report.unchecked] == [
        "The rule 'mystery' (2 of them)",
        '"Cats <b>purr</b>."',
    ]


def test_the_key_accuses_only_when_something_is_unchecked():
    report = verify(sudoku(4, solution=RIGHT, unexplained=DOUBT), "".join(OTHER))
    assert kinds(report) == ["answer-key"]
    assert report.violations[0].cells == (Cell(2, 3), Cell(2, 4), Cell(4, 3), Cell(4, 4))
    report = verify(sudoku(4, solution=RIGHT), "".join(OTHER))
    assert report.verdict == "valid"
    assert "second solution" in report.notes[0]


def test_agreeing_with_the_key_proves_nothing():
    report = verify(sudoku(4, solution=RIGHT, unexplained=DOUBT))
    assert (report.verdict, report.notes) == ("unproven", ("It agrees with the link's own answer.",))


def test_a_stored_answer_that_breaks_a_rule_is_no_key():
    puzzle = sudoku(4, solution={"digits": ["1111"] * 4}, unexplained=DOUBT)
    report = verify(puzzle, RIGHT)
    assert report.verdict == "unproven"
    assert "not used as an answer key" in report.notes[0]
    assert verify(puzzle).verdict == "invalid"


def test_a_partial_key_judges_only_its_own_cells():
    puzzle = sudoku(4, solution={"digits": ["1234", "....", "....", "...."]}, unexplained=DOUBT)
    assert verify(puzzle, "".join(OTHER)).verdict == "unproven"
    assert verify(puzzle, "2134\n....\n....\n....").verdict == "invalid"
    assert verify(puzzle).verdict == "incomplete"


def test_without_rules_the_key_says_what_an_answer_is():
    puzzle = plain(2, solution={"digits": ["7.", ".9"], "shading": [".#", "#."]})
    assert verify(puzzle, "7.\n.9\n\n.#\n#.").verdict == "unproven"
    assert verify(puzzle, "7.\n.9").missing == ("The answer has no shading.",)
    assert verify(puzzle, "7.\n..\n\n.#\n#.").missing == ("1 cell has no digit: R2C2.",)
    assert kinds(verify(puzzle, "7.\n.9\n\n##\n#.")) == ["answer-key"]


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({"regions": ["ZZYY", "ZZYY", "BBAA", "BBAA"]}, "unproven"),
        ({"regions": ["AAAA", "BBBB", "CCCC", "DDDD"]}, "invalid"),
        ({"regions": ["ZZ??", "????", "????", "???A"]}, "incomplete"),
        ({"loop": LOOP[::-1]}, "unproven"),
        ({"loop": ["R3C1", "R3C2", "R4C2", "R4C1"]}, "invalid"),
        ({"shading": ["#...", "....", "....", "...."]}, "invalid"),
    ],
)
def test_the_key_covers_every_layer(change, verdict):
    report = verify(layered(solution=WHOLE, unexplained=DOUBT), Solution(**WHOLE | change))
    assert report.verdict == verdict
    assert set(kinds(report)) <= {"answer-key"}


def test_an_answer_in_symbols_is_compared_as_text():
    puzzle = latin(2, solution={"symbols": [["A", "B"], ["B", "A"]]})
    assert [verify(puzzle, text).verdict for text in ("ab\nba", "BA\nAB", "A.\n..")] == [
        "unproven",
        "invalid",
        "incomplete",
    ]


def test_an_answer_of_another_size_is_refused():
    with pytest.raises(GridglotError, match="is 4 x 4, but the puzzle is 9 x 9"):
        verify(sudoku(9), RIGHT)


@pytest.mark.parametrize(
    ("results", "message"), [((1 // n for n in [0]), "ZeroDivisionError"), (["x"], "not a Viol")]
)
def test_a_check_that_fails_is_named(results, message):
    class Faulty(Rule):
        def check(self, board):
            yield from results

    with pytest.raises(GridglotError, match=f"'faulty' failed .*{message}.*Faulty.check"):
        verify(latin(4, Faulty(kind="faulty")), RIGHT)


def test_reports_are_values():
    report = verify(sudoku(4, unexplained=DOUBT), "11..\n....\n....\n....")
    copies = [Report.model_validate_json(report.model_dump_json()), pickle.loads(pickle.dumps(report))]
    assert {report, *copies} == {report}
    assert report != Report(verdict=Verdict.INVALID)
    assert copies[1].solution == report.solution


def test_a_report_prints_and_shows_in_a_notebook(monkeypatch):
    monkeypatch.setitem(
        display.pictures, "svg", lambda puzzle, solution, violations: f"<svg>{len(violations)}</svg>"
    )
    report = verify(latin(2, unexplained=DOUBT), "11\n2.")
    assert str(report).split("\n") == [
        "invalid: a rule is broken",
        "Broken:",
        "  - Row 1: 1 repeats in R1C1, R1C2",
        "Missing:",
        "  - 1 cell has no digit: R2C2.",
        "Not checked:",
        '  - "Cats <b>purr</b>.": this sentence was not understood',
    ]
    assert "<svg>1</svg>" in report._repr_html_()
    assert "<b>" not in report._repr_html_()
