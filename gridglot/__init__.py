"""Convert puzzle links between f-puzzles, SudokuPad and Penpa+, and check solutions."""

import gridglot.rules  # noqa: F401  (registers the built-in rules)
from gridglot.api.converting import convert
from gridglot.api.loading import load
from gridglot.schema import GridglotError, Puzzle, Solution

__all__ = ["GridglotError", "Puzzle", "Solution", "convert", "load"]
