import json

import pytest

import gridglot
from gridglot import Puzzle

LATIN = [{"kind": "rows"}, {"kind": "columns"}]
ROWS = ["1234", "3412", "2143", "4321"]


def small(solution, **fields):
    return Puzzle(grid={"rows": 4, "cols": 4}, solution=solution, **fields)


def signs(source):
    return json.loads(gridglot.convert(source, "sudokupad", document=True).text)["metadata"].get("solution")


def first_row(*entries):
    return [list(entries), *[[None] * 4] * 3]


def test_unknown_and_empty_cells_stay_apart_by_way_of_fpuzzles():
    answer = "12?." * 4
    source = json.dumps({"cells": [[{}] * 4] * 4, "metadata": {"solution": answer, "norowcol": True}})
    link = gridglot.convert(source, "fpuzzles").text
    assert signs(link) == answer
    assert (
        "".join(map(str, json.loads(gridglot.convert(link, "fpuzzles", document=True).text)["solution"]))
        == answer
    )


@pytest.mark.parametrize("entry", ["*", "?", ".", "é", "AB"])
def test_an_entry_that_cannot_be_typed_is_a_loss_and_the_rest_is_checked(entry):
    puzzle = small({"symbols": first_row(entry, "B", None, None)})
    loss = gridglot.convert(puzzle, "sudokupad").losses[0]
    assert (loss.code, loss.place, loss.severity) == ("answer-check", "R1C1", "serious")
    assert signs(puzzle) == "?b" + "?" * 14


def test_entries_above_nine_are_skipped():
    assert signs(small({"digits": first_row(9, 10, -1, 0)})) == "9??0" + "?" * 12


def test_only_letters_switch_the_letter_tool_on():
    assert gridglot.convert(small({"symbols": first_row(*"ABCD")}), "sudokupad").text.endswith("toolletter=1")
    assert "toolletter" not in gridglot.convert(small({"digits": ROWS}), "sudokupad").text


@pytest.mark.parametrize(
    ("triggers", "places"), [(None, ["R1C2"]), ([{"cells": ["R2C2"], "clears": ["R3C3"]}], [])]
)
def test_a_skipped_cell_never_lifts_fog(triggers, places):
    puzzle = small({"digits": ["1.34", *ROWS[1:]]}, rules=LATIN, fog={"triggers": triggers})
    assert [
        loss.place for loss in gridglot.convert(puzzle, "sudokupad").losses if loss.code == "fog"
    ] == places


def test_warnings_of_what_the_apps_check_and_show():
    solved = small({"digits": ROWS}, rules=LATIN)
    renban = small(None, rules=[*LATIN, {"kind": "renban", "cells": ["R1C1", "R1C2"]}])
    for puzzle in (solved, renban):
        assert "only its native constraints" in gridglot.convert(puzzle, "fpuzzles").warnings[0]
    assert "shows the solution" in gridglot.convert(solved, "penpa", penpa_mode="edit").warnings[0]
    assert gridglot.convert(solved, "penpa").warnings == ()
    assert gridglot.convert(renban, "penpa", penpa_mode="edit").warnings == ()
