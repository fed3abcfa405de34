import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridglot
from gridglot.formats.classic import looks_like
from gridglot.schema import Cell, GridglotError

LINE = "1.3......" + "." * 27 + "....5...." + "." * 27 + "7.......9"
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
GIVENS = {Cell(1, 1): 1, Cell(1, 3): 3, Cell(5, 5): 5, Cell(9, 1): 7, Cell(9, 9): 9}
LISTS = [[None if sign == "." else int(sign) for sign in row] for row in ROWS]
RULED = ["|".join((row[:3], row[3:6], row[6:])) for row in ROWS]


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        LINE.replace(".", "0"),
        LINE.replace(".", "_"),
        "\r\n".join(ROWS) + "\r\n",
        "\n".join(map(" ".join, ROWS)),
        "\n".join([*RULED[:3], "-----------", *RULED[3:6], "-----------", *RULED[6:]]),
        "[Puzzle]\n" + "\n".join(ROWS),
        json.dumps(LISTS),
        json.dumps(LISTS, indent=2),
        repr(LISTS),
        json.dumps([cell or 0 for row in LISTS for cell in row]),
        json.dumps(ROWS),
        json.dumps({"board": LISTS, "size": 9}),
        json.dumps({"grid": LISTS}),
        json.dumps(
            {
                "version": "http://ipuz.org/v2",
                "kind": ["http://ipuz.org/sudoku#1"],
                "boxes": True,
                "puzzle": LISTS,
            }
        ),
        f'<?xml version="1.0"?>\n<opensudoku><game data="{LINE.replace(".", "0")}"/></opensudoku>',
        f"https://solver.example/play?bd={LINE.replace('.', '0')}&lang=en",
        "".join("123456789" if d == "." else d.rjust(int(d), ".").ljust(9, ".") for d in LINE),
        "\n".join(" ".join(row).replace(".", "2468") for row in ROWS),
        "\\begin{array}{|ccc|}\\hline "
        + " \\\\ ".join(" & ".join(row.replace(".", " ")) for row in ROWS)
        + "\\end{array}",
        "<table>" + "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in ROWS) + "</table>",
    ],
)
def test_spellings(text):
    puzzle = gridglot.load(text)
    assert (puzzle.givens, puzzle.title) == (GIVENS, "")
    assert [item.text for item in puzzle.unexplained] == (["pencil marks"] if puzzle.pencil else [])
    assert {rule.kind for rule in puzzle.rules} == {"rows", "columns", "boxes"}


def test_sdk_headers_come_back():
    text = "\n".join(["#AAn Author", "#DA title", "#B24-12-2025", *ROWS])
    puzzle = gridglot.load(text)
    result = gridglot.convert(puzzle, to="sdk")
    assert (puzzle.author, puzzle.title, result.text, result.losses) == ("An Author", "A title", text, ())


def test_candidates_are_no_givens():
    puzzle = gridglot.load("1 23 23 4\n23 234 1 23\n23 1 234 23\n4 23 23 1")
    assert len(puzzle.givens) == 6
    assert puzzle.pencil.center[Cell(2, 2)] == ("2", "3", "4")


def test_words_on_the_grids_own_line_are_kept():
    assert gridglot.load(f"Fill in this grid: {LINE}.").title == "Fill in this grid"
    puzzle = gridglot.load(f"Cells a king's move apart cannot contain the same digit. {LINE}")
    assert (puzzle.givens, "anti-king" in {rule.kind for rule in puzzle.rules}) == (GIVENS, True)


@pytest.mark.parametrize(("row", "first"), [("01.F", [1, 2, None, 16]), ("010F", [None, 1, None, 15])])
def test_zero_is_a_digit_of_a_large_grid_if_it_never_repeats(row, first):
    givens = gridglot.load(row.ljust(256, row[2])).givens
    assert [givens.get(Cell(1, col)) for col in range(1, 5)] == first


def test_a_comment_may_be_a_rule():
    puzzle = gridglot.load("\n".join(["#CEvery 7 is nearer to a 2 than to a 3.", *ROWS]))
    assert [item.kind for item in puzzle.unexplained] == ["sentence"]


def test_a_second_grid_is_the_answer_or_another_puzzle():
    assert gridglot.load("1..4..1..1..4..1\n1234341221434321").solution.digits[1] == (3, 4, 1, 2)
    with pytest.raises(GridglotError, match="holds 2 puzzles"):
        gridglot.load(f"{LINE}\n{LINE[::-1]}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n".join(["#AMe", *ROWS[:4], "....5...", *ROWS[5:]]), "line 6 has 8 cells"),
        ("\n".join(map(",".join, [*ROWS[:8], ["#N/A", *ROWS[8][1:]]])), "line 9|8 rows"),
        ("1" * 80, "80 cells, but the 9 x 9 grid has 81"),
        ("123456789" * 80 + "987654321", "729 cells"),
        ("0..3\n..1.\n.1..\n3..2", "may be a digit or an empty cell"),
        (f"https://solver.example/killer.htm?bd={LINE.replace('.', '0')}", "'killer' in its address"),
        (json.dumps({"puzzle": LISTS, "cages": [[1]]}), "going by its 'cages'"),
        ('{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"]}', "no plain sudoku"),
        ("1..4\n..7.\n.1..\n4..1", "'7' at R2C3"),
    ],
)
def test_a_faulty_grid_is_refused_by_line(text, message):
    with pytest.raises(GridglotError, match=message):
        gridglot.load(text)


@pytest.mark.parametrize("text", ["abc123defg", "a1b2c3d4e5f6g7h8", "name/2024-01-01", "Hello there"])
def test_ids_and_words_are_no_grids(text):
    assert not looks_like(text)


@given(st.sampled_from([4, 5, 6, 9, 12, 16]), st.sampled_from(["classic", "sdk"]), st.data())
def test_givens_survive_writing(size, target, data):
    numbers = st.integers(1, size)
    givens = data.draw(st.dictionaries(st.builds(Cell, numbers, numbers), numbers))
    puzzle = gridglot.Puzzle.model_validate({"grid": {"rows": size, "cols": size}, "givens": givens})
    again = gridglot.load(gridglot.convert(puzzle, to=target).text)
    assert (again.grid, again.givens) == (puzzle.grid, givens)


def test_everything_but_the_givens_is_a_loss():
    data = gridglot.load(LINE).model_dump(mode="json")
    data["rules"].append({"kind": "anti-king"})
    data |= {"title": "T", "fog": {}, "drawing": [{"kind": "fill", "cell": "R1C1", "color": "#ff0000"}]}
    result = gridglot.convert(gridglot.Puzzle.model_validate(data), to="classic")
    assert result.text == LINE
    assert [loss.code for loss in result.losses] == ["rule-changed", "shape-dropped", "fog", "text"]


@pytest.mark.parametrize("title", ["ate: 1", "https://example.org/mine", "IV/"])
def test_a_title_that_looks_like_a_label_survives_an_sdk_file(title):
    written = gridglot.convert(gridglot.sudoku(4, title=title, givens={"R1C1": 1}), to="sdk").text
    assert gridglot.load(written).title == title
