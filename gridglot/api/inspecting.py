"""What was understood of a puzzle, and why."""

from pathlib import Path
from typing import Unpack

from gridglot.api.loading import LoadOptions, load
from gridglot.schema import Puzzle
from gridglot.verification.inspection import Inspection, inspect_puzzle

__all__ = ["Inspection", "inspect"]


def inspect(source: Puzzle | str | Path, **options: Unpack[LoadOptions]) -> Inspection:
    """A puzzle's rules, each with why it was read so, and what is left over. The keywords are those of `load`."""
    return inspect_puzzle(load(source, **options))
