import pytest

from gridglot import GridglotError, Solution, verify
from gridglot.verification import lined_up, needed_layers
from tests.verification.puzzles import flags, latin, plain, with_layer

FLAG, STAR = {"type": "flag"}, {"type": "flag", "look": "star"}
ONE_A_ROW = "all(count(hot(c) for c in r) == 1 for r in rows)"
DIGITS = ["12", "21"]
RING = [("R0C1", "R1C1"), ("R1C0", "R1C1"), ("R1C1", "R1C2"), ("R1C1", "R2C1")]


def answer(digits=None, **layers):
    return Solution(digits=digits, layers=layers)


@pytest.mark.parametrize(
    ("layers", "verdict"),
    [
        ({"hot": flags("#.", ".#")}, "valid"),
        ({"hot": flags("##", ".#")}, "invalid"),
        ({"hot": flags("#.", "??")}, "incomplete"),
        ({"hot": flags("##", "??")}, "invalid"),
        ({}, "incomplete"),
        ({"cold": flags("#.", ".#")}, "incomplete"),
    ],
)
def test_a_flag_beside_digits(layers, verdict):
    assert (
        verify(with_layer("hot", FLAG, ONE_A_ROW, digits=True), answer(DIGITS, **layers)).verdict == verdict
    )


def test_an_absent_and_an_unknown_layer_are_named():
    report = verify(with_layer("hot", FLAG, ONE_A_ROW, digits=True), answer(DIGITS, cold=flags("#.", "..")))
    assert report.missing == ('The answer has no layer "hot".',)
    assert report.notes == ('No rule is about the layer "cold", so that part of the answer was not checked.',)


def test_a_layer_of_another_type_is_refused():
    with pytest.raises(GridglotError, match="has the type number, but the puzzle's has the type flag"):
        verify(with_layer("hot", FLAG, ONE_A_ROW), answer(hot={"type": "number", "rows": DIGITS}))


def test_a_layer_that_no_rule_reads_is_not_needed():
    assert verify(latin(2, layers={"hot": FLAG}), answer(DIGITS)).verdict == "valid"


def test_entries_must_suit_their_layer():
    puzzle = with_layer("h", {"type": "number", "min": 0, "max": 1}, "h(R1C1) == 1")
    report = verify(puzzle, answer(h={"type": "number", "rows": ["10", "07"]}))
    assert [v.message for v in report.violations] == ['In the layer "h", a number is not from 0 to 1 at R2C2']
    puzzle = with_layer("snake", {"type": "path"}, "snake(R1C1) or not snake(R1C1)")
    report = verify(puzzle, answer(snake={"type": "path", "lines": [("R1C1", "R2C2")]}))
    assert [v.rule for v in report.violations] == ["layer"]


def test_lines_are_final_unless_digits_or_they_are_undecided():
    edges = {"type": "edges"}
    puzzle = with_layer("fence", edges, "fence(R1C1) == 4")
    verdicts = [
        verify(puzzle, answer(fence={**edges, **lines})).verdict
        for lines in ({"lines": RING}, {"lines": RING[:3]}, {"lines": RING[:3], "undecided": RING[3:]})
    ]
    assert verdicts == ["valid", "invalid", "incomplete"]
    puzzle = with_layer("fence", edges, "fence(R1C1) == 4", digits=True)
    unfinished = {**edges, "lines": RING[:3]}
    assert verify(puzzle, answer(["1.", ".."], fence=unfinished)).verdict == "incomplete"
    assert verify(puzzle, answer(DIGITS, fence=unfinished)).verdict == "invalid"


@pytest.mark.parametrize("hot", [None, ("#.", ".#"), ("##", "##"), ("??", "?#")])
def test_scaffolding_only_has_to_exist(hot):
    rules = (ONE_A_ROW, "all(digit(c) == 1 for c in hot)", "hot(R1C1)")
    puzzle = with_layer("hot", {**FLAG, "scaffolding": True}, *rules, digits=True)
    layers = {"hot": flags(*hot)} if hot else {}
    assert needed_layers(puzzle) == ("digits",)
    assert verify(puzzle, answer(DIGITS, **layers)).verdict == "valid"
    assert verify(puzzle, answer(DIGITS[::-1], **layers)).verdict == "invalid"


def test_an_unknown_is_searched_for_within_its_range():
    spec, rule = {"type": "unknown", "min": 1, "max": 3}, "R1C1 + R2C2 == total"
    puzzle = with_layer("total", spec, rule, digits=True)
    assert verify(puzzle, answer(DIGITS)).verdict == "valid"
    assert verify(puzzle, answer(DIGITS[::-1])).verdict == "invalid"
    assert (
        verify(puzzle, answer(DIGITS[::-1], total={"type": "unknown", "values": {"": 4}})).verdict
        == "invalid"
    )


def test_scaffolding_that_is_not_searched_gives_no_verdict():
    spec = {"type": "regions", "scaffolding": True}
    report = verify(with_layer("part", spec, "part(R1C1, R1C2)", digits=True), answer(DIGITS))
    assert report.verdict == "incomplete"
    assert "Only a search can tell" in report.missing[0]


def test_a_rule_is_checked_on_values_under_a_modifier():
    cage = {"kind": "killer", "cells": ["R1C1", "R1C2"], "total": 5}
    doublers = {"kind": "doublers", "per_house": None, "each_digit": False}
    puzzle = latin(2, cage, doublers)
    verdicts = [
        verify(puzzle, answer(DIGITS, doubler=flags(top, ".."))).verdict for top in (".#", "#.", "??")
    ]
    assert verdicts == ["valid", "invalid", "incomplete"]


def test_layers_line_up_by_their_look():
    puzzle = with_layer("hot", STAR, ONE_A_ROW, digits=True)
    given = answer(DIGITS, stars=flags("#.", ".#", look="star"))
    assert list(lined_up(puzzle, given).layers) == ["hot"]
    assert (verify(puzzle, given).verdict, verify(puzzle, given).notes) == ("valid", ())


def test_another_look_stands_in_only_where_there_are_no_digits():
    shaded = Solution(digits=DIGITS, shading=["##", ".."])
    assert verify(with_layer("hot", STAR, ONE_A_ROW, digits=True), shaded).verdict == "incomplete"
    report = verify(with_layer("hot", STAR, ONE_A_ROW), Solution(shading=["#.", ".#"]))
    assert (report.verdict, report.notes) == (
        "valid",
        ('The answer\'s shading stood in for the layer "hot".',),
    )


@pytest.mark.parametrize("rows", [("#.", ".#"), (".?", "?."), ("#?", "?#")])
def test_circles_stand_in_for_a_flag(rows):
    report = verify(with_layer("hot", STAR, ONE_A_ROW), answer(circles=flags(*rows, look="circle")))
    assert report.solution.layers["hot"].rows == ((True, False), (False, True))


def test_two_layers_that_suit_are_not_guessed_between():
    given = Solution(shading=["#.", ".#"], layers={"bulbs": flags("#.", ".#", look="bulb")})
    assert verify(with_layer("hot", STAR, ONE_A_ROW), given).verdict == "incomplete"


def test_regions_and_edges_stand_for_each_other():
    frameless = {"rows": 2, "cols": 2, "frame": False}
    puzzle = with_layer("fence", {"type": "edges"}, "fence(R1C1) == 2", grid=frameless)
    assert verify(puzzle, Solution(regions=["AB", "BB"])).verdict == "valid"
    puzzle = plain(2, {"kind": "formula", "holds": "len(region(R1C1)) == 1"})
    assert verify(puzzle, answer(edges={"type": "edges", "lines": RING})).verdict == "valid"
    assert verify(puzzle, answer(edges={"type": "edges", "lines": RING[:3]})).verdict == "incomplete"


def test_clue_numbers_that_no_rule_reads_leave_it_unproven():
    shaded, givens = Solution(shading=[".#", "##"]), {"R1C1": 1}
    connected = {"kind": "shading-connected"}
    assert verify(plain(2, connected, givens=givens), shaded).verdict == "unproven"
    islands = {"kind": "formula", "holds": "all(len(area(c, unshaded)) == given(c) for c in givens)"}
    assert verify(plain(2, connected, islands, givens=givens), shaded).verdict == "valid"


def test_the_puzzles_notes_are_in_every_report():
    assert verify(latin(2, notes=["The text was not read."]), "12\n21").notes == ("The text was not read.",)


@pytest.mark.parametrize(
    ("own", "other", "verdict"), [(3, 3, "valid"), (3, 4, "unproven"), (4, 3, "unproven"), (4, 5, "invalid")]
)
def test_a_verdict_needs_both_readings_of_a_drawing(own, other, verdict):
    cage = {"kind": "killer", "cells": ["R1C1", "R1C2"]}
    reading = {"when": "if the label is another", "rules": [{**cage, "total": other}]}
    report = verify(latin(2, {**cage, "total": own, "other_readings": [reading]}), "12\n21")
    assert report.verdict == verdict
    assert all("if the label is another" in entry.why for entry in report.unchecked)
