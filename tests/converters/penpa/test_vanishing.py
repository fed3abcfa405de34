"""Drawings that Penpa+ could show only in another form."""

from cmath import rect, tau

import pytest

import gridglot
from gridglot.schema import Ellipse, Path, Polygon, Puzzle, Rectangle, Text
from tests.recognition.boards import GRID, HOUSES


def through(*shapes):
    result = gridglot.convert(Puzzle(grid=GRID, rules=HOUSES, drawing=shapes), "penpa")
    return gridglot.load(result.text), result.losses


@pytest.mark.parametrize(
    "corners",
    [
        ((0.7, -0.3), (0.85, -0.15), (0.88, -0.18), (0.9, -0.1), (0.82, -0.12), (0.85, -0.15)),
        ((0.2, 0.45), (0.55, 0.45), (0.55, 0.3), (0.8, 0.5), (0.55, 0.7), (0.55, 0.55), (0.2, 0.55)),
    ],
)
def test_the_outline_of_a_small_arrow_becomes_one_arrow(corners):
    back, _ = through(Polygon(points=corners, fill="#000000"), Path(points=corners, width=0.06))
    [arrow] = back.drawing
    assert arrow.head and arrow.points[-1][0] > arrow.points[0][0]


@pytest.mark.parametrize("eighth", range(8))
@pytest.mark.parametrize(
    "corners",
    [
        [-0.4, -0.4 + 0.2j, 0.2j, 0.35j, 0.4, -0.35j, -0.2j, -0.4 - 0.2j],
        [0.2, 0.33, 0.33 + 0.05j, 0.4, 0.33 - 0.05j, 0.33],
    ],
    ids=["a corner in the middle of the tail", "a shaft that is only a line"],
)
def test_a_small_arrow_keeps_its_direction(corners, eighth):
    way = rect(1, tau * eighth / 8)
    points = [(at.real, at.imag) for at in (4.5 + 4.5j + corner * way for corner in corners)]
    [arrow] = through(Polygon(points=points, fill="#000000"))[0].drawing
    drawn = complex(*arrow.points[-1]) - complex(*arrow.points[0])
    assert drawn / abs(drawn) == pytest.approx(way, abs=0.05)


def test_a_hexagon_is_no_arrow():
    corners = ((0.9, 0.5), (0.7, 0.85), (0.3, 0.85), (0.1, 0.5), (0.3, 0.15), (0.7, 0.15))
    assert through(Polygon(points=corners, fill="#000000"))[0].drawing[0].kind == "polygon"


def test_box_borders_do_not_show_through_a_white_rectangle():
    back, losses = through(Rectangle(center=(3, 1.5), width=2, height=3, fill="#ffffff"))
    assert any("hidden beneath" in loss.message for loss in losses)
    assert HOUSES[2].boxes not in [rule.given_boxes() for rule in back.rules]


def test_a_line_along_an_edge_stays_over_the_white_line_that_hides_the_border():
    mask = Path(points=((3, 0), (3, 9)), color="#ffffff", width=0.07, level="overlay")
    line = Path(points=((3, 0.3), (3, 8.7)), color="#ff0000", width=0.1, level="overlay", order=1)
    assert through(mask, line)[0].all_shapes()[-1].color == "#ff0000"


def test_a_wide_frame_is_not_narrowed_by_the_thin_lines_on_it():
    frame = Path(points=((-0.3, -0.3), (9.3, -0.3), (9.3, 9.3), (-0.3, 9.3), (-0.3, -0.3)), width=0.3)
    grain = Path(points=((-0.3, -0.3), (9.3, -0.3)), color="#ff0000", width=0.04, order=1)
    assert max(shape.width for shape in through(frame, grain)[0].drawing) > 0.25


def test_a_white_mask_still_halves_a_circle():
    circle = Ellipse(center=(0.5, 0.5), width=0.8, height=0.8, fill="#00ffff", level="underlay")
    mask = Rectangle(center=(0.75, 0.5), width=0.5, height=1, fill="#ffffff", level="underlay", order=1)
    back, losses = through(circle, mask)
    assert [shape.fill for shape in back.drawing if shape.kind != "path"] == ["#00ffff", "#ffffff"]
    assert not [loss for loss in losses if loss.code.startswith("shape")]


def test_an_arrow_stays_in_view_where_it_crosses_a_clear_bulb():
    crossing, other = (((0.5, 1.5), (2.5, 1.5)), ((1.5, 1.5), (1.5, 3.5)))
    shafts = [Path(points=points, width=0.05, head=0.3) for points in (crossing, other)]
    bulbs = [Ellipse(center=at, width=0.8, height=0.8, stroke="#000000") for at, _ in (crossing, other)]
    paths = [shape for shape in through(*shafts, *bulbs)[0].all_shapes() if shape.kind == "path"]
    assert paths[-1].points[-1] == crossing[-1]


def test_a_small_star_becomes_the_apps_own():
    corners = (0.5 + 0.5j + rect(0.15 if n % 2 else 0.38, tau * (n / 10 - 0.25)) for n in range(10))
    back, losses = through(Polygon(points=[(at.real, at.imag) for at in corners], fill="#999999"))
    assert [(len(shape.points), shape.fill) for shape in back.drawing] == [(10, "#999999")]
    assert not [loss for loss in losses if loss.code.startswith("shape")]


@pytest.mark.parametrize("unseen", ["\u200b", "\ufe0f", "\u0301"])
def test_characters_with_no_width_do_not_move_a_clue(unseen):
    clue = Text(center=(GRID.cols + 0.5, 3.5), text="AC" + 4 * unseen, size=0.48)
    [text] = (shape for shape in through(clue)[0].all_shapes() if isinstance(shape, Text))
    assert (text.text, text.center, text.align) == (clue.text, clue.center, "center")
