import pytest

from gridglot.schema import Cell, Grid
from gridglot.schema.places import place_names, where, where_all

GRID = Grid(rows=4, cols=6)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ((4, 6), "at R4C6"),
        ((0, 5), "above column 5"),
        ((-2, 5), "above column 5"),
        ((5, 5), "below column 5"),
        ((2, 0), "left of row 2"),
        ((2, 7), "right of row 2"),
        ((0, 7), "outside the top right corner"),
        ((5, 0), "outside the bottom left corner"),
    ],
)
def test_one_place(cell, words):
    assert where(Cell(*cell), GRID) == words


def test_several_places():
    cells = [Cell(0, 5), Cell(-1, 5), Cell(1, 2), Cell(1, 1)]
    assert where_all(cells, GRID) == "at R1C1, R1C2 and above column 5"
    assert place_names(cells, GRID) == "R1C1, R1C2 and above column 5"
    assert where_all([], GRID) == ""


def test_many_places_outside_are_counted():
    words = where_all([Cell(0, col) for col in range(1, 7)], GRID)
    assert words.endswith("above column 4 and in 2 more places outside the grid")
