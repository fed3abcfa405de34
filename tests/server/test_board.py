import json

from gridglot.server.browser import respond
from tests.verification.puzzles import SMALL, sudoku


def board(puzzle, **fields):
    status, content = respond("board", json.dumps({"input": puzzle.model_dump(mode="json"), **fields}))
    assert status == 200, content
    return json.loads(content)


def test_a_right_digit_lifts_the_fog_round_it():
    puzzle = sudoku(4, givens={"R2C2": 4, "R4C4": 1}, fog={"lit": []}, solution={"digits": SMALL})
    assert board(puzzle)["givens"] == board(puzzle, solution="R1C1: 2")["givens"] == {}
    assert board(puzzle, solution="R1C1: 1")["givens"] == {"R2C2": 4}
    assert ">4</text>" in board(puzzle, solution="R1C1: 1")["svg"]
    assert len(board(puzzle, fog=False)["givens"]) == 2


def test_a_layer_that_no_rule_reads_is_kept_with_its_undecided_cells():
    layers = board(sudoku(4), solution="Shading:\n#.??\n????\n????\n????")["layers"]
    assert [(layer["name"], layer["entries"]) for layer in layers] == [
        ("digits", {}),
        ("shading", {"R1C1": True, "R1C2": False}),
    ]


def test_only_a_short_range_of_numbers_is_listed():
    layers = {
        "rail": {"type": "path", "look": "double"},
        "height": {"type": "number", "max": 900},
        "pole": {"type": "number", "look": "sign"},
    }
    rule = {"kind": "formula", "holds": "rail(R1C1) and height(R1C1) > pole(R1C1)"}
    found = {layer["name"]: layer for layer in board(sudoku(4, rule, layers=layers))["layers"]}
    assert [(found[name]["numbers"], found[name]["largest"]) for name in layers] == [
        ([], None),
        ([], 900),
        ([0, 1, 2], 2),
    ]
