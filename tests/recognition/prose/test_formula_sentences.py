"""Sentences that become formulas or variants, each with entries that keep it and entries that break it."""

import pytest

import gridglot
from gridglot.recognition import recognise
from gridglot.recognition.prose.grammar import english
from gridglot.recognition.prose.puzzle_title import title_doubts
from gridglot.recognition.prose.reader import read_prose
from gridglot.rules.pairs import AntiKnight
from gridglot.schema import CageOutline, Grid, Puzzle, Solution
from tests.recognition.boards import GRID, HOUSES, RED, arrow, cage, circle, dot, fills, line, text, thermo

ROW = "R1C1 R1C2 R1C3"
LINE, DOT, CAGE = [line(ROW, RED)], [dot("R1C1 R1C2")], [cage(ROW, "6")]
OUTSIDE, CIRCLE = [text("R1C0", "6")], [circle("R1C1", RED)]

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
    ("A circled entry counts the odd surrounding entries.", CIRCLE, "23 54", "23 57"),
    ("A circled entry counts the odd surrounding entries, including itself.", CIRCLE, "33 54", "23 57"),
    ("A circled entry is greater than its column number.", CIRCLE, "2", "1"),
    ("A circled entry is larger than all the cells a knight's move away.", CIRCLE, "5 ..4 .3", "5 ..4 .6"),
    ("A circled entry is consecutive with at least one orthogonal neighbour.", CIRCLE, "59 4", "59 3"),
    ("A circled entry is not a multiple of any orthogonal neighbour.", CIRCLE, "85 3", "84 3"),
    ("A circled entry is less than its row number. All possible circles are drawn.",
     [circle("R2C1", RED)], "99 12", "99 11"),
    ("The entries in column 1 are less than 8.", [], "19 7", "19 8"),
    ("The entries in row 1 total 45.", [], "123456789", "123456788"),
    ("A 7 is never orthogonally adjacent to an even entry.", [], "71 32", "71 23"),
    ("Each red line holds an entry equal to its length.", LINE, "139", "149"),
    ("A red line cannot hold a 5.", LINE, "146", "156"),
    ("For each entry on a red line, 10 minus it is on the line.", LINE, "159", "158"),
    ("A cage holds an equal number of odd and even entries.", [cage("R1C1 R1C2")], "12", "13"),
    ("Cages that share a side have different totals.", [cage("R1C1 R1C2"), cage("R1C3 R1C4")], "1235", "1423"),
    ("Cages of the same size have the same total.", [cage("R1C1 R1C2"), cage("R1C3 R1C4")], "1423", "1235"),
    ("Any combination of entries in a cage cannot sum to its clue.", CAGE, "179", "159"),
    ("Each red line is a thermometer with a hidden bulb at one end.", LINE, "931", "391"),
    ("An entry on any line shows how many times it appears on all lines.", LINE, "221", "231"),
    ("Red lines are same difference lines.", LINE, "147", "146"),
    ("Cells without a dot cannot be consecutive or in a 1:2 ratio.", [], "13", "24"),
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


@pytest.mark.parametrize(
    ("rules_text", "shapes"),
    [
        ("A circled entry counts the odd entries in its row.", CIRCLE),  # with itself, or without
        ("A circled entry is prime.", [*CIRCLE, *arrow("R5C1 R5C2")]),  # an arrow has a circle too
        ("Each red line is a bulbless thermometer.", LINE),  # the bulb may be anywhere
        ("Each red line is a thermometer with a hidden bulb at one end.", [line("R1C1 R1C2 R2C2 R1C1", RED)]),
        ("Each row holds three digits from 1 to 9.", []),
        ("The other colour blocks the view.", []),
        ("The entries in row 12 are less than 8.", []),
        ("The entries in box 1 are less than 8.", []),  # this grid has no boxes
        (
            "Any combination of entries in a cage cannot sum to its clue.",
            [CageOutline(cells=GRID.cells, label="9")],
        ),
    ],
)
def test_a_sentence_that_leaves_something_open_is_unexplained(rules_text, shapes):
    assert read(rules_text, *shapes).unexplained


FORKED = [line(ROW, RED), line("R1C2 R2C2", RED)]
ODD_SHAPES = [
    FORKED,
    [line("R1C1 R1C2 R2C2 R1C1", RED)],
    [cage("R1C1", "x")],
    [*thermo(ROW), *thermo("R1C1 R2C1")],
]


@pytest.mark.parametrize("shapes", ODD_SHAPES, ids=["fork", "loop", "letter", "two thermometers"])
def test_no_formula_of_the_grammar_fails_on_an_unusual_mark(shapes):
    filled = Solution(digits=["123456789"] * 9)
    sentences = [each.example for name in ("<clause>", "<relation>") for each in english().productions[name]]
    verdicts = {gridglot.verify(read(sentence, *shapes), filled).verdict for sentence in sentences}
    assert verdicts >= {"invalid", "unproven"}


CHAOS = (
    "Divide the grid into nine regions of nine orthogonally connected cells. "
    "Each row, column and region holds the digits 1 to 9."
)


def test_chaos_construction_is_put_together_from_its_sentences():
    puzzle = read(CHAOS)
    assert ([rule.kind for rule in puzzle.rules], puzzle.unexplained) == (
        ["rows", "columns", "chaos-construction"],
        (),
    )


def test_boxes_beside_regions_to_find_are_in_doubt():
    puzzle = recognise(Puzzle(grid=GRID, rules_text=CHAOS, rules=HOUSES))
    assert puzzle.unexplained
    assert next(rule for rule in puzzle.rules if rule.kind == "boxes").suspended


def test_the_solver_may_choose_the_digits():
    rules_text = "Fill each row and column with the same four digits from 1-6."
    puzzle = recognise(Puzzle(grid=Grid(rows=4, cols=4), rules_text=rules_text))
    same, mixed = ["1256", "2561", "5612", "6125"], ["1256", "2561", "5612", "6123"]
    assert [gridglot.verify(puzzle, Solution(digits=rows)).verdict for rows in (same, mixed)] == [
        "valid",
        "invalid",
    ]


def test_a_formula_that_does_not_fit_a_mark_says_why():
    [item] = read("A cage shows the two-digit number that it holds, read left to right.", *CAGE).unexplained
    assert "leaves open what it means for a mark of this colour, label or length" in item.why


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
