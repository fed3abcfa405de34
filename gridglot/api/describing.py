"""A puzzle in words."""

from pathlib import Path
from typing import Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.describing.description import Description
from gridglot.describing.puzzles import describe_puzzle
from gridglot.schema import Puzzle

__all__ = ["Description", "describe"]


def describe(
    source: Puzzle | str | Path,
    *,
    show_solution: bool = False,
    show_fogged: bool = False,
    **options: Unpack[LoadOptions],
) -> Description:
    """The rules, the givens and every mark: enough to solve the puzzle. `str()` gives it as text.

    The stored answer, and whatever fog hides at the start, are left out unless they are asked for.
    """
    return describe_puzzle(load(source, **options), show_solution=show_solution, show_fogged=show_fogged)
