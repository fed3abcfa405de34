"""SudokuPad documents to and from puzzles."""

from gridglot.converters.sudokupad.reader import read
from gridglot.converters.sudokupad.writer import write

__all__ = ["read", "write"]
