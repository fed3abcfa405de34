import signal
import subprocess
import sys
import threading

import pytest

from gridglot import GridglotError
from gridglot.api.solving import Checkup, Outcome, check, complete, solve
from gridglot.schema import Grid, Pencil, Puzzle, Solution, Unexplained
from gridglot.verification import check_solution
from tests.rules.examples import answer, houses

DIGITS = "1234 3412 2143 4321"
SWAPPED = "2134 3412 1243 4321"


def sudoku(givens="", *rules, **fields):
    rows = enumerate(givens.split(), 1)
    given = {f"R{r}C{c}": int(digit) for r, row in rows for c, digit in enumerate(row, 1) if digit != "."}
    return Puzzle(grid=Grid(rows=4, cols=4), givens=given, rules=(*houses(4), *rules), **fields)


TWO_WAYS = "..34 3412 ..43 4321"
THERMO = {"kind": "thermo", "cells": ["R1C1", "R1C2"]}


def endless():
    """Proving that 23 digits are too few for 24 cells that differ pair by pair takes very long."""
    apart = {"kind": "leaper", "moves": [(0, step) for step in range(1, 24)]}
    return Puzzle(grid=Grid(rows=1, cols=24, digits=range(1, 24)), rules=[apart])


@pytest.mark.parametrize("workers", [None, 2])
def test_one_solution(workers):
    outcome = solve(sudoku(TWO_WAYS, THERMO), workers=workers)
    assert outcome == Outcome(status="unique", solutions=[answer(digits=DIGITS)])
    assert (outcome.proven, outcome.exit_code) == (True, 0)


@pytest.mark.parametrize("workers", [None, 2])
def test_two_solutions_and_where_they_differ(workers):
    outcome = solve(sudoku(TWO_WAYS).model_dump_json(), workers=workers)
    assert set(outcome.solutions) == {answer(digits=DIGITS), answer(digits=SWAPPED)}
    assert str(outcome).splitlines() == [
        "multiple: the puzzle has more than one solution",
        "Differences:",
        "  - digits at R1C1, R1C2, R3C1, R3C2",
    ]
    assert Outcome.model_validate_json(outcome.model_dump_json()) == outcome


@pytest.mark.parametrize("givens", ["11..", "7..."])
def test_no_solution(givens):
    outcome = solve(sudoku(givens))
    assert (outcome.status, outcome.solutions, outcome.exit_code) == ("none", (), 1)


def test_the_stored_answer_plays_no_part():
    doubt = Unexplained(kind="sentence", text="Something else applies.")
    assert solve(sudoku(TWO_WAYS, solution=answer(digits=DIGITS), unexplained=[doubt])).status == "multiple"


def test_what_is_unchecked_is_listed_and_not_enforced():
    outcome = solve(sudoku(TWO_WAYS, THERMO | {"suspended": "it may lie"}, {"kind": "unheard-of"}))
    assert (outcome.status, outcome.proven, outcome.exit_code) == ("multiple", False, 4)
    assert str(outcome.unchecked[0]) == "Thermometer rule: it may lie"
    assert "unheard-of" in outcome.unchecked[1].what
    assert "the checked rules allow" in outcome.meaning


def test_a_layer_that_only_a_suspended_rule_reads_is_not_searched():
    outcome = solve(sudoku(DIGITS, {"kind": "yin-yang", "suspended": "in doubt"}))
    assert (outcome.status, outcome.proven, outcome.solutions[0].shading) == ("unique", False, None)


def test_regions_are_divisions_whatever_their_names():
    chaos = [*houses(2, ["rows", "columns"]), {"kind": "chaos-construction"}]
    puzzle = Puzzle(grid=Grid(rows=2, cols=2), givens={"R1C1": 1}, rules=chaos)
    assert list(solve(puzzle).differences) == ["regions"]
    edge = {"kind": "region-edge", "cells": ["R1C1", "R1C2"], "same": True}
    outcome = solve(Puzzle(grid=puzzle.grid, givens=puzzle.givens, rules=[*chaos, edge]))
    assert outcome.solutions == (answer(digits="12 21", regions="AA BB"),)


def test_a_loop_is_one_solution_whichever_way_it_runs():
    outcome = solve(Puzzle(grid=Grid(rows=2, cols=2), rules=[{"kind": "single-loop"}]))
    assert outcome == Outcome(status="unique", solutions=[answer(loop="R1C1 R1C2 R2C2 R2C1")])


def test_a_grid_of_holes_has_no_loop():
    grid = Grid(rows=1, cols=1, holes=["R1C1"])
    assert solve(Puzzle(grid=grid, rules=[{"kind": "single-loop"}])).status == "none"


@pytest.mark.parametrize("timeout", [1e-9, 0.3])
def test_time_runs_out(timeout):
    outcome = solve(endless(), timeout=timeout)
    assert (outcome.status, outcome.proven, outcome.exit_code) == ("timeout", False, 3)


def test_ctrl_c_stops_the_search_and_leaves_no_thread():
    threads, heard = threading.active_count(), []

    def interrupt(progress):
        heard.append(progress)
        if len(heard) == 3:
            signal.raise_signal(signal.SIGINT)

    # A run in the background starts with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(endless(), timeout=600, on_progress=interrupt)
    finally:
        signal.signal(signal.SIGINT, before)
    assert threading.active_count() == threads
    assert [str(progress) for progress in heard] == ["Looking for a solution"] * 3


@pytest.mark.parametrize("options", [{"timeout": 0}, {"timeout": float("nan")}, {"workers": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(GridglotError, match="must be"):
        solve(sudoku(), **options)


def test_a_huge_search_is_refused():
    with pytest.raises(GridglotError, match="over the limit"):
        solve(Puzzle(grid=Grid(rows=100, cols=100), rules=[{"kind": "rows"}]))


def test_without_the_extra_the_message_says_how_to_install_it():
    script = "import sys; sys.modules['ortools'] = None; import gridglot; gridglot.solve('{}')"
    error = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    ).stderr.splitlines()[-1]
    assert error.endswith(
        "GridglotError: solving needs the [solve] extra; install it with: pip install ortools"
    )


def counting(cell):
    return sudoku("", {"kind": "still-life"}, {"kind": "neighbour-count", "cell": cell, "state": "shaded"})


def test_complete_finds_the_missing_layer():
    puzzle = counting("R1C2")
    report = complete(puzzle, DIGITS)
    assert report.verdict == check_solution(puzzle, report.solution).verdict == "valid"
    assert report.solution.digits == answer(digits=DIGITS).digits
    assert report.notes[0].startswith("The search supplied the shading: ")


def test_complete_keeps_what_is_decided():
    start = answer(digits=DIGITS, shading="???? ???? ??## ??##")
    assert [row[2:] for row in complete(counting("R1C1"), start).solution.shading[2:]] == [(True, True)] * 2


def test_complete_says_when_nothing_fits():
    both_ways = [{"kind": "neighbour-count", "cell": "R1C1", "state": state} for state in ("same", "other")]
    report = complete(sudoku("", *both_ways), DIGITS)
    assert report.verdict == "invalid"
    assert [fault.message for fault in report.violations] == ["No choice of shading fits this answer"]


def test_complete_neither_fills_digits_nor_hides_faults():
    assert complete(counting("R1C2"), answer(digits=TWO_WAYS)).verdict == "incomplete"
    wrong = answer(digits="1134 3412 2143 4321")
    assert complete(counting("R1C2"), wrong) == check_solution(counting("R1C2"), wrong)


def results(checkup):
    return {finding.topic: finding.passed for finding in checkup.findings}


def test_a_sound_puzzle_is_ready():
    checkup = check(sudoku(TWO_WAYS, THERMO, solution=answer(digits=DIGITS)))
    assert results(checkup) == {"answer": True, "uniqueness": True, "rules": True, "pencil": True}
    assert (checkup.ready, checkup.exit_code, checkup.meaning) == (True, 0, "ready to publish")
    assert Checkup.model_validate_json(checkup.model_dump_json()) == checkup


@pytest.mark.parametrize(
    ("fields", "topic", "words"),
    [
        ({"solution": answer(digits=SWAPPED)}, "answer", "Thermometer at R1C1"),
        ({"solution": Solution(digits=TWO_WAYS.split())}, "answer", "not finished"),
        ({"pencil": Pencil(digits={"R1C2": 2})}, "pencil", "left in at R1C2"),
        ({"unexplained": [Unexplained(kind="mark", text="A red line")]}, "rules", "A red line"),
    ],
)
def test_each_fault_is_named(fields, topic, words):
    checkup = check(sudoku(TWO_WAYS, THERMO, **fields))
    assert (results(checkup)[topic], checkup.exit_code) == (False, 1)
    assert words in str(checkup)


def test_a_second_solution_is_a_fault_only_when_every_rule_was_checked():
    assert results(check(sudoku(TWO_WAYS)))["uniqueness"] is False
    checkup = check(sudoku(TWO_WAYS, unexplained=[Unexplained(kind="sentence", text="More applies.")]))
    assert (results(checkup)["uniqueness"], checkup.ready, checkup.exit_code) == (None, False, 4)


def test_with_no_solution_only_the_clues_that_clash_are_named():
    innocent = [{"kind": "even", "cell": "R4C3"}, {"kind": "killer", "cells": ["R3C1", "R3C2"]}]
    stages = set()
    puzzle = sudoku("4... .... .... .1.3", *innocent, THERMO)
    checkup = check(puzzle, on_progress=lambda progress: stages.add(progress.stage))
    assert [clue.name for clue in checkup.clash] == ["Thermometer at R1C1", "Given 4 at R1C1"]
    assert stages == {"solving", "finding a clash"}


def test_a_dot_that_is_set_aside_still_lifts_the_negative_rule():
    dot = {"kind": "difference", "cells": ["R1C1", "R1C2"]}
    rules = [dot, {"kind": "nonconsecutive"}, {"kind": "odd", "cell": "R1C2"}]
    puzzle = Puzzle(grid=Grid(rows=1, cols=2), givens={"R1C1": 1, "R1C2": 2}, rules=rules)
    assert [clue.rule for clue in check(puzzle).clash] == ["odd", "givens"]


def test_a_near_clash_is_preferred_to_one_across_the_grid():
    far = [{"kind": "candidates", "cell": f"R1C{col}", "digits": [2, 3, 4]} for col in (2, 3, 4)]
    odd, even = ({"kind": kind, "cell": "R1C1"} for kind in ("odd", "even"))
    assert [clue.rule for clue in check(sudoku("", odd, even, *far)).clash] == ["odd", "even"]


def test_completing_offline_does_not_fetch_a_solution():
    with pytest.raises(GridglotError, match="offline"):
        complete(sudoku(), "https://sudokupad.app/abc123", offline=True)
