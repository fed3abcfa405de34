import pytest

from gridglot import GridglotError
from gridglot.recognition.rulesets import find_ruleset, parse_ruleset, shipped_names
from tests.recognition.boards import GREEN, RED, line, read, variant_rules

LINES = [line("R1C1 R1C2", GREEN), line("R2C1 R2C2", RED)]


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_rule_set_loads_and_has_its_files_name(name):
    assert find_ruleset(name).interpretation()
    assert find_ruleset(name).name == name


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
        ("[[marks]]\nmark = 'blob'\nrule = 'odd'", "entry 1: mark: 'blob' is no kind"),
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
    with pytest.raises(GridglotError, match=r"choose from .*bridges"):
        read("", ruleset="../secret")


def test_key_words_suggest_a_shipped_rule_set():
    [item] = read("Colour a stable pattern of the Game of Life.").unexplained
    assert "try the rule set still-life" in item.why
