import pytest

import gridglot
from gridglot.recognition.rulesets import parse_ruleset
from gridglot.recognition.rulesets.template import template_for
from gridglot.schema import Text
from tests.corpus import ROOT
from tests.recognition.boards import GREEN, RED, cage, circle, line, read, variant_rules

SHAPES = [
    line("R1C1 R1C2", GREEN),
    line("R2C1 R2C2", RED),
    cage("R5C5 R5C6", "9"),
    circle("R9C9", stroke="#000000"),
]
TEXT = "Sudoku. The red line is a renban. Antiknight. Vines creep."


@pytest.mark.parametrize(
    "text", [TEXT, "", 'Say "hi"\\ \x7f\x00 😀 to me. ' + "." * 500, "Vines. Vines creep."]
)
def test_an_untouched_template_changes_nothing(text):
    puzzle = read(text, *SHAPES)
    again = read(text, *SHAPES, ruleset=parse_ruleset(template_for(puzzle)))
    assert again.model_copy(update={"ruleset": None}) == puzzle


def under_its_template(puzzle, filled=lambda template: template):
    return gridglot.load(puzzle, ruleset=parse_ruleset(filled(template_for(puzzle))))


def test_a_doubt_about_the_title_stays_until_it_is_explained():
    link = gridglot.convert(gridglot.sudoku(6, title="Anti-Knight Picnic"), to="sudokupad").text
    puzzle = gridglot.load(link)
    assert under_its_template(puzzle).unexplained == puzzle.unexplained != ()
    filled = under_its_template(puzzle, lambda text: text.replace('holds = ""', 'rule = "anti-knight"'))
    assert filled.unexplained == ()


def test_a_genre_that_applied_by_itself_still_applies():
    drawn = gridglot.load(ROOT / "fixtures/genres/masyu.txt")
    puzzle = gridglot.load(
        gridglot.convert(drawn.replace(rules_text="Standard Masyu rules apply."), "penpa").text
    )
    assert puzzle.ruleset.name == "masyu"
    assert gridglot.diff(under_its_template(puzzle), puzzle).same


def test_marks_far_outside_the_grid_can_be_picked():
    near, far = (Text(center=(2.5, y), text="7") for y in (-0.5, -1.5))
    picking = parse_ruleset('[[marks]]\nmark = "any"\nat = ["R-1C3"]\nrule = "decoration"')
    assert len(read("Sudoku.", far, near, ruleset=picking).unexplained) == 1


def test_a_filled_in_template_explains_the_whole_puzzle():
    template = template_for(read(TEXT, *SHAPES))
    assert "# Not understood: Vines creep." in template
    assert "# - R1C1-R1C2\n" in template
    for filled in ('holds = "true"', 'rule = "palindrome"', 'rule = "killer"', 'rule = "odd"'):
        template = template.replace('holds = ""', filled, 1)
    again = read(TEXT, *SHAPES, ruleset=parse_ruleset(template))
    assert again.unexplained == ()
    assert {"anti-knight", "odd R9C9", "palindrome R1C1 R1C2", "renban R2C1 R2C2"} < set(variant_rules(again))


def test_each_entry_picks_its_own_marks_alone():
    shapes = [
        line("R1C1 R1C2", "#00aa00"),
        line("R3C1 R3C2", GREEN),
        cage("R5C5", "A"),
        cage("R7C7 R7C8", "9"),
    ]
    template = template_for(read("Sudoku.", *shapes)).replace('holds = ""', 'holds = "cell > 0"')
    rules = read("Sudoku.", *shapes, ruleset=parse_ruleset(template)).rules[3:]
    assert [f"{rule.kind} {rule.place()}" for rule in rules] == [
        "formula R1C1",
        "formula R3C1",
        "formula R5C5",
        "formula R7C7",
    ]


def test_a_mark_that_its_sentence_does_not_fit_says_why_and_is_replaced():
    text = "Sudoku. Red lines are palindromes."
    shapes = line("R1C1 R1C2 R1C3", RED), line("R5C5 R5C6 R6C6 R6C5 R5C5", RED)
    template = template_for(read(text, *shapes))
    assert "closed loop" in " ".join(template.replace("#", "").split())
    again = read(text, *shapes, ruleset=parse_ruleset(template.replace('holds = ""', 'holds = "cell > 0"')))
    assert ([rule.kind for rule in again.rules[3:]], again.unexplained) == (["palindrome", "formula"], ())
