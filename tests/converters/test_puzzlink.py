from urllib.parse import quote

import pytest

from gridglot import GridglotError, convert, load, verify
from gridglot.formats.penpa import decode

SITE = "https://puzz.link/p?"
PENPA = "https://swaroopg92.github.io/penpa-edit/"
SUDOKU = "sudoku/4/4/2i.g3o"


def clues(address):
    """Each mark that the genre's rules are about, by its first cell."""
    puzzle = load(SITE + address)
    assert puzzle.ruleset.automatic and not puzzle.unexplained
    formulas = [rule for rule in puzzle.rules if rule.kind == "formula"]
    marks = [mark for rule in formulas for group in (rule.marks, *rule.groups.values()) for mark in group]
    found = {}
    for mark in marks:
        told = " ".join(str(part) for part in (mark.label or mark.color, mark.direction) if part)
        found.setdefault(str(mark.place or mark.cells[0]), set()).add(told)
    return {cell: ", ".join(sorted(told)) for cell, told in found.items()}


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("nurikabe/4/2/g-10.i2g", {"R1C2": "16", "R1C3": "?", "R2C3": "2"}),
        ("cave/3/1/+100h", {"R1C1": "256"}),
        ("slither/4/2/06cg3", {"R1C1": "0", "R1C2": "1", "R1C4": "2", "R2C4": "3"}),
        ("lightup/3/1/.g1", {"R1C1": "black", "R1C3": "1, black"}),
        ("mashu/3/2/b0", {"R1C1": "white", "R1C3": "black"}),
        ("yinyang/2/2/6i", {"R1C2": "black", "R2C2": "black"}),
        (
            "tapa/5/1/9a9b5cs.",
            {"R1C1": "1 1 1 1", "R1C2": "1 3", "R1C3": "? 1 1", "R1C4": "? ? ? ?", "R1C5": "?"},
        ),
        (
            "yajilin/b/3/2/41b2.0.810",
            {"R1C1": "1 (0, 1)", "R2C1": "? (1, 0)", "R2C2": "?", "R2C3": "16 (0, -1)"},
        ),
        ("heyawake/3/2/k0g1", {"R1C1": "", "R1C2": "1"}),
        (
            "skyscrapers/2/2/1h2g1g2",
            {"R0C1": "1 (1, 0)", "R3C2": "2 (-1, 0)", "R2C0": "1 (0, 1)", "R2C3": "2 (0, -1)"},
        ),
        ("starbattle/2/2/1/o0", {"R0C2": "1★ (1, 0)", "R1C1": "", "R1C2": ""}),
    ],
)
def test_clues_are_read(address, expected):
    assert clues(address + "/") == expected


@pytest.mark.parametrize(
    ("address", "numbers"),
    [("tapa/3/1/9a9b5", {"1111", "13", "?11"}), ("yajilin/4/1/11223344", {"1_0", "2_3", "3_1", "4_2"})],
)
def test_a_clue_of_several_shapes_is_one_number_in_penpa(address, numbers):
    question = decode(convert(SITE + address, "penpa").text).question
    assert {element.value[0] for element in question} == numbers


def test_a_kakuro_gains_its_top_row_and_left_column():
    puzzle = load(SITE + "kakuro/3/2/08l0gl9f")
    assert verify(puzzle, "####\n##26\n##79").verdict == "valid"


@pytest.mark.parametrize(
    "text",
    [
        SITE + SUDOKU,
        f"http://pzv.jp/p.html?{SUDOKU}",
        f"puzz.link/p?{SUDOKU}/",
        f"{SITE}type=editor&{SUDOKU.replace('sudoku', 'sudoku_edit')}",
        f"{SITE}{quote(SUDOKU, safe='')}=&fbclid=abc",
        f"Try [this one]({SITE}{SUDOKU}).",
        f"{PENPA}#m=solve&p={SITE}{SUDOKU}",
        f"{PENPA}?m=edit&p={quote(SITE + SUDOKU, safe='')}",
    ],
)
def test_an_address_as_it_is_shared(text):
    puzzle = load(text)
    assert convert(puzzle, "classic").text == "2.....3........."
    assert {rule.kind for rule in puzzle.rules} == {"rows", "columns", "boxes"}
    assert [item.text for item in puzzle.unexplained] == ['black text in a cell showing "?"']


@pytest.mark.parametrize(
    ("address", "left"),
    [
        ("masyu/f/3/2/b0", "The loop visits every cell."),
        ("masyu/v:/3/2/b0", "marks this puzzle as a variant"),
        ("masyu/q/3/2/b0", "the setting 'q'"),
    ],
)
def test_a_variant_is_not_taken_for_its_genre(address, left):
    puzzle = load(SITE + address)
    assert puzzle.ruleset is None
    assert any(left in item.text for item in puzzle.unexplained)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("lits/2/2/00", "the genre 'lits', which gridglot does not read"),
        ("pzprv3/nurikabe/2/2/._._/._._", "a saved file"),
        ("nurikabe/3/3/1h", "cut off"),
        ("nurikabe/3/3", "cut off"),
        ("heyawake/3/2/k", "cut off"),
        ("nurikabe/2/2/1i1", "goes on after the last cell"),
        ("nurikabe/2/2/1z", "more cells than its grid"),
        ("nurikabe/2/2/1_h", "'_', sign 2 of its clues"),
        ("masyu/3/1/z", "'z', sign 1"),
        ("tapa/1/1/fz", "'z', sign 2"),
        ("starbattle/2/2/x/o0", "how many stars"),
        ("nurikabe/0/2/g", "not the size of a grid"),
        ("sudoku/5/5/zk", "no boxes"),
        ("nurikabe/101/2/g", "limit of 100 cells a side"),
        ("nurikabe/2/2/" + "g" * 60_000, "limit of 60,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_the_cause(address, message):
    with pytest.raises(GridglotError, match=message):
        load(SITE + address)
