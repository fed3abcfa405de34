"""Convert puzzle links between f-puzzles, SudokuPad and Penpa+, and check solutions."""

import gridglot.rules  # noqa: F401  (registers the built-in rules)
from gridglot.api.converting import convert
from gridglot.api.loading import load
from gridglot.api.verifying import solution_code, verify
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.verification import Report, Unchecked, Verdict

__all__ = [
    "GridglotError",
    "Puzzle",
    "Report",
    "Solution",
    "Unchecked",
    "Verdict",
    "convert",
    "load",
    "solution_code",
    "verify",
]
