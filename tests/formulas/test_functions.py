import pytest

from gridglot.formulas import MarkFacts
from gridglot.formulas.functions import FUNCTIONS
from gridglot.schema import Cell
from gridglot.schema.layers import LayerSpec
from tests.formulas.boards import board, by_cell, cells, truth

FENCE = LayerSpec(type="edges")
FENCED = set(cells("R1C1 R1C2 R2C1"))


def full():
    """1234   ##..   AABB
    3412   .#.#   ACCB
    2143   .#.#   ACCB
    4321   ....   DDDD
    """
    fence = {(a, b): (a in FENCED) != (b in FENCED) for a, b in FENCE.pairs(board().grid)}
    return board(
        shading="##.. .#.# .#.# ....",
        regions="AABB ACCB ACCB DDDD",
        loop="R1C1 R1C2 R1C3 R2C3 R2C2 R2C1 R1C1",
        fence=({"type": "edges"}, fence),
        height=({"type": "number", "min": 0, "max": 2}, by_cell("0012 0112 0002 1111", int)),
        zone=({"type": "regions"}, by_cell("AABB AABB BBAA BBAA", str)),
        total=({"type": "unknown", "max": 20}, {"": 10, "R1C1": 7, "3": 2}),
    )


TRUE = """
R1C1 + R1C2 * R1C3 - R1C4 == 3
R1C3 / R1C2 == 1.5 and R1C3 // R1C2 == 1 and -R1C3 // 2 == -2 and -R1C3 % 2 == 1
R1C2 ** R1C3 == 8 and 2 ** -R1C1 == 1 / 2
1 <= R1C1 < R1C2 != 3
R1C1 == R2C3 and R1C1 is not R2C3 and R2C3 not in rows[0] and value(R2C3) in rows[0]
(R1C1 if shaded(R1C3) else R1C2) == 2
R2C3.row == 2 and R2C3.col == 3 and R2C3.box == 2
sum(rows[1][: rows[1][0]]) == 8 and rows[0][-1] == 4 and rows[0][R1C1] == 2
not rows[0][R1C4] == 1 and not rows[0][R1C4] != 1 and not rows[0][R1C1 - 2] > 0
not R1C1 / (R1C1 - 1) > 0 and not shift(R1C1, up) > 0
rows[0] + rows[1] == [1, 2, 3, 4, 3, 4, 1, 2] and rows[0] - boxes[0] == [3, 4] and rows[0] & shaded == [1, 2]
sum(shaded) == 13 and sum(R1C1, R1C2) == 3 and sum([]) == 0
product(shaded) == 48 and mean(rows[0]) == 2.5
min(shaded & rows[1]) == 2 and max(c for c in rows[2] if shaded(c)) == 3 and not max(shaded & rows[3]) > 0
abs(R1C1 - R1C4) == 3 and gcd(R1C2, R1C4) == 2
len(shaded) == 6 and count(shaded) == 6 and count(grid, 4) == 4 and count(c > 2 for c in rows[0]) == 2
number(rows[0]) == 1234 and number(shaded & rows[1]) == 42
figures(R1C3 * R1C4) == [1, 2] and figures(R1C1 * R1C4) == [4] and figures("5 7?") == [5, 7]
count(words("? 3,?"), "?") == 2 and no_touching(shaded) and not no_touching(diagonals[0]) and not no_touching(loop)
odd(R1C1) and even(R1C2) and prime(R1C3) and square(R1C4) and not prime(R1C1) and not odd(R1C1 / 2)
all(c > 0 for c in grid) and any(c == 4 for c in shaded) and exactly(2, [odd(c) for c in rows[0]])
implies(R1C1 == 2, R1C2 == 9) and not implies(R1C1 == 1, R1C2 == 9)
distinct(rows[0]) and not distinct(diagonals[0]) and distinct(shaded & columns[1]) and distinct(rows)
same(sum(r) for r in rows) and not same(rows[0]) and same(sorted(r) for r in rows)
consecutive(rows[1]) and not consecutive(R1C1, R1C3) and consecutive(shaded & rows[0])
consecutive(c / 2 for c in [R1C1, R1C3]) and not consecutive(c / 2 for c in [R1C1, R1C2])
increasing(rows[0]) and not increasing(rows[1]) and increasing(shaded & rows[2])
range(3) == [0, 1, 2] and sum(range(1, R1C4)) == 6
all(c == n for n, c in enumerate(rows[0], 1)) and all(a + b == 5 for a, b in zip(rows[0], rows[3]))
reversed(rows[0]) == rows[3] and sorted(rows[1]) == rows[0] and sorted(shaded & rows[1]) == [2, 4]
set(diagonals[0]) == {4, 1} and len(set(grid)) == 4 and set(diagonals[0]) <= set(rows[0])
len(flatten(rows + columns)) == 32 and len(union(rows[0], columns[0])) == 7
first(shaded & rows[1]) is R2C2 and last(shaded) is R3C4 and nth(shaded, 3) is R2C2 and index(rows[1], 1) == 3
[a + b for a, b in pairs(rows[0])] == [3, 5, 7] and [a + b for a, b in pairs(shaded & rows[1])] == [6]
[sum(w) for w in windows(rows[0], 3)] == [6, 9] and len(combinations(shaded, 2)) == 15
[sum(p) for p in pieces(rows[0])] == [3, 7] and len(pieces(rows[0], columns)) == 4
[sum(r) for r in runs(rows[1], shaded)] == [4, 2] and [len(r) for r in runs(rows[1], regions)] == [1, 2, 1]
sorted(len(r) for r in runs(ring(R2C1), shaded)) == [4] and len(runs(ring(R2C2), grid)) == 1
before(rows[1], 1) == [3, 4] and after(rows[1], shaded) == [1, 2] and before(rows[3], shaded) == rows[3]
between(rows[0], 4, 1) == [2, 3] and sum(between(rows[1], 1, 4)) == 0 and not between(rows[0], 1, 9) == []
visible(rows[2]) == [2, 4]
at(R1C2, R1C3) is R2C3 and row(R2C3) is rows[1] and column(3) is columns[2] and box(R3C1) is boxes[2]
not given(R1C1) > 0 and len(givens) == 0 and len(corners) == 25 and len(adjacent) == 24
shift(R1C1, down_right, R1C2) is R3C3 and ray(R2C2, right) == [1, 2] and shift(R1C1, (0, R1C2)) is R1C3
len(neighbours(R1C1)) == 2 and len(around(R2C2)) == 8 and len(around(R1C1, knight)) == 2
len(apart(diagonal)) == 18 and len(blocks(2, 3)) == 6
not connected(shaded) and connected(unshaded) and connected(shaded - columns[3]) and no_2x2(shaded)
connected(network(diagonals[0], apart(king))) and not connected(diagonals[0])
len(area(R1C1, shaded)) == 4 and sum(area(R1C1, shaded)) == 8 and len(area(R1C3, shaded)) == 0
R3C2 in area(R1C1, shaded) and max(area(R2C4, shaded)) == 3 and any(c == 4 for c in area(R1C1, shaded))
len(areas(shaded)) == 2 and all(len(a) == 4 for a in areas(regions)) and sum(region(R2C2)) == 10
len(area(R1C1, height)) == 6 and height(R1C4) == 2 and len(area(R1C1, fence)) == 3
len(area(R1C1, [(a, b) for a, b in adjacent if a + b < 5])) == 3
regions(R1C1, R3C1) and not regions(R1C1, R2C2) and zone(R1C1, R2C2) and not zone(R1C1, R3C3)
len(seen(R2C2, shaded)) == 3 and seen(R1C1, shaded, right) == [1, 2] and len(seen(R1C1, fence)) == 3
distance(R1C1, R3C2, shaded) == 3 and distance(R1C1, R4C4) == 6 and not distance(R1C1, R2C4, shaded) > 0
one_loop(loop) and not one_path(loop) and one_loop(fence) and one_path(shaded - columns[3], R1C1, R3C2)
straight(R1C2, loop) and turns(R1C1, loop) and degree(R1C1, loop) == 2 and not turns(R4C4, loop)
loop(R1C1) and loop(R1C2, R1C1) and len(steps(loop)) == 6 and sum(linked(R1C1, loop)) == 5
fence(R1C1) == 2 and fence(R1C2, R1C3) and fence(R1C1, shift(R1C1, up)) and degree(R1C1, fence) == 2
tiles(2, 2) is boxes and [c for c in grid if inside(c, around(R2C3))] is [R2C3]
inside(R2C1, fence) and not inside(R2C2, fence)
all(sum(r) == total for r in rows) and total(R1C1) == 7 and total(value(R1C3)) == 2
""".strip().splitlines()


@pytest.mark.parametrize("text", TRUE)
def test_holds(text):
    assert truth(text, full()) is True


def test_every_function_has_an_example():
    assert [name for name in FUNCTIONS if f"{name}(" not in " ".join(TRUE)] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sum(rows[0]) == 10", None),
        ("sum(rows[0]) == 5", False),
        ("sum(rows[0]) < 20", True),
        ("distinct(rows[1])", False),
        ("same(R1C1, R1C2, R1C3)", False),
        ("consecutive(R1C1, R1C2, R1C3)", False),
        ("R1C2 == 1 or R1C1 == 1", True),
        ("connected(shaded)", False),
        ("connected(unshaded)", None),
        ("len(area(R1C1, shaded)) == 2", False),
        ("len(area(R1C4, shaded)) == 3", None),
    ],
)
def test_a_partial_grid_is_blamed_only_for_what_cannot_be_repaired(text, expected):
    assert truth(text, board("1?4? 2?2? ???? ????", shading="#.?# .??? ???? ????")) is expected


def test_a_value_modifier_changes_arithmetic_and_leaves_digits():
    doubled = "cell * 2 if shaded(cell) else cell"
    assert truth("sum(rows[0]) == 13 and digit(R1C2) == 2 and value(R1C2) == 4", full(), value=doubled)
    assert truth("sum(rows[0]) == 8.5", full(), value="digit(cell) / 2 if shaded(cell) else digit(cell)")


def test_definitions_use_each_other():
    assert truth("big(rows[0])", define={"big(m)": "sum(m) > limit", "limit": "len(grid) / 2"})


def test_a_closed_line_wraps_and_a_forked_line_follows_each_path():
    closed = MarkFacts(kind="line", cells=cells("R1C1 R1C2 R2C2"), paths=[cells("R1C1 R1C2 R2C2 R1C1")])
    assert truth("sum(cells) == 7 and [a + b for a, b in pairs(cells)] == [3, 6, 5]", **closed.names())
    paths = [cells("R1C1 R1C2 R1C3"), cells("R1C1 R1C2 R2C2")]
    forked = MarkFacts(kind="line", cells=cells("R1C1 R1C2 R1C3 R2C2"), paths=paths)
    assert truth(
        "len(pairs(cells)) == 3 and [len(p) for p in pieces(cells)] == [3, 1] and all(increasing(p) for p in paths)",
        **forked.names(),
    )


def test_a_marks_facts():
    mark = MarkFacts(kind="cage", cells=[Cell(1, 1), Cell(1, 2)], label="3", color="red")
    assert truth(
        'sum(mark) == clue and mark.color == "red" and cell is R1C1 and clues == [3]', **mark.names()
    )
    assert truth("R1C2 in [mark] and R2C3 not in [mark]", **mark.names())


@pytest.mark.parametrize(
    ("kind", "label", "clue", "clues"),
    [
        ("quadruple", "14", 14, (1, 4)),
        ("quadruple", "14+", 14, (14,)),
        ("cage", "<5", None, (5,)),
        ("cage", "-3", -3, (-3,)),
    ],
)
def test_the_numbers_of_a_label(kind, label, clue, clues):
    mark = MarkFacts(kind=kind, cells=[Cell(1, 1)], label=label)
    assert (mark.fact("clue"), mark.fact("clues")) == (clue, clues)
