"""Sudoku Maker, which is read but not written."""

from gridglot.converters.sudokumaker.reader import read

__all__ = ["read"]
