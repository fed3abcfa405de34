import pytest

import gridglot
from gridglot.converters.common.rules_text import rules_text
from gridglot.converters.common.writing import WriteOptions
from gridglot.recognition import recognise
from gridglot.rules.cells import Minimum
from gridglot.rules.lines import Renban, Whisper
from gridglot.rules.sets import Clone
from gridglot.rules.tipped_lines import Thermo
from gridglot.schema import Cell, Fog, Grid, Path, Puzzle, Rule, Unexplained
from gridglot.schema.puzzle import Pencil
from tests.recognition.boards import GRID, HOUSES, RED, cage, cells, line, read, thermo, variant_rules
from tests.registry import own_registry  # noqa: F401

FORMATS = ("sudokupad", "penpa", "fpuzzles")


def made(*rules, **fields):
    return Puzzle(grid=GRID, rules=(*HOUSES, *rules), **fields)


def written_text(puzzle):
    return rules_text(puzzle, WriteOptions()).text


def through(puzzle, target):
    return gridglot.load(gridglot.convert(puzzle, to=target).text)


def test_only_what_the_text_lacks_is_added():
    puzzle = read("Sudoku. The red line is a renban.", line("R1C1 R1C2", RED), cage("R2C1 R2C2", "5"))
    added = "Digits in a cage do not repeat, and sum to its clue if it has one."
    assert written_text(puzzle) == f"{puzzle.rules_text}\n\n{added}"


def test_a_hand_written_puzzles_text_is_read_before_adding_to_it():
    puzzle = made(Thermo(cells=cells("R1C1 R1C2")), rules_text="Sudoku. Thermos rise from the bulb.")
    assert written_text(puzzle) == puzzle.rules_text


def test_a_suspended_rule_gets_no_sentence():
    puzzle = read("Sudoku. A cage is prime.", cage("R2C1 R2C2", "5"))
    assert written_text(puzzle) == puzzle.rules_text


@pytest.mark.parametrize("target", FORMATS)
def test_a_doubt_that_cannot_be_shown_outlives_conversion(target):
    puzzle = made(unexplained=(Unexplained(kind="data", text="custom code"),))
    assert "custom code" in through(puzzle, target).unexplained[0].text


@pytest.mark.parametrize("target", FORMATS)
def test_touching_lines_of_one_colour_stay_two(target):
    puzzle = made(Renban(cells=cells("R1C1 R1C2 R1C3")), Renban(cells=cells("R1C3 R2C3 R3C3")))
    found = {frozenset(rule.cells) for rule in through(puzzle, target).rules[3:]}
    assert found == {frozenset(rule.cells) for rule in puzzle.rules[3:]}


@pytest.mark.parametrize("target", FORMATS)
def test_one_look_with_two_meanings_is_told_apart_by_cells(target):
    puzzle = made(Whisper(cells=cells("R1C1 R1C2"), gap=6), Whisper(cells=cells("R5C1 R5C2"), gap=3))
    assert variant_rules(through(puzzle, target)) == variant_rules(puzzle)


@pytest.mark.parametrize("target", FORMATS)
def test_unusual_digits_are_stated(target):
    puzzle = Puzzle(grid=Grid(rows=9, cols=9, digits=range(9)), rules=HOUSES)
    assert through(puzzle, target).grid.digits == tuple(range(9))


@pytest.mark.parametrize("target", FORMATS)
def test_cells_deep_inside_a_minimum_area_stay_in_it(target):
    puzzle = made(Minimum(cells=tuple(Cell(row, col) for row in range(2, 6) for col in range(2, 6))))
    assert variant_rules(through(puzzle, target)) == variant_rules(puzzle)


@pytest.mark.parametrize("target", FORMATS)
def test_declared_clones_keep_their_partners_although_the_text_names_clones(target):
    clones = Clone(groups=(cells("R1C1 R4C4"),)), Clone(groups=(cells("R1C5 R7C7"),))
    puzzle = read("Sudoku. Grey areas are clones.", declared=(*HOUSES, *clones))
    assert all(rule.stated for rule in puzzle.rules)
    again = through(puzzle, target)
    assert (variant_rules(again), again.unexplained) == (variant_rules(puzzle), ())


@pytest.mark.parametrize("target", FORMATS)
def test_pencil_marks_may_be_clues_in_any_format(target):
    puzzle = recognise(made(pencil=Pencil(center={Cell(1, 1): ("1", "2")})))
    assert [item.text for item in puzzle.unexplained] == ["pencil marks"]
    assert through(puzzle, target).unexplained
    assert recognise(puzzle, standard=True).unexplained == ()


@pytest.mark.parametrize(("fog", "left"), [(None, []), (Fog(), ["white line"])])
def test_a_white_line_shows_only_against_fog(fog, left):
    seven = Path(points=((1.3, 1.2), (1.7, 1.2), (1.4, 1.8)), color="#ffffff", level="grid")
    puzzle = recognise(made(drawing=[seven], fog=fog))
    assert [item.text for item in puzzle.unexplained] == left
    assert {bool(through(puzzle, target).unexplained) for target in FORMATS} == {bool(left)}


@pytest.mark.parametrize("target", FORMATS)
def test_sentences_can_be_turned_off_at_the_price_of_a_loss(target):
    puzzle = made(Whisper(cells=cells("R1C1 R1C2"), gap=6))
    result = gridglot.convert(puzzle, target, add_sentences=False)
    assert gridglot.load(result.text).rules_text == ""
    if target != "fpuzzles":  # which declares it
        assert any("does not say" in loss.message and "6" in loss.message for loss in result.losses)


@pytest.mark.usefixtures("own_registry")
@pytest.mark.parametrize("target", FORMATS)
def test_a_rule_without_a_wording_is_a_loss_and_gets_no_filler(target):
    class RoundOff(Rule):
        kind: str = "round-off"
        title = "Round off"

        def check(self, board):
            return iter(())

    result = gridglot.convert(made(RoundOff()), target)
    assert "nothing tells a player what the rule Round off means" in result.losses[0].message
    again = gridglot.load(result.text)
    assert "Round off rules apply" not in again.rules_text
    assert again.unexplained


@pytest.mark.parametrize("target", ["sudokupad", "fpuzzles"])
def test_a_puzzle_without_a_text_gains_none_for_its_conventions(target):
    again = through(read("", *thermo("R1C1 R1C2")), target)
    assert again.rules_text == ""
    assert [bool(rule.suspended) for rule in again.rules if rule.kind == "thermo"] == [True]
