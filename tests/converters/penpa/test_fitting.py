from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot.converters.penpa import read, write
from gridglot.recognition.marks import find_marks
from gridglot.rules import looks
from gridglot.schema import (
    CageOutline,
    Cell,
    CellFill,
    Ellipse,
    Path,
    Polygon,
    Rectangle,
    Solution,
    Text,
)
from gridglot.schema.cells import parse_cell
from gridglot.schema.colors import hue_name
from tests.converters.penpa.written import GRID, SOLVE, B, layers, line_of, written
from tests.rules.examples import ALL_EXAMPLES


def cells(text):
    return tuple(map(parse_cell, text.split()))


def test_thermometers_arrows_and_cages_are_the_apps_own():
    result = written(
        *looks.thermometer(cells("R1C1 R1C3"), "#cfcfcf", 0.3),
        looks.shaft(cells("R2C1 R2C2"), "#a1a1a1", start=0.4),
        *looks.bulb(cells("R2C1"), "#a1a1a1"),
        looks.shaft(cells("R3C2 R3C3"), "#a1a1a1", start=0.4),
        *looks.bulb(cells("R3C1 R3C2"), "#a1a1a1"),
        CageOutline(cells=cells("R4C4"), label="12"),
    )
    found = layers(result)
    assert len(found.pop("cage")) == 4
    assert found == {
        "thermo": [[B.cell(1, 1), B.cell(1, 2), B.cell(1, 3)]],
        "arrows": [[B.cell(2, 1), B.cell(2, 2)]],
        "direction": [[B.cell(3, 2), B.cell(3, 3)]],
        "symbol": {str(B.cell(3, 1)): [1, "sudokumore", 2]},
        "killercages": [[B.cell(4, 4)]],
        "numberS": {str(B.corner(4, 4, 0)): [" 12", 1]},
    }
    assert result.losses == ()


def as_a_player_sees(shapes, grid):
    drawing = find_marks(shapes, grid)
    return Counter(
        (
            mark.kind,
            frozenset(mark.cells),
            mark.color and hue_name(mark.color),
            tuple(mark.label.split()),
            mark.direction,
        )
        for mark in drawing.marks
    )


@pytest.mark.parametrize("example", ALL_EXAMPLES, ids=lambda example: example.name)
def test_every_rules_marks_come_back(example):
    puzzle = example.puzzle
    result = write(puzzle, SOLVE)
    again = read(result.text)
    same = as_a_player_sees(again.drawing, again.grid) == as_a_player_sees(puzzle.all_shapes(), puzzle.grid)
    # Only the colour of a text may change, since Penpa+ has seven, and that is a loss.
    assert [" is written in " in loss.message for loss in result.losses] == ([] if same else [True])


@pytest.mark.parametrize("fill", ["#ffffff", "#000000"])
def test_a_dot_keeps_both_its_fill_and_its_coloured_rim(fill):
    ring = Ellipse(center=(1, 0.5), width=0.28, height=0.28, stroke="#d02020", stroke_width=0.05, order=2)
    (dot,) = read(written(*looks.dot((1, 0.5), fill), ring).text).drawing
    assert (dot.center, dot.fill, dot.stroke) == ((1, 0.5), fill, "#d02020")


def test_a_cell_holds_three_shapes_and_a_fourth_is_moved_with_a_loss():
    shapes = [looks.in_cell(kind, Cell(1, 1), "#ffffff")[0] for kind in ("square", "circle", "diamond")]
    result = written(*shapes)
    assert [shape.center for shape in read(result.text).drawing] == [(0.5, 0.5)] * 3
    assert result.losses == ()
    more = written(*shapes, Rectangle(center=(0.5, 0.5), width=0.3, height=0.3, fill="#ff0000"))
    assert [str(loss) for loss in more.losses] == [
        "1 square is moved aside, since Penpa+ cannot put so many things in one place (R1C1)"
    ]


def test_an_arrow_stays_above_the_circle_that_it_stands_in():
    circle = Ellipse(center=(0.5, 0.5), width=0.86, height=0.86, fill="#ffffff", stroke="#000000")
    arrow = Path(points=((0.2, 0.5), (0.8, 0.5)), width=0.05, head=0.2, level="overlay", order=1)
    assert [shape.kind for shape in read(written(circle, arrow).text).drawing] == ["ellipse", "path"]


def test_overlapping_lines_are_both_kept_and_both_seen():
    lower = Path(points=((0.5, 0.4), (2.5, 0.4)), color="#ff0000")
    upper = Path(points=((0.5, 0.6), (2.5, 0.6)), color="#0000ff", order=1)
    result = written(lower, upper)
    red, blue = read(result.text).drawing
    assert (red.color, blue.color, red.points) == ("#ff0000", "#0000ff", blue.points)
    assert blue.width < red.width
    assert "over another line" in result.losses[0].message


def test_a_line_that_crosses_itself_is_a_loss():
    (path,) = looks.line(cells("R2C1 R2C3 R1C2 R3C2"), "#00aa00", 0.15)
    assert "unclear at a crossing" in written(path).losses[0].message


def test_a_line_just_inside_cell_edges_is_a_cage():
    ring = Path(
        points=((0.1, 0.1), (1.9, 0.1), (1.9, 0.9), (0.1, 0.9), (0.1, 0.1)), width=0.03, color="#2080f0"
    )
    (cage,) = read(written(ring).text).drawing
    assert (cage.cells, cage.color, cage.dashed) == (cells("R1C1 R1C2"), "#2080f0", False)


def test_a_curve_with_rounded_corners_stays_on_its_cells():
    curve = Path(points=((0.5, 0.5), (1, 0.5), (1.2, 0.52), (1.38, 0.62), (1.48, 0.8), (1.5, 1), (1.5, 1.5)))
    assert read(written(curve).text).drawing[0].points == ((0.5, 0.5), (1.5, 0.5), (1.5, 1.5))


@pytest.mark.parametrize("label", ["12", "1 2", "1 2\n3", "1234"])
def test_a_number_on_a_corner_is_not_mistaken_for_a_list_of_digits(label):
    disc = Ellipse(center=(1, 1), width=0.6, height=0.6, fill="#ffffff", stroke="#000000")
    again = read(written(disc, Text(center=(1, 1), text=label, size=0.28, order=1)).text)
    assert again.drawing[1].text == label


def test_a_label_without_an_outline_stays_a_cage_beside_other_cages():
    cages = CageOutline(cells=cells("R1C1 R1C2")), CageOutline(cells=cells("R1C2"), label="3", color=None)
    again = read(written(*cages).text).drawing
    assert [(cage.cells, cage.label, cage.color) for cage in again] == [
        (c.cells, c.label, c.color) for c in cages
    ]


def test_text_in_a_cell_is_never_taken_for_a_given():
    result = written(
        Text(center=(0.5, 0.5), text="7", size=0.7), solution=Solution(digits=["3...", *["...."] * 3])
    )
    again = read(result.text)
    assert (again.givens, again.drawing[0].text, again.solution.digits[0][0]) == ({}, "7", 3)


def test_margins_hold_what_lies_outside_and_what_is_too_far_is_a_loss():
    result = written(Text(center=(-1.5, 4.5), text="9"), Text(center=(500, 0), text="far"))
    assert line_of(result, 1) == "[0,1,2,0]"
    assert [text.center for text in read(result.text).drawing] == [(-1.5, 4.5)]
    assert [loss.code for loss in result.losses] == ["shape-dropped"]


PLACE = st.floats(-3, 7).map(lambda value: round(value, 2)) | st.sampled_from([0.5, 1, 1.5, -31.5, 35.5, 999])
POINT = st.tuples(PLACE, PLACE)
LENGTH = st.floats(0, 3) | st.sampled_from([0, 0.28, 0.8, 1, 1.8])
COLOR = st.sampled_from(["#000000", "#ffffff", "#cccccc", "#20a04080", "#e02020"])
LEVEL = st.sampled_from(["underlay", "lines", "grid", "overlay"])
ANGLE = st.sampled_from([0, 45, 90, 17.5, -90, 1e300])
PAINT = {
    "fill": st.none() | COLOR,
    "stroke": st.none() | COLOR,
    "stroke_width": st.floats(0, 0.2),
    "level": LEVEL,
}
BOX = {"center": POINT, "width": LENGTH, "height": LENGTH, "angle": ANGLE, **PAINT}
CELL = st.builds(Cell, st.integers(-1, 5), st.integers(-1, 5))
SHAPE = st.one_of(
    st.builds(Path, points=st.lists(POINT, min_size=2, max_size=5), color=COLOR, width=LENGTH, head=LENGTH),
    st.builds(Ellipse, **BOX),
    st.builds(Rectangle, radius=LENGTH, **BOX),
    st.builds(Polygon, points=st.lists(POINT, min_size=3, max_size=9), **PAINT),
    st.builds(
        Text, center=POINT, text=st.text("1<W \n😀", max_size=30), size=LENGTH, angle=ANGLE, color=COLOR
    ),
    st.builds(CageOutline, cells=st.lists(CELL, min_size=1, max_size=4), label=st.text("1a ", max_size=9)),
    st.builds(CellFill, cell=CELL, color=COLOR, level=LEVEL),
)


@given(st.lists(SHAPE, max_size=6))
def test_any_drawing_is_written_on_points_that_exist(shapes):
    again = read(written(*shapes).text)
    assert (again.grid, again.givens, again.losses) == (GRID, {}, ())


def test_a_white_hairline_leaves_the_border_beneath_it_in_view():
    edge = ((2, 0), (2, 4))
    shapes = (
        Path(points=edge, width=0.08, level="grid"),
        Path(points=edge, width=0.02, color="#ffffff", level="overlay"),
    )
    drawing = read(written(*shapes).text).drawing
    widest = {color: max(s.width for s in drawing if s.color == color) for color in ("#000000", "#ffffff")}
    assert widest["#ffffff"] < widest["#000000"]


def test_a_line_beyond_the_widest_margin_is_a_loss():
    result = written(Path(points=((0, -31.5), (0, 0))))
    assert "shape-dropped" in [loss.code for loss in result.losses]
    assert read(result.text).losses == ()
