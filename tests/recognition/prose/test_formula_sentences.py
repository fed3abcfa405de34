"""Sentences that become formulas or variants, each with entries that keep it and entries that break it."""

import pytest

import gridglot
from gridglot.recognition import recognise
from gridglot.recognition.prose.puzzle_title import title_doubts
from gridglot.recognition.prose.reader import read_prose
from gridglot.rules.pairs import AntiKnight
from gridglot.schema import Puzzle, Solution
from tests.recognition.boards import GRID, HOUSES, RED, arrow, cage, circle, dot, fills, line, text, thermo

ROW = "R1C1 R1C2 R1C3"
LINE, DOT, CAGE = [line(ROW, RED)], [dot("R1C1 R1C2")], [cage(ROW, "6")]
OUTSIDE = [text("R1C0", "6")]

# The entries are the start of the first row, and after a space that of the second.
CASES = [
    ("Each cage totals a multiple of its label.", CAGE, "345", "346"),
    ("Cages do not total their labels.", CAGE, "124", "123"),
    ("A cage totals one more or one less than its label.", CAGE, "124", "123"),
    ("Entries in a cage do not repeat, and total at least the label.", CAGE, "129", "229"),
    ("Cages total their labels. Entries in a cage are odd.", [cage(ROW, "9")], "135", "234"),
    ("In each cage one entry is the total of the others.", [cage(ROW)], "347", "348"),
    ("No two cages have the same total.", [cage("R1C1 R1C2"), cage("R1C3 R1C4")], "1235", "1423"),
    ("Each cage holds a unique set of entries.", [cage("R1C1 R1C2"), cage("R1C3 R1C4")], "1213", "1221"),
    ("Neighbours on a red line differ by at most 2.", LINE, "134", "145"),
    ("Neighbours on a red line do not differ by 5 or more.", LINE, "159", "169"),
    ("Any two entries on a red line differ by at least 3.", LINE, "147", "193"),
    ("Neighbours on a red line total a prime number.", LINE, "125", "127"),
    ("Neighbours on a red line have a constant difference.", LINE, "147", "146"),
    ("Every run of three cells on a red line totals a multiple of 5.", LINE, "127", "128"),
    ("Red lines hold only prime numbers.", LINE, "257", "259"),
    ("A red line holds exactly two even entries.", LINE, "245", "246"),
    ("The entries on a red line are all odd or all even.", LINE, "246", "245"),
    ("Entries on a red line rise in one direction or the other.", LINE, "931", "391"),
    ("The largest entry on a red line is at one of its ends.", LINE, "319", "391"),
    ("On a thermometer, entries fall from the bulb.", thermo(ROW), "931", "139"),
    ("Entries on an arrow multiply to the entry in its circle.", arrow(ROW), "623", "523"),
    ("The circled entry is the average of the entries on its arrow.", arrow(ROW), "435", "835"),
    ("Entries linked by a white dot are not consecutive.", DOT, "13", "12"),
    ("Entries linked by a white dot are in a 2:3 ratio.", DOT, "64", "63"),
    ("Entries linked by a white dot are consecutive or in a 1:2 ratio.", DOT, "48", "47"),
    ("An outside clue is the largest of the first three entries.", OUTSIDE, "1629", "1729"),
    ("An outside clue totals the 2nd and 3rd cells.", OUTSIDE, "915", "159"),
    ("An outside clue is the first odd or the first even entry.", OUTSIDE, "162", "126"),
    ("An outside clue gives all the entries next to the 9.", [text("R1C0", "26")], "16923", "16932"),
    ("Entries in a circle cannot be in the four cells around it.",
     [circle("R1C1 R2C2", size=0.6, stroke="#000000"), text("R1C1 R2C2", "12")], "34 56", "34 52"),
    ("A circled entry is the total of its orthogonal neighbours.", [circle("R1C1", RED)], "52 3", "62 3"),
    ("Each grey region holds exactly two different entries.", fills(ROW), "121", "123"),
    ("Vertically adjacent entries are never consecutive.", [], "12 45", "12 25"),
    ("Even entries cannot be orthogonally adjacent.", [], "21 14", "24"),
    ("No 2x2 area is all odd or all even.", [], "13 52", "13 57"),
]  # fmt: skip


def read(rules_text, *shapes):
    return recognise(Puzzle(grid=GRID, rules_text=rules_text, drawing=shapes))


def is_broken(puzzle, entries):
    rows = [row.ljust(9, ".") for row in entries.split()]
    solution = Solution(digits=rows + ["." * 9] * (9 - len(rows)))
    return gridglot.verify(puzzle, solution).verdict == "invalid"


@pytest.mark.parametrize(("rules_text", "shapes", "keeps", "breaks"), CASES, ids=[case[0] for case in CASES])
def test_a_regular_sentence_is_checked(rules_text, shapes, keeps, breaks):
    puzzle = read(rules_text, *shapes)
    assert puzzle.unexplained == ()
    assert (is_broken(puzzle, keeps), is_broken(puzzle, breaks)) == (False, True)


@pytest.mark.parametrize("target", ["sudokupad", "penpa"])
def test_a_formula_is_read_again_from_a_link(target):
    puzzle = read("Neighbours on a red line differ by at most 2.", *LINE)
    again = gridglot.load(gridglot.convert(puzzle, to=target).text)
    assert (again.rules_text, again.unexplained) == (puzzle.rules_text, ())
    assert is_broken(again, "145")


def test_a_formula_that_ignores_a_label_does_not_explain_it():
    assert read("Entries in a cage are odd.", *CAGE).unexplained


PLACED = "Each row, column and box has one doubler."
WORTH = "A doubler counts as twice its digit."


@pytest.mark.parametrize(
    ("rules_text", "expected"),
    [
        (f"{PLACED} {WORTH}", {"each_digit": False, "applies_to": ()}),
        (f"Doublers: {PLACED} Each digit is in one doubler. {WORTH}", {"each_digit": True, "applies_to": ()}),
        (f"{PLACED} {WORTH[:-1]} on arrows.", {"each_digit": False, "applies_to": ("arrow",)}),
        (
            f"{PLACED} {WORTH[:-1]} for arrows and cages.",
            {"applies_to": ("arrow", "killer", "multi-sum", "product", "sum")},
        ),
        ("Usual doubler rules apply.", {"each_digit": True, "applies_to": ()}),
    ],
)
def test_doublers_are_put_together_from_their_sentences(rules_text, expected):
    puzzle = read(rules_text)
    [rule] = puzzle.rules
    assert (rule.kind, puzzle.unexplained) == ("doublers", ())
    assert expected.items() <= rule.parameters().items()


@pytest.mark.parametrize(
    "rules_text",
    [
        WORTH,
        PLACED,
        f"{PLACED} {WORTH[:-1]} for arrows and lines.",
        f"{PLACED} A doubler counts as half its digit.",
        "Shade some cells so that the shaded cells are orthogonally connected.",
    ],
)
def test_a_variant_that_is_half_defined_is_not_read(rules_text):
    puzzle = read(rules_text)
    assert (puzzle.rules, bool(puzzle.unexplained)) == ((), True)


def test_beside_doublers_a_ban_on_repeated_values_is_no_ban_on_repeated_digits():
    [item, *_] = read(f"{PLACED} {WORTH} Values do not repeat in a cage.", *CAGE).unexplained
    assert item.text == "Values do not repeat in a cage."


def test_yin_yang_is_put_together_from_its_sentences():
    puzzle = read("The cells of each colour are orthogonally connected. No 2x2 area is entirely one colour.")
    assert [rule.kind for rule in puzzle.rules] == ["yin-yang"]


@pytest.mark.parametrize(
    ("title", "rules_text", "rules", "is_doubted"),
    [
        ("An Antiknight Evening", "", (), True),
        ("Non-Consecutive", "Sudoku.", (), True),
        ("An Antiknight Evening", "", (AntiKnight(),), False),
        ("An Antiknight Evening", "Even entries are never a knight's move apart.", (), False),
        ("A Knight to Remember", "", (), False),
    ],
)
def test_a_title_that_names_a_missing_rule_is_a_doubt(title, rules_text, rules, is_doubted):
    assert any(title_doubts(title, read_prose(rules_text, GRID), (*HOUSES, *rules))) is is_doubted
