"""Whether two puzzles are the same."""

from pathlib import Path
from typing import Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.diff.puzzles import Difference, compare
from gridglot.schema import Puzzle

__all__ = ["Difference", "diff"]


def diff(a: Puzzle | str | Path, b: Puzzle | str | Path, **options: Unpack[LoadOptions]) -> Difference:
    """Compare two puzzles, or whatever `load` takes, in any formats.

    Rules are compared by meaning, so their order, their direction and how a line is split do not count. A
    solution that only one of them carries is listed with the texts: it changes no rule.
    """
    return compare(load(a, **options), load(b, **options))
