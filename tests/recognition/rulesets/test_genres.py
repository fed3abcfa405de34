import tomllib
from pathlib import Path

import pytest

from gridglot import GridglotError, Puzzle, convert, load, verify
from gridglot.recognition.rulesets import find_ruleset, parse_ruleset
from gridglot.recognition.rulesets.lookup import genre_names
from gridglot.schema import Cell, CellFill, Grid, Text

FIXTURES = Path(__file__).parents[3] / "fixtures" / "genres"
BOARDS = tomllib.loads((Path(__file__).parent / "genre_boards.toml").read_text("utf-8"))
WRONG = [(genre, wrong) for genre, board in BOARDS.items() for wrong in board["wrong"]]


def small(genre, **options):
    board = BOARDS[genre]
    source = board.get("json") or f"https://puzz.link/p?{board['address']}"
    if "json" in board or "givens" in board:  # more than an address can hold
        bare = load(source, standard=True)
        source = convert(bare.replace(givens=board.get("givens", {})), "penpa").text
    return load(source, **options)


def masyu(**changes):
    """As a reader would give it, with no rules text."""
    bare = small("masyu", standard=True).replace(**{"rules_text": "", "notes": (), **changes})
    return load(convert(bare, "penpa").text)


def tagged(*tags):
    return {"extras": {"penpa": {"tags": list(tags)}}}


def broken_entries(puzzle, answer):
    """The entries of the rule set that an answer breaks."""
    alone = ((rule, puzzle.replace(rules=[rule])) for rule in puzzle.rules if rule.kind == "formula")
    solution = verify(puzzle, answer).solution
    return {rule.evidence for rule, one in alone if verify(one, solution).violations}


@pytest.mark.parametrize("genre", genre_names())
def test_our_own_puzzle_applies_its_genre_and_its_answer_is_valid(genre):
    puzzle = load(FIXTURES / f"{genre}.txt")
    assert (puzzle.grid.rows, puzzle.grid.cols) == (10, 10)
    assert puzzle.ruleset.name == genre and puzzle.ruleset.automatic
    assert verify(puzzle).verdict == "valid"


@pytest.mark.parametrize(("genre", "wrong"), WRONG, ids=[f"{g}: {w['message'][:20]}" for g, w in WRONG])
def test_a_wrong_answer_is_told_what_it_breaks(genre, wrong):
    report = verify(small(genre), wrong["answer"])
    assert report.verdict == "invalid"
    assert report.violations[0].message == wrong["message"]


@pytest.mark.parametrize("genre", genre_names())
def test_each_rule_has_a_board_that_breaks_it_alone(genre):
    puzzle = small(genre)
    assert verify(puzzle, BOARDS[genre]["right"]).verdict == "valid"
    broken = [broken_entries(puzzle, wrong["answer"]) for wrong in BOARDS[genre]["wrong"]]
    ruleset = find_ruleset(genre)
    formulas = [entry for entry in (*ruleset.rules, *ruleset.marks) if entry.statement().holds]
    assert all(len(entries) == 1 for entries in broken)
    assert len(set().union(*broken)) == len(formulas)


@pytest.mark.parametrize("genre", genre_names())
def test_a_link_that_we_write_with_the_rules_in_words_needs_no_rule_set(genre):
    bare = small(genre, standard=True).replace(rules_text="")
    puzzle = load(convert(load(bare, ruleset=genre), "penpa").text)
    assert verify(puzzle, BOARDS[genre]["right"]).verdict == "valid"


@pytest.mark.parametrize(
    "link",
    [
        {"rules_text": "Standard Masyu rules apply."},
        {"rules_text": "Rules: classic masyu rules"},
        {"rules_text": "The normal rules of Masyu apply. Good luck!"},
        {"rules_text": "This is a standard Masyu puzzle."},
        tagged("masyu"),
        tagged("masyu") | {"title": "Masyu 12"},
        tagged("masyu") | {"title": "Pearls at dawn"},
    ],
    ids=str,
)
def test_a_genre_applies_where_the_link_says_so(link):
    report = verify(masyu(**link), BOARDS["masyu"]["right"])
    assert report.verdict == "valid"
    assert report.notes[0].startswith("The rule set masyu was applied")


@pytest.mark.parametrize(
    "link",
    [
        {"title": "Masyu"},
        {"rules_text": "Masyu rules. However, every other circle lies."},
        {"rules_text": "Standard Masyu rules apply, except in the corners."},
        {"rules_text": "Standard Masyu rules do not apply."},
        {"rules_text": "Standard Masyu rules apply. Standard Tapa rules apply."},
        {"rules_text": "Standard Masyu rules apply.", "givens": {"R2C2": 3}},
        tagged("masyu") | {"title": "Masyu (Liar)"},
        tagged("masyu") | {"rules_text": "Every other circle lies."},
        tagged("masyu", "tapa"),
        tagged("slitherlink") | {"title": "Masyu"},
    ],
    ids=str,
)
def test_anything_left_over_makes_it_a_suggestion(link):
    puzzle = masyu(**link)
    assert puzzle.ruleset is None
    assert "try the rule set masyu" in puzzle.notes[-1]


def test_a_stale_tag_is_not_believed():
    def slitherlink(**fields):
        bare = Puzzle(grid=Grid(rows=2, cols=2), givens={"R1C1": 2}, **tagged("slitherlink"), **fields)
        return load(convert(bare, "penpa").text).ruleset

    assert slitherlink().name == "slitherlink"
    assert slitherlink(title="Numberlink") is None
    assert slitherlink(solution={"shading": ["..", ".#"]}) is None


def test_star_battle_without_a_number_is_guessed_only_when_it_is_named():
    puzzle = small("star-battle", standard=True)
    bare = puzzle.replace(drawing=[shape for shape in puzzle.drawing if shape.kind != "text"])
    assert load(convert(bare, "penpa").text).ruleset is None
    assert verify(bare, BOARDS["star-battle"]["right"], ruleset="star-battle").verdict == "valid"


def test_a_variant_is_the_genre_and_a_few_lines():
    variant = parse_ruleset(
        'extends = "masyu"\nwithout = "White circle"\n'
        '[[marks]]\nexplains = "White circles"\nmark = "circle"\ncolor = "white"\nholds = "not loop(cell)"'
    )
    puzzle = load(masyu(rules_text="Masyu rules. White circles stay off the loop."), ruleset=variant)
    assert verify(puzzle, "R1C1 R1C2 R1C3 R2C3 R3C3 R3C2 R3C1 R2C1 R1C1").verdict == "valid"
    assert verify(puzzle, BOARDS["masyu"]["right"]).verdict == "invalid"


def test_a_number_that_no_room_takes_is_not_passed_over():
    puzzle = small("heyawake", standard=True)
    crowded = puzzle.replace(givens={**puzzle.givens, "R1C3": 1, "R3C4": 1})
    report = verify(crowded, BOARDS["heyawake"]["right"], ruleset="heyawake")
    assert report.verdict == "unproven" and report.unchecked[0].cells == (Cell(1, 3), Cell(3, 4))


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("221\n133", "invalid"),
        ("2 2 1\n3 3 3", "valid"),
        ("2 2 1\n3 . .", "incomplete"),
        ("Regions:\nAAB\nCCC", "valid"),
        ("Regions:\nAAB\nCCD", "invalid"),
        ("Digits:\n2 2 .\n. . .\n\nRegions:\nAAB\nCCC", "valid"),
    ],
)
def test_fillomino_takes_numbers_or_regions(answer, verdict):
    assert verify(small("fillomino"), answer).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("###\n#12\n#31", "valid"), ("...\n.12\n.3.", "incomplete"), ("5..\n.12\n.31", "invalid")],
)
def test_the_black_cells_of_a_kakuro_hold_no_digit(answer, verdict):
    assert verify(small("kakuro"), answer).verdict == verdict


def test_a_layer_skips_only_marks_that_have_a_name():
    with pytest.raises(GridglotError, match=r"\[layers.height\].*skips: .*`name` of an entry"):
        small("kakuro", ruleset=parse_ruleset('[layers.height]\ntype = "number"\nskips = "walls"'))


def test_a_tapa_clue_may_be_typed_as_one_number():
    clue = Text(center=Cell(2, 2).center, text="15")
    puzzle = Puzzle(grid=Grid(rows=4, cols=4), drawing=[clue])
    assert verify(puzzle, "####\n#..#\n#.##\n....", ruleset="tapa").verdict == "valid"
    assert verify(puzzle, "####\n#..#\n..##\n....", ruleset="tapa").verdict == "invalid"


def test_a_black_cell_in_a_yajilin_may_be_a_given_and_stays_open():
    puzzle = small("yajilin", standard=True)
    marked = puzzle.replace(drawing=[*puzzle.drawing, CellFill(cell="R4C4", color="#000000")])
    assert [item.text for item in load(marked, ruleset="yajilin").unexplained] == ["black cell"]
