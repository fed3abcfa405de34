"""f-puzzles, with the constraints that its userscripts add."""

from gridglot.converters.fpuzzles.reader import read
from gridglot.converters.fpuzzles.writer import write

__all__ = ["read", "write"]
