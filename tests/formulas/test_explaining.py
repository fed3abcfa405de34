import pytest

from gridglot.formulas import ground, parse
from tests.formulas.boards import board, cells, messages

MESSAGES = """
sum(rows[0]) == 11 -> the sum of row 1 is 10, but must be 11
R1C1 == sum(R1C2, R1C3) -> R1C1 is 1, but must be the sum of R1C2, R1C3, which is 5
R1C1 == R1C2 -> R1C1 is 1, but must be R1C2, which is 2
0 < R1C3 < 3 -> R1C3 is 3, but must be less than 3
sum(R1C1, R1C2) % 5 == 0 -> the remainder of the sum of R1C1, R1C2 divided by 5 is 3, but must be 0
all(abs(a - b) > 1 for a, b in pairs(rows[0])) -> the difference between R1C1 and R1C2 is 1, but must be more than 1
R1C1 / R1C2 == 1 -> R1C1 / R1C2 is 0.5, but must be 1
R1C1 in [2, 3] -> R1C1 is 1, but must be one of 2, 3
rows[0][R1C4] == 2 -> there is no rows[0][R1C4]
distinct(diagonals[0]) -> 1 is repeated, at R1C1, R4C4
increasing(rows[1]) -> 3, 4, 1, 2 must increase
prime(R1C1 + R1C3) -> R1C1 + R1C3 is 4, but must be prime
odd(R1C2) or odd(R1C4) -> odd(R1C2) or odd(R1C4) does not hold (R1C2 is 2, R1C4 is 4)
implies(odd(R1C1), not shaded(R1C1)) -> R1C1 must not be shaded
loop(R4C4) -> R4C4 must be on the loop
all(count(shaded(c) for c in r) == 1 for r in rows) -> the number of shaded cells in row 1 is 2, but must be 1
len(boxes[1] & shaded) == 2 -> the number of shaded cells in box 2 is 1, but must be 2
count(diagonals[0], 4) == 1 -> the number of 4s in R1C1, R2C2, R3C3, R4C4 is 2, but must be 1
len(area(R1C1, shaded)) == 3 -> the size of the area at R1C1 is 4, but must be 3
len(seen(R1C1, shaded)) == 3 -> the number of cells seen from R1C1 is 2, but must be 3
connected(shaded) -> the shaded cells must be connected, but those at R2C4, R3C4 are cut off
one_loop(loop) -> the loop has loose ends at R1C1, R2C2
""".strip().splitlines()


def marked():
    return board(shading="##.. .#.# .#.# ....", loop="R1C1 R1C2 R2C2")


@pytest.mark.parametrize("line", MESSAGES)
def test_the_usual_words(line):
    text, expected = line.split(" -> ")
    assert messages(text, marked())[0] == expected


def test_a_partial_sum_is_told_by_its_bound():
    assert messages("sum(rows[0]) == 5", board("4?4?")) == ["the sum of row 1 is at least 10, but must be 5"]


def test_a_message_speaks_of_the_round_that_failed():
    told = messages("all(sum(w) < 6 for w in pairs(rows[0]))", message="{w} make {sum(w)} {{too much}}")
    assert told == ["R1C3, R1C4 make 7 {too much}"]


def test_only_the_cells_that_played_a_part_are_blamed():
    on = marked()
    [failure] = ground(parse("sum(rows[0][:R1C2]) == 7"), on).failures(on)
    assert set(failure.cells) == set(cells("R1C1 R1C2"))
