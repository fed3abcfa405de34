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
