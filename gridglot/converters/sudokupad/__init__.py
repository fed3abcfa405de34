"""SudokuPad documents to and from puzzles."""

from gridglot.converters.sudokupad.reader import read

__all__ = ["read"]
