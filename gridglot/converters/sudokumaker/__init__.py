"""Sudoku Maker, which is read but not written."""

from gridglot.converters.sudokumaker.reading.puzzle import read

__all__ = ["read"]
