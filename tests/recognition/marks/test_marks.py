import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot.recognition.marks import find_marks
from gridglot.schema import Ellipse, Path, Rectangle, Text
from tests.recognition.boards import (
    GREEN,
    GREY,
    GRID,
    arrow,
    cage,
    cells,
    circle,
    dot,
    fills,
    line,
    read,
    square,
    text,
    thermo,
    variant_rules,
)


def marks(*shapes):
    """Each mark's kind, with its ways or else its cells."""
    found = find_marks(shapes, GRID).marks
    ways = lambda mark: sorted(" ".join(map(str, way)) for way in mark.paths or [mark.cells])  # noqa: E731
    return sorted((mark.kind, *ways(mark)) for mark in found)


def either_way(names):
    return names, " ".join(reversed(names.split()))


def test_a_straight_run_may_skip_its_middle_cells():
    assert marks(line("R1C1 R1C4 R3C6")) == [("line", "R1C1 R1C2 R1C3 R1C4 R2C5 R3C6")]


def test_pieces_that_meet_end_to_end_are_one_line():
    [(_, way)] = marks(line("R1C1 R1C2"), line("R2C3 R1C3"), line("R1C2 R1C3"))
    assert way in either_way("R1C1 R1C2 R1C3 R2C3")


def test_pieces_close_into_a_loop():
    [(_, way)] = marks(line("R1C1 R1C2 R2C2"), line("R2C2 R2C1 R1C1"))
    assert len(way.split()) == 5 and way.split()[0] == way.split()[-1]


def test_lines_of_two_colours_stay_apart():
    assert len(marks(line("R1C1 R1C2"), line("R1C2 R1C3", "#cfcfce"))) == 2


def test_a_fork_is_one_mark_with_each_way_through():
    [(kind, *ways)] = marks(line("R1C1 R1C3"), line("R1C2 R2C2"))
    assert (kind, len(ways)) == ("line", 3)


@pytest.mark.parametrize(
    "pieces",
    [
        ("R2C1 R2C3", "R1C2 R3C2"),
        ("R2C1 R2C2 R1C2", "R2C3 R2C2 R3C2"),
        ("R2C1 R2C2", "R2C2 R2C3", "R1C2 R2C2", "R2C2 R3C2"),
    ],
)
def test_lines_go_straight_over_a_crossing(pieces):
    found = {min(either_way(way)) for _, way in marks(*map(line, pieces))}
    assert found == {"R2C1 R2C2 R2C3", "R1C2 R2C2 R3C2"}


def test_a_rounded_corner_passes_through_its_cell():
    bend = Path(
        points=((0.5, 0.5), (1.1, 0.5), (1.3, 0.55), (1.42, 0.7), (1.5, 0.95), (1.5, 1.5)), color=GREEN
    )
    assert marks(bend) == [("line", "R1C1 R1C2 R2C2")]


def test_a_bulb_may_be_at_either_end_or_in_the_middle():
    assert marks(line("R1C1 R1C3"), circle("R1C3", GREY)) == [("thermometer", "R1C3 R1C2 R1C1")]
    assert marks(line("R1C1 R1C3"), circle("R1C2", GREY)) == [("thermometer", "R1C2 R1C1", "R1C2 R1C3")]


def test_a_small_circle_midway_is_no_bulb():
    assert {kind for kind, _ in marks(line("R1C1 R1C3"), circle("R1C2", GREY, 0.45))} == {"line", "circle"}


def test_a_thermometer_forks_from_its_stem():
    found = marks(*thermo("R1C1 R1C3"), line("R1C2 R2C2", width=0.3))
    assert found == [("thermometer", "R1C1 R1C2 R1C3", "R1C1 R1C2 R2C2")]


def test_a_bulb_drawn_once_for_each_way_is_one_bulb():
    assert len(marks(*thermo("R2C2 R2C4"), *thermo("R2C2 R4C2"))) == 1


def test_an_arrow_starts_on_the_rim_of_its_circle():
    shaft = Path(points=((0.9, 0.5), (1.4, 0.5)), head=0.3, color=GREY)
    assert marks(shaft, circle("R1C1", stroke=GREY)) == [("arrow", "R1C1 R1C2")]


def test_a_turned_pill_is_read_from_the_top():
    pill = Rectangle(center=(0.5, 1), width=1.8, height=0.8, radius=0.4, angle=90, stroke=GREY)
    [mark] = find_marks([pill, line("R2C1 R2C3", head=0.3)], GRID).marks
    assert (mark.kind, mark.bulb) == ("arrow", cells("R1C1 R2C1"))


def test_a_line_is_cut_at_each_circle():
    ends = [circle(name, stroke=GREY) for name in ("R1C1", "R1C3", "R1C5")]
    assert marks(line("R1C1 R1C5"), *ends) == [("circle-line", "R1C1 R1C2 R1C3", "R1C3 R1C4 R1C5")]


@pytest.mark.parametrize(
    ("shapes", "expected"),
    [
        ([dot("R1C1 R1C2")], ("dot", "R1C1 R1C2")),
        ([text("R1C1 R2C1", "X")], ("letter", "R1C1 R2C1")),
        ([text("R1C1 R1C2", "<")], ("inequality", "R1C2 R1C1")),
        ([text("R1C1 R2C1", ">", angle=90)], ("inequality", "R1C1 R2C1")),
        ([Path(points=((0.9, 0.4), (1.1, 0.5), (0.9, 0.6)))], ("inequality", "R1C1 R1C2")),
        ([square("R2C2", angle=45)], ("diamond", "R2C2")),
        ([square("R2C2", size=1)], ("shaded", "R2C2")),
        ([*fills("R1C1"), Path(points=((0.87, 0.4), (0.94, 0.5), (0.87, 0.6)))], ("maximum", "R1C1")),
        ([Path(points=((0.2, 0.2), (0.8, 0.8)), head=0.2)], ("cell-arrow", "R1C1")),
        ([Path(points=((0, 0), (1, 1))), Path(points=((1, 1), (2, 2)))], ("diagonal", "R1C1 R2C2")),
        ([text("R0C8", "7"), Path(points=((7.8, -0.2), (8, 0)), head=0.1)], ("outside-arrow", "R1C9")),
    ],
)
def test_standing_marks(shapes, expected):
    assert marks(*shapes) == [expected]


@pytest.mark.parametrize("step", [1, -1])
def test_a_bare_outside_arrow_leaves_its_neighbours_number(step):
    arrows = [Path(points=((-0.2, y - 0.2), (0, y)), head=0.1) for y in (4, 5)]
    found = find_marks([text("R5C0", "27"), *arrows[::step]], GRID).marks
    assert {str(mark.cells[0]): mark.label for mark in found} == {"R5C1": "", "R6C1": "27"}


def test_an_outside_arrow_drawn_twice_is_one_clue():
    arrows = [Path(points=((-0.2, 4.8), (0, 5)), head=0.1, width=width) for width in (0.05, 0.02)]
    (found,) = find_marks([text("R5C0", "27"), *arrows], GRID).marks
    assert (found.label, found.shapes[1:]) == ("27", tuple(arrows))


def test_digits_spread_round_a_corner_are_one_label():
    spread = [
        Text(center=at, text=digit, size=0.3)
        for at, digit in (((1, 0.73), "1"), ((0.74, 1), "2"), ((1, 1.27), "3"))
    ]
    [mark] = find_marks([circle("R1C1 R2C2", size=0.7, stroke="#000000"), *spread], GRID).marks
    assert (mark.kind, mark.label) == ("quadruple", "1 2 3")


def test_small_text_in_its_corner_labels_a_cage():
    [mark] = find_marks([cage("R2C2 R2C3"), Text(center=(1.2, 1.2), text="11", size=0.25)], GRID).marks
    assert (mark.kind, mark.label) == ("cage", "11")


def test_what_cannot_be_seen_is_no_mark():
    assert marks(line("R1C1 R1C2", "#ffffff"), square("R1C1", "#ffffff"), text("R1C1", " ")) == []


def test_thick_borders_make_a_sudoku_of_a_bare_grid():
    walls = [Path(points=ends, width=0.08) for k in (3, 6) for ends in (((k, 0), (k, 9)), ((0, k), (9, k)))]
    puzzle = read("", *walls, *arrow("R1C1 R1C3"), declared=())
    assert [rule.kind for rule in puzzle.rules] == ["rows", "columns", "boxes", "arrow"]
    assert (puzzle.drawing, puzzle.unexplained) == ((), ())


def test_sudoku_conventions_do_not_hold_in_other_genres():
    puzzle = read("", dot("R1C1 R1C2"), declared=())
    assert (variant_rules(puzzle), [item.text for item in puzzle.unexplained]) == ([], ["white dot"])


PLACE = st.integers(-8, 44).map(lambda quarters: quarters / 4)
POINT = st.tuples(PLACE, PLACE)
SIZE = st.sampled_from([0, 0.3, 0.8, 1, 1.8, 3])
ANY_SHAPE = st.one_of(
    st.builds(
        Path,
        points=st.lists(POINT, min_size=2, max_size=4),
        head=st.sampled_from([0, 0.3]),
        color=st.just(GREY),
    ),
    st.builds(Ellipse, center=POINT, width=SIZE, height=SIZE, fill=st.just(GREY)),
    st.builds(Rectangle, center=POINT, width=SIZE, height=SIZE, radius=SIZE, stroke=st.just(GREY)),
    st.builds(Text, center=POINT, text=st.sampled_from(["7", "X", "<", "↘", "²"])),
)


@given(st.lists(ANY_SHAPE, max_size=8))
def test_no_shape_is_lost_whatever_is_drawn(shapes):
    puzzle = read("", *shapes)
    assert all(shape in puzzle.all_shapes() for shape in shapes)
