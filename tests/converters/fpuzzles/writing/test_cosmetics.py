from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot.converters.fpuzzles import read
from gridglot.converters.fpuzzles.writing.site_grid import SiteGrid
from gridglot.rules import looks
from gridglot.schema import (
    CageOutline,
    CellFill,
    Ellipse,
    Path,
    Polygon,
    Rectangle,
    Text,
)
from gridglot.schema.cells import middle, parse_cell
from tests.converters.fpuzzles.documents import CELLS, PAIR, RED, keys_of, sudoku, written


def shapes_back(*shapes):
    return read(written(sudoku(drawing=shapes))[0]).drawing


@given(st.floats(-0.5, 9.5), st.floats(-0.5, 9.5))
def test_repeated_cell_names_reach_any_point(x, y):
    assert dist(middle([parse_cell(name) for name in SiteGrid(9).cells_at((x, y))]), (x, y)) < 0.04


QUARTERS = st.integers(0, 36).map(lambda n: n / 4)


@given(
    st.lists(st.tuples(QUARTERS, QUARTERS), min_size=2, max_size=2, unique=True),
    st.sampled_from([0.03, 0.1, 0.3]),
    st.sampled_from([0, 0.25]),
    st.booleans(),
)
def test_a_free_path_comes_back_as_one_path(points, width, head, filled):
    path = Path(points=points, width=width, color=RED, head=head, head_filled=filled and head > 0)
    (back,) = shapes_back(path)
    assert (back.color, back.width, back.head, back.head_filled) == (RED, width, head, path.head_filled)
    assert all(dist(a, b) < 0.05 for a, b in zip(back.points, points, strict=True))


def test_a_dashed_line_keeps_its_corners():
    (back,) = shapes_back(Path(points=[cell.center for cell in CELLS], width=0.08, dash=(0.12, 0.14)))
    assert back.dash
    assert all(dist(point, cell.center) < 0.05 for point, cell in zip(back.points, CELLS, strict=True))


@pytest.mark.parametrize(
    "shape",
    [
        Ellipse(center=(1, 0.5), width=0.3, height=0.3, fill="#000000", stroke="#00aa00", stroke_width=0.07),
        Ellipse(center=(1.5, 1.5), width=0.8, height=0.8, stroke=RED, stroke_width=0.1),
        Rectangle(
            center=(1, 0.5), width=1.8, height=0.8, radius=0.4, fill="#ffffff", stroke=RED, stroke_width=0.07
        ),
        Rectangle(center=(2, 2), width=2, height=2, fill="#aaccff", level="underlay", stroke_width=0.0178),
        Polygon(points=((1, 1), (2, 1), (1.5, 2)), fill=RED, stroke="#000000"),
        CellFill(cell="R2C2", color="#cfcfcf"),
        CageOutline(cells=PAIR, label="?", color=RED),
        Text(center=(1, 0.5), text=">", size=0.4, halo="#ffffff"),
        Text(center=(2, 2), text="1 2\n3 4", size=0.24),
        Text(center=(-0.5, 0.5), text="<b>😀", color=RED),
    ],
    ids=lambda shape: shape.kind,
)
def test_a_shape_comes_back_whole(shape):
    assert [back.model_copy(update={"order": 0}) for back in shapes_back(shape)] == [shape]


def test_a_line_under_a_mark_is_made_of_bars_which_the_site_draws_first():
    line = looks.line(CELLS, RED, 0.2)
    assert keys_of(sudoku(drawing=line)) == {"line"}
    cross = Path(points=((0.9, 0.4), (1.1, 0.6)), order=1)
    for mark in (*looks.dot((1, 0.5), "#00aa00"), cross):
        assert "line" not in keys_of(sudoku(drawing=[*line, mark]))


def test_shading_in_the_palette_is_native_and_other_shading_is_see_through():
    document, _ = written(
        sudoku(drawing=[CellFill(cell="R1C1", color="#ffa2a2"), CellFill(cell="R1C2", color="#3070a0")])
    )
    assert document["grid"][0][:2] == [{"c": "#FFA0A0"}, {}]
    assert int(document["rectangle"][0]["baseC"][7:], 16) < 160


def test_a_cage_label_is_never_taken_for_metadata():
    puzzle = read(written(sudoku(drawing=[CageOutline(cells=PAIR, label="title: x")]))[0])
    assert (puzzle.title, puzzle.drawing[-1].text) == ("", "title: x")


@pytest.mark.parametrize(("beneath", "color"), [([], "#8C8C8C"), (["R1C1"], "#FFFFFF")])
def test_an_outlined_white_number_stays_in_view(beneath, color):
    hollow = Text(center=(0.5, 0.5), text="3", color="#ffffff", halo="#000000")
    fills = [{"kind": "fill", "cell": cell, "color": "#000000"} for cell in beneath]
    assert written(sudoku(drawing=[*fills, hollow]))[0]["text"][0]["fontC"] == color


def test_a_thick_arrow_keeps_a_sharp_tip():
    arrow = Path(points=((1.1, 1.5), (1.9, 1.5)), width=0.22, cap="butt", head=0.4, head_filled=True)
    document, _ = written(sudoku(drawing=[arrow]))
    shaft, *barbs = document["rectangle"]
    assert shaft["width"] < 0.7 and all(barb["height"] < shaft["height"] for barb in barbs)
    [back] = read(document).drawing
    assert back.head_filled and dist(back.points[-1], arrow.points[-1]) < 0.03


def test_a_white_arrow_on_a_disc_stays_in_view():
    disc = Ellipse(center=(1.5, 1.5), width=0.85, height=0.85, fill="#000000")
    arrow = Path(
        points=((1.5, 1.8), (1.5, 1.2)), width=0.04, head=0.2, color="#ffffff", level="overlay", order=1
    )
    document, losses = written(sudoku(drawing=[disc, arrow]))
    assert ({bar["baseC"] for bar in document["rectangle"]}, losses) == (
        {"#000000FF"},
        ["shape-approximated"],
    )


def test_the_grid_shows_through_an_open_pill():
    pill = Rectangle(center=(1, 0.5), width=1.7, height=0.7, radius=0.35, stroke=RED)
    document, losses = written(sudoku(drawing=[pill]))
    [back] = read(document).drawing
    assert (losses, "line" in document) == ([], False)
    assert (back.center, back.width, back.radius, back.fill, back.stroke) == ((1, 0.5), 1.7, 0.35, None, RED)


def test_a_white_circle_stays_beneath_its_line():
    circle = Ellipse(center=(1.5, 0.5), width=0.8, height=0.8, fill="#ffffff", stroke=RED, level="underlay")
    back = read(written(sudoku(drawing=[circle, Path(points=((0.5, 0.5), (2.5, 0.5)))]))[0])
    assert [shape.kind for shape in back.all_shapes()] == ["ellipse", "path"]


def test_a_large_polygon_beneath_the_grid_does_not_hide_it():
    area = Polygon(points=((0, 0), (9, 0), (4.5, 4.5)), fill="#ffcccc", level="underlay")
    assert len(read(written(sudoku(drawing=[area]))[0]).drawing[0].fill) == len("#rrggbbaa")


def test_a_white_arrow_on_a_small_disc_on_an_edge_stays_in_view():
    disc = Ellipse(center=(1, 0.5), width=0.3, height=0.3, fill="#a1a1a1", level="underlay")
    arrow = Path(points=((1.1, 0.5), (0.88, 0.5)), color="#ffffff", width=0.05, head=0.12)
    document, _ = written(sudoku(drawing=[disc, arrow]))
    assert len(document["circle"][0]["baseC"]) == len("#rrggbbaa")
    assert document["rectangle"][0]["baseC"].startswith("#000000")


def test_a_white_halo_stays_beneath_its_line():
    ends = ((0.5, 0.5), (3.5, 0.5))
    halo, line = Path(points=ends, color="#ffffff", width=0.2), Path(points=ends, color=RED, order=1)
    circle = Ellipse(center=ends[0], width=0.8, height=0.8, fill="#ffffff", stroke=RED)
    document, _ = written(sudoku(drawing=[halo, line, circle]))
    assert "line" not in document
    assert [shape.color for shape in read(document).all_shapes() if shape.kind == "path"] == ["#ffffff", RED]
