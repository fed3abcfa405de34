"""Paths through cells."""

from itertools import pairwise

from gridglot.schema import Cells


def steps_of(cells: Cells) -> set[Cells]:
    """Each pair of neighbours on a path, whichever way it runs."""
    return {(a, b) if a < b else (b, a) for a, b in pairwise(cells)}
