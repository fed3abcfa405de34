import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot.converters.common.writing import WriteOptions
from gridglot.converters.penpa import read, read_work, write
from gridglot.converters.penpa.cages import find, outline
from gridglot.converters.penpa.shapes.symbols import FAMILIES
from gridglot.formats.penpa.elements import PATH_LAYERS, POINT_LAYERS, SEGMENT_LAYERS
from gridglot.schema import Cell, GridglotError
from gridglot.schema.cells import pieces
from tests.converters.penpa.links import Board, key

B = Board()


def drawn(question, **parts):
    return read(B.link(question, **parts)).drawing


def kinds(shapes):
    return [shape.kind for shape in shapes]


def test_margins_are_not_part_of_the_grid_and_holes_are():
    cells = [(r, c) for r in (2, 3, 4) for c in (2, 3, 4) if (r, c) != (3, 3)]
    numbers = {B.cell(2, 2): [5, 1, "1"], B.cell(1, 2): ["12", 1, "1"], B.cell(4, 4): ["A", 1, "1"]}
    puzzle = read(B.link({"number": numbers}, cells=cells))
    assert (puzzle.grid.rows, puzzle.grid.cols, puzzle.grid.holes) == (3, 3, (Cell(2, 2),))
    assert puzzle.givens == {Cell(1, 1): 5}
    texts = [(text.text, text.center, text.given) for text in puzzle.drawing]
    assert texts == [("12", (0.5, -0.5), False), ("A", (2.5, 2.5), True)]


def test_rows_and_columns_are_declared_only_where_the_link_says_so():
    assert read(B.link()).rules == ()
    assert kinds(read(B.link(header={0: "sudoku"})).rules) == ["rows", "columns"]
    assert kinds(read(B.link(lines={17: ["latin"]})).rules) == ["rows", "columns"]


def test_segments_are_joined_by_colour_and_cut_at_junctions():
    steps = [((1, 1), (1, 2)), ((1, 3), (1, 2)), ((1, 3), (1, 4)), ((1, 3), (2, 3)), ((2, 3), (3, 3))]
    keys = [key(B.cell(*a), B.cell(*b)) for a, b in steps]
    colors = {"line": {keys[-1]: "rgba(153,153,154,1)"}}
    paths = drawn({"line": dict.fromkeys(keys, 5)}, lines={13: 1, 14: colors})
    assert sorted((path.color, len(path.points)) for path in paths) == [
        ("#999999", 2),
        ("#999999", 2),
        ("#999999", 3),
        ("#99999a", 2),
    ]


def test_custom_colours_count_only_when_switched_on_and_as_often_as_they_are_painted():
    question, colors = {"surface": {B.cell(1, 1): 3}}, {"surface": {B.cell(1, 1): "rgba(0,0,0,0.2)"}}
    assert drawn(question, lines={14: colors})[0].color == "#cccccc"
    assert drawn(question, lines={13: 1, 14: colors})[0].color == "#00000033"
    assert drawn(question, lines={13: 1, 14: colors}, answer=[["19"]])[0].color == "#0000005c"


def test_forks_share_their_bulb():
    forks = [[B.cell(1, 1), B.cell(1, 2)], [], [B.cell(1, 1), B.cell(2, 1)]]
    assert kinds(drawn({"thermo": forks})) == ["path", "ellipse", "path"]
    shaft, circle, _ = drawn({"arrows": forks})
    assert (shaft.points, circle.center, circle.fill) == (((0.9, 0.5), (1.5, 0.5)), (0.5, 0.5), "#ffffff")
    assert shaft.head


def square_outline(row, col):
    return {
        key(B.corner(row, col, a), B.corner(row, col, b)): 10 for a, b in ((0, 1), (0, 2), (1, 3), (2, 3))
    }


def test_a_cage_needs_its_outline_and_not_its_entry():
    question = {
        "cage": square_outline(1, 1) | dict(list(square_outline(3, 3).items())[:2]),
        "numberS": {B.corner(1, 1, 0): [" 17", 1]},
        "killercages": [[B.cell(4, 4)]],
    }
    cage, open_corner = drawn(question)
    assert (cage.cells, cage.label) == ((Cell(1, 1),), "17")
    assert open_corner.points == ((2.91, 2.09), (2.09, 2.09), (2.09, 2.91))


@given(st.sets(st.builds(Cell, st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_any_cages_are_found_again_from_their_pieces(cells):
    inner = list(pieces(cells))
    rest = list(pieces({Cell(r, c) for r in range(5) for c in range(5)} - cells))
    looks = {(10, "#000000"): set().union(*map(outline, inner + rest))}
    assert [found for found, _ in find(looks, [])] == sorted(inner + rest)


def test_numbers_on_discs_and_signs_on_edges():
    disc, digits = drawn({"number": {B.vertex(1, 1): ["123", 6, "4"]}})
    assert (disc.center, disc.width, digits.text) == ((1, 1), 0.62, "1 2\n3")
    (sign,) = drawn({"symbol": {B.below(1, 1): [4, "inequality", 2]}})
    assert (sign.text, sign.center) == ("∨", (0.5, 1))


@pytest.mark.parametrize("family", sorted(FAMILIES))
def test_every_symbol_is_drawn_and_stays_native(family):
    variants = [*range(10), *([int(n == flag) for n in range(9)] for flag in range(9))]
    board = Board(len(variants), 1)
    symbols = {str(board.cell(1, col)): [variant, family, 2] for col, variant in enumerate(variants, 1)}
    puzzle = read(board.link({"symbol": symbols}))
    written = write(puzzle, WriteOptions())
    assert puzzle.drawing
    assert (read(written.text).drawing, written.losses) == (puzzle.drawing, ())


@pytest.mark.parametrize("view", [{4: 90}, {4: 180}, {4: 270, 5: -1}, {6: -1}], ids=str)
@pytest.mark.parametrize(
    "symbol",
    [
        [2, "arrow_N_B"],
        [[0, 1, 0, 0, 1, 0, 0, 0], "arrow_eight"],
        [[1, 0, 0, 0, 0, 1, 0, 0], "arrow_fouredge_B"],
        [[1, 0, 0, 0], "arrow_fourtip"],
        [[1, 1, 0, 0], "cross"],
        [6, "inequality"],
        [1, "tri"],
        [7, "tri"],
        [4, "battleship_B"],
        [2, "battleship_B+"],
        [3, "pencils"],
        [2, "arc"],
        [5, "arc"],
    ],
    ids=str,
)
def test_a_turned_board_is_read_as_it_is_shown(symbol, view):
    def points(header):
        shapes = drawn({"symbol": {B.cell(1, 2): [*symbol, 2]}}, header=header)
        return [(x - 2, y - 2) for shape in shapes for x, y in shape.points]

    expected = points({})
    for _ in range(view.get(4, 0) // 90):
        expected = [(-y, x) for x, y in expected]
    expected = [(x * view.get(5, 1), y * view.get(6, 1)) for x, y in expected]
    assert {(round(x, 2), round(y, 2)) for x, y in points(view)} == {
        (round(x, 2), round(y, 2)) for x, y in expected
    }


def test_a_turned_board_turns_its_answer_and_number_arrows():
    board = Board(3, 2)
    question = {"number": {board.cell(1, 1): ["1_2", 1, "2"]}}
    puzzle = read(board.link(question, header={4: 90}, answer=[[str(board.cell(2, 1))], [], [], [], [], []]))
    assert puzzle.solution.shading == ((True, False), (False, False), (False, False))
    (tail_x, tail_y), (tip_x, tip_y) = puzzle.drawing[0].points
    assert tail_x == tip_x > 1
    assert tip_y > tail_y


def test_every_list_of_an_answer():
    board = Board(2, 2)
    answer = [
        [str(board.cell(1, 2))],
        [key(board.cell(2, 1), board.cell(2, 2), 1)],
        [key(board.vertex(1, 0), board.vertex(1, 1), 1), key(board.vertex(1, 1), board.vertex(1, 2), 1)],
        [],
        [key(board.cell(1, 2), 12), key(board.cell(2, 1), "x")],
        [key(board.cell(2, 2), "1E")],
    ]
    solution = read(board.link({"number": {board.cell(1, 1): ["1", 1, "1"]}}, answer=answer)).solution
    assert solution.digits == ((1, 12), (None, None))
    assert solution.symbols == ((None, None), ("x", None))
    assert solution.shading == ((False, True), (False, False))
    assert solution.loop == ((Cell(2, 1), Cell(2, 2)),)
    assert solution.regions == (("A", "A"), ("B", "B"))
    assert solution.layers["stars"].rows == ((False, False), (False, True))


def test_edges_that_divide_nothing_are_no_regions():
    solution = read(B.link(answer=[[], [], [key(B.vertex(1, 1), B.vertex(1, 2), 1)], [], [], []])).solution
    assert solution.regions is None
    assert solution.layers["edges"].lines == ((Cell(1, 2), Cell(2, 2)),)


def test_a_solvers_progress_is_work_and_never_the_answer():
    marks = {
        "number": {B.cell(1, 1): ["3", 9, "1"], B.cell(1, 2): ["12", 9, "5"]},
        "surface": {B.cell(2, 2): 2},
    }
    link = B.link(marks=marks, answer=[[], [], [], [], [key(B.cell(1, 1), 4)], []], more="&l=solvedup")
    puzzle, work = read(link), read_work(link)
    assert (puzzle.solution.digits[0][0], puzzle.pencil.digits) == (4, {Cell(1, 1): 3})
    assert [loss.code for loss in puzzle.losses] == ["pencil-marks"]
    assert work.digits[0] == (3, None, None, None)
    assert (work.colors[1][1], work.shading[1][1]) == ("#b3ffb3", False)


def test_work_falls_back_on_the_answer():
    assert read_work(B.link(answer=[[], [], [], [], [key(B.cell(1, 1), 4)], []])).digits[0][0] == 4
    with pytest.raises(GridglotError, match="holds no digits"):
        read_work(B.link())


def test_what_lies_off_the_canvas_does_not_become_a_clue():
    numbers = {B.cell(0, 1): ["1", 1, "1"], B.cell(-1, 1): ["2", 1, "1"]}
    puzzle = read(B.link({"number": numbers}, header={9: B.vertex(2, 2)}))
    assert [text.text for text in puzzle.drawing] == ["1"]
    assert "beyond the edge of the board" in puzzle.losses[0].message


def test_symbols_that_make_too_many_shapes_are_refused():
    dice = {point: [[1] * 9, "dice", 2] for point in range(12_000)}
    with pytest.raises(GridglotError, match="100,000 shapes"):
        read(Board(40, 40).link({"symbol": dice}))


def test_what_cannot_be_read_is_named():
    question = {"symbol": {B.cell(1, 1): [1, "teapot", 2], 10**7: [1, "circle_L", 2]}, "fog": {"1": 1}}
    puzzle = read(B.link(question))
    for name in ("'symbol'", "'fog'", "'teapot'"):
        assert any(name in loss.message for loss in puzzle.losses)
        assert any(name in item.text for item in puzzle.unexplained)


NUMBER = st.integers(-1, 12 * B.block) | st.sampled_from([B.cell(1, 1), B.cell(1, 2), B.vertex(1, 1)])
ATOM = st.sampled_from(
    [None, True, 0, 1, 2, 6, 30, 98, 1e300, "", "1", "2", "4", "7", "8", "1_3", "\ud800", "tri"]
)
VALUE = st.recursive(ATOM | NUMBER, lambda inner: st.lists(inner, max_size=4), max_leaves=8)
KEY = st.builds(key, NUMBER) | st.builds(key, NUMBER, NUMBER) | st.builds("{}E".format, NUMBER)
LAYERS = st.dictionaries(
    st.sampled_from([*POINT_LAYERS, *SEGMENT_LAYERS, *PATH_LAYERS, "freeline"]),
    st.dictionaries(KEY, VALUE, max_size=4) | st.lists(st.lists(NUMBER, max_size=4), max_size=3) | VALUE,
    max_size=5,
)


@given(LAYERS, LAYERS, st.dictionaries(st.integers(1, 18), VALUE.map(json.dumps), max_size=2), st.booleans())
def test_any_layers_are_read_and_written_or_refused(question, marks, lines, turned):
    link = B.link(question, marks=marks, lines={13: 1, 14: marks} | lines, header={4: 90 * turned})
    with suppress(GridglotError):
        puzzle = read(link)
        for mode in ("solve", "edit"):
            assert read(write(puzzle, WriteOptions(penpa_mode=mode)).text).givens == puzzle.givens


@given(st.lists(st.lists(VALUE | st.builds(key, NUMBER, NUMBER | ATOM, ATOM), max_size=3), max_size=7))
def test_any_answer_is_read_or_reported(answer):
    puzzle = read(B.link(answer=answer))
    assert bool(puzzle.solution or puzzle.losses) >= any(answer[:4])


@given(st.lists(st.dictionaries(KEY, VALUE, max_size=2) | VALUE, max_size=26), st.integers(1, 3))
def test_any_layers_of_the_first_version_are_read(layers, cols):
    assert read(f"{cols},3,36,0,0,0,0,nb_grid1,nb_lat2,nb_out1\n{json.dumps(layers)}").grid.cols == cols
