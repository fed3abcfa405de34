"""The readings on which tools and people differ, each on the smallest board that shows it.

The boards are worked out from the rules' meaning, and no rule but the one under test is in force.
"""

import pytest

from gridglot.schema import Board, Cell, Grid, Puzzle
from gridglot.schema.rule import rule_from_data
from tests.rules.examples import answer


def cells(text):
    """ "11 23" is R1C1 and R2C3."""
    return [Cell(int(row), int(col)) for row, col in text.split()]


def faults(kind, layers, others=(), digits=range(1, 10), /, **fields):
    solution = answer(**layers) if isinstance(layers, dict) else answer(digits=layers)
    rows = next(iter(solution.tables().values()))
    grid = Grid(rows=len(rows), cols=len(rows[0]), digits=tuple(digits))
    rule = rule_from_data({"kind": kind, **fields})
    return list(rule.check(Board.of(Puzzle(grid=grid, rules=(rule, *others)), solution)))


def judge(kind, holds, breaks, others=(), digits=range(1, 10), /, **fields):
    """`holds` and `breaks` are boards, separated by commas."""
    for boards, broken in ((holds, False), (breaks, True)):
        for board in boards.split(", ") if isinstance(boards, str) else boards:
            assert bool(faults(kind, board, others, digits, **fields)) == broken, board


# The rule covers the whole of a one-row board.
ALONG_A_ROW = [
    ("thermo", {}, "139, 1.3, 7..", "133, 321, 1.2"),
    ("slow-thermo", {}, "133, 2.2", "132, 3.2"),
    ("palindrome", {}, "12921, 1221, 1...1", "1212, 1...2"),
    ("between", {}, "1329, 8331, 11, 5.7.", "119, 199, 353, 546."),
    ("lockout", {"gap": 4}, "3187, 15, 7293", "14, 337, 377, 357"),
    ("double-arrow", {}, "2413, 19", "2423, 293"),
    ("renban", {}, "3142, 5, 1..4", "1224, 1235, 1..5, 3.3."),
    ("whisper", {"gap": 5}, "1616, 94, 5.5", "15, 1659"),
    ("entropic", {}, "1471, 19, 3692", "12, 1474, 141"),
    ("modular", {}, "1234, 15", "14, 1235"),
    ("modular", {"modulus": 5}, "1234, 123456", "1236, 123457"),
    ("parity-line", {}, "1234, 2.2", "13, 1224"),
    ("zipper", {}, "12534, 1234, 4", "12334, 11212, 1235"),
    ("nabner", {}, "135, 952", "152, 151, 1.2"),
    ("sequence", {}, "147, 555, 963, 19, 1.5", "124, 1.4"),
    ("sum-line", {"total": 10}, "5519, 1234, 2.7", "551, 569, 5"),
    ("value-indexing", {}, "717, 7217", "718, 7271, 7377"),
    ("killer", {"total": 6}, "123, 1.., 15", "222, 124, 6.., 1"),
    ("killer", {}, "19", "99"),
    ("sum", {"total": 6}, "222", "223"),
    ("sum", {"total": 1, "weights": [2, -1]}, "35, 11, .9", "53"),
    ("multi-sum", {"totals": [4, 10]}, "13, 19", "22, 55, 14"),
    ("product", {"total": 12}, "223, 34, 6.", "24, 5."),
    ("look-and-say", {"counts": "2305"}, "331, 3.9", "333, 335, 311"),
    ("look-and-say", {"counts": "0511"}, "12", "15, 22"),
    ("rellik", {"total": 7}, "123, 89", "71, 1254, 11, 34."),
    ("rellik", {"total": 7, "distinct": False}, "11", "331"),
    ("equality", {}, "18, 1267", "12, 19, 45, 1818, 189"),
    ("lunchbox", {"total": 9}, "2457, 38452", "2475, 1447"),
    ("lunchbox", {"total": 0}, "3194, 5", "139"),
    ("quadruple", {"digits": [2, 2]}, "2213, 2221, 2.13", "2134, 1.34"),
    ("contains-at-least", {"digits": [1, 5]}, "1155", "1123"),
    ("contains-exactly", {"digits": [1, 5]}, "1599", "1159, 1999"),
    ("counting-circles", {}, "122, 333, 3..", "112, 22233, 4.."),
    ("extra-region", {}, "19", "191"),
    ("difference", {}, "12, 21", "11, 13"),
    ("ratio", {}, "12, 84", "37, 11, 25"),
    ("ratio", {"value": 3}, "93", "12, 72"),
    ("xv", {"total": 10}, "19, 55", "14"),
    ("greater-than", {}, "21", "12, 22"),
]


@pytest.mark.parametrize(("kind", "fields", "holds", "breaks"), ALONG_A_ROW)
def test_along_a_row(kind, fields, holds, breaks):
    for boards, broken in ((holds, False), (breaks, True)):
        for board in boards.split(", "):
            row = [Cell(1, col) for col in range(1, len(board) + 1)]
            assert bool(faults(kind, board, cells=row, **fields)) == broken, board


# The clue stands to the left of a one-row board.
FROM_OUTSIDE = [
    ("sandwich", {"value": 0}, "2193, 2913", "1293"),
    ("sandwich", {"value": 7}, "1349, 59341, 2348, 1.49", "3149, 1449, 1.89"),
    ("sandwich", {"value": 9, "crusts": (2, 5)}, "12953", "12593, 1293"),
    ("x-sum", {"value": 6}, "3129, 2491, 3...", "3249, 6111, 1234"),
    ("skyscraper", {"value": 2}, "3142, 3394, 8...", "1234, 4321, 123., 9..."),
    ("hidden-skyscraper", {"value": 2}, "1321, 3342, 13..", "1312, 1234"),
    ("numbered-room", {"value": 1}, "1234, 3214", "2314, 5111"),
    ("numbered-room", {"value": 5}, "2513", "1555"),
]


@pytest.mark.parametrize(("kind", "fields", "holds", "breaks"), FROM_OUTSIDE)
def test_from_outside(kind, fields, holds, breaks):
    judge(kind, holds, breaks, clue="R1C0", **fields)


def dot(kind, at="11 12", **fields):
    return {"kind": kind, "cells": cells(at), **fields}


def boxes(*groups):
    return {"kind": "boxes", "boxes": [cells(group) for group in groups]}


ON_THE_GRID = [
    ("diagonal", {"direction": "positive"}, "12 31", "12 23"),
    ("diagonal", {"direction": "negative"}, "12 23", "12 31"),
    ("anti-knight", {}, "123 456, 1234 2341", "123 451"),
    ("anti-king", {}, "121 343", "12 31, 11"),
    ("leaper", {"moves": [(0, 2)], "digits": [1]}, "232, 113", "131, 1 2 1"),
    ("leaper", {"moves": [(0, 1)], "cells": cells("11 12")}, "122", "112"),
    ("knightmare", {}, "123 455, 14", "123 454, 712 348"),
    ("fixed-taxicab", {"distance": 2}, "1122, 1231", "121, 12 31"),
    ("anti-taxicab", {}, "22, 121, 2342", "11, 232, 312 453"),
    ("diagonal-nonconsecutive", {}, "12 45", "14 62"),
    ("negative-difference", {"values": [3]}, "126", "14, 4 1"),
    ("all-kropki", {}, "135", "12, 24, 32"),
    ("global-entropy", {}, "14 79, 1. .2", "14 56, 141 774 477, 12 3."),
    ("global-modular", {}, "12 39", "14 72"),
    ("dutch-flatmates", {}, "1 5 2, 2 5 9, . 5", "9 5 1, 5 1, 159"),
    ("connected-values", {"digits": [1, 2]}, "12 31, 33, 1.1", "13 32, 131"),
    ("connected-values", {"digits": [1], "size": 2}, "113", "111, 133"),
    ("maximum", {"cells": cells("12 13")}, "1551, 1782", "5561, 1566"),
    ("minimum", {"cells": cells("11")}, "23 31", "22 31"),
    ("row-indexer", {"cell": "R2C1"}, "3 2 1, 1 3 2, 2 1 3", "2 3 1, 1 4 2"),
    ("column-indexer", {"cell": "R1C1"}, "123, 321, 213", "231, 312"),
    ("clone", {"groups": [cells("11 13"), cells("12 14")]}, "1212", "1221"),
    ("same-values", {"groups": [cells("11 12 13"), cells("14 15 16")]}, "112211, 1..2..", "112221"),
    ("equal-sums", {"groups": [cells("11 12"), cells("13")]}, "336", "337, 55."),
    ("count-distinct", {"cell": "R1C1", "cells": cells("12 13 14")}, "2313, 1555", "3313"),
    ("little-killer", {"clue": "R0C0", "value": 4}, "29 92", "32 23"),
    ("little-killer", {"clue": "R0C1", "value": 4, "direction": "SE"}, "14 11", "41 11"),
    ("full-rank", {"clue": "R1C0", "value": 1}, "12 34", "13 24, 12 23"),
    ("full-rank", {"clue": "R1C0", "value": 1, "ties": "any"}, "12 23", "21 34"),
    ("full-rank", {"clue": "R1C0", "value": 1, "ties": "none"}, "12 34", "12 33"),
    ("full-rank", {"clue": "R1C0", "value": 7}, "123 456", "723 456"),
    # An arrow's first cell is not summed, a cell met twice counts twice, and a pill is read in its own order.
    ("arrow", {"bulb": cells("11"), "cells": cells("11 12 13")}, "633, 3..", "632, 1.."),
    ("arrow", {"bulb": cells("11"), "cells": cells("11 12 13 12")}, "723", "523"),
    ("arrow", {"bulb": cells("13 14"), "cells": cells("13 12 11")}, "9312", "9321, 1212"),
    # A loop's closing step counts, and its repeated cell counts once.
    ("whisper", {"cells": cells("11 12 22 21 11")}, "16 71", "49 61"),
    ("renban", {"cells": cells("11 12 22 21 11")}, "12 34", "12 35"),
    ("entropic", {"cells": cells("11 12 22 21 11")}, [], "14 17"),
    ("sum-line", {"cells": cells("11 12 22 21 11")}, "13 97", "13 96"),
    ("renban-orders", {"cells": cells("15 17")}, "314265789", "314256789, 314263789"),
    ("renban-orders", {"cells": cells("11 12")}, "132", "213, 332"),
    ("arrow-repeat", {"cell": "R1C1", "direction": "SE"}, "13 41, 2.. ... ..2", "13 42, 23 42"),
]


@pytest.mark.parametrize(("kind", "fields", "holds", "breaks"), ON_THE_GRID)
def test_on_the_grid(kind, fields, holds, breaks):
    judge(kind, holds, breaks, **fields)


ARROW = {"kind": "arrow-repeat", "cell": "R1C1", "direction": "SE"}
SPLIT = boxes("11 12 21", "13 22 23")
WITH_OTHER_RULES = [
    ("nonconsecutive", {}, [dot("ratio")], "124", "123"),
    ("nonconsecutive", {"lifted_by": ["difference"]}, [dot("ratio")], "24", "12"),
    ("nonconsecutive", {"exempt": [cells("12 11")]}, [], "124", "134"),
    ("negative-ratio", {"values": [3]}, [dot("difference")], "136, 524", "526"),
    ("negative-xv", {}, [dot("xv")], "142", "514, 519"),
    ("negative-xv", {}, [dot("difference")], "12", "23"),
    ("region-sum", {"cells": cells("11 12 22 21")}, [SPLIT], "12. 33.", "12. 14., 11. 13."),
    ("region-sum", {"cells": cells("11 12 22 21"), "pooled": True}, [SPLIT], "12. 14.", "12. 33."),
    ("region-sum", {"cells": cells("11 12 22 21 11")}, [SPLIT], "12. 14.", "12. 33."),
    ("region-sum", {"cells": cells("11 12")}, [SPLIT], "19. ...", []),
    ("box-indexer", {"cell": "R2C1"}, [SPLIT], "3.. 1.., ... 3..", "23. 1.."),
    ("disjoint-groups", {}, [SPLIT], "122 331", "121 ..., .2. .2."),
    ("diagonal-repeats", {}, [ARROW], "123 415 678", "123 415 671, 234 526 789, 123 245 678"),
    ("arrow-digits", {"digits": [1, 1]}, [ARROW], "1, .", "2"),
]


@pytest.mark.parametrize(("kind", "fields", "others", "holds", "breaks"), WITH_OTHER_RULES)
def test_with_other_rules(kind, fields, others, holds, breaks):
    judge(kind, holds, breaks, others, **fields)


def test_zero_is_even_and_no_building():
    judge("even", "0", "1", (), range(4), cell="R1C1")
    judge("skyscraper", "0132", "0123", (), range(4), clue="R1C0", value=2)


def test_a_pill_joins_the_figures_of_large_digits():
    row = [Cell(1, col) for col in range(1, 11)]
    board = Board(
        Grid(rows=1, cols=10, digits=range(1, 17)), digits=dict(zip(row, [1, 12, *[14] * 8], strict=True))
    )
    arrow = rule_from_data({"kind": "arrow", "bulb": row[:2], "cells": row[1:]})
    assert list(arrow.check(board)) == []


def test_disjoint_groups_may_keep_the_default_boxes():
    rows, board = [boxes("11 12 13 14", "21 22 23 24")], "1.1. .... .... ...."
    judge("disjoint-groups", board, [], rows)
    judge("disjoint-groups", [], board, rows, by_region=False)


def test_windoku_has_four_windows_one_cell_in():
    windows = rule_from_data({"kind": "windoku"}).windows(Grid(rows=9, cols=9))
    assert [(str(window[0]), str(window[-1])) for window in windows] == [
        ("R2C2", "R4C4"),
        ("R2C6", "R4C8"),
        ("R6C2", "R8C4"),
        ("R6C6", "R8C8"),
    ]


def test_same_digit_set_and_doppelganger():
    judge("same-digit-set", "15 51", "15 21")
    judge("doppelganger", "01 20", "01 10, 12 21", (), range(3))


def shaded(pattern, digits=None):
    return {"shading": pattern} | ({"digits": digits} if digits else {})


def test_still_life_ignores_births_beyond_the_edge_unless_told():
    tub, table = shaded(".#. #.# .#."), shaded("#### #..# ....")
    judge("still-life", [tub, table, shaded("... ..."), shaded("#? ??")], [shaded("#. .."), shaded("## #.")])
    judge("still-life", [tub], [table], beyond_edge=True)


def test_yin_yang_joins_both_colours_by_sides_and_bans_plain_squares():
    judge("yin-yang", [shaded("## #."), shaded("#?#")], [shaded("#. .#"), shaded(".. .."), shaded(".#.")])


@pytest.mark.parametrize(
    ("fields", "count"),
    [
        ({"state": "same", "includes_self": True}, 3),
        ({"state": "other"}, 1),
        ({"state": "same", "includes_self": True, "beyond_edge": True}, 8),
        ({"state": "unshaded"}, 2),
    ],
)
def test_a_corner_has_three_neighbours(fields, count):
    holds, breaks = ([shaded(".# ..", f"{digit}. ..")] for digit in (count, count + 1))
    judge("neighbour-count", holds, breaks, cell="R1C1", **fields)


def test_unshaded_cells_are_neither_counted_nor_in_the_way():
    judge("shaded-skyscraper", [shaded(".###", "9243")], [shaded("####", "9243")], clue="R1C0", value=2)
    judge("shaded-skyscraper", [shaded("..", "12")], [shaded(".#", "12")], clue="R1C0", value=0)


def divided(regions, digits):
    return [{"regions": regions, "digits": board} for board in digits.split(", ")]


def test_regions_join_by_sides_and_hold_each_digit():
    breaks = [*divided("AB BA", "12 12"), *divided("AA AB", "12 .."), *divided("AA BB", "11 22")]
    judge("chaos-construction", divided("AA BB", "12 21"), breaks, (), (1, 2))


def test_chess_sums_leap_borders_and_sight_does_not():
    judge("region-move-sum", divided("AB BA", "39 93"), divided("AB BB", "39 93"), cell="R1C1", move="king")
    judge(
        "region-move-sum",
        divided("ABB BBA", "499 994"),
        divided("AAA AAB", "499 994"),
        cell="R1C1",
        move="knight",
    )
    judge("region-sight", divided("AABA ABBB", "3... ...."), divided("AABA ABBB", "4... ...."), cell="R1C1")
    judge("chaos-arrow", divided("AABA", "1..."), divided("AABA", "2..."), cell="R1C1", arms=["E"])
    judge("chaos-count", divided("AB BA", "2. .."), divided("AB BA", "1. .."), cell="R1C1")


SQUARE = [("11", "12"), ("12", "22"), ("21", "22"), ("11", "21")]


def loop_faults(kind, steps, digits="1357 7531", shading=None, **fields):
    loop = tuple(tuple(cells(" ".join(step))) for step in steps)
    layers = answer(**shaded(shading, digits) if shading else {"digits": digits}).model_copy(
        update={"loop": loop}
    )
    rule = rule_from_data({"kind": kind, **fields})
    puzzle = Puzzle(grid=Grid(rows=2, cols=4, digits=range(1, 10)), rules=(rule, {"kind": "rows"}))
    return [fault.message for fault in rule.check(Board.of(puzzle, layers))]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([], "there is no loop"),
        (SQUARE[1:], "it ends here"),
        ([*SQUARE, ("12", "13")], "it branches"),
        ([*SQUARE[:2], ("11", "22")], "does not join cells that share a side"),
        ([SQUARE[0], SQUARE[0]], "is taken twice"),
        ([*SQUARE, ("13", "14"), ("14", "24"), ("23", "24"), ("13", "23")], "not joined to the rest"),
    ],
)
def test_a_finished_loop_is_one_closed_walk(steps, words):
    assert any(words in message for message in loop_faults("single-loop", steps))


def test_a_loop_may_be_open_while_digits_are_missing():
    assert loop_faults("single-loop", SQUARE[1:], "135. 7531") == loop_faults("single-loop", SQUARE) == []


def test_loop_neighbours_are_one_step_apart_unless_told():
    assert loop_faults("loop-anti-kropki", SQUARE[1:], "1357 7531") == []
    assert loop_faults("loop-anti-kropki", SQUARE[1:], "1257 5731") == []
    assert len(loop_faults("loop-anti-kropki", SQUARE[1:], "1257 5731", side_by_side=True)) == 1


def test_only_shaded_digits_count_the_loop():
    assert loop_faults("loop-neighbour-count", SQUARE, "1327 7521", "..#. ....") == []
    assert len(loop_faults("loop-neighbour-count", SQUARE, "1327 7521", "..## ....")) == 1


def test_a_violation_names_its_place_and_its_numbers():
    (fault,) = faults("killer", "59", cells=cells("11 12"), total=15)
    assert (fault.message, fault.cells) == ("Cage at R1C1: digits sum to 14, not 15", tuple(cells("11 12")))
