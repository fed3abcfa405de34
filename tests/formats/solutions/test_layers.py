import json
import random

import pytest

from gridglot import GridglotError, Solution
from gridglot.formats.solutions.from_text import parse_solution
from gridglot.formats.solutions.layers import Expected
from gridglot.formats.solutions.writing import solution_text
from gridglot.schema import Cell, Grid, LayerSpec
from gridglot.schema.layers import LOOKS

GRID = Grid(rows=3, cols=3)
DIGITS = "123\n231\n312\n"
DIAGONAL = ((True, False, False), (False, True, False), (False, False, True))
FLAG, EDGES, PATH = (LayerSpec(type=name) for name in ("flag", "edges", "path"))
SPECS = [
    *(LayerSpec(type=kind, look=name) for name, look in LOOKS.items() for kind in look.types),
    *(FLAG, EDGES, PATH, LayerSpec(type="regions"), LayerSpec(type="path", moves="king")),
    LayerSpec(type="number", min=-1, max=11),
]


def read(text, *built_in, givens=None, **specs):
    return parse_solution(text, Expected(GRID, (*built_in, *specs), givens or {}, specs=specs))


def pairs(layer):
    return " ".join(f"{one}-{other}" for one, other in layer.lines)


def random_solution(grid, spec, seed):
    choose = random.Random(seed).choice
    places = spec.pairs(grid) if spec.is_lines else grid.cells
    options = {"regions": "AB"}.get(spec.type, [True, False]) if spec.type != "number" else spec.numbers(grid)
    entries = {place: choose([None, *options]) for place in places}
    return Solution.from_entries(grid, {"my_layer": spec}, {"my_layer": entries})


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: f"{spec.type}-{spec.look}")
def test_every_layer_reads_back_from_text_and_json(spec):
    for seed in range(25):
        grid = Grid(rows=2 + seed % 3, cols=2 + seed % 5)
        solution = random_solution(grid, spec, seed)
        expected = Expected(grid, ["my_layer"], specs={"my_layer": spec})
        for text in (solution_text(grid, solution), solution.model_dump_json()):
            assert parse_solution(text, expected) == solution, text


@pytest.mark.parametrize(
    "text",
    [
        "#..\n.#.\n..#",
        "Hot:\n1 0 0\n0 1 0\n0 0 1",
        "**Hot cells:** R1C1, R2C2, R3C3",
        "R1C1 R2C2 R3C3",
    ],
)
def test_a_flag_after_the_digits(text):
    solution = read(f"{DIGITS}\n{text}", "digits", hot=FLAG)
    assert (solution.layers["hot"].rows, solution.digits[0]) == (DIAGONAL, (1, 2, 3))


@pytest.mark.parametrize(
    "data",
    [
        {"hot": ["#..", ".#.", "..#"], "reasoning": "It must be so."},
        {"Hot": ["R1C1", "R2C2", "R3C3"]},
        {"layers": {"hot": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}},
        ["R1C1", "R2C2", "R3C3"],
    ],
)
def test_a_flag_in_json(data):
    assert read(json.dumps(data), hot=FLAG).layers["hot"].rows == DIAGONAL


@pytest.mark.parametrize(
    ("look", "text"),
    [
        ("star", "*..\n.*.\n..*"),
        ("star", "Stars\n★ x x\nx ★ x\nx x ★"),
        ("star", "X..\n.X.\n..X"),
        ("bulb", "O2#\n.O.\n#.O"),
        ("circle", "BWW\nWBW\nWWB"),
        ("circle", "●○○\n○●○\n○○●"),
        ("shading", "#2.\n.#.\n..#"),
    ],
)
def test_the_signs_of_a_look(look, text):
    solution = read(text, givens={Cell(1, 2): 2}, mine=LayerSpec(type="flag", look=look))
    assert solution.layers["mine"].rows == DIAGONAL


@pytest.mark.parametrize(
    "text",
    [
        "+-+ + +\n| |\n+-+ + +\n\n+ + + +\n\n+ + + +",
        "Edges:\n  +---+ x +   +\n  | 4 | 1\n  +---+   +   +\n    1\n  +   +   +   +\n\n  +   +   +   +\n",
        "Fence: R0C1-R1C1, R1C1-R1C0, R1C1-R1C2, R2C1-R1C1",
        '{"fence": [["R0C1", "R1C1"], ["R1C0", "R1C1"], ["R1C1", "R1C2"], ["R1C1", "R2C1"]]}',
    ],
)
def test_edges_are_drawn_or_listed(text):
    assert pairs(read(text, fence=EDGES).layers["fence"]) == "R0C1-R1C1 R1C0-R1C1 R1C1-R1C2 R1C1-R2C1"


@pytest.mark.parametrize(
    "text", ["+-+ +\n  |\n+ + +\n\n+ + +", "R1C1 R1C2 R2C2", "Snake: R1C2-R2C2, R1C1-R1C2"]
)
def test_a_path_does_not_close_by_itself(text):
    assert pairs(read(text, snake=PATH).layers["snake"]) == "R1C1-R1C2 R1C2-R2C2"


def test_the_loop_may_be_drawn():
    assert read("+-+ +\n| |\n+-+ +\n\n+ + +", "loop") == read("R1C1 R1C2 R2C2 R2C1", "loop")


def test_a_ruled_grid_of_digits_is_no_drawing():
    ruled = "+-+-+-+\n" + "".join(f"|{'|'.join(row)}|\n+-+-+-+\n" for row in DIGITS.split())
    assert read(ruled, "digits", fence=EDGES).layers == {}


@pytest.mark.parametrize(
    ("text", "specs", "message"),
    [
        ("#..\n...\n...", {"hot": FLAG, "cold": FLAG}, 'may be the layer "hot" or the layer "cold"'),
        ("Hot\n#..\n.7.\n...", {"hot": FLAG}, "line 3 has '7' at R2C2"),
        ("Hot\n#..\n...", {"hot": FLAG}, "a grid|rows"),
        ('{"hto": ["#..", "...", "..."], "digits": "123231312"}', {"hot": FLAG}, "no layer 'hto'"),
        ('{"layers": {"hot": {"type": "flag", "rows": ["12"]}}}', {}, "the solution is not right"),
        ("+-+ + +\n| |\n+-+ + +", {"fence": EDGES}, r"line 5 should have 4 \+ signs"),
        (
            "+-+ + +\n | |\n+-+ + +\n\n+ + + +\n\n+ + + +",
            {"fence": EDGES},
            r"line 2 has a \| that is not below",
        ),
        ("+ + + +\n\n" * 4 + "+-+ + +", {"fence": EDGES}, "more rows than the grid"),
        ("Fence\n+-+ +\n| |\n+-+ +", {"fence": EDGES}, r"4 \+ signs in a row"),
        ("Fence: R1C1-R2C2", {"fence": EDGES}, "no edge of the grid separates them"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(text, specs, message):
    with pytest.raises(GridglotError, match=message):
        read(text, **specs)


def test_a_title_that_could_name_the_digits_does_not_hide_the_stars():
    solution = read("Values,,\n*,.,.\n.,*,.\n.,.,*", star=LayerSpec(type="flag", look="star"))
    assert solution.layers["star"].rows == DIAGONAL
