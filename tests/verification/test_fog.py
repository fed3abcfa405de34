from gridglot import verify
from gridglot.verification import fogged_cells
from tests.verification.puzzles import SMALL, sudoku

LIT_CAGE = {"kind": "killer", "cells": ["R1C1", "R1C2"], "total": 3}
HIDDEN_CAGE = {"kind": "killer", "cells": ["R4C1", "R4C2"], "total": 7}
MARK = {"kind": "mark", "text": "a purple heart", "cells": ["R4C4"]}


def foggy(**fields):
    fields = {"fog": {"lit": ["R1C1", "R1C2"]}, "solution": {"digits": SMALL}, **fields}
    return sudoku(4, LIT_CAGE, HIDDEN_CAGE, **fields)


def test_hidden_clues_are_not_given_away():
    puzzle, answer = foggy(unexplained=[MARK], givens={"R3C4": 3}), "34..\n....\n3...\n12.."
    told, quiet = verify(puzzle, answer), verify(puzzle, answer, fog=True)
    assert (quiet.verdict, quiet.matches_key) == (told.verdict, told.matches_key) == ("invalid", False)
    for secret in ("not 7", "purple heart", "R3C4"):
        assert secret in told.model_dump_json()
        assert secret not in quiet.model_dump_json(exclude={"fogged"})
    assert "digits sum to 7, not 3" in str(quiet)
    assert "Something that the fog still hides is broken" in str(quiet)
    assert "3 repeats in R1C1, R3C1" in str(quiet)


def test_right_digits_lift_the_fog():
    assert len(verify(foggy(), "2...\n....\n....\n....", fog=True).fogged) == 14
    assert len(verify(foggy(), "1...\n....\n....\n....", fog=True).fogged) == 12
    assert verify(foggy(), fog=True) == verify(foggy())


def test_triggers_lift_their_own_cells():
    puzzle = foggy(fog={"triggers": [{"cells": ["R1C1"], "clears": ["R4C4"]}]})
    report = verify(puzzle, "1...\n....\n....\n....")
    assert set(map(str, puzzle.grid.cell_set - fogged_cells(puzzle, report.solution))) == {"R1C1", "R4C4"}
