import pytest

import gridglot

SWAPPED = "differ only in which colour is called shaded"


@pytest.mark.parametrize(
    ("holds", "status", "is_swapped"),
    [
        ("shaded(R1C1) != shaded(R1C2)", "multiple", True),
        ("shaded(R1C1) != shaded(R1C2) and shaded(R1C1)", "unique", False),
        ("shaded(R1C1)", "multiple", False),
    ],
)
def test_solutions_that_only_swap_the_colours_are_named_so(holds, status, is_swapped):
    puzzle = gridglot.Puzzle(grid={"rows": 1, "cols": 2}, rules=[{"kind": "formula", "holds": holds}])
    outcome = gridglot.solve(puzzle)
    assert (outcome.status, SWAPPED in outcome.meaning) == (status, is_swapped)
    assert (SWAPPED in str(gridglot.check(puzzle))) == is_swapped
