"""One rule set for many puzzles: extending, and applying by fingerprints."""

import pytest

import gridglot
from gridglot import GridglotError
from gridglot.recognition.rulesets import parse_ruleset
from gridglot.recognition.rulesets.pointing import fingerprint
from gridglot.recognition.rulesets.template import fingerprints_for, template_for
from tests.recognition.boards import BLUE, line, read
from tests.recognition.rulesets.helpers import ANSWER, SUDOKU, left_open, marks_entry, under, verdict

VINES = "Each vine bears a multiple of three."
VINE = marks_entry(mark="line", explains="multiple of three", holds="sum(cells) % step == 0", title="Vine")
BASE = f'{VINE}[define]\nstep = "3"\n'
SHAPE = line("R1C1 R1C2", BLUE)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "vines.toml").write_text(f"{fingerprints_for(under(BASE, VINES, SHAPE))}\n{BASE}")
    return tmp_path


def extending(folder, toml, text=VINES):
    (folder / "mine.toml").write_text(toml)
    return read(SUDOKU + text, SHAPE, ruleset=folder / "mine.toml")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", "valid"),
        ("[[rules]]\nholds = 'R1C1 == 2'", "invalid"),
        ("[define]\nstep = '2'", "invalid"),
        ("without = 'Vine'", "unproven"),
    ],
)
def test_a_variant_is_its_base_and_a_few_lines(folder, more, expected):
    assert verdict(extending(folder, f"extends = 'vines.toml'\n{more}")) == expected


def test_a_shipped_rule_set_is_extended_by_its_name():
    puzzle = under("extends = 'bridges'\nwithout = 'arrow-digits'\n[[rules]]\nrule = 'anti-king'", "")
    assert [rule.kind for rule in puzzle.rules[3:]] == ["diagonal-repeats", "anti-king"]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("extends = 'mine.toml'", "extends itself"),
        ("extends = '../vines.toml'", "outside its folder"),
        ("extends = 'absent.toml'", "absent.toml"),
        ("extends = 'bridgs'", "did you mean bridges"),
        ("extends = 'vines.toml'\nwithout = 'Vines'", "did you mean Vine"),
        ("extends = 'vines.toml'\n[define]\nstep = 'nope'", r"entry 1 of vines.toml is not right"),
    ],
)
def test_a_wrong_extension_is_refused(folder, toml, message):
    with pytest.raises(GridglotError, match=message):
        extending(folder, toml)


def test_a_rule_set_that_came_as_text_opens_no_file(folder, monkeypatch):
    monkeypatch.chdir(folder)
    with pytest.raises(GridglotError, match="only a rule set that is read from a file"):
        under("extends = 'vines.toml'", VINES)


def test_a_fingerprint_is_blind_to_case_spacing_and_markup_alone():
    assert fingerprint("It’s *twice*  the SUM.") == fingerprint("it's twice the sum")
    assert len({fingerprint(f"Use a {sign} b.") for sign in ("<", ">", "*", "-", "")}) == 5


@pytest.mark.parametrize(
    ("text", "still_open"),
    [
        ("<b>EACH vine</b> bears a multiple  of three", []),
        (f"{VINES} No stem is a multiple of three.", ["No stem is a multiple of three."]),
        (
            "Each vine bears a multiple of three or four.",
            ["Each vine bears a multiple of three or four.", "blue line"],
        ),
    ],
)
def test_a_rule_set_in_a_folder_explains_just_the_sentences_that_it_was_written_for(folder, text, still_open):
    assert left_open(read(SUDOKU + text, SHAPE, rulesets=folder)) == still_open


def test_a_template_leaves_in_force_what_applies_by_itself(folder):
    puzzle = read(SUDOKU + VINES, SHAPE, rulesets=folder)
    again = read(SUDOKU + VINES, SHAPE, rulesets=folder, ruleset=parse_ruleset(template_for(puzzle)))
    assert again.rules == puzzle.rules


def test_two_rule_sets_for_one_text_are_refused(folder):
    (folder / "twin.toml").write_text((folder / "vines.toml").read_text())
    with pytest.raises(GridglotError, match=r"twin\.toml and vines\.toml"):
        read(SUDOKU + VINES, SHAPE, rulesets=folder)


@pytest.mark.parametrize("target", ["sudokupad", "fpuzzles", "penpa"])
def test_a_formula_outlives_a_conversion(folder, target):
    puzzle = under(BASE, VINES, SHAPE)
    link = gridglot.convert(puzzle, to=target)
    assert any("rule set" in loss.message for loss in link.losses)
    bare = gridglot.load(link.text)
    assert (bare.rules_text, verdict(bare)) == (puzzle.rules_text, "unproven")
    report = gridglot.verify(link.text, ANSWER, rulesets=folder)
    assert (report.verdict, "vines.toml was applied" in report.notes[0]) == ("valid", True)
    assert gridglot.diff(puzzle, report.puzzle).same


def test_what_an_entry_says_is_added_to_a_link_and_explained_there():
    ruleset = parse_ruleset(
        "keeps_text = true\n[[rules]]\nsays = 'A goblin sits first.'\nholds = 'R1C1 == 1'"
    )
    link = gridglot.convert(read(SUDOKU, ruleset=ruleset), to="sudokupad").text
    assert left_open(gridglot.load(link)) == ["A goblin sits first."]
    assert verdict(gridglot.load(link, ruleset=ruleset)) == "valid"


def test_a_changed_formula_is_a_different_puzzle():
    assert not gridglot.diff(under(BASE, VINES, SHAPE), under(BASE.replace('"3"', '"4"'), VINES, SHAPE)).same
