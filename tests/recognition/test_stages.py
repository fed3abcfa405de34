"""The stages pass values: none changes what it is given, and nothing is found again by its text."""

from copy import deepcopy

from gridglot.recognition.binding.drawings import remaining_shapes
from gridglot.recognition.binding.interpretation import interpret
from gridglot.recognition.binding.rules import bind_rules
from gridglot.recognition.marks import find_marks
from gridglot.recognition.prose.reader import read_prose
from tests.recognition.boards import GREEN, GRID, HOUSES, RED, cage, line, read

WHISPER = "Adjacent digits along a green line differ by at least 5."


def test_one_interpretation_serves_several_drawings():
    interpretation = interpret(read_prose(WHISPER, GRID))
    before = deepcopy(interpretation)
    green, red = (find_marks([line("r1c1 r1c2", color)], GRID) for color in (GREEN, RED))

    first = bind_rules(interpretation, HOUSES, green, GRID)
    other = bind_rules(interpretation, HOUSES, red, GRID)

    assert [(rule.kind, mark) for rule, mark in first.rules if mark] == [("whisper", green.marks[0])]
    assert other.unexplained == red.marks
    assert [sentence.text for sentence in other.unmatched] == [WHISPER]
    assert bind_rules(interpretation, HOUSES, green, GRID) == first
    assert interpretation == before


def test_a_claim_points_at_its_sentence_by_id():
    [meaning] = interpret(read_prose(f"Normal sudoku rules apply. {WHISPER}", GRID)).meanings
    assert meaning.source.sentence == 1


def test_sentences_that_are_quoted_alike_are_both_reported():
    start = "Digits " + "in the grid " * 14
    sentences = [f"{start}along a {color} line differ by at least 5." for color in ("green", "red")]
    found = read(" ".join(sentences)).unexplained
    assert [item.text for item in found] == sentences
    assert all("can't find" in item.why for item in found)


def test_a_sentence_that_is_written_twice_is_reported_once():
    assert [item.text for item in read(f"{WHISPER} {WHISPER}").unexplained] == [WHISPER]


def test_a_rule_takes_only_its_own_copy_of_a_shape():
    drawing = (cage("r1c1 r1c2", "5"), cage("r1c1 r1c2", "5"))
    first, second = find_marks(drawing, GRID).marks
    assert remaining_shapes(drawing, [first]) == drawing[1:]
    assert remaining_shapes(drawing, [first, second]) == ()
