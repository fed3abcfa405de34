import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridglot
from gridglot.recognition.prose.grammar import english
from gridglot.recognition.prose.sentences import split_sentences
from gridglot.rules.tipped_lines import Thermo
from gridglot.schema import Solution
from tests.recognition.boards import (
    BLUE,
    GREEN,
    GREY,
    HOUSES,
    PURPLE,
    RED,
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

ROW = "R1C1 R1C2 R1C3"
PAIR = "R1C1 R1C2"
BOTH_DOTS = [dot(PAIR), dot("R2C1 R2C2", "#000000")]
CAGE = [cage(PAIR, "12")]

UNDERSTOOD = [
    ("Neighbours along the green line are at least six apart.", [line(ROW, GREEN)], [f"whisper {ROW} 6"]),
    ("Green: whisper, neighbours are at least 6 apart.", [line(ROW, GREEN)], [f"whisper {ROW} 6"]),
    ("Green: Dutch whisper.", [line(ROW, GREEN)], [f"whisper {ROW} 4"]),
    (
        "The pink line holds a run of consecutive numbers, in whatever order.",
        [line(ROW, PURPLE)],
        [f"renban {ROW}"],
    ),
    (
        "Each blue line has an equal total in every box that it visits.",
        [line(ROW, BLUE)],
        [f"region-sum {ROW} False"],
    ),
    ("Odd and even entries alternate on a red line.", [line(ROW, RED)], [f"parity-line {ROW}"]),
    (
        "Any three successive cells on the line hold one of {1, 2}, one of {3, 4, 5} and one of {6, 7, 8, 9}.",
        [line(ROW)],
        [f"entropic {ROW} 1 2 3 4 5 6 7 8 9"],
    ),
    (
        "Red lines are renbans; blue lines are palindromes.",
        [line(ROW, RED), line("R2C1 R2C2", BLUE)],
        ["palindrome R2C1 R2C2", f"renban {ROW}"],
    ),
    ("From its bulb, a thermo's entries rise or remain equal.", thermo(ROW), [f"slow-thermo {ROW}"]),
    ("THERMOS:\nStarting at a bulb, entries never decrease.", thermo(ROW), [f"slow-thermo {ROW}"]),
    ("Moonbeams: on a thermometre, entries ascend from the bulb.", thermo(ROW), [f"thermo {ROW}"]),
    ("A circled entry equals the total of its arrow.", arrow(ROW), [f"arrow R1C1 {ROW}"]),
    ("Every cage totals its label. Entries may repeat.", CAGE, [f"sum {PAIR} 12"]),
    ("Every cage totals its label, with no duplicates.", CAGE, [f"killer {PAIR} 12"]),
    ("A cage's label is the product of its entries.", CAGE, [f"product {PAIR} 12"]),
    ("Entries in a cage may repeat, and total 11.", [cage(PAIR)], [f"sum {PAIR} 11"]),
    ("Every cage totals 11.", [cage(PAIR)], [f"killer {PAIR} 11"]),
    (
        "A white dot links consecutive entries, and a black dot links entries in the ratio 2:1.",
        BOTH_DOTS,
        [f"difference {PAIR} 1", "ratio R2C1 R2C2 2"],
    ),
    ("Entries beside a white dot differ by 3.", [dot(PAIR)], [f"difference {PAIR} 3"]),
    (
        "White dots link consecutive entries. All possible white dots are drawn.",
        [dot(PAIR)],
        [f"difference {PAIR} 1", "nonconsecutive difference ratio"],
    ),
    ("White dots link consecutive entries. Not every dot is drawn.", [dot(PAIR)], [f"difference {PAIR} 1"]),
    (
        "A pair linked by X totals ten. All Xs are drawn.",
        [text(PAIR, "X")],
        ["negative-xv xv 10", f"xv {PAIR} 10"],
    ),
    (
        "Gray squares hold even entries, gray circles odd.",
        [square("R1C1"), circle("R2C2", GREY)],
        ["even R1C1", "odd R2C2"],
    ),
    ("A shaded cell is larger than its orthogonal neighbours.", fills("R2C2"), ["maximum R2C2"]),
    ("The shaded areas are copies.", fills("R1C1 R1C2 R3C3 R3C4"), ["clone R1C1 R3C3 R1C2 R3C4"]),
    (
        "An outside clue totals the entries between the 2 and the 8.",
        [text("R0C1", "9")],
        ["sandwich R0C1 9 2 8"],
    ),
    ("An outside clue totals the nearest three entries.", [text("R1C0", "9")], [f"sum {ROW} 9"]),
    ("All Xs and Vs are drawn.", [text(PAIR, "X")], ["negative-xv xv 5 10", f"xv {PAIR} 10"]),
    ("All kropki dots are drawn.", [dot(PAIR)], [f"difference {PAIR} 1", "nonconsecutive difference ratio"]),
    ("Equal entries are never a knight's move apart.", [], ["anti-knight"]),
    ("No domino can hold consecutive entries.", [], ["nonconsecutive"]),
    ("Neighbours without a dot can be consecutive.", [], []),
    ("Each pair that totals 5 is marked by a V.", [text(PAIR, "V")], ["negative-xv xv 5", f"xv {PAIR} 5"]),
    ("\ufeffAnti\xadking.", [], ["anti-king"]),
    ("Antiking.", [], ["anti-king"]),
    (
        "An arrow totals its circle, and its entries need not be in order.",
        arrow(ROW),
        ["arrow R1C1 " + ROW],
    ),
    ("The red line is merely decorative.", [line(ROW, RED)], []),
    ("Have a lot of fun! Thanks to Ada for testing.\n12 March 2026", [], []),
    ("Fog hides the board; a correct entry lifts it nearby. You never need to guess.", [], []),
    (
        "- Cages total their labels (for example, a 3 could hold 1 and 2. A 4 could hold 1 and 3).",
        CAGE,
        [f"killer {PAIR} 12"],
    ),
]


@pytest.mark.parametrize(
    ("rules_text", "shapes", "expected"), UNDERSTOOD, ids=[case[0][:50] for case in UNDERSTOOD]
)
def test_understood(rules_text, shapes, expected):
    puzzle = read(rules_text, *shapes)
    assert (variant_rules(puzzle), puzzle.unexplained) == (expected, ())
    assert not any(rule.suspended for rule in puzzle.rules)


TWISTS = [
    ("Every cage totals its label, except one.", CAGE),
    ("A cage's label is the total of all but one of its entries.", CAGE),
    ("One of the cages lies.", CAGE),
    ("Every cage has a different total.", CAGE),
    ("On a thermometer, entries rise toward the bulb.", thermo(ROW)),
    ("On a thermometer, entries rise from the bulb by at least 2.", thermo(ROW)),
    ("The red line is a renban or a palindrome.", [line(ROW, RED)]),
    ("Within cages, all possible dots are drawn.", [*CAGE, dot(PAIR)]),
    ("Top half: the red line is a renban.", [line(ROW, RED)]),
    ("An inequality sign points at the larger entry.", [text(PAIR, "<")]),
    ("The fog doubles any digit under it.", []),
    ("Thanks for solving, and keep every 7 off the diagonal.", []),
    ("Die Ziffern im Käfig ergeben zusammen die kleine Zahl.", CAGE),
    ("All odd circles are drawn.", [circle("R1C1", GREY)]),
    ("Every thermo is drawn.", thermo(ROW)),
    ("All instances of neighbours that differ by 4 are drawn.", []),
    ("A 1 cannot be adjacent to a 9, nor can 2 and 8.", []),
    ("Two of the boxes are magic squares.", []),
    ("Cages total their labels unless they are red.", CAGE),
    ("Each red line has a different set of consecutive entries.", [line(ROW, RED)]),
    ("The entry on an arrow is the total of the entries in its circle.", arrow(ROW)),
    ("Entries on a renban line total 20.", [line(ROW, RED)]),
    ("Red lines are renbans: their entries total 20.", [line(ROW, RED)]),
    ("Each cage holds an odd entry.", CAGE),
    ("Reversed: entries on a thermometer rise from the bulb.", thermo(ROW)),
    ("Even entries: a cage totals its label.", CAGE),
    ("Arrows and thermos rise from the bulb.", [*thermo(ROW), *arrow("R3C1 R3C2")]),
    ("A cage totals its label, e.g. 1 + 2, and must hold a 9.", CAGE),
    ("Cages do not always total their labels.", CAGE),
    ("Cages do not show their totals.", CAGE),
    ("A cage totals the entry in its top left cell.", CAGE),
    ("Neighbours on a green line differ by at least 3 and at most 4.", [line(ROW, GREEN)]),
    ("There are adjacent entries on a green line that differ by at least 3.", [line(ROW, GREEN)]),
    ("Entries in a circle are in exactly one of the four cells around it.", []),
    ("Enjoy, upside down!", []),
    ("Clues in the fog are not correct.", CAGE),
    ("Good luck, and mind the primes!", CAGE),
    ("The anti-king rule is not in force.", []),
    ("For example, r2c2 is odd.", []),
    ("A cage's label is the total of two of its entries.", [cage(ROW, "5")]),
    ("An entry may repeat once in a cage.", CAGE),
    ("The line starts and ends with the same entry.", [line(ROW)]),
    ("Orthogonally adjacent mines differ by at least 4.", []),
    ("Entries may repeat.", []),
    ("Diagonal sudoku.", []),
    ("The green line is a renban.", [line(ROW, RED)]),
]


@pytest.mark.parametrize(("rules_text", "shapes"), TWISTS, ids=[case[0][:50] for case in TWISTS])
def test_a_twist_is_quoted_and_accuses_nobody(rules_text, shapes):
    puzzle = read("Usual sudoku rules hold. " + rules_text, *shapes)
    assert rules_text in [item.text for item in puzzle.unexplained]
    assert all(rule.suspended for rule in puzzle.rules if rule.shapes)


@pytest.mark.parametrize("lifted", ["need not", "needn't", "do not have to", "don't need to"])
def test_what_need_not_hold_is_not_forbidden(lifted):
    assert variant_rules(read(f"Sudoku. Adjacent entries {lifted} be consecutive.")) == []


def test_a_line_goes_to_the_named_rule_whose_usual_colour_is_nearest():
    shapes = line(ROW, "#ffccaa"), line("R5C1 R5C2", "#ff6666")
    puzzle = read(
        "Any three successive entries on a line hold a low (123), a middle (456) and a high (789) one. "
        "Entries on a line alternate odd and even.",
        *shapes,
    )
    assert [found.split()[:2] for found in variant_rules(puzzle)] == [
        ["entropic", "R1C1"],
        ["parity-line", "R5C1"],
    ]


def suspended_kinds(puzzle):
    return {rule.kind for rule in puzzle.rules if rule.suspended}


def test_only_the_marks_that_a_sentence_names_are_suspended():
    rules_text = "Sudoku. Cages total their labels. Thermos rise from the bulb. A cage is prime."
    assert suspended_kinds(read(rules_text, *CAGE, *thermo("R3C1 R3C2"))) == {"killer"}


def test_a_sentence_on_what_digits_are_worth_suspends_every_clue():
    rules_text = (
        "Sudoku. Cages total their labels. Thermos rise from the bulb. Nine hidden cells are doublers."
    )
    assert suspended_kinds(read(rules_text, *CAGE, *thermo("R3C1 R3C2"))) == {"killer", "thermo"}


def test_a_sentence_on_which_digits_go_where_suspends_the_houses():
    assert suspended_kinds(read("In each row one cell stays empty.")) == {
        "digits",
        "rows",
        "columns",
        "boxes",
    }


@pytest.mark.parametrize(
    "aside",
    [
        "Entries may repeat on a comet as long as sudoku allows.",
        "Nine ghosts (entries 1-9) haunt the grid, one in each row, column and box.",
        "The snake visits all boxes except the middle one.",
        "On a grey thermometer, entries rise from the bulb.",
    ],
)
def test_an_aside_leaves_the_houses_alone(aside):
    assert suspended_kinds(read(f"Usual sudoku rules hold. {aside}")) == set()


@pytest.mark.parametrize(
    "sentence",
    ["Entries may repeat in the middle box.", "Ignore the boxes.", "Sudoku rules do not hold today."],
)
def test_a_sentence_that_goes_against_sudoku_suspends_the_houses(sentence):
    assert "boxes" in suspended_kinds(read(f"Usual sudoku rules hold. {sentence}"))


def test_a_known_sentence_whose_marks_are_missing_leaves_the_houses_alone():
    assert suspended_kinds(read("On a grey thermometer, entries rise from the bulb.")) == set()


def test_a_sentence_on_lines_of_one_colour_leaves_the_others_alone():
    rules_text = "Sudoku. Thermos rise from the bulb. Green lines are whispers. A red line is a comet."
    shapes = *thermo(ROW), line("R5C1 R5C2", GREEN), line("R7C1 R7C2", RED)
    assert suspended_kinds(read(rules_text, *shapes)) == set()


def test_a_sentence_that_names_no_subject_suspends_every_clue():
    assert suspended_kinds(read("Sudoku. Cages total their labels. One is a fib!", *CAGE)) == {"killer"}


def test_a_retraction_suspends_every_rule():
    puzzle = read("Sudoku. Cages total their labels. Just kidding!", *CAGE)
    assert all(rule.suspended for rule in puzzle.rules)


@pytest.mark.parametrize(
    ("digits", "suspended"), [("0-11", {"digits"}), ("2 to 12", {"digits"}), ("1-9", set())]
)
def test_an_unread_range_of_other_digits_suspends_the_digit_set(digits, suspended):
    assert suspended_kinds(read(f"Sudoku. Pick your favourites among the digits {digits}.")) == suspended


def test_an_entity_is_read_as_its_character():
    assert list(split_sentences("A knight&#39;s move &amp; a&notb.")) == ["A knight's move & a&notb."]


@pytest.mark.parametrize(
    ("rules_text", "fitting", "contrary", "shapes"),
    [
        ("Thermos rise from the bulb (e.g. {}).", "2-3-5", "2-2-5", thermo(ROW)),
        ("Thermos rise from the bulb (e.g. {}).", "1, 3, 5 but not 5, 3, 1", "5, 3, 1", thermo(ROW)),
        ("Red lines are renbans. For example, {} is a valid line.", "354", "135", [line(ROW, RED)]),
        ("Green lines are whispers. E.g. 3 can be next to {}.", "8", "4", [line(ROW, GREEN)]),
        ("Cages total their labels (e.g. 5+7={}).", "12", "35", CAGE),
        ("Cages total their labels. For example, a 12 cage would sum to {}.", "12", "13", CAGE),
    ],
)
def test_an_example_must_fit_its_rule(rules_text, fitting, contrary, shapes):
    assert read(rules_text.format(fitting), *shapes).unexplained == ()
    assert read(rules_text.format(contrary), *shapes).unexplained


def test_givens_that_may_have_moved_are_not_enforced():
    assert suspended_kinds(read("Sudoku. The given digits have slid one cell to the right.")) == {"givens"}


def test_a_heading_takes_no_lines_beyond_those_of_its_definition():
    shapes = line(ROW, PURPLE), line("R5C1 R5C2", GREEN)
    for joint in ": ", "\n":
        puzzle = read(f"Renban lines{joint}A pink line holds a run of consecutive entries.", *shapes)
        assert variant_rules(puzzle) == [f"renban {ROW}"]
        assert [item.text for item in puzzle.unexplained] == ["green line"]


def test_a_name_that_is_said_of_a_line_holds_beside_its_other_rules():
    puzzle = read("Red lines are renbans. Entries on a red line total 12.", line(ROW, RED))
    assert variant_rules(puzzle) == [f"renban {ROW}", f"sum {ROW} 12"]


def test_leave_to_repeat_is_not_believed_of_a_line_that_bans_it():
    puzzle = read("Sudoku. Red lines are renbans. Entries may repeat on a line.", line(ROW, RED))
    assert [item.text for item in puzzle.unexplained] == ["Entries may repeat on a line."]
    assert suspended_kinds(puzzle) == {"renban"}


def test_a_list_of_names_gives_each_mark_its_own_rule():
    puzzle = read("Sudoku, Odd, Even.", circle("R1C1", GREY), square("R2C2"))
    assert (variant_rules(puzzle), puzzle.unexplained) == (["even R2C2", "odd R1C1"], ())


def test_prose_changes_the_meaning_of_a_declared_rule():
    declared = (*HOUSES, Thermo(cells=cells(ROW)))
    assert variant_rules(read("These are slow thermos.", declared=declared)) == [f"slow-thermo {ROW}"]


def test_prose_sets_the_digits():
    assert read("Enter 0 to 8 once in each row, column and box.").grid.digits == tuple(range(9))


def test_standard_ignores_the_prose_even_after_it_was_read():
    doubted = read("Every cage totals its label, except one.", *CAGE)
    puzzle = gridglot.load(doubted.model_dump_json(), standard=True)
    assert (variant_rules(puzzle), puzzle.unexplained, suspended_kinds(puzzle)) == (
        [f"killer {PAIR} 12"],
        (),
        set(),
    )


@pytest.mark.parametrize(
    ("rules_text", "suspended"), [("", {"killer"}), ("Cages total their labels.", set())]
)
def test_the_links_own_solution_casts_doubt_on_convention_alone(rules_text, suspended):
    solution = Solution(digits=["12......."] + ["." * 9] * 8)
    assert suspended_kinds(read(rules_text, *CAGE, solution=solution)) == suspended


def test_each_rule_says_why_it_was_read_so():
    puzzle = read("The red line is a renban.", line(ROW, RED), *CAGE)
    assert [(rule.basis, rule.evidence) for rule in puzzle.rules[3:]] == [
        ("prose", 'the rules say "The red line is a renban."'),
        ("convention", "by convention, a dashed cage is a killer cage"),
    ]


def test_a_line_that_nothing_explains_is_named():
    [item] = read("", line(ROW, GREEN)).unexplained
    assert (item.kind, item.text, item.cells) == ("mark", "green line", cells(ROW))


def test_sentences_end_at_stops_but_not_at_shortenings():
    text = "1. One rule, i.e. this one.Another!\n• A wrapped\nline<br>Last"
    assert list(split_sentences(text)) == ["One rule, i.e. this one.", "Another!", "A wrapped line", "Last"]


def test_signs_that_look_like_a_tag_are_text():
    text = '<b>Keep</b> a<b and b>c, in <span style="color: red">red</span>.'
    assert list(split_sentences(text)) == ["Keep a<b and b>c, in red."]


def test_a_long_run_of_stops_is_one_sentence():
    assert len(list(split_sentences("Wait" + "." * 20_000 + "x"))) == 1


WORD = st.sampled_from(
    [*sorted(english().lexicon.symbols), *"( ) , : { } . 1 5 9 3x3 r1c1 r99c1 -4 1:2 ² ٣".split()]
)


@given(st.lists(WORD, max_size=14).map(" ".join) | st.text(max_size=40))
def test_any_text_is_read_without_fault_and_survives_json(rules_text):
    puzzle = read(rules_text, *CAGE, line("R5C5 R5C6", GREEN), text("R0C1", "9"))
    assert gridglot.load(puzzle.model_dump_json()) == puzzle
