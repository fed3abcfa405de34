import json
from collections import Counter

import pytest

import gridglot
from gridglot.converters.common.writing import WriteOptions
from gridglot.converters.penpa import read, write
from gridglot.rules.houses import Boxes, Columns, Rows
from gridglot.schema import (
    Cell,
    CellFill,
    Fog,
    Grid,
    Pencil,
    ShadingKey,
    Solution,
    Text,
)
from gridglot.schema.grid import default_boxes
from tests.converters.penpa.links import key, unpacked
from tests.converters.penpa.written import EDIT, SOLVE, B, layers, line_of, written
from tests.corpus import needs_shared, shared_rows

SUDOKU = (Rows(), Columns(), Boxes(boxes=default_boxes(9)))


def test_a_see_through_colour_looks_the_same_with_an_answer_check():
    result = written(CellFill(cell=Cell(1, 1), color="#0000005c"), solution=Solution(digits=["1234"] * 4))
    assert "rgba(0,0,0,0.2)" in line_of(result, 14)
    assert read(result.text).drawing[0].color == "#0000005c"


def test_fog_pencil_marks_and_text_colours_are_losses():
    purple = Text(center=(0.5, 0.5), text="?", color="#9020c0")
    result = written(purple, fog=Fog(), pencil=Pencil(digits={Cell(1, 1): 1}))
    assert [loss.code for loss in result.losses] == ["shape-approximated", "fog", "pencil-marks"]


def test_texts_stay_text():
    fields = {
        "title": "<b>zS, %2C</b>",
        "author": "A & B",
        "rules_text": "a<b\n&lt;",
        "success_message": "<i>",
    }
    result = written(**fields, extras={"penpa": {"source": " java\tscript:alert(1)"}})
    assert not set(unpacked(result.text)) & {"<", ">"}
    assert read(result.text).model_dump(include=set(fields)) == fields
    assert "alert" not in unpacked(result.text)


@pytest.mark.parametrize("options", [SOLVE, EDIT, WriteOptions(document=True)], ids=["solve", "edit", "text"])
def test_every_layer_of_a_solution_comes_back(options):
    solution = Solution(
        digits=["1234"] * 4,
        shading=["#...", ".#..", "....", "...."],
        regions=["AABB", "AABB", "CCCC", "CCCC"],
        loop=["R3C3", "R3C4", "R4C4", "R4C3"],
    )
    result = written(options=options, solution=solution, givens={Cell(1, 1): 1})
    assert read(result.text).solution.model_copy(update={"colors": None}) == solution
    assert result.losses == ()


@pytest.mark.parametrize(
    ("shading_key", "entry"),
    [
        (ShadingKey(means="unshaded"), str(B.cell(1, 1))),
        (ShadingKey(color="green", means="unshaded"), [B.cell(1, 1), 2]),
    ],
)
def test_the_shading_key_says_which_cells_are_coloured(shading_key, entry):
    solution = Solution(shading=[".###", *["####"] * 3])
    result = written(solution=solution, shading_key=shading_key)
    assert json.loads(unpacked(result.text, "a"))[0] == [entry]
    assert read(result.text).solution.keyed(shading_key).shading == solution.shading


@pytest.mark.parametrize("rows", [["#?..", *["...."] * 3], ["...."] * 4], ids=["undecided", "empty"])
def test_shading_that_cannot_be_checked_is_a_loss(rows):
    result = written(solution=Solution(shading=rows))
    assert "&a=" not in result.text
    assert [loss.code for loss in result.losses] == ["answer-check"]


def test_conflict_marking_is_on_only_where_it_cannot_withhold_success():
    def tags(rules, digits=None):
        solution = digits and Solution(digits=digits)
        return line_of(written(grid=Grid(rows=9, cols=9), title="Sudoku", rules=rules, solution=solution), 17)

    assert tags(SUDOKU) == '["classic"]'
    assert tags(SUDOKU[:2]) == tags(SUDOKU, ["123456789"] * 9) == '["noconflict"]'


def test_the_solver_starts_with_a_tool_that_can_enter_the_answer():
    assert '"sudoku"' in line_of(written(solution=Solution(digits=["1234"] * 4)), 2)
    assert '"number"' in line_of(written(solution=Solution(digits=[[1, 2, 3, 14]] * 4)), 2)
    assert '"line"' in line_of(written(solution=Solution(loop=["R1C1", "R1C2", "R2C2", "R2C1"])), 2)


def test_a_native_symbol_gives_way_to_a_change_of_its_shape():
    (circle,) = read(B.link({"symbol": {B.cell(1, 1): [8, "circle_M", 2]}})).drawing
    moved = circle.model_copy(update={"center": (2.5, 2.5)})
    assert layers(written(moved)) == {"symbol": {str(B.cell(3, 3)): [8, "circle_M", 2]}}


def test_an_edit_link_keeps_the_notes_that_a_solve_link_reports():
    puzzle = read(B.link(marks={"line": {key(B.cell(1, 1), B.cell(1, 2)): 3, B.below(1, 1): 98}}))
    assert read(write(puzzle, EDIT).text).solution == puzzle.solution
    assert [loss.code for loss in write(puzzle, SOLVE).losses] == ["answer-check"]


@needs_shared
def test_real_links_come_back_unchanged():
    def looks_of(puzzle):
        return Counter(shape.model_dump_json(exclude={"order", "extras"}) for shape in puzzle.drawing)

    for row in shared_rows("corpus/penpa")[::12]:
        try:
            puzzle = read(row["input"])
        except gridglot.GridglotError as error:
            assert "not supported" in str(error)
            continue
        again = read(write(puzzle, EDIT).text)
        assert (again.grid, again.givens, again.solution) == (puzzle.grid, puzzle.givens, puzzle.solution)
        assert looks_of(again) == looks_of(puzzle), row["id"]
