"""Unusual ways to draw a usual clue, and the clues of pencil puzzles."""

import pytest

from gridglot.recognition.marks import find_marks
from gridglot.recognition.marks.composed import with_composed
from gridglot.schema import CageOutline, Cell, CellFill, Ellipse, Path, Polygon, Rectangle, Text
from tests.recognition.boards import (
    BLUE,
    GREY,
    GRID,
    PURPLE,
    cage,
    cells,
    circle,
    dot,
    line,
    read,
    square,
    text,
    variant_rules,
)

SUDOKU = "Normal sudoku rules apply. "


def path(*points, color=GREY, **style):
    return Path(points=points, color=color, **style)


def facts(found):
    return sorted((mark.kind, " ".join(map(str, mark.cells)), mark.label, mark.direction) for mark in found)


def marks(*shapes):
    return facts(find_marks(shapes, GRID).marks)


def kinds(*shapes):
    return [kind for kind, *_ in marks(*shapes)]


def courses(*shapes):
    return sorted(" ".join(map(str, sorted(mark.cells))) for mark in find_marks(shapes, GRID).marks)


def test_a_gap_parts_two_lines_that_end_in_one_cell():
    parted = path((0.5, 0.5), (1.3, 0.5)), path((1.7, 0.5), (2.5, 0.5))
    assert courses(*parted) == ["R1C1 R1C2", "R1C2 R1C3"]


def test_an_end_that_stops_short_of_another_line_is_no_fork():
    assert courses(line("R2C1 R2C3"), path((1.5, 0.5), (1.5, 1.2))) == ["R1C2 R2C2", "R2C1 R2C2 R2C3"]


@pytest.mark.parametrize(
    "over", [circle("R1C2", size=0.4, stroke=GREY), path((1.5, 1.5), (1.5, 0.4), (2.5, 1.5), color=BLUE)]
)
def test_a_line_goes_on_behind_a_circle_or_under_another_line(over):
    assert "R1C1 R1C2 R1C3" in courses(path((0.5, 0.5), (1.3, 0.5)), path((1.7, 0.5), (2.5, 0.5)), over)


def test_a_line_that_is_broken_at_a_corner_goes_on():
    under = path((2.5, 1.5), (1.5, 1.5), (1.125, 1.125)), path((0.5, 0.5), (0.875, 0.875))
    assert courses(*under, line("R1C2 R2C1")) == ["R1C1 R2C2 R2C3", "R1C2 R2C1"]


def test_a_line_that_stops_on_an_edge_does_not_gain_the_next_cell():
    assert marks(path((0.5, 0.5), (3.0, 0.5)))[0][0] == "other"


def test_a_loop_may_start_partway_along_a_side():
    ring = path((1.3, 1.0), (1.3, 1.3), (0.7, 1.3), (0.7, 0.7), (1.3, 0.7), (1.3, 1.0))
    assert (kinds(ring), courses(ring)) == (["line"], ["R1C1 R1C2 R2C1 R2C2"])


def test_widths_that_look_the_same_are_one_line_and_dashes_are_another():
    assert len(marks(line("R1C1 R1C2", width=0.15), line("R1C2 R1C3", width=0.16))) == 1
    assert len(marks(line("R1C1 R1C2"), line("R1C2 R1C3", dash=(0.1, 0.1)))) == 2


@pytest.mark.parametrize(
    "drawn",
    [
        [line("R1C1 R1C3"), path((2.3, 0.3), (2.5, 0.5), (2.3, 0.7))],
        [line("R1C3 R1C1"), path((2.5, 0.5), (2.3, 0.3)), path((2.3, 0.7), (2.5, 0.5))],
        [path((0.5, 0.5), (2.5, 0.5), (2.3, 0.3)), path((2.5, 0.5), (2.3, 0.7))],
        [line("R1C1 R1C3"), path((2.33, 0.5), (2.67, 0.5), head=0.3)],
    ],
)
def test_an_arrowhead_may_be_drawn_apart_from_its_line(drawn):
    puzzle = read(SUDOKU, *drawn, circle("R1C1", stroke=GREY))
    assert (variant_rules(puzzle), puzzle.unexplained) == (["arrow R1C1 R1C1 R1C2 R1C3"], ())


def test_a_branch_from_where_two_arrows_cross_belongs_to_neither():
    shafts = [line(names, head=0.3) for names in ("R2C1 R2C3", "R1C2 R3C2", "R2C2 R3C3")]
    assert kinds(*shafts, circle("R2C1", stroke=GREY), circle("R1C2", stroke=GREY)) == [
        "arrow",
        "arrow",
        "pointer",
    ]


def test_outlines_make_diamonds_and_small_arrows():
    assert kinds(path((0.5, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 0.5), (0.5, 0.2))) == ["diamond"]
    arrow = (0.5, 0.6), (0.5, 0.84), (0.45, 0.84), (0.5, 0.9), (0.55, 0.84), (0.5, 0.84)
    assert marks(Polygon(points=arrow, fill=GREY), path(*arrow)) == [("cell-arrow", "R1C1", "", (1, 0))]


def test_a_bar_is_no_dot():
    bar = Rectangle(center=(1, 0.5), width=0.2, height=0.8, fill="#ffffff", stroke="#000000")
    puzzle = read(SUDOKU + "Digits separated by a white dot are consecutive.", bar, dot("R5C5 R5C6"))
    assert [rule.cells for rule in puzzle.rules if rule.kind == "difference"] == [cells("R5C5 R5C6")]
    assert [item.text for item in puzzle.unexplained] == ["white bar on an edge"]


def test_a_diamond_beside_round_dots_is_no_dot():
    diamond = square("R1C1 R1C2", "#ffffff", 0.3, angle=45, stroke="#000000")
    puzzle = read(SUDOKU + "Digits separated by a white dot are consecutive.", diamond, dot("R5C5 R5C6"))
    assert [item.cells for item in puzzle.unexplained] == [cells("R1C1 R1C2")]


@pytest.mark.parametrize("own", ["", "13"])
@pytest.mark.parametrize(
    "label",
    [CageOutline(cells=cells("R1C2"), label="13", color=None), Text(center=(1.2, 0.2), text="13", size=0.25)],
)
def test_a_cage_label_may_stand_in_any_of_its_cells(own, label):
    puzzle = read(SUDOKU, cage("R1C1 R1C2", own), label)
    assert (variant_rules(puzzle), puzzle.unexplained) == (["killer R1C1 R1C2 13"], ())


def test_a_v_is_an_inequality_where_the_other_signs_are():
    puzzle = read(SUDOKU, text("R1C1 R2C1", "V"), text("R5C5 R5C6", "<"))
    assert {rule.kind for rule in puzzle.rules} == {"rows", "columns", "boxes", "greater-than"}


def test_a_stray_shape_keeps_its_cells_and_direction():
    on_rim = Ellipse(center=(9, 0.5), width=0.4, height=0.4, fill=PURPLE)
    assert marks(on_rim, path((2.5, 2.5), (3, 3))) == [
        ("other", "R1C9", "", (0, 1)),
        ("other", "R3C3", "", (1, 1)),
    ]


def test_tapa_numbers_are_one_clue_and_kakuro_numbers_are_two():
    tapa = [Text(center=at, text=n, size=0.48) for at, n in (((0.34, 0.32), "1"), ((0.68, 0.66), "3"))]
    kakuro = [Text(center=at, text=n, size=0.32) for at, n in (((2.75, 0.25), "16"), ((2.25, 0.75), "4"))]
    assert marks(*tapa, *kakuro) == [
        ("cell-text", "R1C1", "1 3", None),
        ("corner-text", "R1C3", "16", (-1, 1)),
        ("corner-text", "R1C3", "4", (1, -1)),
    ]


def composed(wanted, *shapes, givens=()):
    drawing = find_marks(shapes, GRID, {cells(name)[0]: digit for name, digit in givens})
    return with_composed(drawing.marks, wanted, drawing, GRID)


def test_a_number_is_a_given_or_a_text_or_a_circled_text():
    found = composed(
        {"number"}, text("R1C2", "?"), circle("R1C3", "#000000"), text("R1C3", "2"), givens=[("R1C1", 4)]
    )
    assert facts(found) == [
        ("number", "R1C1", "4", None),
        ("number", "R1C2", "?", None),
        ("number", "R1C3", "2", None),
    ]


def test_an_arrow_takes_the_number_in_its_cell():
    found = composed({"numbered-arrow"}, path((0.15, 0.2), (0.85, 0.2), head=0.2), givens=[("R1C1", 3)])
    assert facts(found) == [("numbered-arrow", "R1C1", "3", (0, 1))]


def test_thick_borders_make_rooms():
    rooms = composed(
        {"room"}, path((2, 0), (2, 1), (0, 1), color="#000000", width=0.08), givens=[("R1C2", 1)]
    )
    assert [(room.kind, len(room.cells), room.label) for room in rooms] == [
        ("room", 2, "1"),
        ("room", 79, ""),
    ]


def test_outside_clues_may_be_stacked_on_coloured_cells():
    numbers = [Text(center=(x, 0.5), text=label) for x, label in ((-0.5, "7"), (-1.5, "12"), (-3.5, "note"))]
    found = find_marks([*numbers, CellFill(cell=Cell(1, -1), color=PURPLE)], GRID).marks
    assert [(mark.kind, mark.label, mark.place, len(mark.cells), mark.color) for mark in found] == [
        ("outside", "7", (1, 0), 9, "#000000"),
        ("outside", "12", (1, -1), 9, PURPLE),
        ("other", "note", None, 1, "#000000"),
    ]


def test_coloured_circles_under_a_line_of_another_colour_are_not_its_ends():
    assert kinds(line("R1C1 R1C3", BLUE), circle("R1C1", PURPLE), circle("R1C3", PURPLE)) == [
        "circle",
        "circle",
        "line",
    ]


def test_a_line_ends_in_an_empty_circle_of_any_rim():
    ends = [circle("R1C1", stroke=GREY), circle("R3C3", stroke=BLUE), circle("R1C5", stroke=GREY)]
    [mark] = find_marks([line("R1C1 R3C3 R1C5"), *ends], GRID).marks
    assert mark.paths == (cells("R1C1 R2C2 R3C3"), cells("R3C3 R2C4 R1C5"))


def test_a_bare_arrowhead_is_in_the_cell_where_its_body_lies():
    assert marks(path((1.99, 1.5), (2.01, 1.5), head=0.2)) == [("cell-arrow", "R2C2", "", (0, 1))]


def test_an_empty_cage_in_a_corner_of_the_margin_is_no_mark():
    assert kinds(CageOutline(cells=(Cell(0, 0),)), CageOutline(cells=(Cell(0, 1),))) == ["other"]


def test_the_circle_of_a_line_may_be_drawn_again():
    ends = [circle(name, stroke=rim) for name in ("R1C1", "R1C3") for rim in (GREY, "#000000")]
    assert kinds(line("R1C1 R1C3", width=0.07), *ends) == ["circle-line"]


def test_three_lines_go_straight_over_one_crossing():
    turning = line("R1C1 R2C2 R1C2"), line("R3C2 R2C2 R2C3"), line("R2C1 R2C2 R3C3")
    assert courses(*turning) == ["R1C1 R2C2 R3C3", "R1C2 R2C2 R3C2", "R2C1 R2C2 R2C3"]


def test_a_pale_red_line_is_the_pink_one():
    said = "Adjacent digits on a red line differ by at least 5. Adjacent digits on a pink line differ by at least 2."
    puzzle = read(SUDOKU + said, line("R1C1 R1C2", "#ff0000"), line("R2C1 R2C2", "#ffc0cb"))
    assert variant_rules(puzzle) == ["whisper R1C1 R1C2 5", "whisper R2C1 R2C2 2"]
