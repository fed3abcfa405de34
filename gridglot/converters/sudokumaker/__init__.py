"""Sudoku Maker, which stores both constraints and cosmetics."""

from gridglot.converters.sudokumaker.reading.puzzle import read
from gridglot.converters.sudokumaker.writing.puzzle import write

__all__ = ["read", "write"]
