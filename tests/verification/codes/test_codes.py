from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError, Puzzle, Solution, solution_code
from gridglot.parsing import Matcher
from gridglot.verification.codes.reading import grammar, tokens_of
from tests.verification.puzzles import LOOP, NINE, SMALL, latin, layered, sudoku

ANSWER = Solution(
    digits=SMALL,
    shading=["#..#", ".##.", "#...", "...."],
    regions=["ABBA", "AABB", "CCDD", "CCDD"],
    loop=LOOP,
)


@pytest.mark.parametrize(
    ("recipe", "code"),
    [
        ("Row 2 + Row 4", "34124321"),
        ("Row 2 followed by row 4 (left to right), 8 digits, no spaces or commas.", "34124321"),
        ("Solution code: Enter the digits of rows 2 and 4, from left to right (e.g. 12341234)", "34124321"),
        ("Row 2 (4 digits), then Row 4 (4 digits)", "34124321"),
        ("R2 & R4", "34124321"),
        ("The second and fourth rows", "34124321"),
        ("Zeile 2 und Zeile 4 (von links nach rechts)", "34124321"),
        ("Rows 1-2", "12343412"),
        ("rows 1, 2, and 4", "123434124321"),
        ("top row", "1234"),
        ("Row1 (the top row), left to right", "1234"),
        ("Row 1, then row 1 backwards", "12344321"),
        ("Row 1 (dead cells only) + Row 2 (dead cells only)", "2332"),
        ("Row 1 (dead cells only) + Row 2", "233412"),
        ("the digits in the dead (unshaded) cells of row 1", "23"),
        ("All digits in the top row, from left to right, without spaces", "1234"),
        ("The 4 digits of the bottom row, read right-to-left", "1234"),
        ("top row then bottom row", "12344321"),
        ("2nd row from the bottom", "2143"),
        ("second-to-last row", "2143"),
        ("leftmost column", "1324"),
        ("Last column (top to bottom)", "4231"),
        ("Column 2, bottom to top", "3142"),
        ("column two upwards", "3142"),
        ("Row 1 (right to left), then column 1 (bottom to top)", "43214231"),
        ("Row 1, then row 2 from right to left", "12342143"),
        ("Rows 1 and 2 backwards", "43212143"),
        ("Row 1 and row 2, both right to left", "43212143"),
        ("From right to left: row 1 and row 2", "43212143"),
        ("Row 1 and column 1, left to right and top to bottom", "12341324"),
        ("Main diagonal", "1441"),
        ("The positive diagonal, from top right to bottom left", "4114"),
        ("diagonal from the top-left corner to the bottom-right corner (4 digits)", "1441"),
        ("R1C2, R2C2 and r4c1", "244"),
        ("R1C2 to R3C4", "213"),
        ("dead cells of row 1, row 2, column 1", "233234"),
        (
            "The digits of the dead cells in row 1 and row 2 (left to right), then in column 1 (top to bottom)",
            "233234",
        ),
        ("Digits in unshaded cells in rows 1 and 2 (18 digits)", "2332"),
        ("Row 1 and row 2, shaded cells only", "1441"),
        ("Row 1 + Row 2 (only the alive cells)", "1441"),
        ("Row 1, ignoring shaded cells", "23"),
        ("Row 1 (shaded only), then row 2", "143412"),
        ("Row 1, then the shaded cells of row 2", "123441"),
        ("Shaded cells of row 1, then the unshaded cells of row 2, then all of row 3", "14322143"),
        ("digits on the loop in row 3", "43"),
        ('row 1 with "-" at region borders', "1-23-4"),
        ("Row 1 from left to right with - for region borders (e.g. 12-345-67)", "1-23-4"),
        ("Row 1, with a dash between different regions (4 digits)", "1-23-4"),
        (
            "Row 1, with “-” wherever two cells side by side are in different regions and none at the ends",
            "1-23-4",
        ),
        ("Rows 2 and 3. Separate regions with '|'", "34|1221|43"),
        ('Row 1 with "-" characters for region border, e.g. "1-234".', "1-23-4"),
        ("Row 1, with digits in different regions separated by a hyphen. Example: 12-3-4", "1-23-4"),
        ('Row 1 with "_" between regions', "1_23_4"),
        ("Row 2, as one string", "3412"),
        ("Row 2, 4 digits, run together; don't use spaces. Have fun!", "3412"),
        ("Row 2: 4 digits", "3412"),
        ("First row 2, then row 1", "34121234"),
        ("First row 4 digits", "1234"),
        ("The marked rows (2 and 4)", "34124321"),
        ("Row 1-Row 2", "12343412"),
        ("R1C1-R1C3", "123"),
        ("The bottom two rows", "21434321"),
        ("Column 1 from the bottom, followed by the first row", "42311234"),
        ("Rows 1 and 2, each row from right to left", "43212143"),
        ("Row 1 and column 1 (rows left to right, columns bottom to top)", "12344231"),
        ("The diagonal starting at the top right", "4114"),
        ("Zeile 3 von links nach rechts", "2143"),
        ("Die 2. und 4. Zeile, jeweils von rechts nach links (8 Ziffern, ohne Leerzeichen)", "21431234"),
        ("Lösungscode: Die letzte Spalte von unten nach oben, gefolgt von Reihe 1", "13241234"),
        ('Zeile 1 mit "-" für Gebietsgrenzen, z.B. 12-3-4', "1-23-4"),
        ("Row 1 and row 2, separated by a comma", "1234,3412"),
        ("Row 1, separated by spaces", "1 2 3 4"),
        ("The first three digits of row 2", "341"),
        ("The last digit of each row", "4231"),
        ("The odd digits of row 2", "31"),
        ("The sum of the shaded digits in each row", "5520"),
        ("Row 1, S for shaded cells", "S23S"),
        ("Row 1 (1 for shaded and 0 for unshaded)", "1001"),
        ("Row 1: A for alive, d for dead", "AddA"),
        ('Row 2. Write shaded cells as "#", "." otherwise', ".##."),
        ("The shaded digits in reading order", "14412"),
        ("For each row from bottom to top, the number of shaded cells", "0122"),
        ("For rows 1 and 2, the length of the longest group of shaded cells", "12"),
        ("The number of shaded cells in row 1, followed by the digits of row 2", "23412"),
    ],
)
def test_recipes(recipe, code):
    assert solution_code(layered(), ANSWER, recipe) == code


def test_boxes_and_middles():
    assert solution_code(sudoku(9), "".join(NINE), "middle row") == NINE[4]
    assert solution_code(sudoku(9), "".join(NINE), "Box 2") == "".join(row[3:6] for row in NINE[:3])
    assert solution_code(sudoku(4), "".join(SMALL), "row 1 with - at region borders") == "12-34"


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("", "names no cells"),
        ("The product of row 1", "'product' is no word"),
        ("Prime digits of row 1", "'prime' is no word"),
        ("Row 1, not row 2", "what 'not' belongs to"),
        ("Row 1 minus row 2", "what 'minus' belongs to"),
        ("Row 1 in ascending order", "what 'ascending' belongs to"),
        ('Row 1, no "-" for region borders', "what 'no' belongs to"),
        ("Row 1 with - between digits of the same region", "'same' is no word"),
        ("Row 1 of column 2", "one line within another"),
        ("The marked rows", "which lines are the marked ones"),
        ("Row 1 and row 2, separated by commas", "between digits or between lines"),
        ("The number of shaded cells in rows 1 and 2", "for each line or one for them all"),
        ("Row 1 and the number of shaded cells", "in which lines to count"),
        ("The first 3 digits of row 1, then row 2", "whether all of the row"),
        ("Row 1, then backwards", "names no cells"),
        ("Row 1, S for shaded, X for odd digits", "both 'S' and 'X' fit R1C1"),
        ("Shaded cells of row 1 (including unshaded cells)", "all cells and for one kind"),
        ("Row 1, row 2 (e.g. 1234,1234)", "example has ','"),
        ("Row 1, the top row", "explains the one before or follows it"),
        ("Row 1 (the bottom row)", "explains the one before or follows it"),
        ("Row 1 shaded + row 2", "line before it or the next"),
        ("Row 5", "no row 5"),
        ("Box 1", "no box 1"),
        ("The row", "which row"),
        ("middle row", "no middle row"),
        ("Row 1 (9 digits)", "asks for 9 digits"),
        ("Row 1 from top to bottom", "cannot be read"),
        ("Row 1 and row 2 right to left", "last line or for all"),
        ("Row 1, then row 2 (shaded cells only)", "last line or for all"),
        ("Shaded cells of row 1, then the digits of row 2", "unclear whether shaded"),
        ("The diagonal", "which diagonal"),
        ("Negative diagonal from bottom left to top right", "does not run from"),
        ("Row 1 with region borders", "without one mark"),
        ("Shaded cells of row 1 with - at region borders", "unclear where marks go"),
        ("R1C1 to R2C3", "share no row"),
        ("Row 1 " * 200, "over the limit"),
    ],
)
def test_what_is_not_understood_is_refused(recipe, message):
    with pytest.raises(GridglotError, match=message):
        solution_code(layered(), ANSWER, recipe)


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("Row 2", "digit of R2C2"),
        ("Shaded cells of row 1", "shading of R1C1"),
        ("Row 1 with - between regions", "region of R1C1"),
        ("Loop cells of row 1", "needs the loop"),
    ],
)
def test_what_the_answer_lacks_is_named(recipe, message):
    with pytest.raises(GridglotError, match=message):
        solution_code(layered(), "1234\n3.12\n2143\n4321", recipe)


def with_layers(*rules, **layers):
    return Puzzle.model_validate({"grid": {"rows": 4, "cols": 4}, "layers": layers, "rules": rules})


@pytest.mark.parametrize(
    ("recipe", "code"),
    [
        ("The digits in doublers, row by row", "2341"),
        ("The doubled digits, column by column", "3241"),
        ("The digits in the doublers from top to bottom", "2341"),
        ("Row 1, D for doublers", "1D34"),
        ("Row 1 without doublers", "134"),
        ("For each row, the column of the doubler", "2134"),
    ],
)
def test_doublers(recipe, code):
    answer = f"Digits:\n{' '.join(SMALL)}\n\nDoublers: R1C2 R2C1 R3C3 R4C4"
    assert solution_code(with_layers({"kind": "doublers"}), answer, recipe) == code


def test_a_value_is_not_taken_for_the_digit():
    with pytest.raises(GridglotError, match="a value may differ from the digit"):
        solution_code(with_layers({"kind": "doublers"}), " ".join(SMALL), "The values in row 1")


STARS = with_layers(
    {"kind": "formula", "holds": "count(lit(c) for c in grid) == 6"}, lit={"type": "flag", "look": "star"}
)


@pytest.mark.parametrize(
    ("recipe", "code"),
    [
        ("The number of stars in each row", "2121"),
        ("For each row, the column number of the leftmost star", "1223"),
        ("For each column from right to left, the position of the last lit cell", "3431"),
        ("For rows 1 and 3, the number of cells between the two stars", "21"),
        ('Row 1, "*" for a star and "-" otherwise', "*--*"),
        ("Für jede Zeile die Anzahl der Sterne", "2121"),
    ],
)
def test_stars(recipe, code):
    assert solution_code(STARS, "*..*\n.*..\n.*.*\n..*.", recipe) == code


@pytest.mark.parametrize(
    ("recipe", "message"),
    [("The stars in each row", "say what to write"), ("The number of moons in each row", "layers are lit")],
)
def test_stars_refused(recipe, message):
    with pytest.raises(GridglotError, match=message):
        solution_code(STARS, "*..*\n.*..\n.*.*\n..*.", recipe)


def test_numbers_paths_and_edges():
    puzzle = with_layers(height={"type": "number"}, snake={"type": "path"}, wall={"type": "edges"})
    answer = "Digits:\n{}\n\nHeight:\n{}\n\nSnake: R1C1 R1C2 R2C2\n\nWall: R1C1-R1C2".format(
        "\n".join(SMALL), "\n".join(reversed(SMALL))
    )
    assert solution_code(puzzle, answer, "The heights in row 1, then the digits of row 1") == "43211234"
    assert solution_code(puzzle, answer, "Digits on the snake, row by row") == "124"
    assert solution_code(puzzle, answer, "Row 1 with - at borders") == "1-234"


@pytest.mark.parametrize("name", grammar().productions)
def test_each_production_matches_its_example(name):
    for production in grammar().productions[name]:
        tokens = tokens_of(production.example)
        assert Matcher(grammar(), tokens).whole(name), production.example


@pytest.mark.parametrize("word", ["not", "never", "except", "twice", "7th", "or"])
@pytest.mark.parametrize(
    "recipe", ["Shaded cells of row 2 from right to left", "Row 1 with a dash between different regions"]
)
def test_no_word_is_passed_over(recipe, word):
    words, code = recipe.split(), solution_code(layered(), ANSWER, recipe)
    for at in range(len(words) + 1):
        with suppress(GridglotError):
            assert solution_code(layered(), ANSWER, " ".join([*words[:at], word, *words[at:]])) != code


def test_givens_and_the_stored_answer_are_used():
    assert solution_code(latin(2, givens={"R1C1": 1}), ".2\n..", "row 1") == "12"
    assert solution_code(latin(2, solution={"digits": ["21", "12"]}), None, "row 1") == "21"


WORDS = (
    "row,column,1,2-3,0,then,top,last,from the bottom,shaded,of,not,(,),.,-,diagonal,main,R1C1,to,all,4 digits,"
    "right to left,up,region,ignoring,top left to bottom right,box,e.g.,both"
)


@given(st.lists(st.sampled_from(WORDS.split(",")), max_size=8).map(" ".join))
def test_any_words_give_a_code_or_a_refusal(recipe):
    with suppress(GridglotError):
        assert set(solution_code(layered(), ANSWER, recipe)) <= set("1234-")
