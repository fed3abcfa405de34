import pytest

from gridglot import GridglotError
from gridglot.recognition.rulesets import find_ruleset, parse_ruleset, shipped_names
from gridglot.recognition.rulesets.template import template_for
from tests.recognition.boards import GREEN, RED, cage, circle, line, read, variant_rules

LINES = [line("R1C1 R1C2", GREEN), line("R2C1 R2C2", RED)]


def test_six_rule_sets_ship_and_all_load():
    assert len(shipped_names()) == 6
    assert all(find_ruleset(name).interpretation().houses for name in shipped_names())


def test_a_rule_set_replaces_the_prose(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(
        '[[rules]]\nrule = "anti-king"\n'
        '[[marks]]\nmark = "line"\ncolor = "green"\nrule = "whisper"\ngap = 3\n'
        '[[marks]]\nmark = "line"\ncolor = "#E6261F"\nrule = "decoration"\n'
    )
    puzzle = read("Nobody could read this.", *LINES, ruleset=file)
    assert (variant_rules(puzzle), puzzle.unexplained) == (["anti-king", "whisper R1C1 R1C2 3"], ())


def test_marks_that_a_rule_set_leaves_out_stay_unexplained():
    assert [item.text for item in read("", *LINES, ruleset="bridges").unexplained] == [
        "green line",
        "red line",
    ]


def test_chaos_takes_away_the_declared_boxes():
    assert "boxes" not in {rule.kind for rule in read("", ruleset="checkmate-chaos").rules}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[marks]", "not TOML"),
        (" \n", "is empty"),
        ("name = “mine”", "straight quotes"),
        ("[[mark]]\nrule = 'odd'", "mark: is not a known key"),
        ("[[marks]]\nmark = 'blob'\nrule = 'odd'", "marks.0.mark"),
        ("[[marks]]\nmark = 'line'\ncolor = 'mauve'\nrule = 'renban'", "should be #rrggbb or one of"),
        ("[[marks]]\nmark = 'line'\nrule = 'renbam'", "entry 1 .* no rule 'renbam'"),
        ("[[marks]]\nmark = 'line'\nrule = 'whisper'\nleast = 3", "no parameter 'least'"),
        ("[[marks]]\nmark = 'line'\nrule = 'whisper'\ngap = 'wide'", "whisper: gap"),
        ("[[marks]]\nmark = 'cage'\nrule = 'whisper'", "goes on the mark line"),
        ("[[marks]]\nmark = 'circle'\nrule = 'neighbour-count'", "state: is missing"),
        ("[[rules]]\nrule = 'thermo'", "cells: is missing"),
        ("[[rules]]\nrule = 'odd'\ncell = 'R10C10'", "does not fit"),
    ],
)
def test_a_wrong_rule_set_is_refused_with_the_cause(text, message):
    with pytest.raises(GridglotError, match=message):
        read("", ruleset=parse_ruleset(text))


def test_a_rule_set_may_be_copied_from_a_web_page():
    assert parse_ruleset("```toml\nname =\xa0'mine'\n```").name == "mine"


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(GridglotError, match="choose from bridges"):
        read("", ruleset="../secret")


def test_key_words_suggest_a_shipped_rule_set():
    [item] = read("Colour a stable pattern of the Game of Life.").unexplained
    assert "--ruleset still-life" in item.why


def test_a_filled_in_template_explains_the_whole_puzzle():
    shapes = [*LINES, cage("R5C5 R5C6", "9"), circle("R9C9", stroke="#000000")]
    puzzle = read("Sudoku. The red line is a renban. Antiknight. Vines creep.", *shapes)
    template = template_for(puzzle)
    assert "# Not understood: Vines creep." in template
    filled = template.replace('rule = ""', 'rule = "palindrome"', 1).replace('rule = ""', 'rule = "odd"', 1)
    again = read(puzzle.rules_text, *shapes, ruleset=parse_ruleset(filled))
    assert again.unexplained == ()
    assert variant_rules(again) == [
        "anti-knight",
        "killer R5C5 R5C6 9",
        "odd R9C9",
        "palindrome R1C1 R1C2",
        "renban R2C1 R2C2",
    ]
