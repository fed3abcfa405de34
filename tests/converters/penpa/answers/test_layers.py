import json

import pytest

from gridglot import Puzzle, Solution, convert, load, render, verify
from tests.converters.penpa.links import Board, key, unpacked
from tests.verification.puzzles import flags, latin, plain, with_layer

B = Board(3, 3)
FIRST, MIDDLE = B.cell(1, 1), B.cell(2, 2)
FRAMELESS = {2: '["3","1","2"]'}
RING = [
    key(B.vertex(*start), B.vertex(*end))
    for start, end in (((1, 1), (1, 2)), ((1, 1), (2, 1)), ((1, 2), (2, 2)), ((2, 1), (2, 2)))
]


def lists(place, *entries):
    return [sorted(entries) if number == place else [] for number in range(6)]


def work(**marks):
    return B.link(marks=marks, more="&l=solvedup")


def written_answer(puzzle):
    return json.loads(unpacked(convert(puzzle, "penpa").text, "a"))


# The answer check's entry for the middle cell, the solver's mark there, and the layer with its entry.
KINDS = [
    (lists(5, key(MIDDLE, "1E")), {"symbol": {MIDDLE: [1, "star", 2]}}, "stars", True),
    (lists(5, key(MIDDLE, "3H")), {"symbol": {MIDDLE: [3, "sun_moon", 1]}}, "bulbs", True),
    (lists(5, key(MIDDLE, "4I")), {"symbol": {MIDDLE: [4, "sun_moon", 2]}}, "mines", True),
    (lists(5, key(MIDDLE, "5I")), {"symbol": {MIDDLE: [5, "sun_moon", 2]}}, "mines", 2),
    (lists(5, key(MIDDLE, "2F")), {"symbol": {MIDDLE: [2, "tents", 2]}}, "tents", True),
    (lists(5, key(MIDDLE, "1A")), {"symbol": {MIDDLE: [1, "circle_M", 2]}}, "circles", False),
    (lists(5, key(MIDDLE, "3B")), {"symbol": {MIDDLE: [3, "tri", 2]}}, "triangles", 3),
    (lists(5, key(MIDDLE, "8C")), {"symbol": {MIDDLE: [8, "arrow_S", 2]}}, "arrows", 8),
    (lists(5, key(MIDDLE, "2D+")), {"symbol": {MIDDLE: [2, "battleship_B+", 2]}}, "ships", 8),
    (lists(5, key(MIDDLE, "3G")), {"symbol": {MIDDLE: [3, "math", 2]}}, "signs", 2),
    (
        lists(3, key(B.below(1, 2), B.below(2, 2))),
        {"wall": {key(B.below(1, 2), B.below(2, 2)): 3}},
        "walls",
        2,
    ),
]


@pytest.mark.parametrize(("answer", "marks", "name", "entry"), KINDS, ids=[kind[2] for kind in KINDS])
def test_each_kind_is_read_compared_drawn_and_written(answer, marks, name, entry):
    puzzle = load(B.link(answer=answer))
    assert (list(puzzle.solution.layers), puzzle.solution.layers[name].rows[1][1]) == ([name], entry)
    assert verify(puzzle, work(**marks)).matches_key
    assert render(puzzle, puzzle.solution) != render(puzzle)
    assert written_answer(puzzle) == answer


def test_a_solvers_wrong_star_is_found_and_their_notes_are_not():
    puzzle = load(B.link(answer=lists(5, key(MIDDLE, "1E"))))
    report = verify(puzzle, work(symbol={FIRST: [2, "star", 2]}))
    assert report.violations[0].message.endswith("stars differ from the link's own answer at R1C1")
    noted = work(symbol={MIDDLE: [2, "star", 2], FIRST: [0, "star", 2]}, surface={FIRST: 2})
    assert verify(puzzle, noted).matches_key


def test_a_loop_along_edges():
    answer = lists(2, *(f"{edge},1" for edge in RING))
    puzzle = load(B.link(answer=answer, lines=FRAMELESS))
    assert len(puzzle.solution.layers["edges"].lines) == 4
    assert verify(puzzle, work(lineE=dict.fromkeys(RING, 3))).matches_key
    assert verify(puzzle, work(lineE=dict.fromkeys(RING[:3], 3))).verdict == "incomplete"
    assert written_answer(puzzle) == answer


def test_a_key_says_nothing_of_edges_on_the_frame():
    puzzle = load(B.link(answer=lists(2, f"{RING[0]},1")))
    on_the_frame = key(B.vertex(0, 0), B.vertex(0, 1))
    assert verify(puzzle, work(lineE={RING[0]: 3, on_the_frame: 3})).matches_key


def test_double_lines_are_a_layer_of_their_own():
    step = key(FIRST, B.cell(1, 2))
    puzzle = load(B.link(answer=lists(1, f"{step},2")))
    assert verify(puzzle, work(line={step: 30})).matches_key
    assert verify(puzzle, work(line={step: 3})).verdict == "invalid"
    assert written_answer(puzzle) == lists(1, f"{step},2")


def test_printed_circles_complete_an_answer_and_are_not_asked_for_again():
    others = [key(B.cell(r, c), "1A") for r in (1, 2, 3) for c in (1, 2, 3) if (r, c) != (1, 1)]
    puzzle = load(B.link({"symbol": {FIRST: [2, "circle_M", 2]}}, answer=lists(5, *others)))
    assert puzzle.solution.layers["circles"].rows[0] == (True, False, False)
    assert written_answer(puzzle) == lists(5, *others)


def test_marks_that_no_layer_holds_are_named_and_drawn():
    puzzle = load(B.link(answer=lists(1, key(B.cell(0, 1), FIRST, 1))))
    assert puzzle.solution.uncompared == ("other lines",)
    assert render(puzzle, puzzle.solution) != render(puzzle)


def test_a_rule_sets_layer_is_written_by_its_look_and_read_back():
    puzzle = with_layer("lamp", {"type": "flag", "look": "bulb"}, "lamp(R2C2)", size=3)
    link = convert(puzzle, "penpa", solution=Solution(layers={"lamp": flags("...", ".#.", "...")})).text
    assert json.loads(unpacked(link, "a")) == lists(5, key(MIDDLE, "3H"))
    assert verify(puzzle, load(link).solution).verdict == "valid"


@pytest.mark.parametrize(
    ("puzzle", "why"),
    [
        (latin(2, solution={"digits": ["12", "21"], "layers": {"hot": flags("#.", "..")}}), "no look says"),
        (
            plain(2, solution={"shading": ["#.", ".."], "layers": {"hot": flags(".#", "..")}}),
            "just as the shading",
        ),
        (plain(2, solution={"layers": {"hot": flags("#?", "..", look="star")}}), "undecided"),
        (
            plain(
                2,
                solution={
                    "layers": {
                        n: flags("#.", "..", look=look) for n, look in (("a", "star"), ("hot", "bulb"))
                    }
                },
            ),
            "only one such mark",
        ),
    ],
)
def test_a_layer_that_cannot_be_checked_is_a_loss(puzzle, why):
    (loss,) = [loss for loss in convert(puzzle, "penpa").losses if loss.code == "answer-check"]
    assert 'layer "hot"' in loss.message
    assert why in loss.message


def test_scaffolding_is_no_part_of_the_check():
    solution = {"shading": ["#..", "...", "..."], "layers": {"hot": flags("...", ".#.", "...", look="star")}}
    layers = {"hot": {"type": "flag", "look": "star", "scaffolding": True}}
    puzzle = Puzzle.model_validate({"grid": {"rows": 3, "cols": 3}, "solution": solution, "layers": layers})
    assert written_answer(puzzle) == lists(0, str(FIRST))


def test_stars_can_be_attached_to_a_puzzle_that_has_no_rules():
    link = convert(B.link(), "penpa", solution="Stars:\n...\n.*.\n...").text
    assert json.loads(unpacked(link, "a")) == lists(5, key(MIDDLE, "1E"))


def test_the_picture_makes_room_for_an_answer_outside_the_grid():
    puzzle = load(B.link(answer=lists(4, key(B.cell(0, 1), 5), key(FIRST, 1))))
    solved, blank = (
        picture.partition(">")[0] for picture in (render(puzzle, puzzle.solution), render(puzzle))
    )
    assert solved != blank


# A genre's small puzzle, the first mark of its answer, and a mark that no later one can put right.
@pytest.mark.parametrize(
    ("address", "begun", "wrong"),
    [
        ("akari/3/3/j.j", {"symbol": {FIRST: [3, "sun_moon", 2]}}, {"symbol": {MIDDLE: [3, "sun_moon", 2]}}),
        ("nurikabe/3/3/j1j", {"surface": {FIRST: 1}}, {"surface": {MIDDLE: 1}}),
        ("slither/3/3/j2j", {"lineE": {RING[0]: 3}}, {"lineE": dict.fromkeys(RING[:3], 3)}),
        (
            "simpleloop/3/3/10",
            {"line": {key(FIRST, B.cell(1, 2)): 3}},
            {"line": {key(B.cell(1, 2), MIDDLE): 3}},
        ),
    ],
)
def test_unfinished_work_is_blamed_only_for_its_marks(address, begun, wrong):
    puzzle = load(f"https://puzz.link/p?{address}")
    report = verify(puzzle, work(**begun))
    assert report.verdict == "incomplete" and "more are needed" in report.missing[-1]
    assert verify(puzzle, work(**wrong)).verdict == "invalid"
