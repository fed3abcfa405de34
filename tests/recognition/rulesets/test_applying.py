import pytest

from gridglot import GridglotError, load, verify
from gridglot.recognition.rulesets import parse_ruleset
from gridglot.rules import Killer, Thermo
from gridglot.schema import Grid, Puzzle
from tests.recognition.boards import (
    BLUE,
    GREEN,
    GREY,
    HOUSES,
    arrow,
    cage,
    cells,
    circle,
    dot,
    line,
    text,
    thermo,
    variant_rules,
)
from tests.recognition.rulesets.helpers import ANSWER, left_open, marks_entry, under, verdict

VINES = "Each vine bears a multiple of three."
VINE = marks_entry(mark="line", color="blue", explains="multiple of three", holds="sum(cells) % 3 == 0")
KEEP = "keeps_text = true\n"


def picked(toml, *shapes):
    """The first cell of each mark that one entry picks."""
    puzzle = under(f"{KEEP}[[marks]]\nholds = 'cell > 0'\n{toml}", "", *shapes)
    return " ".join(str(rule.marks[0].cells[0]) for rule in puzzle.rules if rule.kind == "formula")


@pytest.mark.parametrize(("names", "expected"), [("R1C1 R1C2", "valid"), ("R1C2 R1C3", "invalid")])
def test_three_lines_state_a_rule(names, expected):
    assert verdict(under(VINE, VINES, line(names, BLUE))) == expected


def test_what_the_text_says_stays_in_force():
    puzzle = under(VINE, f"{VINES} Blue lines are renbans.", line("R1C1 R2C1 R3C1", BLUE))
    assert [violation.rule for violation in verify(puzzle, ANSWER).violations] == ["renban"]


def test_a_sentence_that_nothing_explains_stays_open():
    puzzle = under(VINE, f"{VINES} Goblins lurk.", line("R1C1 R1C2", BLUE))
    assert (verdict(puzzle), left_open(puzzle)) == ("unproven", ["Goblins lurk."])
    assert (
        verdict(under(f"harmless = 'GOBLINS  lurk'\n{VINE}", puzzle.rules_text, line("R1C1 R1C2", BLUE)))
        == "valid"
    )


def test_an_entry_replaces_what_was_read_from_its_sentence():
    entry = marks_entry(mark="line", explains="are renbans", holds="distinct(cells)")
    assert verdict(under(entry, "Blue lines are renbans.", line("R1C1 R2C1", BLUE))) == "valid"


def test_a_rule_set_in_place_of_the_text_says_so():
    puzzle = under("[[rules]]\nholds = 'R1C1 == 1'", "Goblins lurk.")
    assert (verdict(puzzle), "text was not read" in puzzle.notes[0]) == ("valid", True)


def test_a_sentence_whose_entry_picks_nothing_stays_open():
    puzzle = under(VINE, VINES, cage("R1C1 R1C2", "3"))
    assert "picks no mark; the board has: black cage (1)" in puzzle.unexplained[0].why
    assert under(VINE + "optional = true", VINES).unexplained == ()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("mark = 'line'", "R1C1 R3C1 R5C1"),
        ("mark = 'Line'\ncolor = 'Blue'", "R1C1 R3C1"),
        ("mark = 'line'\ncolor = ['green', '#0000ff']", "R3C1 R5C1"),
        ("mark = 'line'\nsize = 0.3", "R5C1"),
        ("mark = 'line'\nat = ['R1C2', 'r5c1 r5c2', 'R3C1 R4C1']", "R1C1 R5C1"),
        ("mark = 'line'\nwhere = 'len(cells) > 2'", "R3C1"),
        ("mark = ['cage', 'dot']", "R7C1 R8C1 R9C1"),
        ("mark = 'cage'\nlabel = '#'", "R7C1"),
        ("mark = 'cage'\nlabel = [9, 'a']", "R7C1 R8C1"),
        ("mark = 'any'\nlabel = 'A'", "R8C1"),
        ("mark = 'circle'", "R9C9"),
        ("mark = 'circle'\nparts = true", "R1C9 R9C9"),
        ("mark = 'outside'\nat = 'R0C5'", "R1C5"),
    ],
)
def test_marks_are_picked_by_look_label_and_place(keys, expected):
    lines = [line("R1C1 R1C2", BLUE), line("R3C1 R3C2 R3C3", "#0000ff"), line("R5C1 R5C2", GREEN, width=0.3)]
    others = [cage("R7C1 R7C2", "9"), cage("R8C1 R8C2", "A"), dot("R9C1 R9C2"), circle("R9C9", stroke=GREY)]
    assert (
        picked(keys, *lines, *others, *arrow("R1C9 R2C9 R3C9"), text("R0C5", "7"), text("R0C6", "7"))
        == expected
    )


def test_a_joined_mark_falls_apart_when_entries_speak_of_its_parts():
    toml = (
        KEEP
        + marks_entry(mark="line", holds="sum(cells) == 12")
        + marks_entry(mark="circle", holds="cell == 7")
    )
    assert verdict(under(toml, "", *thermo("R3C1 R2C1 R1C1"))) == "valid"


@pytest.mark.parametrize(("keys", "kinds"), [("", ["formula"]), ("replaces = false", ["killer", "formula"])])
@pytest.mark.parametrize("is_declared", [True, False])
def test_a_formula_ends_the_declared_or_usual_meaning_of_its_marks(keys, kinds, is_declared):
    toml = KEEP + marks_entry(mark="cage", holds="product(cells) == clue") + keys
    declared = [Killer(cells=cells("R1C2 R1C3"), total=6)] if is_declared else []
    puzzle = under(toml, "", *([] if declared else [cage("R1C2 R1C3", "6")]), declared=(*HOUSES, *declared))
    assert [rule.kind for rule in puzzle.rules[3:]] == kinds
    assert len(puzzle.all_shapes()) == 1


def test_a_declared_mark_that_becomes_decoration_is_still_drawn():
    declared = (*HOUSES, Thermo(cells=cells("R1C2 R1C1")))
    puzzle = under(KEEP + marks_entry(mark="thermometer", rule="decoration"), "", declared=declared)
    assert (verdict(puzzle), len(puzzle.drawing)) == ("valid", 2)


def test_replaces_takes_a_mark_away_from_the_text():
    toml = KEEP + marks_entry(mark="line", at="R5C1", rule="palindrome") + "replaces = true"
    puzzle = under(toml, "Blue lines are renbans.", line("R1C1 R1C2", BLUE), line("R5C1 R5C2", BLUE))
    assert (variant_rules(puzzle), puzzle.unexplained) == (["palindrome R5C1 R5C2", "renban R1C1 R1C2"], ())


@pytest.mark.parametrize(("second", "expected"), [("R2C1 R2C2", "valid"), ("R2C7 R2C8", "invalid")])
def test_named_marks_keep_their_meaning_and_serve_any_formula(second, expected):
    toml = f"""{marks_entry(mark="cage", name="cages")}
        [[rules]]
        explains = "No twins"
        holds = "distinct(total(m) for m in cages)"
        message = "two of the {{len(cages)}} cages are twins"
        [define]
        "total(m)" = "sum(m)"
    """
    puzzle = under(toml, "Normal killer rules apply. No twins!", cage("R1C1 R1C2", "3"), cage(second))
    report = verify(load(puzzle.model_dump_json()), ANSWER)
    assert report.verdict == expected
    assert all("two of the 2 cages are twins" in violation.message for violation in report.violations)
    assert "killer R1C1 R1C2 3" in variant_rules(puzzle)


def test_a_name_that_no_formula_uses_explains_no_mark():
    puzzle = under(KEEP + marks_entry(mark="line", name="vines"), "", line("R1C1 R1C2", BLUE))
    assert left_open(puzzle) == ["blue line"]


def test_values_and_layers_reach_the_puzzle():
    toml = """
        [layers.hot]
        type = "flag"
        explains = "are hot"
        [values]
        formula = "digit(cell) + 1 if hot(cell) else digit(cell)"
    """
    puzzle = under(toml, "Some cells are hot.")
    assert (list(puzzle.layers), puzzle.rules[-1].kind, puzzle.unexplained) == (["hot"], "values", ())
    assert load(puzzle, standard=True).layers == {}


@pytest.mark.parametrize(
    ("keys", "shapes", "reason"),
    [
        ({"mark": "line", "rule": "palindrome"}, [line("R1C1 R1C2 R2C2 R2C1 R1C1")], "a closed loop"),
        ({"mark": "line", "rule": "palindrome"}, [line("R1C1 R1C2 R1C3"), line("R1C2 R2C2")], "it forks"),
        ({"mark": "cage", "rule": "product"}, [cage("R1C1 R1C2", "A")], 'label "A" is not a number'),
    ],
)
@pytest.mark.parametrize("head", ["", KEEP])
def test_a_rule_that_does_not_fit_a_mark_says_why(head, keys, shapes, reason):
    [item] = under(head + marks_entry(**keys), "", *shapes).unexplained
    assert reason in item.why


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (
            marks_entry(mark="line", holds="sum(cells) = 3"),
            r"\[\[marks\]\] entry 1 .*holds: write ==.*\n.*\n +\^",
        ),
        (
            VINE + marks_entry(mark="line", holds="sum(cells) == clu"),
            r"entry 2 .*did you mean clue.*\n.*\n +\^{3}$",
        ),
        (marks_entry(mark="line", hold="true"), r"'hold' is not a known key \(did you mean holds"),
        (marks_entry(mark="line", holds="true", rule="renban"), "both `rule` and `holds`"),
        (marks_entry(mark="line"), "states nothing"),
        (marks_entry(mark="line", holds="true", where="cell > 3"), "where: it chooses marks before"),
        (marks_entry(mark="line", holds="true", at="top"), "entry 1 .*at"),
        (marks_entry(mark="line", holds="true", explains="ul"), 'is in 2 sentences, such as "Normal'),
        (marks_entry(mark="line", holds="true", explains="multiple of 3"), 'in no sentence.*"Each vine'),
        ("[values]\nformula = 'digit(cel)'", r"\[values\] is not right: formula: .*did you mean cell"),
        ("[define]\nbig = '1 +'", r"\[define\] is not right"),
        ("[define]\nbig(m) = '1'", "heading in quotes"),
        ("[layers.digits]\ntype = 'flag'", r"\[layers.digits\] is not right"),
        ("[marks]\nmark = 'line'", "two brackets"),
        ("a" + ".a" * 15_000 + " = 1", "limit of 100 full stops"),
        (VINE * 100 + "[[rules]]\nholds = 'true'\nexplains = 'vine'\n" * 401, "limit of 500 sentences"),
        ("#" * 200_001, "limit of 200,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_is_named_with_its_place(toml, message):
    with pytest.raises(GridglotError, match=message):
        under(toml, VINES, line("R1C1 R1C2", BLUE))


def test_numbers_are_picked_whether_given_or_written():
    puzzle = Puzzle(grid=Grid(rows=2, cols=2), givens={"R1C1": 1}, drawing=[text("R2C2", "2")])
    ruleset = parse_ruleset(
        marks_entry(mark="number", holds="count(shaded(c) for c in neighbours(cell)) == clue")
    )
    puzzle = load(puzzle, ruleset=ruleset)
    assert ([rule.marks[0].label for rule in puzzle.rules], puzzle.unexplained) == (["1", "2"], ())
