import pickle

import pytest
from pydantic import ValidationError

from gridglot.schema import (
    REGISTRY,
    Cell,
    Grid,
    GridglotError,
    Puzzle,
    Rule,
    ShadingKey,
    Solution,
    UnknownRule,
)
from gridglot.schema.cells import KNIGHT, parse_cell, pieces
from gridglot.schema.grid import default_boxes
from tests.rules.examples import ALL_EXAMPLES

SMALL = {"grid": {"rows": 2, "cols": 2}}


def test_every_rule_survives_json_and_pickle():
    for example in ALL_EXAMPLES:
        puzzle = example.puzzle.model_copy(update={"solution": example.passes})
        assert Puzzle.model_validate_json(puzzle.model_dump_json()) == puzzle, example.name
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle, example.name


def test_an_unregistered_kind_is_kept_whole():
    rule = {"kind": "not-invented-yet", "cells": ["R1C1"], "depth": {"most": 3}}
    puzzle = Puzzle(**SMALL, rules=[rule])
    assert type(puzzle.rules[0]) is UnknownRule
    assert puzzle.model_dump(mode="json")["rules"] == [rule]


def test_a_kind_cannot_be_taken_twice():
    with pytest.raises(GridglotError, match="'thermo' is taken"):

        class Impostor(Rule):
            kind: str = "thermo"

    assert REGISTRY["thermo"].__name__ == "Thermo"


def test_models_are_frozen():
    with pytest.raises(ValidationError, match="frozen"):
        Puzzle(**SMALL).title = "Other"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"titel": "Typo"}, "titel"),
        ({"schema_version": 2}, "schema_version"),
        ({"grid": {"rows": 101, "cols": 2}}, "100"),
        ({"grid": {"rows": 2, "cols": 2, "holes": ["R3C1"]}}, "the hole R3C1 is outside"),
        ({"givens": {"R3C1": 1}}, "R3C1 has a given"),
        ({"givens": {"A1": 1}}, "cell name such as R1C1"),
        ({"rules": ["thermo"]}, "a rule should be an object"),
        ({"rules": [{"kind": "thermo"}]}, "cells: is missing"),
        ({"rules": [{"kind": "thermo", "cells": ["R1C1", "R1C3"]}]}, "R1C3 is not in the grid"),
        ({"rules": [{"kind": "x-sum", "clue": "R1C1", "value": 3}]}, "must be just outside"),
        (
            {"rules": [{"kind": "sum", "cells": ["R1C1"], "total": 1, "weights": [1, 2]}]},
            "one weight for each",
        ),
        ({"solution": {"digits": ["12"]}}, "do not have the grid's size"),
        ({"solution": {"digits": ["12", "2"]}}, "row 2 of digits has 1 cells"),
        ({"solution": {"digits": [[True, 2], [2, 1]]}}, "true and false are not digits"),
        ({"solution": {"shading": ["#x", ".."]}}, "'x' is not #"),
    ],
)
def test_refusals_name_the_cause(change, words):
    with pytest.raises(ValidationError, match=words):
        Puzzle.model_validate(SMALL | change)


def test_a_solution_is_equal_however_it_is_spelled():
    spelled = Solution(digits=["1.", "21"], shading=["#?", ".."], loop=["R1C1", "R1C2", "R2C2", "R2C1"])
    steps = [["R2C2", "R2C1"], ["R1C1", "R2C1"], ["R1C2", "R1C1"], ["R1C2", "R2C2"]]
    assert spelled == Solution(digits=[[1, None], [2, 1]], shading=[[True, None], [False, False]], loop=steps)


def test_a_shading_key_may_name_the_unshaded_colour():
    solution = Solution(colors=[["#00ff00", "#ff0000", None]])
    assert solution.keyed(ShadingKey(color="green", means="unshaded")).shading == ((False, True, True),)


def test_holes_are_no_part_of_the_geometry():
    grid = Grid(rows=2, cols=3, holes=["R1C2"])
    assert grid.digits == (1, 2, 3)
    assert grid.row(1) == grid.ray(Cell(1, 0), (0, 1)) == (Cell(1, 1), Cell(1, 3))
    assert grid.squares() == []
    assert grid.pairs(KNIGHT) == ((Cell(1, 1), Cell(2, 3)), (Cell(1, 3), Cell(2, 1)))


@pytest.mark.parametrize(
    ("size", "corner"), [(4, "R2C2"), (6, "R2C3"), (7, "R1C7"), (9, "R3C3"), (12, "R3C4")]
)
def test_default_boxes_are_wide(size, corner):
    assert default_boxes(size)[0][-1] == parse_cell(corner)


def test_pieces_join_by_sides():
    assert list(pieces([Cell(2, 3), Cell(1, 2), Cell(1, 1)])) == [[Cell(1, 1), Cell(1, 2)], [Cell(2, 3)]]


def test_a_shape_with_empty_extras_can_be_stacked():
    puzzle = Puzzle(**SMALL, drawing=[{"kind": "text", "center": [1, 1], "text": "x", "extras": {}}] * 2)
    assert [shape.text for shape in puzzle.all_shapes()] == ["x"]
