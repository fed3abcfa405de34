"""SudokuPad documents to and from puzzles."""

from gridglot.converters.sudokupad.reading.puzzle import read
from gridglot.converters.sudokupad.writing.puzzle import write

__all__ = ["read", "write"]
