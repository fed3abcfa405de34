from gridglot.api.inspecting import Inspection, inspect
from gridglot.schema import Cell
from tests.verification.puzzles import SMALL, latin, plain


def thermo(row, **fields):
    return {"kind": "thermo", "cells": [f"R{row}C1", f"R{row}C2"], **fields}


def test_like_rules_are_counted_together_with_their_cells():
    found = inspect(latin(4, thermo(1), thermo(2), givens={"R1C1": 1}, solution={"digits": SMALL}))
    assert [(group.kind, group.count) for group in found.rules] == [
        ("rows", 1),
        ("columns", 1),
        ("thermo", 2),
    ]
    assert found.rules[2].cells == ((Cell(1, 1), Cell(1, 2)), (Cell(2, 1), Cell(2, 2)))
    assert str(found).split("\n")[1] == "4 x 4, 1 given, a stored solution, fully understood"


def test_doubt_and_evidence_are_shown():
    doubted = thermo(2, basis="convention", evidence="a grey line with a bulb", suspended="one of them lies")
    found = inspect(latin(4, thermo(1), doubted, unexplained=[{"kind": "sentence", "text": "One lies."}]))
    assert not found.understood
    assert found.sections()["Rules"][3].endswith("[a grey line with a bulb] Not enforced: one of them lies")
    assert found.sections()["Unexplained"] == ['"One lies."']
    assert Inspection.model_validate_json(found.model_dump_json()) == found


def test_unknown_rules_or_none_at_all_are_not_understood():
    unknown = inspect(latin(4, {"kind": "mystery"}))
    assert (unknown.understood, unknown.rules[2].suspended) == (
        False,
        "gridglot does not know this kind of rule",
    )
    assert not inspect(plain(4)).understood
