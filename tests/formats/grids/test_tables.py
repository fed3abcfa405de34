import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError
from gridglot.formats.grids.lines import split_lines
from gridglot.formats.grids.sizes import square_size
from gridglot.formats.grids.tables import find_tables
from gridglot.formats.solutions.digits import read_digits
from tests.verification.puzzles import NINE

GAPPY = [
    "".join("." if (r * 5 + c * c) % 3 == 0 else d for c, d in enumerate(row)) for r, row in enumerate(NINE)
]
GAPPY[4] = "." * 9


def joined(rows, between, before="", after="", blank="."):
    return "\n".join(before + between.join(blank if d == "." else d for d in row) + after for row in rows)


def boxed(rows, rule, side="|", space=" ", blank="."):
    def line(row):
        boxes = (space.join(row[i : i + 3].replace(".", blank)) for i in (0, 3, 6))
        return f"{side}{space}" + f"{space}{side}{space}".join(boxes) + f"{space}{side}"

    bands = ("\n".join(map(line, rows[i : i + 3])) for i in (0, 3, 6))
    return f"{rule}\n" + f"\n{rule}\n".join(bands) + f"\n{rule}"


def labelled(text, labels):
    return "\n".join(label + line for label, line in zip(labels, text.split("\n"), strict=True))


SPELLINGS = {
    "one line": "".join,
    "one line with a remark": lambda rows: "".join(rows) + "  # rated 3.4",
    "one line with a name": lambda rows: "Monday," + "".join(rows) + ",hard",
    "one line in groups": " ".join,
    "one line with slashes": "/".join,
    "one line with commas": lambda rows: ",".join("".join(rows)),
    "wrapped at 80": lambda rows: "\n".join(textwrap.wrap("".join(rows), 80)),
    "wrapped at 27": lambda rows: "\n".join(textwrap.wrap("".join(rows), 27)),
    "one cell a line": lambda rows: "\n".join("".join(rows)),
    "rows": "\n".join,
    "old Mac line ends": "\r".join,
    "blank lines between": "\n\n".join,
    "zeros": lambda rows: joined(rows, "", blank="0"),
    "underscores": lambda rows: joined(rows, " ", blank="_"),
    "dashes": lambda rows: joined(rows, " ", blank="-"),
    "stars": lambda rows: joined(rows, "", blank="*"),
    "crosses": lambda rows: joined(rows, "", blank="x"),
    "spaces": lambda rows: joined(rows, "", blank=" "),
    "spaces in boxes": lambda rows: boxed(rows, "+-------+-------+-------+", blank=" "),
    "commas": lambda rows: joined(rows, ",", blank=""),
    "commas and spaces": lambda rows: joined(rows, ", "),
    "a comma after each": lambda rows: joined(rows, ",", after=",", blank=""),
    "quoted": lambda rows: joined(rows, '";"', '"', '"', blank=""),
    "tabs": lambda rows: joined(rows, "\t", blank=""),
    "colons": lambda rows: joined(rows, ":"),
    "exponents": lambda rows: joined(rows, ",").replace("4", "4E+00"),
    "tildes": lambda rows: joined(rows, "~", blank="0"),
    "pipes": lambda rows: joined(rows, "|"),
    "decimals": lambda rows: "\n".join(",".join("" if d == "." else d + ".0" for d in row) for row in rows),
    "decimal commas": lambda rows: "\n".join(";".join("" if d == "." else d + ",0" for d in row) for row in rows),
    "a sheet with a title": lambda rows: "sep=;\nMy answer;;;;;;;;\n;;;;;;;;\n" + joined(rows, ";", blank=""),
    "a sheet with a margin": lambda rows: joined(rows, ",", ",", blank=""),
    "letters above": lambda rows: "A,B,C,D,E,F,G,H,I\n" + joined(rows, ",", blank=""),
    "names above": lambda rows: ",".join(f"Column {n}" for n in range(1, 10)) + "\n" + joined(rows, ","),
    "a data frame": lambda rows: (
        ",0,1,2,3,4,5,6,7,8\n" + labelled(joined(rows, ",", ",", blank=""), "012345678")
    ),
    "numbers all round": lambda rows: "  1 2 3 4 5 6 7 8 9\n" + labelled(joined(rows, " ", " "), "123456789"),
    "letters before groups": lambda rows: labelled(joined(rows, "", " | "), "ABCDEFGHJ"),
    "named rows": lambda rows: labelled(joined(rows, " "), [f"Row {n}: " for n in range(1, 10)]),
    "a numbered list": lambda rows: labelled(joined(rows, ""), [f"{n}) " for n in range(1, 10)]),
    "Markdown": lambda rows: (
        "| | c1 | c2 | c3 | c4 | c5 | c6 | c7 | c8 | c9 |\n" + "|:-:" * 10 + "|\n"
        + labelled(joined(rows, " | ", " | ", " |", blank=" "), [f"| **r{n}**" for n in range(1, 10)])
    ),
    "LaTeX": lambda rows: joined(rows, " & ", after=r" \\"),
    "ruled": lambda rows: boxed(rows, "+-------+-------+-------+"),
    "forum": lambda rows: boxed(rows, ".-------.-------.-------.", "!"),
    "box drawing": lambda rows: boxed(rows, "╟───────┼───────┼───────╢", "│", blank="·"),
    ".ss": lambda rows: boxed(rows, "*-----------*", space=""),
    ".sdk": lambda rows: "#AExample\n#B24-12-2025\n#L3\n[Puzzle]\n" + "\n".join(rows),
    "a title and a date": lambda rows: "Puzzle 12\n2025-12-24\n9x9\n" + "\n".join(rows) + "\nTook 12:30.",
    "a title as wide as a row": lambda rows: "SOLUTIONS\n" + "\n".join(rows),
    "a file name above": lambda rows: "my-answer.txt\n" + "\n".join(rows),
    "full-width digits": lambda rows: "\n".join(rows).translate({48 + n: 0xFF10 + n for n in range(10)}),
    "a code fence": lambda rows: "```text\n" + "\n".join(rows) + "\n```",
    "a printed array": lambda rows: "[" + joined(rows, " ", " [", "]", blank="0") + "]",
    "printed floats": lambda rows: "[" + joined(rows, ". ", " [", ".]", blank="0") + "]",
    "lists of None": lambda rows: "Here:\n[" + joined(rows, ",", "[", "]", blank="None").replace("\n", ", ") + "].",
    "bold rows": lambda rows: labelled(joined(rows, " ", "**", "**"), [f"**Row {n}:** " for n in range(1, 10)]),
    "labels and stars": lambda rows: labelled(joined(rows, " ", blank="*"), [f"Row {n}: " for n in range(1, 10)]),
    "labels and tabs": lambda rows: labelled(joined(rows, "\t", "\t"), [f"Row {n}" for n in range(1, 10)]),
    "rows as variables": lambda rows: labelled(joined(rows, ", ", "[", "]", "0"), [f"r{n} = " for n in range(1, 10)]),
    "words above commas": lambda rows: "Here it is:\n" + joined(rows, ",", blank=""),
    "a pretty-printed list": lambda rows: joined(rows, ", ", "  [", "],", blank="None"),
}  # fmt: skip


def read_tables(text, rows=None, cols=None):
    lines = split_lines(text)
    rows = rows or square_size(lines) or 9
    return find_tables(lines, rows, cols or rows, required=True)


def digits_in(text, size=None):
    (table,) = read_tables(text, size)
    rows = read_digits(table, range(1, len(table.cells) + 1))
    return ["".join(str(digit or ".") for digit in row) for row in rows]


@pytest.mark.parametrize("rows", [NINE, GAPPY], ids=["full", "with gaps"])
@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_grid(name, rows):
    assert digits_in(SPELLINGS[name](rows), 9) == rows


@pytest.mark.parametrize("name", SPELLINGS)
def test_the_size_is_found_from_the_text(name):
    assert digits_in(SPELLINGS[name](NINE)) == NINE


SPARSE = [
    ".9.......",
    "...2.....",
    "3.......1",
    "......4..",
    ".1.......",
    "....56...",
    "..7......",
    ".......8.",
    "6........",
]


@pytest.mark.parametrize("name", SPELLINGS)
def test_the_size_of_a_sparse_grid_is_found(name):
    assert digits_in(SPELLINGS[name](SPARSE)) == SPARSE


def test_an_empty_column_inside_a_margin_is_kept():
    assert digits_in(",1,,3,4\n,3,,1,2\n,2,,4,3\n,4,,2,1", 4) == ["1.34", "3.12", "2.43", "4.21"]


@pytest.mark.parametrize(
    "text", ["\t2\t\t4\n3\t\t1\n\t1\n4\t3", " 2 4\n3 1\n 1\n43", "  2   4\n3   1\n  1\n4 3"]
)
def test_empty_cells_may_be_trimmed_from_the_ends_of_lines(text):
    assert digits_in(text) == [".2.4", "3.1.", ".1..", "43.."]


@pytest.mark.parametrize(
    "text", ["2\t\t4\n3\t\t1\t\n\t1\t\t\n4\t3", "1234\n341\n2143\n4321", "1234 \n341 \n2143 \n4321 "]
)
def test_a_short_line_is_not_filled_if_it_may_have_lost_something_else(text):
    with pytest.raises(GridglotError, match=r"line [12] has 3 cells"):
        digits_in(text, 4)


def test_an_empty_first_row_under_a_title_is_no_margin():
    rows = ["." * 9, *("." + row[1:].replace("9", ".") for row in GAPPY[1:])]
    assert digits_in("Monday\n" + joined(rows, ",", blank="")) == rows


def test_sixteen_small_grids_are_not_one_large_one():
    assert len(read_tables("1..4..1..1..4..1\n" * 16)) == 16


def test_a_row_of_open_candidates_is_not_a_grid():
    (table,) = read_tables("1 234 234 234\n" + "1234 1234 1234 1234\n" * 3)
    assert table.cells[3] == ["1234"] * 4


def test_each_line_of_a_collection_is_a_grid():
    tables = read_tables("".join(NINE) + "\n" + "".join(GAPPY))
    assert [table.places[0] for table in tables] == ["line 1", "line 2"]


def changed(number, row):
    return "\n".join([*NINE[: number - 1], row, *NINE[number:]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(4, NINE[3][:8]), "line 4 has 8 cells, but a row has 9"),
        (changed(1, NINE[0] + "1"), "line 1 has 10 cells"),
        (changed(9, "12"), "line 9 has 2 cells"),
        (changed(3, "1,2,3,4,5,6,7,10"), "line 3 has 8 cells"),
        (changed(3, "1 2 3 4 5 6 7 8 9 1"), "line 3 has 10 cells"),
        (changed(5, "12345678O"), "line 5 has 'O' at R5C9"),
        (changed(2, NINE[1][:8]).replace(NINE[2], NINE[2] + "1"), "line 2 has 8 cells"),
        ("Title\n" + "\n".join(NINE[:8]), "starts at line 2 has 8 rows, not 9"),
        ("\n".join([*NINE, NINE[3]]), "has 10 rows, not 9"),
        ("".join(NINE)[:80], "line 1 has 80 cells, but the 9 x 9 grid has 81"),
        ("1234\n3412\n2143\n4321", "line 1 has 4 cells"),
        ("B,A,C,D,E,F,G,H,I\n" + joined(NINE, ","), "line 1 labels the columns out of order"),
        ("A,B,C,D,E,F,G,H,I,J\n" + joined(NINE, ",", after=",1"), "has 10 cells"),
        (labelled(joined(NINE[:8], " ", " "), "12345678"), "has 8 rows"),
        ("#DIV/0!" + joined(NINE, ",")[1:], "line 1 has '#DIV/0!' at R1C1"),
        ("7" + "".join(NINE)[:80] + "\n4", "line 2 has 1 cell"),
        ("Nothing here", "no grid of 9 x 9"),
        ("\n" * 60_000 + "1", "over the limit"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(GridglotError, match=message):
        digits_in(text, 9)


def test_labels_are_told_from_digits_although_the_last_column_is_empty():
    assert digits_in(",1,2,3\n1,2,1,\n2,3,2,\n3,1,3,", 3) == ["21.", "32.", "13."]
    assert digits_in("1,2,3,\n2,3,1,\n3,1,2,", 3) == ["123", "231", "312"]


def test_a_turned_rectangle_is_not_refolded():
    with pytest.raises(GridglotError, match="line 1 has 4 cells"):
        read_tables("1234\n" * 6, 4, 6)


def test_a_spare_column_beside_an_empty_one_is_not_guessed_at():
    with pytest.raises(GridglotError, match="spare columns"):
        read_tables(",1,2,3,\n,3,4,1,\n,2,1,4,\n,4,3,2,", 4)


grids = st.lists(st.text("123456789.", min_size=9, max_size=9), min_size=9, max_size=9)


@given(grids, st.sampled_from(sorted(SPELLINGS)))
def test_any_grid_is_read_rightly_or_refused(rows, name):
    try:
        found = digits_in(SPELLINGS[name](rows), 9)
    except GridglotError:
        return
    assert found == rows


@given(st.text("123 .,;|-\n\t#Ab:", max_size=60), st.sampled_from([None, 1, 2, 3, 4]))
def test_only_a_refusal_escapes(text, size):
    try:
        tables = read_tables(text, size)
    except GridglotError:
        return
    assert all(len(row) == len(table.cells) for table in tables for row in table.cells)
