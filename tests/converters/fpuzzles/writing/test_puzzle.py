import pytest

from gridglot.converters.fpuzzles import read
from gridglot.schema import (
    CageOutline,
    Ellipse,
    GridglotError,
    Path,
    Puzzle,
    Text,
)
from tests.converters.fpuzzles.documents import PAIR, PATH, RED, sudoku, written


def test_clues_far_outside_get_a_margin_that_reading_takes_off_again():
    clue = Text(center=(-2.5, 0.5), text="12")
    puzzle = sudoku(
        {"kind": "thermo", "cells": PATH},
        drawing=[clue],
        givens={"R9C9": 1},
        solution={"digits": ["1" * 9] * 9},
    )
    document, losses = written(puzzle)
    back = read(document)
    assert (document["size"], losses) == (12, ["grid"])
    assert (back.grid, back.givens, back.rules, back.solution) == (
        puzzle.grid,
        puzzle.givens,
        puzzle.rules,
        puzzle.solution,
    )
    assert back.drawing[0].center == clue.center


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"drawing": [Ellipse(center=(-9, 1), width=1, height=1, fill=RED)]}, "shape-dropped"),
        ({"drawing": [Ellipse(center=(-5, 1), width=1, height=1, fill=RED)]}, "grid"),
        ({"drawing": [CageOutline(cells=PAIR, dashed=False)]}, "shape-approximated"),
        ({"rules": []}, "rule-changed"),
        ({"grid": {"rows": 9, "cols": 9, "digits": range(9)}, "givens": {"R1C1": 0}}, "rule-changed"),
        ({"fog": {"lit": ["R1C1"]}}, "fog"),
        ({"solution": {"shading": ["#" * 9] * 9}}, "answer-check"),
    ],
)
def test_what_the_site_cannot_hold_is_a_loss(fields, code):
    puzzle = sudoku(**fields)
    document, losses = written(puzzle)
    back = read(document)
    assert (losses, back.givens, back.rules) == ([code], puzzle.givens, puzzle.rules)


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (17, 17), (4, 6)])
def test_other_sizes_are_refused(rows, cols):
    with pytest.raises(GridglotError, match=f"square grids of 3 to 16 .* {rows} x {cols}"):
        written(Puzzle.model_validate({"grid": {"rows": rows, "cols": cols}}))


def test_a_grid_without_boxes_is_widened_for_any_shape_far_outside():
    fleet = Ellipse(center=(0.5, 7.5), width=0.8, height=0.8, fill=RED)
    puzzle = Puzzle(grid={"rows": 5, "cols": 5}, drawing=[fleet], givens={"R5C5": 2})
    document, losses = written(puzzle)
    back = read(document)
    assert (document["size"], "shape-dropped" in losses) == (8, False)
    assert (back.grid, back.givens, back.rules) == (puzzle.grid, puzzle.givens, ())
    assert [shape.center for shape in back.drawing] == [fleet.center]


def test_a_caption_does_not_cost_the_sites_checking():
    document, losses = written(sudoku(drawing=[Text(center=(0, -1.5), text="1 to 9")]))
    assert (document["size"], losses) == (9, ["shape-dropped"])


@pytest.mark.parametrize(
    "shape",
    [Path(points=((0, 9), (0, 10), (5, 10), (5, 9)), color=RED), CageOutline(cells=["R10C1", "R10C2"])],
)
def test_a_frame_or_cage_in_the_margin_widens_the_grid(shape):
    document, losses = written(sudoku(drawing=[shape]))
    assert (document["size"], losses, len(read(document).drawing)) == (10, ["grid"], 1)
