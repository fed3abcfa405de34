import json
from contextlib import suppress
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError, Solution
from gridglot.reading.solutions import read_solution
from tests.verification.puzzles import LOOP, OTHER, REGIONS, SHADING, SMALL, latin, layered, plain, sudoku

DIGITS, SHADES, LETTERS = ("\n".join(rows) for rows in (SMALL, SHADING, REGIONS))
WHOLE = Solution(digits=SMALL, shading=SHADING, regions=REGIONS, loop=LOOP)
LISTS = [[int(digit) for digit in row] for row in SMALL]


def spaced(rows, between=" "):
    return "\n".join(between.join(row) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "".join(SMALL),
        json.dumps(LISTS),
        json.dumps(LISTS, indent=2),
        json.dumps(SMALL),
        json.dumps([digit for row in LISTS for digit in row]),
        json.dumps("".join(SMALL)),
        json.dumps({"digits": "".join(SMALL)}),
        json.dumps({"Title": "Mine", "Solution": {"digits": ["1 2 3 4", "3,4,1,2", 2143, [4.0, "3", 2, 1]]}}),
        json.dumps({f"R{r}C{c}": d for r, row in enumerate(LISTS, 1) for c, d in enumerate(row, 1)}),
        json.dumps(["１２３４", *SMALL[1:]]),
        repr(SMALL),
        repr(tuple(map(tuple, LISTS))),
        "[[1 2 3 4] [3 4 1 2] [2 1 4 3] [4 3 2 1]]",
        f"Here it is:\n```json\n{json.dumps({'digits': SMALL})}\n```\nHope that helps!",
        f"I will use <ANSWER></ANSWER> tags.\n1111\n<ANSWER>\n{DIGITS}\n</ANSWER>",
        f"<think>Perhaps <answer>{''.join(OTHER)}</answer></think><answer>{json.dumps(LISTS)}</answer>",
        f"<ANSWER>\n{DIGITS}",
        f"Puzzle:\n1...\n....\n....\n....\n\nSolution:\n{DIGITS}",
        f"1...............,{''.join(SMALL)}",
        f"Source: https://sudokupad.app/example\n{DIGITS}",
        f"easy\n{DIGITS}\ndone",
        "12..\n3412\n2143\n4321\nr1c3: 3\nR1C4=4",
        "\n".join(f"- r{r}c{c}: {d}" for r, row in enumerate(SMALL, 1) for c, d in enumerate(row, 1)),
        "cell,digit\n"
        + "\n".join(f"R{r}C{c},{d}" for r, row in enumerate(SMALL, 1) for c, d in enumerate(row, 1)),
    ],
)
def test_digits(text):
    assert read_solution(text, sudoku(4, givens={"R1C1": 1})) == Solution(digits=SMALL)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"digits": SMALL, "shading": SHADING, "regions": REGIONS, "loop": LOOP}),
        WHOLE.model_dump_json(),
        json.dumps(
            {"digits": LISTS, "shading": ["R1C1", "R1C2", "R2C1", "R2C2"], "regions": LETTERS, "loop": LOOP}
        ),
        f"{DIGITS}\n\n{SHADES}\n\n{LETTERS}\n\n{' '.join(LOOP)}",
        f"{LETTERS}\n{SHADES}\n{DIGITS}\n{' -> '.join([*LOOP, LOOP[0]])}",
        f"My answer\n\n## Digits\n{DIGITS}\n\n**Shading:**\n1100\n1100\n0000\n0000\n[Regions]\n{LETTERS}\n"
        "Loop: r3c3, r3c4,\nr4c4, r4c3",
        f"digits: {''.join(SMALL)}\nshaded cells: R1C1 R1C2 R2C1 R2C2\nregions: {'/'.join(REGIONS)}\n"
        "route: R3C3-R3C4, R4C3-R4C4, R3C4-R4C4, R3C3-R4C3",
        f"{spaced(SMALL)}\n\n{spaced(SHADING)}\n\n{spaced(REGIONS)}\n\nR3C3 R3C4\nR4C3 R4C4\nR3C4 R4C4\nR3C3 R4C3",
        f"{spaced(SMALL, ',')}\n,,,\nShading,,,\nx,x,,\nx,x,,\n,,,\n,,,\nRegions,,,\n{spaced(REGIONS, ',')}\n"
        + ",".join(LOOP),
        f"{DIGITS}\n\n{SHADES.replace('#', '■').replace('.', '□')}\n\n{LETTERS}\n\n1. R3C3\n2. R3C4\n3. R4C4\n4. R4C3",
    ],
)
def test_layers(text):
    assert read_solution(text, layered()) == WHOLE


def test_layers_may_be_partly_filled():
    found = read_solution(
        "1.3.\n....\n....\n....\n\n#?..\n????\n....\n....\n\nAA??\n????\n????\n???B", layered()
    )
    assert found == Solution(
        digits=["1.3.", "....", "....", "...."],
        shading=["#?..", "????", "....", "...."],
        regions=["AA??", "????", "????", "???B"],
    )


def test_pieces_of_a_loop_stay_pieces():
    found = read_solution("R1C1-R1C2, R3C3-R3C4", layered())
    assert found == Solution(loop=[["R1C1", "R1C2"], ["R3C3", "R3C4"]])


def test_regions_may_be_numbered_under_a_heading():
    found = read_solution(f"{DIGITS}\nRegions\n1122\n1122\n3344\n3344", layered())
    assert found.regions[3] == ("3", "3", "4", "4")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("answer.txt", "is a file's name"),
        (f"{DIGITS}\n\n1122\n1122\n3344\n3344", "line 1 and line 6 each start a different answer.*heading"),
        (f"{DIGITS}\n\n##..\n##.\n....\n....", "line 7 has 3 cells"),
        (f"{DIGITS}\n\nAABB\nAAB\nCCDD\nCCDD", "line 7 has 3 cells"),
        (f"{DIGITS}\n\nAABB\nAABB\nCCDD", "starts at line 6 has 3 rows"),
        (f"{DIGITS}\nRegions\nAABBB\nAABBB", "heading of the regions, line 6 has 5 cells"),
        ('{"regions": ["aabb", "AABB", "CCDD", "CCDD"]}', "may or may not be region A"),
        ("word " * 110_000, "over the limit of 500,000 characters"),
        ("R1C1 " * 60_000, "over the limit of 50,000 named cells"),
        (f"Shading\n{DIGITS}", "line 2 has '2' at R1C2, which is no shading"),
        (f"Loop\n{SHADES}", "list its cells in order"),
        ("r1c1: 1\nr1c1: 2", "line 2 puts 2 in R1C1, but line 1 puts 1"),
        (f"{DIGITS}\nr1c1: 2", "line 5 puts 2 in R1C1, but the grid has 1"),
        ("r1c1: 1\nr5c1: 2", "line 2 names R5C1"),
        ("r1c1: 1\nMaybe r1c2 = 2 as well", "line 2 has a move inside a sentence"),
        ("R1C1 R1C2 R2X2", "line 1 .* is neither moves"),
        ('{"digts": []}', "no layer 'digts'"),
        ('{"digits": ["1234", "3412", "2143"]}', "digits has 3 rows"),
        ('{"digits": ["1234", "341", "2143", "4321"]}', "row 2 of digits has 3 cells"),
        ('{"digits": ["1234", [true, 4, 1, 2], "2143", "4321"]}', "row 2 of digits has 'true'"),
        ('{"digits": 7}', "should be a list of rows"),
        ('{"loop": ["R1C1", 5]}', "the loop has '5'"),
        ('{"loop": "R1C1"}', "should be a list of cells"),
        ('{"digits": ["1234",\n "3412" "2143"]}', "line 2"),
        ('{"digits": ["1234",', "cut off"),
    ],
    ids=lambda text: text[-40:],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(GridglotError, match=message):
        read_solution(text, layered())


BIG = [[(4 * (r % 4) + r // 4 + 3 * c) % 16 + 1 for c in range(16)] for r in range(16)]


def lettered(signs, rows=BIG):
    return "\n".join("".join(signs[digit - 1] if digit else "." for digit in row) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(" ".join(f"{digit:2}" for digit in row) for row in BIG),
        ",".join(str(digit) for row in BIG for digit in row),
        lettered("123456789ABCDEFG"),
        lettered("123456789abcdefg").replace("\n", ""),
        lettered(ascii_uppercase),
    ],
)
def test_digits_above_nine(text):
    assert read_solution(text, latin(16)) == Solution(digits=BIG)


def test_the_givens_settle_what_a_letter_is():
    text = lettered("0123456789ABCDEF")
    assert read_solution(text, latin(16, givens={"R1C2": 4})) == Solution(digits=BIG)
    assert read_solution(text, latin(16, givens={"R1C2": 3})).digits[0][:2] == (None, 3)


def test_a_letter_that_nothing_settles_is_asked_about():
    text = lettered(ascii_uppercase, [[digit if digit < 4 else None for digit in row] for row in BIG])
    with pytest.raises(GridglotError, match="1-9A-G if A is 10 or A-P if A is the lowest digit"):
        read_solution(text, latin(16))
    assert read_solution(text, latin(16), "A-P").digits[0][0] == 1
    assert read_solution(text, latin(16), "1-9A-G").digits[0][0] == 10


def test_an_alphabet_may_be_any_signs():
    assert read_solution("word\nrdwo\nowdr\ndrow", latin(4), "WORD") == Solution(digits=SMALL)


@pytest.mark.parametrize(
    ("alphabet", "message"), [("ABC", "has 3 signs"), ("AABC", "twice"), ("W-Z", "not in")]
)
def test_a_wrong_alphabet_is_refused(alphabet, message):
    with pytest.raises(GridglotError, match=message):
        read_solution("ABCD\nCDAB\nBADC\nDCBA", latin(4), alphabet)


def test_zero_is_a_digit_only_where_the_puzzle_has_one():
    assert read_solution("01\n10", latin(2)).digits == ((None, 1), (1, None))
    assert read_solution("01\n10", latin(2, grid={"rows": 2, "cols": 2, "digits": [0, 1]})).digits[0] == (
        0,
        1,
    )
    assert read_solution("01\n10", latin(2, {"kind": "digits", "suspended": "odd"})).digits[0] == (0, 1)


def test_symbols_are_kept_when_the_stored_answer_has_them():
    puzzle = plain(2, solution={"symbols": [["A", "B"], ["B", "A"]]})
    found = read_solution("A 1\nB .", puzzle)
    assert (found.digits, found.symbols) == (((None, 1), (None, None)), (("A", None), ("B", None)))
    assert read_solution(found.model_dump_json(), puzzle) == found


def test_a_hole_takes_any_sign_but_a_digit():
    puzzle = latin(3, grid={"rows": 3, "cols": 3, "holes": ["R2C2"]})
    assert read_solution("123\n2#1\n312", puzzle).digits[1] == (2, None, 1)
    with pytest.raises(GridglotError, match="line 2 has 3 at R2C2, a hole"):
        read_solution("123\n231\n312", puzzle)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_in_any_encoding(tmp_path, encoding):
    path = tmp_path / "answer.txt"
    path.write_bytes(f"Lösung\n{DIGITS}\n".replace("\n", "\r\n").encode(encoding))
    assert read_solution(path, latin(4)) == Solution(digits=SMALL)


def rows_of(signs):
    return st.lists(st.text(signs, min_size=4, max_size=4), min_size=4, max_size=4)


@given(rows_of("1234."), rows_of("#.?"), rows_of("ABC?"), st.sampled_from(["", " ", ",", ";", "\t"]))
def test_typed_layers_come_back(digits, shading, regions, between):
    parts = {"digits": digits, "shading": shading, "regions": regions}
    text = "\n".join(f"{name}\n{spaced(rows, between)}" for name, rows in parts.items())
    assert read_solution(text, layered()) == Solution(**parts)


PIECES = [
    *'1234.#AB,;| \n\n[]{}":-',
    "R1C1",
    "r2c9",
    "loop",
    "digits",
    "<ANSWER>",
    "null",
    "1234\n",
    "##..\n",
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["digits", "shading", "loop", "symbols", "grid", "R1C1"]), inner)
    ),
)


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | JSON.map(json.dumps))
def test_whatever_is_read_fits_the_grid(text):
    with suppress(GridglotError):
        tables = read_solution(text, layered(), offline=True).tables()
        assert all(len(rows) == len(rows[0]) == 4 for rows in tables.values())
