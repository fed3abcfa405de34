"""f-puzzles, with the constraints that its userscripts add."""

from gridglot.converters.fpuzzles.reading.puzzle import read
from gridglot.converters.fpuzzles.writing.puzzle import write

__all__ = ["read", "write"]
