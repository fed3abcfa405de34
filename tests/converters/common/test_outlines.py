from hypothesis import given
from hypothesis import strategies as st

from gridglot.converters.common.outlines import edges_of, outline, straight_runs
from gridglot.schema import Cell

cell_sets = st.sets(st.builds(Cell, st.integers(-1, 4), st.integers(-1, 4)))


def test_an_inset_outline_follows_an_inner_corner():
    (loop,) = outline([Cell(1, 1), Cell(2, 1), Cell(2, 2)], 0.1)
    assert set(loop) == {(0.1, 0.1), (0.9, 0.1), (0.9, 1.1), (1.9, 1.1), (1.9, 1.9), (0.1, 1.9)}


def test_cells_that_meet_at_a_corner_have_an_outline_each():
    assert len(outline([Cell(1, 1), Cell(2, 2)])) == 2


@given(cell_sets)
def test_outlines_enclose_just_the_cells(cells):
    sides = [side for loop in outline(cells) for side in zip(loop, [*loop[1:], loop[0]], strict=True)]
    assert sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides) == 2 * len(cells)


@given(cell_sets)
def test_runs_cover_each_edge_once(cells):
    edges = edges_of(cells)
    assert sum(x1 - x0 + y1 - y0 for (x0, y0), (x1, y1) in straight_runs(edges)) == len(edges)
